// Package locations handles locations, and what the GM discloses of them and of the map.
package locations

import (
	"cmp"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/reply"
	"trackless/bot/handler/travel"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// ListLocationCommands declares the location commands.
func ListLocationCommands() []*app.Definition {
	divineLocation := func(c *app.Context, o locationOptions) (app.Result, error) {
		return tellOfLocation(c, tellOptions{o, playerview.Divined})
	}
	return []*app.Definition{
		app.Define(app.Command[findOptions]{
			Name: "location find", Access: command.Members, Write: searchHex,
			Help: "Search this hex for a place that the party knows of",
		}),
		app.Define(app.Command[listOptions]{
			Name: "location list", Read: listLocations,
			Help: "List the places that you know of",
		}),
		app.Define(app.Command[addOptions]{
			Name: "location add", Access: command.GMs, Write: addLocation,
			Help: "Put a place on the map",
		}),
		app.Define(app.Command[editOptions]{
			Name: "location edit", Access: command.GMs, Write: editLocation,
			Help: "Change a place",
		}),
		app.Define(app.Command[nameOptions]{
			Name: "location remove", Access: command.GMs, Write: removeLocation,
			Help: "Take a place off the map",
		}),
		app.Define(app.Command[tellOptions]{
			Name: "location tell", Access: command.GMs, Write: tellOfLocation,
			Help: "Let the party learn of a place",
		}),
		app.Define(app.Command[locationOptions]{
			Name: "location divine", Access: command.GMs, Write: divineLocation,
			Help: "Have divination intro the party to a place, with no roll",
		}),
	}
}

type findOptions struct {
	Place string      `name:"place" help:"The place to look for" required:"" autocomplete:"known"`
	Skill model.Skill `name:"skill" help:"The skill to use (the best that serves unless given)" choices:"survival,history,investigation,perception"`
	travel.CheckOptions
}

func searchHex(c *app.Context, o findOptions) (app.Result, error) {
	check, err := travel.BuildCheckOptions(c, o.CheckOptions, o.Skill, false)
	if err != nil {
		return app.Result{}, err
	}
	who, target, outcome, err := c.Game.SearchHex(o.Place, check)
	if err != nil {
		return app.Result{}, err
	}
	intro := render.FormatMarkdown(render.TextSearches, who, target, travel.FormatClaims(c, o.ClaimOptions))
	if len(outcome.PlayerEvents.Discoveries) == 0 {
		intro += render.TextSearchFailed
	}
	result := reply.NewActionResult(c, intro, outcome)
	if len(outcome.PlayerEvents.Discoveries) > 0 && !c.IsGM {
		// The GM was sent nothing, and their status starts with the unread entries.
		button := c.NewButton(render.TextNotesButton, "party status", command.Args{"share": false})
		result.Public.Buttons = append(result.Public.Buttons, []message.Button{button})
	}
	return result, nil
}

type listOptions struct {
	reply.PageOptions
	Place string `name:"place" help:"Read about this one place" autocomplete:"own"`
}

const locationPageSize = 15

func listLocations(c *app.Context, o listOptions) (app.Result, error) {
	if o.Place != "" {
		return showLocation(c, o.Place)
	}
	var lines render.Lines
	emptyText := render.TextNoKnownLocations
	if c.IsGM {
		emptyText = render.TextNoLocations
		for _, p := range c.Game.ListLocations(o.GetRange(locationPageSize)) {
			lines.Add(render.FormatLocationListItem(p.Location, p.Knowledge))
		}
	} else {
		for _, p := range c.Game.ListKnownLocations(o.GetRange(locationPageSize)) {
			lines.Add(render.FormatKnownLocation(p))
		}
	}
	if o.Page > 1 {
		emptyText = render.TextPastLastPage
	}
	return reply.NewCallerResult(c, message.Message{
		Title: render.TextLocationsTitle, Text: cmp.Or(lines[:min(len(lines), locationPageSize)].String(),
			emptyText), Color: message.ColorDefault,
		Buttons: reply.NewPageButtons(c, o.PageOptions, len(lines) > locationPageSize, render.TextPreviousButton,
			render.TextNextButton),
	}), nil
}

func showLocation(c *app.Context, name string) (app.Result, error) {
	if c.IsGM {
		location, err := c.Game.FindLocation(name)
		return app.Result{GM: render.FormatLocation("", location.Value)}, err
	}
	known, err := c.Game.FindKnownLocation(name)
	details := reply.NewEphemeralMessage("%s", render.Markdown(render.FormatKnownLocationDetails(known)))
	return app.Result{Private: details}, err
}

// detailOptions is what both adding and editing a location can set.
type detailOptions struct {
	Visibility  model.Visibility   `name:"visibility" help:"How readily it is found (hidden unless given)"`
	Range       int                `name:"range" help:"For a landmark: from how many hexes it is sighted (1 unless given)" min:"1" max:"10"`
	Description string             `name:"description" help:"Read out when the party finds it; a dash clears it" max:"1000"`
	Notes       string             `name:"notes" help:"For GMs only, never read out; a dash clears them" max:"4000"`
	Kind        model.LocationKind `name:"kind" help:"Its icon on the map"`
}

func (o detailOptions) applyTo(p model.Location) (model.Location, error) {
	editText := func(given, old string) string {
		if given == "-" {
			return ""
		}
		return cmp.Or(given, old)
	}
	p.Visibility = cmp.Or(o.Visibility, p.Visibility)
	p.Range = cmp.Or(o.Range, p.Range)
	p.Kind = cmp.Or(o.Kind, p.Kind)
	p.Description = editText(o.Description, p.Description)
	p.Notes = editText(o.Notes, p.Notes)
	if o.Range > 0 && p.Visibility != model.Landmark {
		return p, model.ErrRangeNeedsLandmark
	}
	return p, nil
}

type addOptions struct {
	Name string  `name:"name" help:"The name that players will hear" required:"" max:"80"`
	Hex  hex.Hex `name:"hex" help:"Where it lies" required:"" autocomplete:"hex"`
	detailOptions
}

func addLocation(c *app.Context, o addOptions) (app.Result, error) {
	location, err := o.applyTo(model.Location{Name: o.Name, Hex: o.Hex})
	if err == nil {
		location, err = c.Game.AddLocation(location)
	}
	if err == nil {
		err = c.CheckTextLimit(o.Name, o.Description, o.Notes)
	}
	report := render.FormatLocation(render.TextLocationAddedPrefix, location)
	if location.Hex == c.Game.GetParty().True {
		report.Text += render.TextLocationInPartyHex
	}
	return app.Result{GM: report}, err
}

type nameOptions struct {
	Name string `name:"name" help:"The place" required:"" autocomplete:"place"`
}

type editOptions struct {
	nameOptions
	Hex *hex.Hex `name:"hex" help:"Move it to this hex" autocomplete:"hex"`
	detailOptions
	Rename string `name:"rename" help:"A new name" max:"80"`
}

func editLocation(c *app.Context, o editOptions) (app.Result, error) {
	row, err := c.Game.FindLocation(o.Name)
	if err != nil {
		return app.Result{}, err
	}
	location, err := o.applyTo(row.Value)
	if err != nil {
		return app.Result{}, err
	}
	location.Name = cmp.Or(o.Rename, location.Name)
	location.Hex = *cmp.Or(o.Hex, &location.Hex)
	if location, err = c.Game.EditLocation(row.Key, location); err != nil {
		return app.Result{}, err
	}
	c.UpdateKnownLocation(row.Key, location)
	old := row.Value
	if len(location.Name+location.Description+location.Notes) > len(old.Name+old.Description+old.Notes) {
		err = c.CheckTextLimit(o.Rename, o.Description, o.Notes)
	}
	return app.Result{GM: render.FormatLocation(render.TextLocationSavedPrefix, location)}, err
}

func removeLocation(c *app.Context, o nameOptions) (app.Result, error) {
	location, err := c.Game.FindLocation(o.Name)
	if err != nil {
		return app.Result{}, err
	}
	c.Game.RemoveLocation(location.Key)
	for _, handle := range c.Party.World.LoadParties() {
		handle.Game.ForgetLocation(location.Key)
	}
	return app.Result{GM: reply.NewGMMessage(render.TextLocationRemoved, location.Value.Name, location.Value.Hex)}, nil
}

type locationOptions struct {
	Place string `name:"place" help:"The place" required:"" autocomplete:"place"`
	// Location stands for Place in a button, where a name would be too long.
	Location engine.LocationID `name:"location"`
	timingOptions
}

type tellOptions struct {
	locationOptions
	Knowledge playerview.KnowledgeLevel `name:"knowledge" help:"A rumour is only its name; directions and familiar put it on the chart" required:""`
}

func tellOfLocation(c *app.Context, o tellOptions) (app.Result, error) {
	if o.Location == 0 {
		location, err := c.Game.FindLocation(o.Place)
		if err != nil {
			return app.Result{}, err
		}
		o.Location = location.Key
	}
	return discloseOrPrompt(c, engine.Disclosure{Location: o.Location, Knowledge: o.Knowledge}, o.timingOptions,
		command.Args{"location": o.Location, "knowledge": o.Knowledge})
}

func discloseLocation(c *app.Context, id engine.LocationID, knowledge playerview.KnowledgeLevel) (app.Result, error) {
	known, outcome, err := c.Game.GrantKnowledge(id, knowledge)
	if err != nil {
		return app.Result{}, err
	}
	if len(outcome.PlayerEvents.Discoveries) > 0 {
		return reply.NewActionResult(c, render.TextDivination, outcome), nil
	}
	post := reply.NewPublicMessage("%s", render.Markdown(render.FormatGrantedKnowledge(known, knowledge)))
	if knowledge != playerview.Rumour {
		post.Buttons = reply.ArrangeButtons(1,
			c.NewButton(render.TextPlanButton, "course plan", command.Args{"to": known.Hex}))
	}
	return app.Result{Public: post}, nil
}
