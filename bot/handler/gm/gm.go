// Package gm handles the GM's overrides, the screen, house rules and encounter tables.
package gm

import (
	"cmp"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/reply"
	"trackless/bot/render"
	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/store"
)

// ListOverrideCommands declares the override commands.
func ListOverrideCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[userOptions]{
			Name: "gm add", Access: command.GMs, AllowsAdmins: true, Write: addGM,
			Help: "Make somebody a GM of this world; an administrator can add themselves",
		}),
		app.Define(app.Command[userOptions]{
			Name: "gm remove", Access: command.GMs, Write: removeGM,
			Help: "Stop somebody being a GM of this world",
		}),
		app.Define(app.Command[moveOptions]{
			Name: "gm move", Access: command.GMs, Write: moveParty,
			Help: "Put the party in a hex",
		}),
		app.Define(app.Command[veerOptions]{
			Name: "gm veer", Access: command.GMs, Write: setVeer,
			Help: "Set the party's veer, in secret",
		}),
		app.Define(app.Command[clockOptions]{
			Name: "gm clock", Access: command.GMs, Write: setClock,
			Help: "Set the day and time",
		}),
		app.Define(app.Command[totalOptions]{
			Name: "gm landmark", Access: command.GMs, Write: callForRecognition,
			Help: "Give the navigator an extra, secret check to notice being lost",
		}),
	}
}

type userOptions struct {
	User command.UserID `name:"user" help:"Who" required:""`
}

func addGM(c *app.Context, o userOptions) (app.Result, error) {
	switch {
	case !c.IsGM && string(o.User) != c.User:
		return app.Result{}, model.ErrAdminAddsOnlySelf
	case !c.IsGM && c.Party.Channel() != c.Channel:
		return app.Result{}, model.ErrAdminOutsidePartyChannel
	case c.Party.World.HasGM(string(o.User)):
		return app.Result{}, model.ErrAlreadyGM
	}
	c.Party.World.AddGM(string(o.User))
	result := newGMChangeResult(c, render.TextGMAdded, o.User, render.TextGMAddedEntry)
	if !c.IsGM {
		result = newGMChangeResult(c, render.TextAdminAddedSelf, o.User,
			render.TextAdminAddedSelfEntry)
	}
	return result, nil
}

func removeGM(c *app.Context, o userOptions) (app.Result, error) {
	switch world := c.Party.World; {
	case !world.HasGM(string(o.User)):
		return app.Result{}, model.ErrNotAGM
	case len(world.ListGMs()) == 1:
		return app.Result{}, model.ErrLastGM
	}
	c.Party.World.RemoveGM(string(o.User))
	return newGMChangeResult(c, render.TextGMRemoved, o.User, render.TextGMRemovedEntry), nil
}

// newGMChangeResult names the user in the post but not in the journal, which holds nobody's id.
func newGMChangeResult(c *app.Context, format string, user command.UserID, entry string) app.Result {
	return app.Result{
		Public:  reply.NewPublicMessage(format, render.FormatMention(user)),
		Entries: []store.JournalEntry{{Clock: c.Game.GetParty().Clock, Public: entry}},
	}
}

type moveOptions struct {
	Hex      hex.Hex  `name:"hex" help:"Where it really is; given alone, this also fixes its position" required:"" autocomplete:"hex"`
	Believed *hex.Hex `name:"believed" help:"Where it thinks it is" autocomplete:"hex"`
}

func moveParty(c *app.Context, o moveOptions) (app.Result, error) {
	before := c.Game.GetPlayerView()
	outcome, err := c.Game.MoveParty(o.Hex, o.Believed)
	if err != nil {
		return app.Result{}, err
	}
	after := c.Game.GetPlayerView()
	result := reply.NewActionResult(c, render.FormatMarkdown(render.TextPartyMoved, after.Hex, after.TerrainName), outcome)
	result.GM.Text = render.JoinParagraphs(render.FormatMarkdown(render.TextPartyMovedGM, o.Hex), result.GM.Text)
	result.Chart = reply.GetWatchChart(c, playerview.Events{})
	if o.Believed != nil && *o.Believed == o.Hex && c.Game.GetParty().Lost {
		result.GM.Text += render.TextStillLostAfterMove
	}
	// The players hear of it only if their characters would.
	if after.Hex == before.Hex && after.TerrainName == before.TerrainName && after.Doubt == before.Doubt &&
		len(outcome.PlayerEvents.Discoveries) == 0 {
		result.Public = nil
		result.Chart = nil
	}
	return result, nil
}

type veerOptions struct {
	Faces gmview.Veer `name:"faces" help:"-3 to 3; negative is left. Any veer makes the party lost" required:"" min:"-3" max:"3"`
}

func setVeer(c *app.Context, o veerOptions) (app.Result, error) {
	c.Game.SetVeer(o.Faces)
	report := render.FormatGMReport(gmview.Events{TrueState: c.Game.GetTrueState()})
	report.Text = render.TextVeerSetPrefix + render.FormatVeer(o.Faces) + "."
	if o.Faces == 0 && c.Game.GetParty().Lost {
		report.Text += render.TextStillLostAfterVeer
	}
	return app.Result{GM: report}, nil
}

type clockOptions struct {
	Day  int             `name:"day" help:"The day" min:"1" max:"1000000"`
	Time model.TimeOfDay `name:"time" help:"The watch of the day"`
}

func setClock(c *app.Context, o clockOptions) (app.Result, error) {
	now := c.Game.GetParty().Clock
	if o == (clockOptions{}) {
		return app.Result{}, model.ErrClockUnchanged.With(render.FormatClock(now))
	}
	outcome := c.Game.SetClock(model.GameTime{Day: cmp.Or(o.Day, now.Day), Time: cmp.Or(o.Time, now.Time)})
	result := app.Result{Public: reply.NewPublicMessage(render.TextClockSet, render.FormatClock(c.Game.GetParty().Clock))}
	if len(outcome.GMEvents.PartyOverlaps) > 0 {
		result.GM = render.FormatGMReport(outcome.GMEvents)
	}
	return result, nil
}

type totalOptions struct {
	Total *int `name:"total" help:"A total rolled elsewhere" min:"-20" max:"99"`
}

func callForRecognition(c *app.Context, o totalOptions) (app.Result, error) {
	outcome := c.Game.CallForRecognition(o.Total)
	result := reply.NewActionResult(c, "", outcome)
	if !outcome.PlayerEvents.Doubt {
		result.Public = nil
	}
	return result, nil
}
