package engine_test

import (
	"fmt"
	"testing"

	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestRationsAtDawn(t *testing.T) {
	type testCase struct {
		gear                                       step
		expectedEaten, expectedUnfed, expectedLeft int
		expectedLow, expectedEmpty                 bool
	}
	runCases(t, map[string]testCase{
		"not tracked":      {setGear(model.Gear{}), 0, 0, 0, false, false},
		"three days left":  {setRations(8), 2, 0, 6, false, false},
		"under three days": {setRations(7), 2, 0, 5, true, false},
		"last rations":     {setRations(2), 2, 0, 0, true, true},
		"too few":          {setRations(1), 1, 1, 0, true, true},
		"none":             {setRations(0), 0, 2, 0, true, true},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addMember("Ann", 0), addMember("Bob", 0), c.gear, repeatStep(5, restWatch()))
		assertEqual(t, "dawn", g.watch.Dawn, &playerview.DawnResult{
			Weather: model.Clear, Eaten: c.expectedEaten, Hungry: c.expectedUnfed, Left: c.expectedLeft,
		})
		assertEqual(t, "rations", g.party.Gear.Rations, c.expectedLeft)
		assertEqual(t, "low", g.watch.Dawn.IsLow(), c.expectedLow)
		assertEqual(t, "out of rations", g.gmEvents.OutOfRations, c.expectedEmpty)
		assertEqual(t, "unfed count", g.gmEvents.UnfedCount, c.expectedUnfed)
	})
}

func TestForageYield(t *testing.T) {
	// A forager's total cannot be entered. The d20 is the same in each game, so Survival sets the margin over the DC.
	d20 := newTestGame(t, addMember("Mira", 0, model.Forager), travelToward("N")).watch.Forage.Roll.Total
	for terrain, dc := range map[model.Terrain]int{model.Plains: 10, model.Hills: 15, model.Desert: 20} {
		for margin, expected := range map[int]int{-1: 0, 0: 1, 1: 1, 2: 2, 3: 2, 4: 3} {
			g := newTestGame(t, addMember("Mira", dc+margin-d20, model.Forager), setRations(5),
				setTerrain(terrain, "1009"), travelToward("N"))
			subject := fmt.Sprintf("%s at DC%+d: ", terrain, margin)
			assertEqual(t, subject+"rations found", g.watch.Forage.Rations, expected)
			assertEqual(t, subject+"rations carried", g.party.Gear.Rations, 5+expected)
		}
	}
}

func TestForageConditions(t *testing.T) {
	type testCase struct {
		scenario     steps
		expectedRoll bool
	}
	runCases(t, map[string]testCase{
		"slow":         {steps{setPace(model.Slow), travelToward("N")}, true},
		"fast":         {steps{setPace(model.Fast), travelToward("N")}, false},
		"rest":         {steps{restWatch()}, false},
		"re-orienting": {steps{fixPosition(), travelToward("N")}, false},
		"no forager":   {steps{removeMember("Mira"), travelToward("N")}, false},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addMember("Mira", 20, model.Forager)).runSteps(c.scenario...)
		assertEqual(t, "rolled", g.watch.Forage != nil, c.expectedRoll)
		assertEqual(t, "untracked rations", g.party.Gear.Rations, 0)
	})
}

func TestEmptyPartyIsNotOutOfRations(t *testing.T) {
	assertEqual(t, "out of rations", newTestGame(t, setRations(0), playDawn(2)).gmEvents.OutOfRations, false)
}
