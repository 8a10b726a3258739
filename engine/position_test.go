package engine_test

import (
	"fmt"
	"testing"

	"trackless/engine"
	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/model"
)

func TestMoveParty(t *testing.T) {
	type testCase struct {
		scenario steps
		expected state
	}
	veerLeft := failNavigation("N", leftDie)
	runCases(t, map[string]testCase{
		"fixes position":          {steps{veerLeft, checkBearings(12), moveParty("0505")}, newOrientedState("0505")},
		"different believed hex":  {steps{misplaceParty("0505", "0606")}, newLostState("0505", "0606", 0)},
		"equal believed hex":      {steps{misplaceParty("0505", "0505")}, newOrientedState("0505")},
		"believed hex keeps veer": {steps{veerLeft, misplaceParty("0505", "0505")}, newLostState("0505", "0505", -1)},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, c.scenario...)
		assertEqual(t, "state", g.getState(), c.expected)
		assertEqual(t, "correction", g.watch.Correction, nil)
	})
}

func TestMovePartyRejectsInvalidHex(t *testing.T) {
	g := newTestGame(t, setMissingTiles(engine.Bounded, "1010"))
	for target, expected := range map[hex.Hex]error{
		{Col: 5, Row: 5}:             model.ErrHexOffMap,
		{Col: hex.MaxCoordinate + 1}: model.ErrRegionOutOfRange,
	} {
		_, err := g.MoveParty(target, nil)
		assertError(t, err, expected)
	}
}

func TestSecretMoveKeepsPlayerView(t *testing.T) {
	g := newTestGame(t, setPace(model.Fast), travelToward("N"))
	expected := g.GetPlayerView()
	assertEqual(t, "player view", g.runSteps(misplaceParty("0505", "1009")).GetPlayerView(), expected)
}

// No veer may hide a route or merge two routes, and the route behind the party must lead back.
func TestFaceMappingIsPermutation(t *testing.T) {
	for veer := gmview.Veer(-gmview.MaxVeer); veer <= gmview.MaxVeer; veer++ {
		for _, heading := range []hex.Direction{"N", "NE", "SE", "S", "SW", "NW"} {
			g := newTestGame(t)
			for h := range hex.FlatEven.ListHexesWithin(g.world.Start, 1) {
				g.repository.tiles.Put(h, model.Tile{Terrain: model.Plains, Routes: model.Routes{Road: hex.AllFaces}})
			}
			g.runSteps(setVeer(veer), travelToward(heading))
			subject := fmt.Sprintf("veer %d, heading %s: ", veer, heading)
			assertEqual(t, subject+"exit count", len(g.GetPlayerView().Exits), 6)
			assertEqual(t, subject+"return hex", g.runSteps(travelToward(heading.GetOpposite())).getState().True, "1010")
		}
	}
}
