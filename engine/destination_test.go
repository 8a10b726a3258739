package engine_test

import (
	"testing"

	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestArrival(t *testing.T) {
	type testCase struct {
		scenario       steps
		expectedReason playerview.StopReason
		expectedHex    string
		expectedMiles  float64
	}
	next := continueCourse()
	addMill := func(label string, visibility model.Visibility) step {
		return combineSteps(addLocation("Mill", label, visibility), grantKnowledge("Mill", playerview.Familiar),
			setDestination("Mill"))
	}
	runCases(t, map[string]testCase{
		"empty hex": {steps{setPace(model.Fast), setDestination("1009"), next}, playerview.Arrived, "1009", 0},
		"uncharted location": {
			steps{addLocation("Mill", "1009", model.Hidden), setDestination("1009"), next}, playerview.Arrived, "1009", 0,
		},
		"before the center": {steps{setPace(model.Slow), setDestination("1009"), next}, playerview.NotStopped, "1009", -3},
		"back to the center": {
			steps{setPace(model.Fast), travelToward("N"), setDestination("1009"), next}, playerview.Arrived, "1009", 0,
		},
		"hidden location":    {steps{addMill("1009", model.Hidden), next}, playerview.Arrived, "1009", -6},
		"prominent location": {steps{addMill("1009", model.Prominent), next}, playerview.FoundDestination, "1009", -6},
		"roadside location": {
			steps{addRoute(model.Road, "1010 1009"), addMill("1009", model.Roadside), next},
			playerview.FoundDestination, "1009", -6,
		},
		"only in the believed hex": {
			steps{addMill("1009", model.Hidden), failNavigation("", leftDie)}, playerview.Arrived, "0910", -6,
		},
		"only in the true hex": {
			steps{addMill("1005", model.Prominent), misplaceParty("1006", "1010"), next},
			playerview.FoundDestination, "1005", -6,
		},
		"destination is water": {
			steps{setDestination("1008"), setTerrain(model.Water, "1008"), revealRegion("1008", 0), next},
			playerview.NoPath, "1009", -6,
		},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, c.scenario...)
		assertEqual(t, "stop reason", g.watch.StopReason, c.expectedReason)
		assertEqual(t, "true hex", g.getState().True, c.expectedHex)
		assertEqual(t, "miles past the center", toMiles(g.party.Progress), c.expectedMiles)
		hasEnded := g.party.Course.Kind == playerview.CourseNone
		assertEqual(t, "course ended", hasEnded, c.expectedReason != playerview.NotStopped)
	})
}

func TestFixMovesProvisionalDestination(t *testing.T) {
	g := newTestGame(t, addLandmark("Tower", "0908", 2), failNavigation("N", leftDie), setDestination("Tower"))
	assertEqual(t, "destination while lost", g.party.Course.Destination.Hex.String(), "1208")
	g.runSteps(reorientParty(playerview.NewCourse, 25))
	assertEqual(t, "destination after the fix", g.party.Course.Destination.Hex.String(), "0908")
}

func TestReplanning(t *testing.T) {
	type testCase struct {
		terrain     model.Terrain
		expectedHex string
	}
	runCases(t, map[string]testCase{
		"slower step is kept":        {model.Mountains, "1009"},
		"impassable step is avoided": {model.Water, "1110"},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, setDestination("1007"), setTerrain(c.terrain, "1009"), revealRegion("1009", 2), continueCourse())
		assertEqual(t, "true hex", g.getState().True, c.expectedHex)
	})
}

func TestDestinationErrors(t *testing.T) {
	g := newTestGame(t, addKnownLocation("Mill", "1005", playerview.Rumour), addLocation("Cave", "1006", model.Hidden),
		setTerrain(model.Water, "1009"), revealRegion("1009", 0))
	for text, expected := range map[string]error{
		"Mill":      model.ErrRumourAsDestination,
		"Cave":      model.ErrLocationNotKnown,
		"1000000.1": model.ErrHexOutOfRange,
		"1010":      model.ErrAlreadyAtDestination,
		"1009":      model.ErrNoPathToDestination,
	} {
		destination, err := g.FindDestination(text)
		if err == nil {
			err = g.SetDestination(destination)
		}
		assertError(t, err, expected)
	}
}
