package encounter

import (
	"math"
	"regexp"
	"strings"
	"testing"

	"trackless/engine/dice"
	"trackless/engine/gmview"
	"trackless/engine/model"
)

const trialCount = 12_000

func newRoller(subject string) dice.Roller {
	return dice.Seed("test").NewRoller(0, "encounter", subject)
}

// assertFrequencies compares the frequency of each outcome with its probability, to five standard deviations.
func assertFrequencies[T comparable](t *testing.T, probabilities map[T]float64, roll func() T) {
	t.Helper()
	counts := map[T]float64{}
	for range trialCount {
		counts[roll()]++
	}
	for outcome, probability := range probabilities {
		tolerance := 5 * math.Sqrt(trialCount*probability*(1-probability))
		if math.Abs(counts[outcome]-probability*trialCount) > tolerance || len(counts) != len(probabilities) {
			t.Errorf("expected %v with probability %v, counts are %v", outcome, probability, counts)
		}
	}
}

func TestRollProbabilities(t *testing.T) {
	type entries = []model.EncounterEntry
	newDice := func(count, sides int) dice.Expression { return dice.Expression{{Count: count, Sides: sides}} }
	for name, c := range map[string]struct {
		dice     dice.Expression
		entries  []model.EncounterEntry
		expected map[string]float64
	}{
		"2d6": {
			newDice(2, 6), entries{{Low: 2, High: 6, Text: "a"}, {Low: 7, High: 7, Text: "b"}, {Low: 8, High: 12, Text: "a"}},
			map[string]float64{"a": 5. / 6, "b": 1. / 6},
		},
		"gap": {
			newDice(1, 6), entries{{Low: 1, High: 3, Text: "a"}, {Low: 6, High: 6, Text: "b"}},
			map[string]float64{"a": 0.75, "b": 0.25},
		},
		"overlap": {
			newDice(1, 4), entries{{Low: 1, High: 3, Text: "a"}, {Low: 2, High: 4, Text: "b"}},
			map[string]float64{"a": 0.75, "b": 0.25},
		},
		"unreachable range": {nil, entries{{Low: 7, High: 7, Text: "a"}}, map[string]float64{"a": 1}},
		"empty":             {newDice(1, 6), nil, map[string]float64{"": 1}},
	} {
		t.Run(name, func(t *testing.T) {
			table := model.EncounterTable{Dice: c.dice, Entries: c.entries}
			roller := newRoller(name)
			assertFrequencies(t, c.expected, func() string { return table.Roll(roller).Text })
		})
	}
}

func TestInlineDice(t *testing.T) {
	// One-sided dice make the totals deterministic.
	for text, expected := range map[string]string{
		"2d1 wolves":                      "2 (2d1) wolves",
		"d1+2 orcs and 3D1 + 1 goblins":   "3 (d1+2) orcs and 4 (3D1 + 1) goblins",
		"Wolves (4d1)":                    "Wolves (4, from 4d1)",
		"A sledge (4d1 dogs)":             "A sledge (4 (4d1) dogs)",
		"2d1 - 5 of them asleep":          "2 (2d1) - 5 of them asleep",
		"1d1-3 stragglers":                "0 (1d1-3) stragglers",
		"The climb takes 2d1 hours":       "The climb takes 2 (2d1) hours",
		"2d1 orcs who deal 1d8 each":      "2 (2d1) orcs who deal 1d8 each",
		"A pit: 2d6 bludgeoning damage":   "",
		"It bites for 7 (2d6)":            "",
		"Roll a d20, or roll 2d6":         "",
		"It restores 2d4+2 hit points":    "",
		"Area d12b, road 4, 500d6 flies":  "",
		"1d6 points of fire damage apace": "",
	} {
		if expected == "" {
			expected = text
		}
		if actual := rollEntry(text, newRoller("")); actual != expected {
			t.Errorf("%q became %q, expected %q", text, actual, expected)
		}
	}
}

func TestBuiltinTables(t *testing.T) {
	seen := map[string]bool{}
	rolledPattern := regexp.MustCompile(`\d \(\d+d\d+(\+\d)?\)`)
	for _, terrain := range model.ListTerrains() {
		for night, timeFilter := range map[bool]model.TimeFilter{false: model.Daytime, true: model.Nighttime} {
			table := GetBuiltinTable(terrain, night)
			if table.Terrain != terrain || table.TimeFilter != timeFilter || table.Dice.String() != "1d8" {
				t.Errorf("%s by %s: %+v", terrain, timeFilter, table)
			}
			for _, e := range table.Entries {
				notations := regexp.MustCompile(`\d*d\d+(?:\+\d+)?`).FindAllString(e.Text, -1)
				rolled := rollEntry(e.Text, newRoller(""))
				if seen[e.Text] || len(rolledPattern.FindAllString(rolled, -1)) != len(notations) {
					t.Errorf("%q is repeated, or keeps some dice unrolled", rolled)
				}
				seen[e.Text] = true
				for _, text := range notations {
					sum, _ := dice.ParseExpression(text)
					if minimum, _ := sum.GetRange(); minimum < 2 {
						t.Errorf("%q may put 1 before a plural", e.Text)
					}
				}
			}
		}
	}
	if name := GetBuiltinTable(model.TerrainUnset, true).Name; !strings.HasPrefix(name, "Plains") {
		t.Errorf("table for TerrainUnset is %s, expected plains", name)
	}
}

func TestDistance(t *testing.T) {
	for terrain, expected := range map[model.Terrain][2]int{
		model.Forest: {20, 120}, model.Hills: {40, 240}, model.Water: {60, 360},
	} {
		day, night := newRoller(""), newRoller("")
		total := 0
		for range trialCount {
			feet := RollDistance(terrain, false, day)
			total += feet
			if feet < expected[0] || feet > expected[1] || RollDistance(terrain, true, night)*2 != feet {
				t.Fatalf("%s: %d feet by day; expected %v, and half by night", terrain, feet, expected)
			}
		}
		if deviation := total/trialCount - (expected[0]+expected[1])/2; deviation < -2 || deviation > 2 {
			t.Errorf("%s: the mean is %d feet", terrain, total/trialCount)
		}
	}
}

func TestReaction(t *testing.T) {
	roller := newRoller("")
	probabilities := map[gmview.Mood]float64{
		gmview.Hostile: 1. / 36, gmview.Unfriendly: 0.25, gmview.Wary: 16. / 36, gmview.Curious: 0.25,
		gmview.Friendly: 1. / 36,
	}
	assertFrequencies(t, probabilities, func() gmview.Mood {
		_, mood := RollReaction(roller)
		return mood
	})
}

// rollEntry returns the result of a table whose only entry is text.
func rollEntry(text string, roller dice.Roller) string {
	return model.EncounterTable{Dice: nil, Entries: []model.EncounterEntry{{Text: text}}}.Roll(roller).Text
}
