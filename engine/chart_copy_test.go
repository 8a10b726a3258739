package engine_test

import (
	"testing"

	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestCopyChartTerrain(t *testing.T) {
	type testCase struct {
		source, target   steps
		expectedHexCount int
		expected         model.Terrain
	}
	veerLeft := failNavigation("N", leftDie)
	reveal := revealRegion("1009", 0)
	runCases(t, map[string]testCase{
		"correct entry":                {steps{travelToward("N")}, nil, 1, model.Farmland},
		"wrong entry":                  {steps{veerLeft}, nil, 1, model.Scrub},
		"wrong entry over a right one": {steps{reveal, veerLeft}, nil, 1, model.Scrub},
		"target's entry is kept":       {steps{veerLeft}, steps{reveal}, 0, model.Farmland},
		"target's wrong entry is kept": {steps{reveal}, steps{veerLeft}, 0, model.Scrub},
	}, func(t *testing.T, c testCase) {
		terrain := steps{setTerrain(model.Scrub, "0910"), setTerrain(model.Farmland, "1009")}
		source := newTestGame(t, terrain...).runSteps(c.source...)
		target := newTestGame(t, terrain...).runSteps(c.target...)
		hexCount, _ := target.CopyChart(source.Game, false)
		assertEqual(t, "hex count", hexCount, c.expectedHexCount)
		assertEqual(t, "chart", target.getChartedTerrains(), terrainsByHex{"1010": model.Plains, "1009": c.expected})
	})
}

func TestCopyChartKeepsRevealedHexes(t *testing.T) {
	type testCase struct {
		source            step
		expectedAdvantage int
	}
	runCases(t, map[string]testCase{
		"revealed": {revealRegion("1009", 0), 1},
		"visited":  {travelToward("N"), 0},
	}, func(t *testing.T, c testCase) {
		target := newTestGame(t)
		target.CopyChart(newTestGame(t, c.source).Game, false)
		target.runSteps(repeatStep(2, travelToward("N")))
		assertEqual(t, "net advantage", target.getRoll(gmview.Navigation).GetNetAdvantage(), c.expectedAdvantage)
	})
}

func TestCopyChartLocations(t *testing.T) {
	type testCase struct {
		source, target steps
		copyFamiliar   bool
		expectedCount  int
		expectedLevel  playerview.KnowledgeLevel
		expectedHex    string
	}
	found := steps{travelToward("NW")}
	foundWhileLost := steps{failNavigation("N", leftDie)}
	rumour := steps{grantKnowledge("Inn", playerview.Rumour)}
	runCases(t, map[string]testCase{
		"familiar gives directions": {found, nil, false, 1, playerview.Directions, "0910"},
		"familiarity is copied":     {found, nil, true, 1, playerview.Familiar, "0910"},
		"wrong hex is copied":       {foundWhileLost, nil, false, 1, playerview.Directions, "1009"},
		"rumour":                    {rumour, nil, true, 1, playerview.Rumour, "0000"},
		"rumour already known":      {rumour, rumour, false, 0, playerview.Rumour, "0000"},
		"rumour gets a hex":         {found, rumour, false, 1, playerview.Directions, "0910"},
		"target's hex is kept":      {foundWhileLost, found, false, 0, playerview.Familiar, "0910"},
	}, func(t *testing.T, c testCase) {
		inn := addLocation("Inn", "0910", model.Prominent)
		target := newTestGame(t, inn).runSteps(c.target...)
		_, count := target.CopyChart(newTestGame(t, inn).runSteps(c.source...).Game, c.copyFamiliar)
		assertEqual(t, "location count", count, c.expectedCount)
		assertEqual(t, "known locations", target.ListKnownLocations(0, 10), []playerview.KnownLocation{
			{Name: "Inn", Knowledge: c.expectedLevel, Hex: parseHex(c.expectedHex)},
		})
	})
}
