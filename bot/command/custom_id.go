package command

import (
	"fmt"
	"maps"
	"strings"
)

// A custom id is a whole request, so that a button survives a restart: the format version and the command, the state
// version that the button is bound to, and the options in the order of their fields. Players can read custom ids.
const (
	// customIDFormat changes when existing ids would be misread, as when an option's field is inserted or moved.
	customIDFormat = "2"
	separator      = "|"
	// selectedMarker stands for the value that a select menu will supply.
	selectedMarker = "?"
)

var (
	escaper   = strings.NewReplacer("%", "%0", separator, "%1", selectedMarker, "%2")
	unescaper = strings.NewReplacer("%0", "%", "%1", separator, "%2", selectedMarker)
)

// Args is the options that a button carries.
type Args map[string]any

// With returns a copy of the options with those in overrides added or replaced.
func (a Args) With(overrides Args) Args {
	merged := Args{}
	maps.Copy(merged, a)
	maps.Copy(merged, overrides)
	return merged
}

// EncodeCustomID returns the id of a button for the command. For a select menu, selectedOption names the option that
// takes the selected value.
func (s Spec) EncodeCustomID(stateVersion string, args Args, selectedOption string) string {
	id := append(make([]byte, 0, 64), customIDFormat+s.Name+separator+stateVersion...)
	for _, o := range s.allOptions {
		id = append(id, separator...)
		if value, found := args[o.Name]; found && o.Type != File {
			id = append(id, escaper.Replace(fmt.Sprint(value))...)
		} else if o.Name == selectedOption {
			id = append(id, selectedMarker...)
		}
	}
	return strings.TrimRight(string(id), separator)
}

// ParseCommandName returns the command of customID, or "" if the id has another format.
func ParseCommandName(customID string) string {
	head, _, _ := strings.Cut(customID, separator)
	if name, found := strings.CutPrefix(head, customIDFormat); found {
		return name
	}
	return ""
}

// DecodeCustomID returns what EncodeCustomID was given. selectedValue is a select menu's.
func (s Spec) DecodeCustomID(customID, selectedValue string) (stateVersion string, options map[string]string) {
	parts := strings.Split(customID+separator, separator)[1:]
	options = map[string]string{}
	for i, part := range parts[1:min(len(parts), 1+len(s.allOptions))] {
		if part == selectedMarker {
			options[s.allOptions[i].Name] = selectedValue
		} else if part != "" {
			options[s.allOptions[i].Name] = unescaper.Replace(part)
		}
	}
	return parts[0], options
}
