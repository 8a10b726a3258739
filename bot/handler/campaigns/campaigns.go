// Package campaigns handles a world's parties as a whole: overview, export, import and deletion.
package campaigns

import (
	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/parties"
	"trackless/bot/handler/reply"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// ListOverviewCommands declares the overview commands.
func ListOverviewCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[struct{}]{
			Name: "campaign parties", Access: command.GMs, IsSlow: true, Read: listParties,
			Help: "See every party in this world, on one map",
		}),
		app.Define(app.Command[copyChartOptions]{
			Name: "campaign chart", Access: command.GMs, Write: copyChart,
			Help: "Hand another party's chart to this one, mistakes and all",
		}),
		app.Define(app.Command[reportOptions]{
			Name: "campaign report", IsSlow: true, Read: exportJournal,
			Help: "Get the journal as a Markdown file",
		}),
	}
}

func listParties(c *app.Context, _ struct{}) (app.Result, error) {
	var lines render.Lines
	var hexes []hex.Hex
	var tokens []playerview.Token
	for _, handle := range c.Party.World.LoadParties() {
		channel := render.FormatChannel(handle.Channel())
		if handle.Channel() == "" {
			channel = render.TextNoChannel
		}
		party := handle.Game.GetParty()
		summary := render.FormatPartySummary(party.Name, party.Clock, handle.Game.GetTrueState())
		lines.Addf("%s · %s", render.Markdown(summary), channel)
		hexes = append(hexes, party.True)
		tokens = append(tokens, playerview.Token{Kind: playerview.MarkerTrue, Hex: party.True, Label: party.Name})
	}
	gms := render.FormatMentions("", c.Party.World.ListGMs())
	list := reply.NewGMMessage(render.TextPartyList,
		render.Markdown(lines.JoinTruncated(3400, "")), render.Markdown(render.FormatList(gms)))
	list.Title = render.FormatMarkdown("%s", parties.FormatWorldLabel(c.Party.World.GetSummary()))
	trueMap := reply.GetTrueMap(c, frameAllParties(hexes))
	trueMap.Paths = nil
	trueMap.Tokens = tokens
	return app.Result{GM: list, TrueMap: &trueMap}, nil
}

// frameAllParties frames all of the parties, however far apart.
func frameAllParties(hexes []hex.Hex) hex.Bounds {
	b := reply.FrameHexes(hexes[0], hexes)
	for _, h := range hexes {
		if !b.Contains(h) {
			partyBounds := reply.Zooms[0].GetBounds(h)
			b = b.ExpandToInclude(partyBounds.Min).ExpandToInclude(partyBounds.Max)
		}
	}
	return b
}

type copyChartOptions struct {
	From string `name:"from" help:"The party whose chart it is" required:"" autocomplete:"party"`
}

func copyChart(c *app.Context, o copyChartOptions) (app.Result, error) {
	from, err := parties.FindParty(c.Party.World, o.From)
	if err != nil {
		return app.Result{}, err
	}
	if from == c.Party {
		return app.Result{}, model.ErrChartFromSameParty
	}
	hexes, locations := c.Game.CopyChart(from.Game, false)
	if hexes+locations == 0 {
		return app.Result{}, model.ErrNothingToCopy
	}
	return app.Result{
		GM: reply.NewGMMessage(render.TextChartCopiedGM, render.FormatCount(hexes, "hex"),
			render.FormatCount(locations, "place"), from.Name()),
		Public: reply.NewPublicMessage(render.TextChartCopied, from.Name()),
		Chart:  reply.GetWatchChart(c, playerview.Events{}),
	}, nil
}

type reportOptions struct {
	Version string `name:"version" help:"players, or gm with every secret (your own view unless given)" choices:"players,gm"`
	Share   bool   `name:"share" help:"Post the players' version for everyone"`
}

func exportJournal(c *app.Context, o reportOptions) (app.Result, error) {
	if o.Version == "gm" && (!c.IsGM || o.Share) {
		return app.Result{}, model.ErrGMReportNotAllowed
	}
	party := c.Game.GetPlayerView()
	listEntries := c.Party.ListPublicJournal
	suffix := render.TextReportFileSuffix
	text := render.TextPlayerReport
	isSecret := c.IsGM && o.Version != "players" && !o.Share
	if isSecret {
		listEntries = c.Party.ListJournal
		suffix = render.TextGMReportFileSuffix
		text = render.TextGMReport
	}
	document := render.FormatJournalDocument(party, reply.ListInReadingOrder(listEntries(0, -1)))
	file, err := reply.NewFile(party.Name+suffix, ".md", document)
	msg := message.Message{Text: text, Files: []message.File{file}, Color: message.ColorDefault}
	if isSecret {
		return reply.NewCallerResult(c, msg), err
	}
	return reply.NewSharedResult(msg, o.Share), err
}
