// Package parties handles creating a party, its members, its gear and its status.
package parties

import (
	"cmp"
	"slices"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/locations"
	"trackless/bot/handler/reply"
	"trackless/bot/handler/travel"
	"trackless/bot/render"
	"trackless/engine"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// ListPartyCommands declares the party commands.
func ListPartyCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[joinOptions]{
			Name: "party join", Write: joinParty,
			Help: "Add your character to the party, or change its sheet",
		}),
		app.Define(app.Command[whoOptions]{
			Name: "party leave", Access: command.Members, Write: leaveParty,
			Help: "Take a character out of the party",
		}),
		app.Define(app.Command[reply.ShareOptions]{
			Name: "party status", Read: showStatus,
			Help: "See where the party is and how it stands",
		}),
		app.Define(app.Command[roleOptions]{
			Name: "party role", Access: command.Members, Write: assignRole,
			Help: "Give a character a standing job on the march",
		}),
		app.Define(app.Command[gearOptions]{
			Name: "party gear", Access: command.GMs, Write: setGear,
			Help: "Set what the party carries",
		}),
	}
}

type joinOptions struct {
	Name          string          `name:"name" help:"The character's name" required:"" max:"32"`
	Survival      int             `name:"survival" help:"The Survival total on the sheet" required:"" min:"-10" max:"30"`
	Trained       model.Training  `name:"trained" help:"Training in Survival" required:""`
	Proficiency   int             `name:"proficiency" help:"The proficiency bonus (+2 unless given)" min:"0" max:"10"`
	Nature        int             `name:"nature" help:"The Nature total" min:"-10" max:"30"`
	Investigation int             `name:"investigation" help:"The Investigation total" min:"-10" max:"30"`
	Perception    int             `name:"perception" help:"The Perception total" min:"-10" max:"30"`
	History       int             `name:"history" help:"The History total" min:"-10" max:"30"`
	Player        command.UserID  `name:"player" help:"GM only: whose character this is (a hireling unless given)"`
	Favoured      []model.Terrain `name:"favoured" help:"Natural Explorer: favoured terrains, such as forest, swamp"`
	Reliable      []model.Skill   `name:"reliable" help:"Reliable Talent: the proficient skills that it covers, such as survival, perception"`
}

func joinParty(c *app.Context, o joinOptions) (app.Result, error) {
	player := string(o.Player)
	if !c.IsGM {
		if player != "" && player != c.User {
			return app.Result{}, model.ErrJoinForOtherPlayer
		}
		player = c.User
	}
	m, err := c.Game.FindOrCreateMember(o.Name, player)
	if err != nil {
		return app.Result{}, err
	}
	headline := render.FormatMarkdown(render.TextMemberJoins, m.Name)
	old, found := c.Game.FindMemberByPlayer(player)
	if found && model.NormalizeName(old.Name) != model.NormalizeName(m.Name) {
		headline = render.FormatMarkdown(render.TextMemberRenamed, old.Name, m.Name)
	} else if m.Training != "" {
		headline = render.FormatMarkdown(render.TextMemberUpdated, m.Name)
	}
	o = joinOptions{
		Proficiency: m.Proficiency, Nature: m.Nature, Investigation: m.Investigation, Perception: m.Perception,
		History:  m.History,
		Favoured: m.Favoured, Reliable: m.Reliable,
	}
	if err := c.BindOptions(&o); err != nil {
		return app.Result{}, err
	}
	m.Survival = o.Survival
	m.Training = o.Trained
	m.Proficiency = o.Proficiency
	m.Favoured = o.Favoured
	m.Reliable = o.Reliable
	m.Nature = o.Nature
	m.Investigation = o.Investigation
	m.Perception = o.Perception
	m.History = o.History
	c.Game.SaveMember(m)
	sheet := render.FormatCharacter(m.Character, engine.GetNavigationBonus(m.Character))
	return app.Result{Public: reply.NewPublicMessage("%s\n%s", render.Markdown(headline), render.Markdown(sheet))}, nil
}

type whoOptions struct {
	Who string `name:"who" help:"The character (yours unless given)" autocomplete:"member"`
}

func leaveParty(c *app.Context, o whoOptions) (app.Result, error) {
	m, err := c.FindOwnMember(o.Who)
	if err != nil {
		return app.Result{}, err
	}
	c.Game.RemoveMember(m)
	return app.Result{Public: reply.NewPublicMessage(render.TextMemberLeaves, m.Name)}, nil
}

func showStatus(c *app.Context, o reply.ShareOptions) (app.Result, error) {
	party := c.Game.GetPlayerView()
	timer := travel.GetTimerFields(c)
	status := render.FormatStatus(party)
	status.Fields = append(status.Fields, timer...)
	status.Buttons = reply.NewPlayerButtons(c, party, playerview.Events{})
	result := reply.NewSharedResult(status, o.Share)
	if c.IsGM {
		result.GM = render.FormatGMStatus(party, c.Game.GetTrueState(), c.Game.ListLocationsHere(),
			reply.FormatSecrets(c.Party.ListUnread()))
		result.GM.Fields = slices.Concat(result.GM.Fields, timer, locations.ListHeldDisclosures(c))
		result.GM.Buttons = reply.NewGMButtons(c, party)
	}
	return result, nil
}

type roleOptions struct {
	Role model.Role `name:"role" help:"The job; none gives up all of the character's" required:""`
	whoOptions
}

func assignRole(c *app.Context, o roleOptions) (app.Result, error) {
	m, err := c.FindMember(o.Who)
	if err != nil {
		return app.Result{}, err
	}
	c.Game.AssignRole(o.Role, m)
	post := reply.NewPublicMessage(render.TextRoleAssigned, m.Name, render.Markdown(render.FormatRoleDuty(o.Role)))
	return app.Result{Public: post}, nil
}

type gearOptions struct {
	Map     model.MapQuality `name:"map" help:"Any map gives advantage on navigation; a quality one also lets the party search for rumours"`
	Compass *bool            `name:"compass" help:"A compass or direction-finding magic doubles the navigator's proficiency"`
	Boat    *bool            `name:"boat" help:"A boat crosses water and runs rivers"`
	Rations *int             `name:"rations" help:"How many rations the party has; -1 stops counting them" min:"-1" max:"100000"`
}

func setGear(c *app.Context, o gearOptions) (app.Result, error) {
	gear := c.Game.GetParty().Gear
	if o == (gearOptions{}) {
		return app.Result{}, app.NewPrompt(render.FormatMarkdown(render.TextGearPrompt, render.FormatGear(gear)), nil)
	}
	gear.Map = cmp.Or(o.Map, gear.Map)
	gear.Compass = *cmp.Or(o.Compass, &gear.Compass)
	gear.Boat = *cmp.Or(o.Boat, &gear.Boat)
	if o.Rations != nil {
		gear.Rations = max(*o.Rations, 0)
		gear.TracksRations = *o.Rations >= 0
	}
	c.Game.SetGear(gear)
	post := reply.NewPublicMessage(render.TextGearSet, render.FormatGear(gear))
	if o.Rations != nil && !gear.TracksRations {
		post.Text += render.TextRationsUntracked
	}
	return app.Result{Public: post}, nil
}
