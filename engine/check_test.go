package engine_test

import (
	"slices"
	"testing"

	"trackless/engine"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestCheckOptions(t *testing.T) {
	type rollSummary struct {
		Name                string
		Skill               model.Skill
		NetAdvantage, Floor int
	}
	type testCase struct {
		member      string
		options     engine.CheckOptions
		expected    rollSummary
		expectedErr error
	}
	runCases(t, map[string]testCase{
		"best chance": {expected: rollSummary{"Ann", model.Perception, 0, 0}},
		"named skill": {
			options: engine.CheckOptions{Skill: model.Investigation}, expected: rollSummary{"Bob", model.Investigation, 0, 10},
		},
		"named member":                    {member: "Bob", expected: rollSummary{"Bob", model.Investigation, 0, 10}},
		"higher total breaks a tie at 0%": {member: "Cal", expected: rollSummary{"Cal", model.Perception, 0, 0}},
		"advantage": {
			options: engine.CheckOptions{RollMode: engine.Advantage}, expected: rollSummary{"Ann", model.Perception, 1, 0},
		},
		"disadvantage": {
			options: engine.CheckOptions{RollMode: engine.Disadvantage}, expected: rollSummary{"Ann", model.Perception, -1, 0},
		},
		"wrong skill": {options: engine.CheckOptions{Skill: model.Nature}, expectedErr: model.ErrWrongSkill},
	}, func(t *testing.T, c testCase) {
		// The map and the compass must have no effect on a check other than navigation.
		g := newTestGame(t, setGear(model.Gear{Map: model.QualityMap, Compass: true}),
			addCharacter(model.Character{Name: "Ann", Investigation: 5, Perception: 9}),
			addCharacter(model.Character{Name: "Bob", Investigation: 7, Reliable: []model.Skill{model.Investigation}}),
			addCharacter(model.Character{Name: "Cal", Investigation: 1, Perception: 2}))
		if c.member != "" {
			c.options.Member = new(g.getMember(c.member))
		}
		result, _, err := g.Reorient(playerview.NewCourse, c.options)
		assertError(t, err, c.expectedErr)
		roll := result.Roll
		assertEqual(t, "roll", rollSummary{roll.CharacterName, roll.Skill, roll.GetNetAdvantage(), roll.Floor}, c.expected)
	})
}

func TestSecretRollsDoNotChangeOpenRolls(t *testing.T) {
	rollNorth := func(scenario ...step) (d20s []int) {
		g := newTestGame(t)
		for range 10 {
			result, _, err := g.runSteps(scenario...).Reorient(playerview.TrueNorth, engine.CheckOptions{})
			assertError(t, err, nil)
			d20s = append(d20s, result.Roll.D20s...)
			g.runSteps(restWatch())
		}
		return d20s
	}
	expected := rollNorth()
	assertEqual(t, "d20s", rollNorth(func(g *testGame) { g.CallForRecognition(nil) }), expected)
	assertEqual(t, "d20s vary by watch", slices.Min(expected) < slices.Max(expected), true)
}
