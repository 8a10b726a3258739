package render

import (
	"cmp"
	"regexp"
	"strconv"
	"testing"

	"trackless/engine/dice"
	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestFormatRoll(t *testing.T) {
	mapReason := []dice.Reason{"map"}
	rainReason := []dice.Reason{"rain"}
	for expected, result := range map[string]dice.Result{
		"d20 (9) = 9":             {D20s: []int{9}, Total: 9},
		"17 (entered) against 12": {DC: 12, Total: 17},
		"d20 (9) +2 -1 ability = 10 against 12": {
			DC: 12, D20s: []int{9}, Total: 10, Modifiers: []dice.Modifier{{Value: 2}, {Value: -1, Reason: "ability"}},
		},
		"2d20 keep high (4, 12) = 12 (advantage: map)": {D20s: []int{4, 12}, Total: 12, Advantage: mapReason, Floor: 10},
		"2d20 keep low (12, 4) counts as 10 (Reliable Talent) = 10 (disadvantage: rain)": {
			D20s: []int{12, 4}, Total: 10, Disadvantage: rainReason, Floor: 10,
		},
		"d20 (10) = 10 (advantage: map; disadvantage: rain)": {
			D20s: []int{10}, Total: 10, Advantage: mapReason, Disadvantage: rainReason, Floor: 10,
		},
		"d20 (9) +3 bonus (1d4) = 12": {D20s: []int{9}, Total: 12, Bonus: parseDice(t, "1d4"), BonusRolled: 3},
		"d20 (9) -2 bonus = 7":        {D20s: []int{9}, Total: 7, Bonus: parseDice(t, "-2"), BonusRolled: -2},
	} {
		actual := FormatRoll(playerview.Roll{CharacterName: "Mira", Skill: model.Nature, Result: result})
		assertTexts(t, []textCase{{actual, "Mira, Nature: " + expected}})
	}
}

func parseDice(t *testing.T, text string) dice.Expression {
	t.Helper()
	expression, err := dice.ParseExpression(text)
	if err != nil {
		t.Fatal(err)
	}
	return expression
}

// TestRollTextSumsToTotal recomputes each total from the text alone, as a reader would.
func TestRollTextSumsToTotal(t *testing.T) {
	pattern := regexp.MustCompile(`d20 (?:keep (high|low) )?\((\d+)(?:, (\d+))?\)(?: counts as (\d+))?(.*) = (-?\d+)`)
	termPattern := regexp.MustCompile(` ([+-]\d+)`)
	parseInt := func(text string) int {
		n, _ := strconv.Atoi(text)
		return n
	}
	for i := range 600 {
		check := dice.Check{
			Modifiers: []dice.Modifier{{Value: i%7 - 3, Reason: "ability"}, {Value: i % 4}}, Floor: 10 * (i % 2),
			Advantage: repeatItem(dice.Reason("map"), i%3), Disadvantage: repeatItem(dice.Reason("rain"), i%5/3),
			Bonus: parseDice(t, "1d4-3"),
		}
		text := FormatRoll(playerview.Roll{Result: check.Roll(dice.Seed("test").NewRoller(i, "", ""))})
		match := pattern.FindStringSubmatch(text)
		if match == nil {
			t.Fatalf("%q does not match %s", text, pattern)
		}
		first, second := parseInt(match[2]), parseInt(match[3])
		kept := map[string]int{"": first, "high": max(first, second), "low": min(first, second)}[match[1]]
		sum := cmp.Or(parseInt(match[4]), kept)
		for _, term := range termPattern.FindAllStringSubmatch(match[5], -1) {
			sum += parseInt(term[1])
		}
		if sum != parseInt(match[6]) {
			t.Errorf("the terms of %q sum to %d", text, sum)
		}
	}
}

func TestFormatRollOutcome(t *testing.T) {
	formatFailure := func(failure gmview.NavigationFailure) string {
		return formatRollOutcome(gmview.SecretRoll{Failure: &failure})
	}
	assertTexts(t, []textCase{
		{formatRollOutcome(gmview.SecretRoll{DC: 12, Total: 12}), "Passed."},
		{formatRollOutcome(gmview.SecretRoll{DC: 12, Total: 11}), "Failed."},
		{formatRollOutcome(gmview.SecretRoll{Kind: gmview.Search, Irrelevant: true}), "It is not in this hex."},
		{formatRollOutcome(gmview.SecretRoll{Kind: gmview.Recognition, Irrelevant: true}), "The party is not lost."},
		{formatFailure(gmview.NavigationFailure{D10: 2, Veer: -2}), "Failed: d10 (2), veer 2 left."},
		{formatFailure(gmview.NavigationFailure{D10: 5, Entered: true}), "Failed: d10 (5, entered), veer none."},
		{formatFailure(gmview.NavigationFailure{D10: 9, Veer: 1}), "Failed: d10 (9), veer 1 right."},
		{formatFailure(gmview.NavigationFailure{}), "Failed: the next hex is a random one."},
	})
}
