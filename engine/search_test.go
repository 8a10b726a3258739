package engine_test

import (
	"testing"

	"trackless/engine"
	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestSearch(t *testing.T) {
	type testCase struct {
		visibility model.Visibility
		knowledge  playerview.KnowledgeLevel
		scenario   steps
		total      int
		// expectedSkill is empty if the search needs no check.
		expectedSkill model.Skill
		expectedFound bool
	}
	qualityMap := steps{setGear(model.Gear{Map: model.QualityMap})}
	byRoad := steps{moveParty("1011"), addRoute(model.Road, "1011 1010"), travelToward("N")}
	runCases(t, map[string]testCase{
		"familiar at 12":         {model.Hidden, playerview.Familiar, nil, 12, model.Survival, true},
		"familiar at 11":         {model.Hidden, playerview.Familiar, nil, 11, model.Survival, false},
		"directions at 25":       {model.Hidden, playerview.Directions, nil, 25, model.History, true},
		"directions at 24":       {model.Hidden, playerview.Directions, nil, 24, model.History, false},
		"quality map at 25":      {model.Hidden, playerview.Rumour, qualityMap, 25, model.History, true},
		"quality map at 24":      {model.Hidden, playerview.Rumour, qualityMap, 24, model.History, false},
		"prominent":              {model.Prominent, playerview.Rumour, nil, 1, "", true},
		"landmark":               {model.Landmark, playerview.Rumour, nil, 1, "", true},
		"roadside after a route": {model.Roadside, playerview.Rumour, byRoad, 1, "", true},
		"roadside with no route": {model.Roadside, playerview.Directions, nil, 24, model.History, false},
		"wrong hex": {
			model.Prominent, playerview.Familiar, steps{misplaceParty("0505", "1010")}, 30, model.Survival, false,
		},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addCharacter(model.Character{Name: "Mira", History: 8}),
			addLocation("Mill", "1010", c.visibility), grantKnowledge("Mill", c.knowledge)).runSteps(c.scenario...)
		expectedClock := g.party.Clock
		g.runSteps(searchHex("Mill", c.total))
		var skill model.Skill
		for _, roll := range g.listRolls(gmview.Search) {
			skill = roll.Skill
			assertEqual(t, "irrelevant", roll.Irrelevant, g.party.Lost)
		}
		assertEqual(t, "skill", skill, c.expectedSkill)
		assertEqual(t, "found", len(g.watch.Discoveries) == 1, c.expectedFound)
		assertEqual(t, "clock", g.party.Clock, expectedClock)
	})
}

func TestSearchErrors(t *testing.T) {
	type testCase struct {
		scenario steps
		expected error
	}
	familiar := grantKnowledge("Mill", playerview.Familiar)
	runCases(t, map[string]testCase{
		"unknown, with a quality map": {steps{setGear(model.Gear{Map: model.QualityMap})}, model.ErrLocationNotKnown},
		"rumour, with a rough map": {
			steps{grantKnowledge("Mill", playerview.Rumour), setGear(model.Gear{Map: model.RoughMap})},
			model.ErrRumourNotSearchable,
		},
		"twice in a watch": {steps{familiar, searchHex("Mill", 1)}, model.ErrAlreadySearched},
		"next watch":       {steps{familiar, searchHex("Mill", 1), restWatch()}, nil},
		"after another location": {
			steps{familiar, addKnownLocation("Cave", "1010", playerview.Familiar), searchHex("Cave", 1)}, nil,
		},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addLocation("Mill", "1010", model.Hidden)).runSteps(c.scenario...)
		_, _, _, err := g.SearchHex("Mill", engine.CheckOptions{})
		assertError(t, err, c.expected)
	})
}
