package maps

import (
	"cmp"
	"slices"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/reply"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/engine/gmview"
	"trackless/engine/hex"
)

// ListViewCommands declares the view commands.
func ListViewCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[showOptions]{
			Name: "map show", Read: showMap,
			Help: "See the party's chart or, as GM, the true map",
		}),
		app.Define(app.Command[recapOptions]{
			Name: "map recap", Read: showRecap,
			Help: "See where the party really went while it was lost",
		}),
	}
}

type showOptions struct {
	Hex   *hex.Hex `name:"hex" help:"The hex to centre on (the party's unless given)" autocomplete:"hex"`
	Zoom  int      `name:"zoom" help:"1 is close and 4 is wide (2 unless given)" min:"1" max:"4"`
	Chart bool     `name:"chart" help:"For a GM: see the party's chart instead of the true map"`
	reply.ShareOptions
}

func showMap(c *app.Context, o showOptions) (app.Result, error) {
	showTruth := c.IsGM && !o.Chart && !o.Share
	center := c.Game.GetParty().Believed
	if showTruth {
		center = c.Game.GetParty().True
	}
	center = *cmp.Or(o.Hex, &center)
	level := cmp.Or(o.Zoom, 2)
	bounds := reply.Zooms[level-1].GetBounds(center)
	party := c.Game.GetPlayerView()
	view := message.Message{Title: render.TextChartTitle, Footer: render.FormatPosition(party),
		Color: message.ColorDefault}
	if !o.Share {
		view.Buttons = newPanButtons(c, center, level, o.Chart)
	}
	result := reply.NewSharedResult(view, o.Share)
	if showTruth {
		report := &message.GMMessage{
			Title: render.TextTrueMapTitle, Text: render.FormatLostState(c.Game.GetTrueState()),
			Color: message.ColorSecret, Buttons: view.Buttons,
		}
		result = app.Result{GM: report, TrueMap: new(reply.GetTrueMap(c, bounds))}
	} else {
		result.Chart = new(c.Game.GetChart(bounds))
	}
	// The Map button on a public post carries no zoom, and must leave that post alone.
	result.Replace = o.Zoom != 0
	if c.IsGM && o.Share {
		result.Private = reply.NewEphemeralMessage(render.TextDone) // A GM's options could name the true hex.
	}
	return result, nil
}

func newPanButtons(c *app.Context, center hex.Hex, level int, chart bool) [][]message.Button {
	z := reply.Zooms[level-1]
	newButton := func(label string, cols, rows, level int) message.Button {
		target := hex.Hex{Col: center.Col + cols, Row: center.Row + rows}.Clamp()
		return c.NewButton(label, "map show", command.Args{"hex": target, "zoom": level, "chart": chart})
	}
	columnStep := z.ColumnCount * 2 / 3
	rowStep := z.RowCount * 2 / 3
	panButtons := []message.Button{
		newButton(render.TextWestButton, -columnStep, 0, level), newButton(render.TextNorthButton, 0, -rowStep, level),
		newButton(render.TextSouthButton, 0, rowStep, level), newButton(render.TextEastButton, columnStep, 0, level),
	}
	var zoomButtons []message.Button
	if level > 1 {
		zoomButtons = append(zoomButtons, newButton(render.TextZoomInButton, 0, 0, level-1))
	}
	if level < len(reply.Zooms) {
		zoomButtons = append(zoomButtons, newButton(render.TextZoomOutButton, 0, 0, level+1))
	}
	recenter := c.NewButton(render.TextCenterButton, "map show", command.Args{"zoom": level, "chart": chart})
	return [][]message.Button{panButtons, append(zoomButtons, recenter)}
}

type recapOptions struct {
	Spell int  `name:"spell" help:"Which time that it was lost, counting from 1 (the latest unless given)" min:"1" max:"1000000"`
	Share bool `name:"share" help:"Post it for everyone"`
	// Ongoing is the party's version when the GM agreed to share a lost period that has not ended.
	Ongoing string `name:"ongoing"`
}

func showRecap(c *app.Context, o recapOptions) (app.Result, error) {
	period, periodCount, err := c.Game.GetRecap(o.Spell, c.IsGM)
	if err != nil {
		return app.Result{}, err
	}
	view := render.FormatRecap(period)
	bounds := reply.FrameHexes(period.DivergenceHex, slices.Concat(period.True, period.Believed))
	share := c.NewButton(render.TextShareButton, c.Command, command.Args{"spell": period.Number, "share": true})
	if !period.Finished {
		share = c.NewButton(render.TextShareOngoingButton, c.Command,
			command.Args{"spell": period.Number, "share": true, "ongoing": c.Party.PublicVersion()})
		share.Style = message.StyleDanger
	}
	if o.Share && !period.Finished && o.Ongoing != c.Party.PublicVersion() {
		return app.Result{}, app.NewPrompt(render.TextShareOngoingPrompt, reply.ArrangeButtons(1, share))
	}
	if o.Share {
		result := app.Result{Public: (*message.PublicMessage)(&view), Chart: new(c.Game.GetChart(bounds))}
		gmview.ShowRecap(&result.Chart.Scene, period)
		if c.IsGM {
			result.Private = reply.NewEphemeralMessage(render.TextDone)
		}
		return result, nil
	}
	var buttons []message.Button
	if period.Number > 1 {
		buttons = append(buttons, c.NewButton(render.TextEarlierButton, c.Command, command.Args{"spell": period.Number - 1}))
	}
	if period.Number < periodCount {
		buttons = append(buttons, c.NewButton(render.TextLaterButton, c.Command, command.Args{"spell": period.Number + 1}))
	}
	view.Buttons = reply.ArrangeButtons(3, append(buttons, share)...)
	result := reply.NewCallerResult(c, view)
	if c.IsGM {
		result.TrueMap = new(c.Game.GetTrueMap(bounds))
		gmview.ShowRecap(&result.TrueMap.Scene, period)
	} else {
		result.Chart = new(c.Game.GetChart(bounds))
		gmview.ShowRecap(&result.Chart.Scene, period)
	}
	return result, nil
}
