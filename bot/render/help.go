package render

import (
	"fmt"
	"strings"

	"trackless/bot/command"
	"trackless/bot/message"
)

// FormatCommandHelp describes a command and its options.
func FormatCommandHelp(spec command.Spec) *message.EphemeralMessage {
	lines := Lines{FormatMarkdown("%s. For %s.", spec.Help, FormatAccessLevel(spec.Access))}
	for _, o := range spec.Options {
		lines.Addf("- `%s` (%s): %s", Markdown(o.Name), FormatOptionValues(o), o.Help)
	}
	return &message.EphemeralMessage{Title: "/" + spec.Name, Text: lines.String(), Color: message.ColorDefault}
}

// FormatAccessLevel names those who have level.
func FormatAccessLevel(level command.AccessLevel) string {
	return [...]string{command.Anyone: "anyone", command.Members: "members and GMs", command.GMs: "GMs"}[level]
}

// FormatOptionValues describes the values that o accepts.
func FormatOptionValues(o command.Option) string {
	values := [...]string{
		command.Text: "text", command.Integer: "a number", command.Boolean: "true or false",
		command.User: "a user", command.Channel: "a channel", command.File: "a file",
	}[o.Type]
	switch {
	case o.Choices != nil:
		values = strings.Join(o.Choices, ", ")
	case o.Type == command.Integer && o.Max < command.MaxInteger:
		values = fmt.Sprintf("%d to %d", o.Min, o.Max)
	}
	if o.Required {
		return "required; " + values
	}
	return values
}
