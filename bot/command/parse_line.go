package command

import (
	"regexp"
	"slices"
	"strings"

	"trackless/engine/model"
)

var optionStart = regexp.MustCompile(`(?:^|\s)([A-Za-z][A-Za-z-]*):`)

// ParseLine reads a command as it is typed in Discord: "/party join name:Mira Vane survival:5". A value runs up to
// the next of the command's options; quotes keep one whole. The slash is optional.
func ParseLine(specs []Spec, line string) (Spec, map[string]string, error) {
	words := strings.Fields(strings.ToLower(strings.TrimPrefix(strings.TrimSpace(line), "/")))
	i := slices.IndexFunc(specs, func(s Spec) bool {
		name := strings.Fields(s.Name)
		return len(words) >= len(name) && slices.Equal(words[:len(name)], name)
	})
	if i < 0 {
		return Spec{}, nil, newUnknownCommandError(specs, words)
	}
	spec := specs[i]
	rest := strings.TrimPrefix(strings.TrimSpace(line), "/")
	for word := range strings.FieldsSeq(spec.Name) {
		rest = strings.TrimSpace(rest)[len(word):]
	}
	options := map[string]string{}
	for rest = strings.TrimSpace(rest); rest != ""; rest = strings.TrimSpace(rest) {
		name, value, _ := strings.Cut(rest, ":")
		if name = strings.ToLower(name); !spec.hasOption(name) {
			return spec, nil, model.ErrUnparsableOption.With(spec.Name, strings.Fields(rest)[0])
		}
		options[name], rest = spec.cutValue(value)
	}
	return spec, options, nil
}

func (s Spec) hasOption(option string) bool {
	return slices.ContainsFunc(s.Options, func(o Option) bool { return o.Name == option })
}

func (s Spec) cutValue(text string) (value, rest string) {
	if quoted, ok := strings.CutPrefix(strings.TrimSpace(text), `"`); ok {
		if value, rest, closed := strings.Cut(quoted, `"`); closed && (rest == "" || rest[0] == ' ') {
			return value, rest
		}
	}
	for _, m := range optionStart.FindAllStringSubmatchIndex(text, -1) {
		if m[2] > 0 && s.hasOption(strings.ToLower(text[m[2]:m[3]])) {
			return strings.TrimSpace(text[:m[0]]), text[m[0]:]
		}
	}
	return strings.TrimSpace(text), ""
}

func newUnknownCommandError(specs []Spec, words []string) error {
	var subcommands []string
	for _, s := range specs {
		if group, sub, _ := strings.Cut(s.Name, " "); len(words) > 0 && group == words[0] {
			subcommands = append(subcommands, sub)
		}
	}
	if subcommands != nil {
		return model.ErrMissingSubcommand.With(words[0], strings.Join(subcommands, ", "))
	}
	return model.ErrUnknownCommand
}
