package engine_test

import (
	"testing"

	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// replaceMap empties the map, runs edits to fill it, and migrates the party.
func replaceMap(g *testGame, change engine.MapChange, edits ...step) engine.MapMigration {
	change.OldLocations = g.repository.locations
	// Another game builds the new map, so that the edits do not change the party's chart.
	builder := newTestGame(g.t)
	builder.world.LastLocationID = g.world.LastLocationID
	builder.runSteps(edits...)
	g.repository.tiles = builder.repository.tiles
	g.repository.locations = builder.repository.locations
	g.world.LocationCount = builder.world.LocationCount
	g.world.MissingTiles = builder.world.MissingTiles
	return g.MigrateToNewMap(change)
}

func TestMapMigrationPosition(t *testing.T) {
	type testCase struct {
		sameLayout    bool
		edits         steps
		expected      state
		expectedMoved bool
		expectedChart terrainsByHex
	}
	const plains = model.Plains
	stillLost := newLostState("0909", "1008", -1)
	atStart := newOrientedState("1010")
	runCases(t, map[string]testCase{
		"same map": {true, nil, stillLost, false, terrainsByHex{"1010": plains, "1009": plains, "1008": plains}},
		"charted hex changed": {
			true, steps{setTerrain(model.Hills, "1009")}, stillLost, false, terrainsByHex{"1010": plains, "1008": plains},
		},
		"true hex changed": {
			true, steps{setTerrain(model.Hills, "0909")}, stillLost, false,
			terrainsByHex{"1010": plains, "1009": plains, "1008": model.Hills},
		},
		"true hex is water": {
			true, steps{setTerrain(model.Water, "0909")}, atStart, true, terrainsByHex{"1010": plains, "1009": plains},
		},
		"true hex is off the map": {
			true, steps{setMissingTiles(engine.Bounded, "1010")}, atStart, true, terrainsByHex{"1010": plains},
		},
		"other layout": {false, nil, newOrientedState("0909"), false, terrainsByHex{"0909": plains}},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, travelToward("N"), failNavigation("N", leftDie))
		migration := replaceMap(g, engine.MapChange{SameLayout: c.sameLayout}, c.edits...)
		assertEqual(t, "moved", migration.Moved, c.expectedMoved)
		assertEqual(t, "state", g.getState(), c.expected)
		assertEqual(t, "chart", g.getChartedTerrains(), c.expectedChart)
		assertEqual(t, "course kept", g.party.Course.Kind == playerview.CourseByHeading, c.expected.Lost)
	})
}

func TestMapMigrationRemapsHeldDisclosures(t *testing.T) {
	g := newTestGame(t, addLocation("Mill", "0505", model.Hidden), addLocation("Cave", "0606", model.Hidden))
	region := engine.Disclosure{Center: parseHex("0505"), Radius: 2}
	for _, disclosure := range []engine.Disclosure{
		{Location: g.getLocationID("Mill")}, {Location: g.getLocationID("Cave")}, region,
	} {
		assertError(t, g.HoldDisclosure(disclosure), nil)
	}
	replaceMap(g, engine.MapChange{SameLayout: true}, addLocation("Cave", "0606", model.Hidden))
	assertEqual(t, "held", g.ListHeldDisclosures(), []engine.Disclosure{{Location: g.getLocationID("Cave")}, region})
}

func TestMapRestore(t *testing.T) {
	type testCase struct {
		// scenario runs between the replacement of the map and its restoration.
		scenario steps
		expected state
		// expectedHex is where the chart shows the scrub and the inn of 0910.
		expectedHex string
	}
	runCases(t, map[string]testCase{
		"no watch has passed": {nil, newDoubtState("0910", "1009"), "1009"},
		"a watch has passed":  {steps{travelToward("S")}, newOrientedState("1011"), "0910"},
	}, func(t *testing.T, c testCase) {
		original := combineSteps(setTerrain(model.Scrub, "0910"), addLocation("Inn", "0910", model.Prominent))
		g := newTestGame(t, original, failNavigation("N", leftDie), checkBearings(12))
		archive := &engine.Archive{
			Position: g.party.Position, Watch: g.party.Watch, LostPeriodCount: g.party.LostPeriodCount, Lost: true, Doubt: true,
			Chart: map[engine.ChartLayer][]engine.Row[hex.Hex, engine.ChartEntry]{},
			Known: g.repository.knownLocations.ListAll(),
		}
		for layer, table := range g.repository.chart {
			archive.Chart[layer] = table.ListAll()
		}
		replaceMap(g, engine.MapChange{SameLayout: true}, setTerrain(model.Water, "0910"))
		g.runSteps(c.scenario...)
		// A restored map has its original location ids.
		g.world.LastLocationID = 0
		replaceMap(g, engine.MapChange{SameLayout: true, Archive: archive}, original)
		assertEqual(t, "state", g.getState(), c.expected)
		assertEqual(t, "terrain", g.getChartedTile(c.expectedHex).Terrain, model.Scrub)
		assertEqual(t, "locations", g.getChartedLocations(), map[string]string{"Inn": c.expectedHex})
	})
}
