package travel

import (
	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/reply"
	"trackless/bot/render"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// ListJournalCommands declares the journal commands.
func ListJournalCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[undoOptions]{
			Name: "watch undo", Access: command.GMs, Write: undoAction,
			Help: "Take back the latest action, whoever made it",
		}),
		app.Define(app.Command[reply.PageOptions]{
			Name: "watch log", Read: showJournal,
			Help: "Read the journal",
		}),
	}
}

type undoOptions struct {
	// Revision is the party's revision after the action that the button was made for.
	Revision *int `name:"revision"`
}

func undoAction(c *app.Context, o undoOptions) (app.Result, error) {
	if o.Revision != nil && *o.Revision != c.Party.Revision() {
		return app.Result{}, model.ErrStaleButton
	}
	before := c.Game.GetParty().Believed
	action, err := c.Party.Undo()
	if err != nil {
		return app.Result{}, err
	}
	// Undoing may have made the caller no longer a GM, who is then told nothing that a player would not be.
	c.SetParty(c.Tx.LoadParty(c.Guild, c.Party.ID))
	party := c.Game.GetPlayerView()
	result := app.Result{GM: render.FormatUndoResult(action.Name, party, c.Game.GetTrueState()), SkipUndoRecord: true}
	result.GM.Buttons = reply.NewGMButtons(c, party)
	if action.Public {
		result.Public = reply.NewPublicMessage(render.TextActionUndone, action.Name)
		result.Public.Footer = render.FormatPosition(party)
		if party.Hex != before {
			result.Chart = reply.GetWatchChart(c, playerview.Events{}) // The channel's latest image is out of date.
		}
	}
	return result, nil
}

const journalPageSize = 5

func showJournal(c *app.Context, o reply.PageOptions) (app.Result, error) {
	listEntries := c.Party.ListPublicJournal
	if c.IsGM {
		listEntries = c.Party.ListJournal
	}
	entries := listEntries(o.GetRange(journalPageSize))
	page := render.FormatJournalPage(reply.ListInReadingOrder(entries[:min(len(entries), journalPageSize)]),
		max(o.Page, 1))
	page.Buttons = reply.NewPageButtons(c, o, len(entries) > journalPageSize, render.TextLaterButton,
		render.TextEarlierButton)
	return reply.NewCallerResult(c, page), nil
}
