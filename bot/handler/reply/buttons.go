package reply

import (
	"cmp"
	"slices"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/playerview"
)

// maxRouteButtons fills two rows.
const maxRouteButtons = 8

// NewPlayerButtons returns the likely next commands. They depend only on what the players know.
func NewPlayerButtons(c *app.Context, party playerview.Party, events playerview.Events) [][]message.Button {
	var reorientButtons, routeButtons, commonButtons []message.Button
	for _, option := range party.ReorientOptions {
		name := "reorient " + string(option.Method)
		button := c.NewButton(render.FormatMethodName(option.Method), name, command.Args{"best": true})
		if option.Probability > 0 {
			button.Style = message.StylePrimary
		}
		if !option.Tried {
			reorientButtons = append(reorientButtons, button)
		}
	}
	if events.StopReason == playerview.AtFork && party.Course.Kind == playerview.CourseNone {
		routeButtons = NewFollowButtons(c, "course set", party.Exits, nil)
	}
	if !party.Doubt && !party.BearingsChecked {
		commonButtons = append(commonButtons, c.NewButton(render.TextBearingsButton, "reorient notice", nil))
	}
	commonButtons = append(commonButtons,
		c.NewButton(render.TextMapButton, "map show", nil), c.NewButton(render.TextStatusButton, "party status", nil))
	return slices.Concat(
		ArrangeButtons(3, reorientButtons...), ArrangeButtons(4, routeButtons...), ArrangeButtons(3, commonButtons...))
}

// NewFollowButtons returns a button for each of exits, which runs the command with name and args.
func NewFollowButtons(c *app.Context, name string, exits []playerview.Exit, args command.Args) []message.Button {
	var buttons []message.Button
	for _, exit := range exits[:min(len(exits), maxRouteButtons)] {
		label := render.CapitalizeFirst(exit.Route) + " " + string(exit.Toward)
		options := args.With(command.Args{"follow": exit.Route, "heading": exit.Toward})
		buttons = append(buttons, c.NewButton(label, name, options))
	}
	return buttons
}

// NewGMButtons returns the GM's likely next commands.
func NewGMButtons(c *app.Context, party playerview.Party) [][]message.Button {
	undo := c.NewButton(render.TextUndoButton, "watch undo", command.Args{"revision": c.GetRevisionAfterCommit()})
	camp := c.NewButton(render.TextCampButton, "watch camp", nil)
	if party.Course.Kind == playerview.CourseNone && party.Tracker == "" && !party.WatchSpent {
		headingRows := NewHeadingButtons(c, party, nil)
		return append(headingRows[:min(len(headingRows), 4)], []message.Button{camp, undo})
	}
	return ArrangeButtons(4,
		WithStyle(c.NewButton(render.TextNextWatchButton, "watch advance", nil), message.StylePrimary),
		c.NewButton(render.TextTravelOnButton, "watch advance", command.Args{"watches": engine.MaxRunWatches}),
		camp, undo)
}

// NewHeadingButtons returns the directions in a grid around Rest, and then the routes that leave the hex.
func NewHeadingButtons(c *app.Context, party playerview.Party, args command.Args) [][]message.Button {
	var buttons []message.Button
	for _, direction := range []hex.Direction{"NW", "N", "NE", "W", "", "E", "SW", "S", "SE"} {
		options := command.Args{"heading": direction}
		if direction == "" {
			options = command.Args{"rest": true}
		}
		label := cmp.Or(string(direction), render.TextRestButton)
		buttons = append(buttons, c.NewButton(label, "watch advance", args.With(options)))
	}
	return append(ArrangeButtons(3, buttons...),
		ArrangeButtons(5, NewFollowButtons(c, "watch advance", party.Exits, args)...)...)
}

// WithStyle returns a copy of b with style.
func WithStyle(b message.Button, style message.ButtonStyle) message.Button {
	b.Style = style
	return b
}

// ArrangeButtons splits buttons into rows of width.
func ArrangeButtons(width int, buttons ...message.Button) [][]message.Button {
	return slices.Collect(slices.Chunk(buttons, width))
}
