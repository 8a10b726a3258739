package engine_test

import (
	"slices"
	"testing"

	"trackless/engine"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestDiscoveryByTravel(t *testing.T) {
	type testCase struct {
		visibility    model.Visibility
		scenario      steps
		expectedFound bool
	}
	north := travelToward("N")
	northWithDie := func(die int) step { return advanceWatch(engine.AdvanceOptions{Heading: "N", EncounterDie: die}) }
	restWith12 := advanceWatch(engine.AdvanceOptions{Rest: true, EncounterDie: 12})
	familiar := grantKnowledge("Mill", playerview.Familiar)
	divine := grantKnowledge("Mill", playerview.Divined)
	runCases(t, map[string]testCase{
		"prominent":               {model.Prominent, steps{north}, true},
		"landmark":                {model.Landmark, steps{north}, true},
		"in the believed hex":     {model.Prominent, steps{failNavigation("N", leftDie)}, false},
		"in the true hex":         {model.Prominent, steps{failNavigation("NE", leftDie)}, true},
		"roadside, by road":       {model.Roadside, steps{addRoute(model.Road, "1010 1009"), north}, true},
		"roadside, by river":      {model.Roadside, steps{addRoute(model.River, "1010 1009"), north}, true},
		"roadside, off the road":  {model.Roadside, steps{addRoute(model.Road, "1009 1008"), north}, false},
		"roadside, when leaving":  {model.Roadside, steps{addRoute(model.Road, "1009 1008"), north, north}, true},
		"hidden, by road":         {model.Hidden, steps{addRoute(model.Road, "1010 1009"), north}, false},
		"hidden and familiar":     {model.Hidden, steps{familiar, north}, false},
		"divined":                 {model.Hidden, steps{divine, north}, true},
		"divined in its hex":      {model.Hidden, steps{north, divine}, true},
		"divined from elsewhere":  {model.Hidden, steps{divine}, false},
		"divination is used once": {model.Hidden, steps{divine, north, travelToward("S"), north}, false},
		"12 while travelling":     {model.Hidden, steps{northWithDie(12)}, true},
		"11 while travelling":     {model.Hidden, steps{northWithDie(11)}, false},
		"12 while resting":        {model.Hidden, steps{north, restWith12}, false},
		"12 after a search":       {model.Hidden, steps{familiar, north, searchHex("Mill", 1), restWith12}, true},
		"12 when already found":   {model.Hidden, steps{northWithDie(12), travelToward("S"), northWithDie(12)}, false},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addLocation("Mill", "1009", c.visibility)).runSteps(c.scenario...)
		assertEqual(t, "found", slices.Equal(g.listDiscoveredNames(), []string{"Mill"}), c.expectedFound)
	})
}

func TestDiscoveryEvents(t *testing.T) {
	inn := model.Location{
		Name: "Inn", Hex: parseHex("1009"), Kind: model.Inn, Visibility: model.Roadside, Description: "Smoke rises.",
	}
	cave := model.Location{Name: "Cave", Hex: parseHex("1009"), Kind: model.Cave, Visibility: model.Hidden}
	g := newTestGame(t, saveLocation(inn), saveLocation(cave), addRoute(model.Road, "1010 1009"))
	for _, again := range []bool{false, true} {
		g.runSteps(moveParty("1010"), travelToward("N"))
		expected := []playerview.Discovery{{Name: "Inn", Description: "Smoke rises.", Again: again}}
		assertEqual(t, "discoveries", g.watch.Discoveries, expected)
		assertEqual(t, "found", g.gmEvents.Found, []model.Location{inn})
		assertEqual(t, "missed", g.gmEvents.Missed, []model.Location{cave})
	}
	assertEqual(t, "known locations", g.ListKnownLocations(0, 10), []playerview.KnownLocation{
		{Name: "Inn", Description: "Smoke rises.", Knowledge: playerview.Familiar, Hex: inn.Hex},
	})
}

func TestLandmarkSighting(t *testing.T) {
	type testCase struct {
		scenario           steps
		expected           []playerview.Sighting
		expectedChartedHex string
	}
	runCases(t, map[string]testCase{
		"at its range": {
			steps{addLandmark("Tower", "1006", 3), travelToward("N")},
			[]playerview.Sighting{{Name: "Tower", Toward: "N", Hexes: 3}}, "1006",
		},
		"at the maximum range": {
			steps{addLandmark("Tower", "1019", 10), travelToward("N")},
			[]playerview.Sighting{{Name: "Tower", Toward: "S", Hexes: 10}}, "1019",
		},
		"beyond its range": {steps{addLandmark("Tower", "1005", 3), travelToward("N")}, nil, ""},
		"in its hex":       {steps{addLandmark("Tower", "1009", 3), travelToward("N")}, nil, "1009"},
		"rotated by the veer": {
			steps{addLandmark("Tower", "0908", 2), failNavigation("N", leftDie)},
			[]playerview.Sighting{{Name: "Tower", Toward: "NE", Hexes: 2}}, "1208",
		},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, c.scenario...)
		assertEqual(t, "sightings", g.watch.Sightings, c.expected)
		assertEqual(t, "charted hex", g.getChartedLocations()["Tower"], c.expectedChartedHex)
	})
}

func TestDiscoveryFixesPosition(t *testing.T) {
	type testCase struct {
		scenario           steps
		expected           state
		expectedCorrection *playerview.PositionCorrection
	}
	directions := grantKnowledge("Inn", playerview.Directions)
	veerLeft := failNavigation("N", leftDie)
	inn := parseHex("0910")
	runCases(t, map[string]testCase{
		"charted by the GM": {
			steps{directions, veerLeft}, newOrientedState("0910"),
			&playerview.PositionCorrection{Believed: parseHex("1009"), Actual: inn},
		},
		"unknown": {steps{veerLeft}, newLostState("0910", "1009", -1), nil},
		"rumour":  {steps{grantKnowledge("Inn", playerview.Rumour), veerLeft}, newLostState("0910", "1009", -1), nil},
		"charted while lost": {
			steps{veerLeft, travelToward("S"), travelToward("N")}, newLostState("0910", "1009", -1), nil,
		},
		"silent in the believed hex": {steps{directions, failNavigation("NW", straightDie)}, newOrientedState("0910"), nil},
		"reported after doubt": {
			steps{directions, setVeer(1), setVeer(0), checkBearings(12), travelToward("NW")}, newOrientedState("0910"),
			&playerview.PositionCorrection{Believed: inn, Actual: inn},
		},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addLocation("Inn", "0910", model.Prominent)).runSteps(c.scenario...)
		assertEqual(t, "state", g.getState(), c.expected)
		assertEqual(t, "correction", g.watch.Correction, c.expectedCorrection)
		assertEqual(t, "fixed", g.gmEvents.Fixed, !c.expected.Lost)
	})
}
