package engine_test

import (
	"testing"

	"trackless/engine"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestAddLocation(t *testing.T) {
	type testCase struct {
		location           model.Location
		expectedVisibility model.Visibility
		expectedRange      int
		expectedErr        error
	}
	start := parseHex("1010")
	runCases(t, map[string]testCase{
		"hidden by default": {model.Location{Name: "Cave", Hex: start, Range: 3}, model.Hidden, 0, nil},
		"landmark's range": {
			model.Location{Name: "Cave", Hex: start, Visibility: model.Landmark}, model.Landmark, 1, nil,
		},
		"same name, other hex": {model.Location{Name: "Mill", Hex: parseHex("1009")}, model.Hidden, 0, nil},
		"same name and hex":    {model.Location{Name: "the mill", Hex: start}, "", 0, model.ErrDuplicateLocation},
		"off the map":          {model.Location{Name: "Cave"}, "", 0, model.ErrHexOffMap},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, setMissingTiles(engine.Bounded, "1010 1009"), addLocation("Mill", "1010", model.Hidden))
		location, err := g.AddLocation(c.location)
		assertError(t, err, c.expectedErr)
		assertEqual(t, "visibility", location.Visibility, c.expectedVisibility)
		assertEqual(t, "range", location.Range, c.expectedRange)
	})
}

func TestUpdateKnownLocation(t *testing.T) {
	type testCase struct {
		scenario            steps
		expectedDescription string
	}
	runCases(t, map[string]testCase{
		"found":     {steps{travelToward("N")}, "Smoke rises."},
		"not found": {steps{grantKnowledge("Mill", playerview.Familiar)}, ""},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addLocation("Mill", "1009", model.Prominent)).runSteps(c.scenario...)
		edited := model.Location{Name: "Inn", Hex: parseHex("0505"), Description: "Smoke rises."}
		g.UpdateKnownLocation(g.getLocationID("Mill"), edited)
		assertEqual(t, "known locations", g.SearchKnownLocations("nn", 10), []playerview.KnownLocation{
			{Name: "Inn", Description: c.expectedDescription, Knowledge: playerview.Familiar, Hex: parseHex("1009")},
		})
	})
}

func TestLocationIDIsNotReused(t *testing.T) {
	g := newTestGame(t, addLocation("Mill", "1009", model.Hidden))
	id := g.getLocationID("Mill")
	g.RemoveLocation(id)
	_, _, err := g.runSteps(addLocation("Cave", "1009", model.Hidden)).GrantKnowledge(id, playerview.Directions)
	assertError(t, err, model.ErrLocationRemoved)
	assertEqual(t, "location count", g.GetWorld().LocationCount, 1)
}
