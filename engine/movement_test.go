package engine_test

import (
	"errors"
	"path"
	"testing"

	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/engine/ruleset"
)

func TestDistancePerWatch(t *testing.T) {
	type testCase struct {
		terrain       model.Terrain
		scenario      steps
		expectedMiles float64
	}
	addLongRoute := func(kind model.Route) step { return addRoute(kind, "1010 1008") }
	cases := map[string]testCase{
		"slow":           {model.Plains, steps{setPace(model.Slow)}, 9},
		"fast":           {model.Plains, steps{setPace(model.Fast)}, 15},
		"slow in forest": {model.Forest, steps{setPace(model.Slow)}, 4.5},
		"watch-miles":    {model.Plains, steps{setRules(func(r *ruleset.Rules) { r.WatchMiles = 8 })}, 8},
		"road":           {model.Forest, steps{addLongRoute(model.Road)}, 12},
		"track":          {model.Forest, steps{addLongRoute(model.Track)}, 12},
		"trail":          {model.Forest, steps{addLongRoute(model.Trail)}, 12},
		"river bank":     {model.Forest, steps{addLongRoute(model.River)}, 6},
		"river by boat":  {model.Forest, steps{addLongRoute(model.River), addBoat()}, 12},
		"boat on land":   {model.Forest, steps{addBoat()}, 6},
		"boat on water":  {model.Water, steps{addBoat()}, 12},
		"bridge":         {model.Water, steps{addLongRoute(model.Road)}, 12},
	}
	for _, terrain := range []model.Terrain{model.Plains, model.Farmland, model.Scrub} {
		cases[string(terrain)] = testCase{terrain, nil, 12}
	}
	for _, terrain := range []model.Terrain{
		model.Forest, model.Jungle, model.Hills, model.Mountains, model.Swamp, model.Desert, model.Badlands, model.Tundra,
	} {
		cases[string(terrain)] = testCase{terrain, nil, 6}
	}
	runCases(t, cases, func(t *testing.T, c testCase) {
		g := newTestGame(t, setTerrain(c.terrain, "1010 1009")).runSteps(c.scenario...).runSteps(travelToward("N"))
		assertEqual(t, "miles", toMiles(g.watch.Distance), c.expectedMiles)
	})
}

func TestProgress(t *testing.T) {
	type testCase struct {
		scenario    steps
		expectedHex string
		// expectedMiles is the distance past the center.
		expectedMiles float64
	}
	forest := setTerrain(model.Forest, "1009 1008")
	north := travelToward("N")
	setHexMiles := func(miles int) step { return setRules(func(r *ruleset.Rules) { r.HexMiles = miles }) }
	runCases(t, map[string]testCase{
		"center to center":      {steps{north}, "1009", 0},
		"forest, watch 1":       {steps{forest, north}, "1009", -3},
		"forest, watch 2":       {steps{forest, repeatStep(2, north)}, "1009", 3},
		"forest, watch 3":       {steps{forest, repeatStep(3, north)}, "1008", -3},
		"forest, watch 4":       {steps{forest, repeatStep(4, north)}, "1008", 3},
		"entry at the border":   {steps{setTerrain(model.Forest, "1010"), north}, "1009", -6},
		"turn keeps progress":   {steps{setPace(model.Fast), north, setPace(model.Normal), travelToward("SE")}, "1110", 3},
		"reversal mirrors it":   {steps{setPace(model.Fast), north, setPace(model.Normal), travelToward("S")}, "1010", -3},
		"reversal when inbound": {steps{forest, north, travelToward("S")}, "1010", 0},
		"veer keeps progress":   {steps{setPace(model.Slow), north, failNavigation("", leftDie)}, "0909", -6},
		"fix keeps progress":    {steps{setPace(model.Fast), failNavigation("N", leftDie), fixPosition()}, "0910", 3},
		"small hexes":           {steps{setHexMiles(3), north}, "1006", 0},
		"hex size reduced": {
			steps{setPace(model.Fast), north, setPace(model.Normal), setHexMiles(4), north}, "1005", -2,
		},
		"leaving water on foot": {steps{setTerrain(model.Water, "1010"), north}, "1009", -6},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, c.scenario...)
		assertEqual(t, "true hex", g.getState().True, c.expectedHex)
		assertEqual(t, "miles past the center", toMiles(g.GetPlayerView().Progress), c.expectedMiles)
	})
}

func TestHeading(t *testing.T) {
	runCases(t, map[string]string{
		"N":  "1009 1008 1007 1006",
		"NE": "1110 1209 1309 1408",
		"E":  "1110 1210 1310 1410",
		"SE": "1111 1211 1312 1412",
		"S":  "1011 1012 1013 1014",
		"SW": "0911 0811 0712 0612",
		"W":  "0911 0810 0711 0610",
		"NW": "0910 0809 0709 0608",
	}, func(t *testing.T, expected string) {
		g := newTestGame(t)
		var actual []hex.Hex
		for range 4 {
			// Repeating the heading must not restart the alternation between two faces.
			actual = append(actual, g.runSteps(travelToward(hex.Direction(path.Base(t.Name())))).watch.Hex)
		}
		assertEqual(t, "hexes", actual, parseHexes(expected))
	})
}

func TestTransitionsUseBelievedHexes(t *testing.T) {
	g := newTestGame(t, setTerrain(model.Scrub, "0910"), failNavigation("N", leftDie))
	assertEqual(t, "transitions", g.watch.Transitions, []playerview.HexTransition{
		{From: parseHex("1010"), To: parseHex("1009"), TerrainName: "scrub"},
	})
	assertEqual(t, "hex of the watch", g.watch.Hex.String(), "1009")
	assertEqual(t, "hex of the player view", g.GetPlayerView().Hex.String(), "1009")
}

func TestBlockedMovement(t *testing.T) {
	type testCase struct {
		scenario       steps
		expectedReason playerview.StopReason
		expectedHex    string
	}
	water := setTerrain(model.Water, "1009")
	runCases(t, map[string]testCase{
		"water":            {steps{water}, playerview.BlockedByWater, "1010"},
		"water on a river": {steps{water, addRoute(model.River, "1010 1009")}, playerview.BlockedByWater, "1010"},
		"water by veer":    {steps{setTerrain(model.Water, "0910"), setVeer(-1)}, playerview.BlockedByWater, "1010"},
		"map edge":         {steps{setMissingTiles(engine.Bounded, "1010"), addBoat()}, playerview.BlockedByEdge, "1010"},
		"true hex at the coordinate limit": {
			steps{misplaceParty("10.-999999", "1010")}, playerview.BlockedByEdge, "10.-999999",
		},
		"believed hex at the coordinate limit": {
			steps{misplaceParty("1010", "10.-999999")}, playerview.BlockedByEdge, "1010",
		},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, c.scenario...).runSteps(travelToward("N"))
		assertEqual(t, "stop reason", g.watch.StopReason, c.expectedReason)
		assertEqual(t, "blocked direction", g.watch.BlockedDirection, "N")
		assertEqual(t, "true hex", g.getState().True, c.expectedHex)
		assertEqual(t, "progress", g.party.Progress, 0)
		assertEqual(t, "course", g.party.Course.Kind, playerview.CourseNone)
	})
}

func TestPaperWorldRequestsTerrain(t *testing.T) {
	g := newTestGame(t, setMissingTiles(engine.AskGM, "1010"), setVeer(-1))
	_, err := g.Advance(engine.AdvanceOptions{Heading: "N", Total: new(passingTotal)})
	actual, _ := errors.AsType[*engine.MissingTerrainError](err)
	assertEqual(t, "error", actual, &engine.MissingTerrainError{Hex: parseHex("0910"), Believed: parseHex("1009")})
	for _, expected := range []bool{true, false} {
		changed, err := g.SetMissingTerrain(parseHex("0910"), model.Hills)
		assertError(t, err, nil)
		assertEqual(t, "SetMissingTerrain", changed, expected)
	}
}
