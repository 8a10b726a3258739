package discord

import (
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"trackless/bot/command"
	"trackless/bot/message"
)

type optionType = discordgo.ApplicationCommandOptionType

// slashCommand shares the type field with the option types.
const slashCommand = discordgo.ApplicationCommandOptionType(discordgo.ChatApplicationCommand)

// declaration is a command, subcommand or option as Discord registers it. Decoding Discord's copy into one drops
// the ids and defaults that Discord adds, so that the two can be compared.
type declaration struct {
	Type         optionType              `json:"type"`
	Name         string                  `json:"name"`
	Description  string                  `json:"description"`
	Options      []declaration           `json:"options,omitempty"`
	Required     bool                    `json:"required,omitempty"`
	Choices      []choice                `json:"choices,omitempty"`
	Autocomplete bool                    `json:"autocomplete,omitempty"`
	MinValue     *float64                `json:"min_value,omitempty"`
	MaxValue     *float64                `json:"max_value,omitempty"`
	MaxLength    int                     `json:"max_length,omitempty"`
	ChannelTypes []discordgo.ChannelType `json:"channel_types,omitempty"`
	Contexts     []int                   `json:"contexts,omitempty"`
	Installs     []int                   `json:"integration_types,omitempty"`
}

// declareCommands groups specs by their first words.
func declareCommands(specs []command.Spec) []declaration {
	commands := []declaration{}
	for _, spec := range specs {
		group, subcommand, isGrouped := strings.Cut(spec.Name, " ")
		d := declaration{Type: slashCommand, Name: group, Description: spec.Help}
		for _, option := range spec.Options {
			d.Options = append(d.Options, declareOption(option))
		}
		if !isGrouped {
			commands = append(commands, d)
			continue
		}
		index := slices.IndexFunc(commands, func(c declaration) bool { return c.Name == group })
		if index < 0 {
			index = len(commands)
			commands = append(commands, declaration{Type: slashCommand, Name: group, Description: spec.GroupHelp})
		}
		d.Type = discordgo.ApplicationCommandOptionSubCommand
		d.Name = subcommand
		commands[index].Options = append(commands[index].Options, d)
	}
	return commands
}

func declareOption(o command.Option) declaration {
	d := declaration{Name: o.Name, Description: o.Help, Required: o.Required}
	switch o.Type {
	case command.Text:
		d.Type = discordgo.ApplicationCommandOptionString
		d.MaxLength = o.Max
	case command.Integer:
		d.Type = discordgo.ApplicationCommandOptionInteger
		if o.Min != 0 || o.Max != 0 {
			d.MinValue = new(float64(o.Min))
		}
		if o.Max > o.Min {
			d.MaxValue = new(float64(o.Max))
		}
	case command.Boolean:
		d.Type = discordgo.ApplicationCommandOptionBoolean
	case command.User:
		d.Type = discordgo.ApplicationCommandOptionUser
	case command.Channel:
		d.Type = discordgo.ApplicationCommandOptionChannel
		d.ChannelTypes = listMessageChannelTypes()
	case command.File:
		d.Type = discordgo.ApplicationCommandOptionAttachment
	}
	fixed := make([]message.Choice, len(o.Choices))
	for i, value := range o.Choices {
		fixed[i] = message.Choice{Label: value, Value: value}
	}
	d.Choices = convertChoices(fixed, d.Type)
	d.Autocomplete = o.Autocomplete != "" && len(fixed) == 0
	return d
}
