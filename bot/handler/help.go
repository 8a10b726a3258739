package handler

import (
	"strings"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/engine"
	"trackless/engine/model"
)

func listHelpCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[helpOptions]{
			Name: "help", PartyOptional: true, Read: showHelp,
			Help: "How to start, and what you can do here",
		}),
	}
}

type helpOptions struct {
	Command string `name:"command" help:"Explain this command and its options" autocomplete:"command"`
}

func showHelp(c *app.Context, o helpOptions) (app.Result, error) {
	if o.Command != "" {
		return describeCommand(c, o.Command)
	}
	access := command.Anyone
	var text string
	switch {
	case c.Party == nil:
		text = render.TextHelpNoParty
	case c.IsGM:
		access = command.GMs
		text = render.TextHelpGM
	case c.IsMember():
		access = command.Members
		text = render.TextHelpMember
	default:
		text = render.TextHelpVisitor
	}
	var groups render.Lines
	previousGroup := ""
	for _, spec := range c.Specs() {
		group, sub, isGrouped := strings.Cut(spec.Name, " ")
		if spec.Access > access || !isGrouped || c.Party == nil && !c.GetDefinition(spec.Name).PartyOptional {
			continue
		}
		if group != previousGroup {
			groups = append(groups, "`/"+group+"` "+sub)
			previousGroup = group
		} else {
			groups[len(groups)-1] += ", " + sub
		}
	}
	return app.Result{Private: &message.EphemeralMessage{
		Title: render.TextHelpTitle, Text: text, Color: message.ColorDefault, Footer: render.TextHelpFooter,
		Fields: []message.Field{{Name: render.TextHelpCommandsField, Value: groups.String()}},
	}}, nil
}

func describeCommand(c *app.Context, name string) (app.Result, error) {
	spec, err := engine.FindByName(c.Specs(), name, func(s command.Spec) string { return s.Name },
		model.ErrUnknownHelpTopic)
	if err != nil {
		return app.Result{}, err
	}
	return app.Result{Private: render.FormatCommandHelp(spec)}, nil
}
