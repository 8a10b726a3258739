// Package travel handles courses, watches, re-orienting, the journal and timers.
package travel

import (
	"cmp"
	"errors"
	"slices"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/reply"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// ListCourseCommands declares the course commands.
func ListCourseCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[courseOptions]{
			Name: "course set", Access: command.Members, Write: setCourse,
			Help: "Choose a heading, a destination or a route, and a pace",
		}),
		app.Define(app.Command[struct{}]{
			Name: "course halt", Access: command.Members, Write: haltParty,
			Help: "Stop, and drop the course",
		}),
		app.Define(app.Command[planOptions]{
			Name: "course plan", Access: command.Members, Read: planCourse,
			Help: "See the way to a destination, how long it takes and the risk of getting lost",
		}),
	}
}

type courseOptions struct {
	Heading hex.Direction `name:"heading" help:"A compass point; with follow, which way along the route"`
	To      string        `name:"to" help:"A hex, or a place on the party's chart" autocomplete:"goal"`
	Follow  model.Route   `name:"follow" help:"A route to follow to its next fork or end"`
	Pace    model.Pace    `name:"pace" help:"How hard to travel"`
}

func setCourse(c *app.Context, o courseOptions) (app.Result, error) {
	var err error
	switch {
	case o.To != "" && (o.Heading != "" || o.Follow != ""):
		err = model.ErrDestinationAndDirection
	case o.To != "":
		var destination playerview.Destination
		if destination, err = c.Game.FindDestination(o.To); err == nil {
			err = c.Game.SetDestination(destination)
		}
	case o.Follow != "":
		err = followRoute(c, o.Follow, o.Heading)
	case o.Heading != "":
		c.Game.SetHeading(o.Heading)
	case o.Pace == "":
		var buttons []message.Button
		for _, direction := range hex.ListDirections() {
			buttons = append(buttons, c.NewButton(string(direction), c.Command, command.Args{"heading": direction}))
		}
		buttons = append(buttons, reply.NewFollowButtons(c, c.Command, c.Game.GetPlayerView().Exits, nil)...)
		err = app.NewPrompt(render.TextDirectionPrompt, reply.ArrangeButtons(4, buttons...))
	}
	if err != nil {
		return app.Result{}, err
	}
	c.Game.SetPace(cmp.Or(o.Pace, c.Game.GetParty().Pace))
	party := c.Game.GetPlayerView()
	post := reply.NewPublicMessage(render.TextPaceSet, party.Pace)
	if party.Course.Kind != playerview.CourseNone {
		course := render.FormatCourse(party.Course)
		if o.Follow != "" && o.Heading != "" {
			course = o.Heading.GetName() + " " + course
		}
		post = reply.NewPublicMessage(render.TextCourseSet, render.Markdown(course), party.Pace)
		post.Buttons = reply.ArrangeButtons(1, c.NewButton(render.TextNextWatchGMButton, "watch advance", nil))
	}
	return app.Result{Public: post}, nil
}

// followRoute sets a course along a route, or prompts for the direction.
func followRoute(c *app.Context, route model.Route, toward hex.Direction) error {
	err := c.Game.FollowRoute(route, toward)
	if !errors.Is(err, engine.ErrAmbiguousDirection) {
		return err
	}
	exits := slices.DeleteFunc(c.Game.GetPlayerView().Exits, func(e playerview.Exit) bool { return e.Route != route })
	return app.NewPrompt(render.FormatMarkdown(render.TextRouteDirectionPrompt, route),
		reply.ArrangeButtons(4, reply.NewFollowButtons(c, c.Command, exits, c.CopyOptions())...))
}

func haltParty(c *app.Context, _ struct{}) (app.Result, error) {
	if party := c.Game.GetPlayerView(); party.Course.Kind == playerview.CourseNone && party.Tracker == "" {
		return app.Result{}, model.ErrAlreadyHalted
	}
	c.Game.ClearCourse()
	return app.Result{Public: reply.NewPublicMessage(render.TextPartyHalts)}, nil
}

type planOptions struct {
	To   string     `name:"to" help:"A hex, or a place on the party's chart (the present destination unless given)" autocomplete:"goal"`
	Pace model.Pace `name:"pace" help:"The pace to reckon with (the present one unless given)"`
	reply.ShareOptions
}

func planCourse(c *app.Context, o planOptions) (app.Result, error) {
	party := c.Game.GetPlayerView()
	destination := party.Course.Destination
	var err error
	if o.To != "" {
		destination, err = c.Game.FindDestination(o.To)
	} else if party.Course.Kind != playerview.CourseToDestination {
		err = model.ErrNoDestination
	}
	if err != nil {
		return app.Result{}, err
	}
	estimate, err := c.Game.EstimateTravel(destination, cmp.Or(o.Pace, party.Pace))
	if err != nil {
		return app.Result{}, err
	}
	button := c.NewButton(render.TextSetCourseButton, "course set",
		command.Args{"to": destination.Hex, "pace": estimate.Pace})
	result := reply.NewSharedResult(message.Message{
		Title: render.TextPlanTitle, Text: render.FormatTravelEstimate(estimate), Color: message.ColorDefault,
		Buttons: reply.ArrangeButtons(1, reply.WithStyle(button, message.StylePrimary)),
	}, o.Share)
	result.Chart = new(c.Game.GetChart(reply.FrameHexes(party.Hex, estimate.Path)))
	result.Chart.ShowPath(estimate.Path)
	return result, nil
}
