package engine_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"testing"

	"trackless/engine"
	"trackless/engine/dice"
	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/playerview"
	"trackless/engine/ruleset"
)

func TestVeerDie(t *testing.T) {
	for i, expectedVeer := range []gmview.Veer{-1, -1, -1, -1, 0, 0, 1, 1, 1, 1} {
		g := newTestGame(t, failNavigation("N", i+1))
		trueHex := []string{"0910", "1009", "1110"}[expectedVeer+1]
		assertEqual(t, fmt.Sprint("state after d10 ", i+1), g.getState(), newLostState(trueHex, "1009", expectedVeer))
	}
}

func TestVeerAccumulation(t *testing.T) {
	type testCase struct {
		scenario steps
		expected gmview.Veer
	}
	left := failNavigation("N", leftDie)
	right := failNavigation("N", rightDie)
	straight := failNavigation("N", straightDie)
	runCases(t, map[string]testCase{
		"same side adds a face":    {steps{left, left}, -2},
		"opposite side is ignored": {steps{right, left}, 1},
		"5 is ignored":             {steps{left, straight}, -1},
		"either side after a 5":    {steps{straight, right}, 1},
		"left limit":               {steps{repeatStep(4, left)}, -3},
		"right limit":              {steps{repeatStep(4, right)}, 3},
		"success keeps it":         {steps{left, continueCourse()}, -1},
		"rest keeps it":            {steps{left, restWatch()}, -1},
		"new course keeps it":      {steps{left, travelToward("SE")}, -1},
		"GM sets it":               {steps{setVeer(2)}, 2},
		"GM clears it":             {steps{left, setVeer(0)}, 0},
	}, func(t *testing.T, c testCase) {
		actual := newTestGame(t, c.scenario...).getState()
		assertEqual(t, "veer", actual.Veer, c.expected)
		assertEqual(t, "lost", actual.Lost, true)
	})
}

func TestVeerSelectsExitFace(t *testing.T) {
	for i, trueHex := range []string{"1011", "0911", "0910", "1009", "1110", "1111", "1011"} {
		veer := gmview.Veer(i - 3)
		expected := state{True: trueHex, Believed: "1009", Lost: veer != 0, Veer: veer}
		assertEqual(t, "state", newTestGame(t, setVeer(veer), travelToward("N")).getState(), expected)
	}
}

func TestNavigationFailureEvent(t *testing.T) {
	g := newTestGame(t)
	for _, expected := range []gmview.NavigationFailure{
		{D10: 7, Entered: true, Veer: 1, NewlyLost: true},
		{D10: 8, Entered: true, Veer: 2},
	} {
		g.runSteps(failNavigation("N", expected.D10))
		assertEqual(t, "failure", g.getRoll(gmview.Navigation).Failure, &expected)
	}
}

func TestOpenPlayCausesDoubt(t *testing.T) {
	g := newTestGame(t, setRules(func(r *ruleset.Rules) { r.OpenPlay = true }), failNavigation("N", leftDie))
	assertEqual(t, "state", g.getState(), newDoubtState("0910", "1009"))
	assertEqual(t, "doubt event", g.watch.Doubt, true)
}

func TestRandomHexAffectsOneExit(t *testing.T) {
	entered := map[hex.Hex]bool{}
	for seed := range 60 {
		g := newTestGame(t, setRules(func(r *ruleset.Rules) { r.RandomHex = true }))
		g.party.Seed = dice.Seed(strconv.Itoa(seed))
		first := g.runSteps(failNavigation("N", leftDie)).party.True
		entered[first] = true
		second := hex.Hex{Col: first.Col, Row: first.Row - 1}
		assertEqual(t, "state", g.runSteps(continueCourse()).getState(), newLostState(second.String(), "1008", 0))
	}
	actual := slices.SortedFunc(maps.Keys(entered), hex.Compare)
	assertEqual(t, "hexes entered", actual, parseHexes("0910 0911 1009 1011 1110 1111"))
}

// TestWorkedExample follows the table at the end of docs/rules.md.
func TestWorkedExample(t *testing.T) {
	enterDice := func(total, veerDie int) step {
		return advanceWatch(engine.AdvanceOptions{Total: &total, VeerDie: veerDie})
	}
	g := newTestGame(t, setHeadingNorth)
	for i, row := range []struct {
		action        step
		expected      state
		expectedWatch int
	}{
		{enterDice(12, 0), newOrientedState("1009"), 1},
		{enterDice(11, 2), newLostState("0909", "1008", -1), 2},
		{enterDice(19, 0), newLostState("0808", "1007", -1), 3},
		{enterDice(3, 9), newLostState("0708", "1006", -1), 4},
		{enterDice(3, 4), newLostState("0608", "1005", -2), 5},
		{reorientParty(playerview.Tracks, 15), newDoubtState("0708", "1006"), 5},
		{continueCourse(), newDoubtState("0708", "1006"), 6},
		{reorientParty(playerview.TrueNorth, 20), newOrientedState("0708"), 6},
	} {
		assertEqual(t, fmt.Sprint("state in row ", i+1), g.runSteps(row.action).getState(), row.expected)
		assertEqual(t, fmt.Sprint("watch in row ", i+1), g.party.Watch, row.expectedWatch)
	}
}
