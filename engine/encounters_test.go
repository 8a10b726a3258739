package engine_test

import (
	"cmp"
	"fmt"
	"testing"

	"trackless/engine"
	"trackless/engine/dice"
	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/ruleset"
)

func addEncounterTable(name string, terrain model.Terrain, time model.TimeFilter) step {
	return func(g *testGame) {
		expression, err := dice.ParseExpression("1d2")
		assertError(g.t, err, nil)
		_, err = g.AddEncounterTable(model.EncounterTable{
			Name: name, Terrain: terrain, TimeFilter: time, Dice: expression,
			Entries: []model.EncounterEntry{{Low: 1, High: 2, Text: "Wolves"}},
		})
		assertError(g.t, err, nil)
	}
}

func TestEncounterDie(t *testing.T) {
	for _, c := range []struct {
		chance, die int
		expected    bool
	}{{1, 1, true}, {1, 2, false}, {1, 12, false}, {0, 1, false}, {11, 11, true}} {
		g := newTestGame(t, setRules(func(r *ruleset.Rules) { r.EncounterChance = c.chance }),
			advanceWatch(engine.AdvanceOptions{Rest: true, EncounterDie: c.die}))
		subject := fmt.Sprintf("encounter on %d with chance %d", c.die, c.chance)
		assertEqual(t, subject, g.gmEvents.Encounter != nil, c.expected)
	}
}

func TestEncounterTablePrecedence(t *testing.T) {
	g := newTestGame(t, setTerrain(model.Forest, "0505"), misplaceParty("0505", "1010"), setClock(1, model.Night))
	// Each table takes precedence over the earlier ones, unless it does not apply.
	for _, c := range []struct {
		name     string
		terrain  model.Terrain
		time     model.TimeFilter
		expected string
	}{
		{"anywhere", "", model.AnyTime, "anywhere"},
		{"plains", model.Plains, model.AnyTime, "anywhere"},
		{"forest by day", model.Forest, model.Daytime, "anywhere"},
		{"night", "", model.Nighttime, "night"},
		{"forest", model.Forest, model.AnyTime, "forest"},
		{"forest at night", model.Forest, model.Nighttime, "forest at night"},
	} {
		g.runSteps(addEncounterTable(c.name, c.terrain, c.time))
		encounter, err := g.RollEncounter("", "", "", c.name)
		assertError(t, err, nil)
		assertEqual(t, "table after adding "+c.name, encounter.Table, c.expected)
	}
}

func TestLookout(t *testing.T) {
	type testCase struct {
		scenario steps
		rest     bool
		// expectedPassive is 0 if the lookout does not roll.
		expectedPassive int
	}
	fast := setPace(model.Fast)
	runCases(t, map[string]testCase{
		"normal pace":       {nil, false, 13},
		"fast pace":         {steps{fast}, false, 8},
		"checking bearings": {steps{checkBearings(1)}, false, 8},
		"both":              {steps{fast, checkBearings(1)}, false, 3},
		"fast, no travel":   {steps{fast, fixPosition()}, false, 13},
		"in camp":           {nil, true, 0},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, setRules(func(r *ruleset.Rules) { r.EncounterChance = 1 }),
			addCharacter(model.Character{Name: "Mira", Perception: 3, Roles: []model.Role{model.Lookout}}))
		g.runSteps(c.scenario...).runSteps(advanceWatch(engine.AdvanceOptions{Heading: "N", Rest: c.rest, EncounterDie: 1}))
		lookout := cmp.Or(g.gmEvents.Encounter.Lookout, &gmview.LookoutResult{})
		assertEqual(t, "passive Perception", lookout.Passive, c.expectedPassive)
		assertEqual(t, "in camp", g.gmEvents.Encounter.InCamp, c.rest)
	})
}

func TestRollEncounterOptions(t *testing.T) {
	type testCase struct {
		clock     model.TimeOfDay
		tableName string
		terrain   model.Terrain
		time      model.TimeFilter
		expected  string
	}
	runCases(t, map[string]testCase{
		"defaults":        {model.Morning, "", "", "", "day"},
		"night by day":    {model.Morning, "", "", model.Nighttime, "night"},
		"day at night":    {model.Night, "", "", model.Daytime, "day"},
		"other terrain":   {model.Morning, "", model.Swamp, "", "swamp"},
		"table by prefix": {model.Morning, "swa", "", "", "swamp"},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, setClock(1, c.clock), addEncounterTable("day", "", model.Daytime),
			addEncounterTable("night", "", model.Nighttime), addEncounterTable("swamp", model.Swamp, ""))
		encounter, err := g.RollEncounter(c.tableName, c.terrain, c.time, "")
		assertError(t, err, nil)
		assertEqual(t, "table", encounter.Table, c.expected)
	})
}

func TestEncounterTableLimit(t *testing.T) {
	g := newTestGame(t)
	for i := range 100 {
		g.runSteps(addEncounterTable(fmt.Sprint("Table ", i), "", ""))
	}
	_, err := g.AddEncounterTable(model.EncounterTable{Name: "Extra"})
	assertError(t, err, model.ErrEncounterTableLimit)
	replaced, err := g.AddEncounterTable(model.EncounterTable{Name: "table 7"})
	assertError(t, err, nil)
	assertEqual(t, "replaced", replaced, true)
	_, err = g.RemoveEncounterTable("Table 7")
	assertError(t, err, nil)
	assertEqual(t, "table count", len(g.ListEncounterTables()), 99)
}
