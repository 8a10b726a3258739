package engine_test

import (
	"testing"

	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

type terrainsByHex = map[string]model.Terrain

func TestChartedTerrain(t *testing.T) {
	type testCase struct {
		scenario steps
		expected terrainsByHex
	}
	const plains, scrub, farmland = model.Plains, model.Scrub, model.Farmland
	// The party enters the scrub in 0910, and believes that it is in the farmland in 1009.
	veerLeft := failNavigation("N", leftDie)
	overwrite := combineSteps(veerLeft, misplaceParty("0505", "1009"))
	runCases(t, map[string]testCase{
		"not lost":            {steps{travelToward("N")}, terrainsByHex{"1010": plains, "1009": farmland}},
		"at the believed hex": {steps{veerLeft}, terrainsByHex{"1010": plains, "1009": scrub}},
		"moved by a fix":      {steps{veerLeft, fixPosition()}, terrainsByHex{"1010": plains, "0910": scrub}},
		"over a revealed hex": {steps{revealRegion("1009", 0), veerLeft}, terrainsByHex{"1010": plains, "1009": scrub}},
		"revealed hex returns": {
			steps{revealRegion("1009", 0), veerLeft, fixPosition()},
			terrainsByHex{"1010": plains, "1009": farmland, "0910": scrub},
		},
		"revealed while lost": {
			steps{veerLeft, revealRegion("0910", 0)}, terrainsByHex{"1010": plains, "1009": scrub, "0910": scrub},
		},
		"overwritten entry is hidden": {steps{overwrite}, terrainsByHex{"1010": plains, "1009": plains}},
		"overwritten entry returns": {
			steps{overwrite, fixPosition()}, terrainsByHex{"1010": plains, "0910": scrub, "0505": plains},
		},
		"blocking water": {
			steps{setTerrain(model.Water, "0910"), veerLeft}, terrainsByHex{"1010": plains, "1009": model.Water},
		},
		"map edit changes only the current hex": {
			steps{travelToward("N"), setTerrain(model.Hills, "1010 1009")}, terrainsByHex{"1010": plains, "1009": model.Hills},
		},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, setTerrain(scrub, "0910"), setTerrain(farmland, "1009")).runSteps(c.scenario...)
		assertEqual(t, "chart", g.getChartedTerrains(), c.expected)
	})
}

func TestFixMovesRoutesAndLocations(t *testing.T) {
	const north, northEast = hex.Face(0), hex.Face(1)
	g := newTestGame(t, addRoute(model.Road, "0910 0909"), addLocation("Inn", "0910", model.Prominent),
		failNavigation("N", leftDie), addKnownLocation("Mill", "1205", playerview.Directions))
	assertEqual(t, "road while lost", g.getChartedTile("1009").Routes.Road, hex.FaceSet(0).With(northEast))
	assertEqual(t, "locations while lost", g.getChartedLocations(), map[string]string{"Inn": "1009", "Mill": "1205"})
	g.runSteps(fixPosition())
	assertEqual(t, "road after the fix", g.getChartedTile("0910").Routes.Road, hex.FaceSet(0).With(north))
	assertEqual(t, "locations after the fix", g.getChartedLocations(), map[string]string{"Inn": "0910", "Mill": "1205"})
	assertEqual(t, "exits after the fix", g.GetPlayerView().Exits, []playerview.Exit{{Route: model.Road, Toward: "N"}})
}

func TestRevealRegion(t *testing.T) {
	type testCase struct {
		scenario          steps
		radius            int
		expectedHexCount  int
		expectedLocations map[string]string
		expectedErr       error
	}
	runCases(t, map[string]testCase{
		"radius 0":    {nil, 0, 1, nil, nil},
		"radius 1":    {nil, 1, 7, map[string]string{"Inn": "0504"}, nil},
		"radius 2":    {nil, 2, 19, map[string]string{"Inn": "0504", "Town": "0606"}, nil},
		"bounded map": {steps{setMissingTiles(engine.Bounded, "0505 0504")}, 1, 2, map[string]string{"Inn": "0504"}, nil},
		"no terrain":  {steps{setMissingTiles(engine.AskGM, "1010")}, 1, 0, nil, model.ErrNothingToReveal},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addLocation("Cave", "0505", model.Hidden), addLocation("Inn", "0504", model.Roadside),
			addLocation("Town", "0606", model.Prominent)).runSteps(c.scenario...)
		hexCount, locationCount, err := g.RevealRegion(parseHex("0505"), c.radius)
		assertError(t, err, c.expectedErr)
		assertEqual(t, "hex count", hexCount, c.expectedHexCount)
		assertEqual(t, "location count", locationCount, len(c.expectedLocations))
		assertEqual(t, "locations", g.getChartedLocations(), c.expectedLocations)
	})
}
