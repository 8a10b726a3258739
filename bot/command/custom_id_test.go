package command

import (
	"maps"
	"testing"
)

type testOptions struct {
	Name   string `name:"name" help:"Text"`
	Hidden string `name:"hidden"`
	Choice string `name:"choice"`
}

func FuzzCustomIDRoundTrip(f *testing.F) {
	f.Add("Old Mill", "a|b", "%1")
	f.Add("?", "", "%")
	spec := Spec{Name: "map show"}.WithOptions[testOptions]()
	f.Fuzz(func(t *testing.T, name, hidden, selected string) {
		spec.DecodeCustomID(name, selected) // Any text must decode without a panic.
		customID := spec.EncodeCustomID("1.0.7", Args{"name": name, "hidden": hidden}, "choice")
		expected := map[string]string{"name": name, "hidden": hidden}
		maps.DeleteFunc(expected, func(_, value string) bool { return value == "" })
		expected["choice"] = selected
		version, options := spec.DecodeCustomID(customID, selected)
		if ParseCommandName(customID) != spec.Name || version != "1.0.7" || !maps.Equal(options, expected) {
			t.Errorf("%q decodes to version %q and options %q, expected %q", customID, version, options, expected)
		}
	})
}

func TestCustomIDOfAnotherFormatNamesNoCommand(t *testing.T) {
	if name := ParseCommandName("watch advance|3"); name != "" {
		t.Errorf("command = %q, expected none", name)
	}
}

func FuzzParseLine(f *testing.F) {
	f.Add(`/MAP  show name:"a name:b" `)
	f.Add("map show name:İ hidden:1")
	specs := []Spec{Spec{Name: "map show"}.WithOptions[testOptions](), {Name: "kick"}}
	f.Fuzz(func(t *testing.T, line string) {
		_, options, _ := ParseLine(specs, line)
		for name := range options {
			if name != "name" {
				t.Errorf("%q sets the option %q", line, name)
			}
		}
	})
}
