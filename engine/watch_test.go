package engine_test

import (
	"testing"

	"trackless/engine"
	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/engine/ruleset"
)

// formatActivities returns T for each watch of travel, B for backtracking, O for re-orienting and - for rest.
func formatActivities(result gmview.AdvanceResult) (letters string) {
	for _, watch := range result.Watches {
		letters += map[playerview.Activity]string{
			playerview.Travelled: "T", playerview.Backtracked: "B", playerview.Reoriented: "O", playerview.Rested: "-",
		}[watch.Activity]
	}
	return letters
}

func TestAdvanceWithoutCourse(t *testing.T) {
	g := newTestGame(t)
	_, err := g.Advance(engine.AdvanceOptions{})
	assertError(t, err, engine.ErrNoCourse)
	assertEqual(t, "watch count", g.party.Watch, 0)
}

func TestRun(t *testing.T) {
	type testCase struct {
		scenario            steps
		expected            string
		expectedInterrupted bool
	}
	setNavigationDC := func(dc int) step { return setRules(func(r *ruleset.Rules) { r.NavigationDC = dc }) }
	north := travelToward("N")
	runCases(t, map[string]testCase{
		"from Morning": {nil, "TT----TT", false},
		"from Dawn":    {steps{setClock(1, model.Dawn)}, "-TT----T", false},
		"from Evening": {steps{setClock(1, model.Evening)}, "T---TT--", false},
		"after travel": {steps{north}, "T----TT-", false},
		"getting lost": {steps{setNavigationDC(40), setNoticeDC(40)}, "TT----TT", false},
		"sighting":     {steps{addLandmark("Tower", "1109", 2)}, "TT----TT", false},
		"doubt":        {steps{setVeer(1), addMember("Mira", 20, model.Bearings)}, "T", true},
		"discovery":    {steps{addLocation("Inn", "1008", model.Prominent)}, "TT", true},
		"arrival":      {steps{setDestination("1007")}, "TT----T", true},
		"block":        {steps{setTerrain(model.Water, "1008")}, "TT", true},
		"encounter":    {steps{setRules(func(r *ruleset.Rules) { r.EncounterChance = 12 })}, "T", true},
		"last ration":  {steps{addMember("Mira", 0), setRations(1)}, "TT----TT", false},
		"no ration":    {steps{addMember("Mira", 0), setRations(0)}, "TT---", true},
		"end of backtracking": {
			steps{addMember("Mira", 20), setVeer(1), north, north, reorientParty(playerview.Tracks, 15)}, "O---B", true,
		},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, setNavigationDC(1), setHeadingNorth).runSteps(c.scenario...)
		result, err := g.Advance(engine.AdvanceOptions{MaxWatches: 8})
		assertError(t, err, nil)
		assertEqual(t, "activities", formatActivities(result), c.expected)
		assertEqual(t, "interrupted", result.Interrupted, c.expectedInterrupted)
	})
}

func TestRunUsesEnteredDiceOnce(t *testing.T) {
	result, err := newTestGame(t, setRules(func(r *ruleset.Rules) { r.NavigationDC = 40 })).Advance(engine.AdvanceOptions{
		Heading: "N", MaxWatches: 2, Total: new(3), VeerDie: leftDie, EncounterDie: uneventfulDie,
	})
	assertError(t, err, nil)
	var actual [][3]bool
	for _, events := range result.GMEvents {
		actual = append(actual, [3]bool{events.Rolls[0].IsEntered(), events.Rolls[0].Failure.Entered, events.DieEntered})
	}
	assertEqual(t, "entered total, veer die and encounter die", actual, [][3]bool{{true, true, true}, {}})
}

func TestCamp(t *testing.T) {
	type testCase struct {
		scenario steps
		expected string
	}
	runCases(t, map[string]testCase{
		"from Morning": {nil, "------"},
		"from Evening": {steps{setClock(1, model.Evening)}, "----"},
		"from Dawn":    {steps{setClock(1, model.Dawn)}, "-"},
		"no ration":    {steps{addMember("Mira", 0), setRations(0)}, "------"},
		"encounter":    {steps{setRules(func(r *ruleset.Rules) { r.EncounterChance = 12 })}, "-"},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, setHeadingNorth).runSteps(c.scenario...)
		result, err := g.Camp(engine.AdvanceOptions{})
		assertError(t, err, nil)
		assertEqual(t, "activities", formatActivities(result), c.expected)
		assertEqual(t, "course", g.party.Course.Kind, playerview.CourseByHeading)
	})
}
