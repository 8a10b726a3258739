package main

import (
	"fmt"
	"strings"
	"testing"

	"trackless/bot/command"
	"trackless/bot/handler"
	"trackless/engine/hex"
)

func TestScriptTimesEveryCommandAndResolvesEveryPlaceholder(t *testing.T) {
	for _, d := range listDatasets() {
		sections, err := parseScript(script, d, handler.ListSpecs())
		if err != nil {
			t.Fatal(err)
		}
		for _, section := range sections {
			for _, line := range section.lines {
				if strings.Contains(line.argument, "{") {
					t.Errorf("dataset %v has no value for a placeholder in %v", d, line)
				}
			}
		}
	}
}

func TestParseScriptErrorsNameTheCause(t *testing.T) {
	for text, expected := range map[string]string{
		"* /help\n/rules show\n": "does not time /rules show",
		"dataset huge\n":         `dataset has no "huge"`,
		"*& /help\n":             `unknown verb "&"`,
	} {
		_, err := parseScript(text, dataset{}, []command.Spec{{Name: "help"}, {Name: "rules show"}})
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("script %q: expected %q, actual %v", text, expected, err)
		}
	}
}

func TestParseScriptOmitsSectionsOfOtherDatasets(t *testing.T) {
	sections, err := parseScript("* /help\n\ndataset new\n* /help\n", defineLargeDataset(), []command.Spec{{Name: "help"}})
	if err != nil || len(sections) != 1 {
		t.Errorf("expected 1 section, actual %v, error %v", sections, err)
	}
}

func TestRevealLinesCoverTheWholeMap(t *testing.T) {
	const side = 100
	revealed := map[hex.Hex]bool{}
	for _, line := range listRevealLines(side) {
		var center hex.Hex
		var radius int
		_, err := fmt.Sscanf(line.argument, "/map reveal hex:%d.%d radius:%d", &center.Col, &center.Row, &radius)
		if err != nil {
			t.Fatal(err)
		}
		for index := range side * side {
			if h := (hex.Hex{Col: 1 + index/side, Row: 1 + index%side}); layout.GetDistance(center, h) <= radius {
				revealed[h] = true
			}
		}
	}
	if len(revealed) != side*side {
		t.Errorf("expected %d revealed hexes, actual %d", side*side, len(revealed))
	}
}
