package main

import (
	"strings"
	"testing"
)

func TestParseOptionsListsTheChoicesForAnUnknownName(t *testing.T) {
	for flagName, choices := range map[string]string{
		"-rows":       "travel,pictures,single,latency,age,commands",
		"-bots":       "trackless,counter,noop",
		"-games":      "new,large",
		"-transports": "discord,terminal",
	} {
		_, err := parseOptions([]string{flagName, "unknown"})
		if expected := flagName + ` has no "unknown": choose from ` + choices; err == nil || err.Error() != expected {
			t.Errorf("expected %q, actual %v", expected, err)
		}
	}
}

func TestParseOptionsAcceptsAliases(t *testing.T) {
	parsed, err := parseOptions(strings.Fields("-bots floor,trackless -peers modules"))
	if err != nil || joinNames(parsed.botNames) != "trackless,noop" || parsed.baselinesDirectory != "modules" {
		t.Errorf("bots %v, directory %q, error %v", parsed.botNames, parsed.baselinesDirectory, err)
	}
}
