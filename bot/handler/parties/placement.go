package parties

import (
	"cmp"
	"fmt"
	"slices"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/reply"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/engine"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/store"
)

// FormatWorldLabel tells a GM's worlds apart, since several may have one name.
func FormatWorldLabel(w store.WorldSummary) string { return fmt.Sprintf("%s #%d", w.Name, w.ID) }

// FindWorld returns the caller's world whose label matches name.
func FindWorld(c *app.Context, name string) (*store.WorldHandle, error) {
	listed, err := engine.FindByName(c.Tx.ListWorldsByGM(c.Guild, c.User), name, FormatWorldLabel,
		model.ErrUnknownWorld)
	if err != nil {
		return nil, err
	}
	if world := c.Tx.LoadWorld(listed.ID); world != nil {
		return world, nil
	}
	return nil, model.ErrPartyDeleted
}

// FindParty returns the party of world that matches name.
func FindParty(world *store.WorldHandle, name string) (*store.PartyHandle, error) {
	return engine.FindByName(world.LoadParties(), name, (*store.PartyHandle).Name, model.ErrUnknownParty)
}

// joinWorld adds a party to an existing world, or resumes the imported party with the given name.
func joinWorld(c *app.Context, o createOptions) (app.Result, error) {
	if o.Map != "" || o.Layout != "" || o.HexMiles != 0 {
		return app.Result{}, model.ErrWorldSettingsFixed
	}
	world, err := FindWorld(c, o.World)
	if err := cmp.Or(CheckChannelIsFree(c), err); err != nil {
		return app.Result{}, err
	}
	handles := world.LoadParties()
	findIndex := func(name string) int {
		return slices.IndexFunc(handles, func(party *store.PartyHandle) bool {
			return model.NormalizeName(party.Name()) == model.NormalizeName(name)
		})
	}
	for n := len(handles) + 1; o.Name == ""; n++ {
		if name := fmt.Sprintf(render.TextNumberedPartyName, n); findIndex(name) < 0 {
			o.Name = name
		}
	}
	switch i := findIndex(o.Name); {
	case i >= 0 && handles[i].Channel() == "":
		return ResumeParty(c, handles[i], ""), nil
	case i >= 0:
		party := handles[i]
		prompt := render.FormatMarkdown(render.TextMovePartyPrompt, party.Name(), render.FormatChannel(party.Channel()))
		args := command.Args{"move": party.ID, "version": party.PublicVersion()}
		button := c.NewButton(render.TextMovePartyButton, c.Command, args)
		return app.Result{}, app.NewPrompt(prompt, reply.ArrangeButtons(1, button))
	case len(handles) >= app.MaxParties:
		return app.Result{}, model.ErrPartyLimit.With(app.MaxParties)
	}
	return startParty(c, world, o.Name, o, render.FormatMarkdown(render.TextSharedWorldHint, world.GetState().Name))
}

// moveParty moves a party here, as when its own channel has been deleted.
func moveParty(c *app.Context, party int64, version string) (app.Result, error) {
	if err := CheckChannelIsFree(c); err != nil {
		return app.Result{}, err
	}
	handle := c.Tx.LoadParty(c.Guild, party)
	if handle == nil || handle.PublicVersion() != version || !handle.World.HasGM(c.User) {
		return app.Result{}, model.ErrStaleButton
	}
	return ResumeParty(c, handle, ""), nil
}

// ResumeParty moves a party to this channel. Its report starts with intro.
func ResumeParty(c *app.Context, handle *store.PartyHandle, intro string) app.Result {
	handle.SetChannel(c.Channel, c.Parent)
	handle.World.Save()
	c.SetParty(handle)
	party := c.Game.GetPlayerView()
	report := render.FormatGMStatus(party, c.Game.GetTrueState(), nil, nil)
	report.Text = render.JoinParagraphs(intro, report.Text)
	report.Buttons = reply.NewGMButtons(c, party)
	post := &message.PublicMessage{
		Title: render.FormatMarkdown("%s", party.Name), Text: render.TextPartyResumes,
		Footer: render.FormatPosition(party), Color: message.ColorDefault,
	}
	chart := reply.GetWatchChart(c, playerview.Events{})
	return app.Result{GM: report, Public: post, Chart: chart, SkipUndoRecord: true}
}
