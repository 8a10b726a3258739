package engine_test

import (
	"testing"

	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/engine/ruleset"
)

func TestFollowRouteStops(t *testing.T) {
	type testCase struct {
		followed       model.Route
		branch         model.Route
		expectedHex    string
		expectedReason playerview.StopReason
	}
	runCases(t, map[string]testCase{
		"road off a road":   {model.Road, model.Road, "1009", playerview.AtFork},
		"trail off a road":  {model.Road, model.Trail, "1009", playerview.AtFork},
		"river off a river": {model.River, model.River, "1009", playerview.AtFork},
		"river at a road":   {model.Road, model.River, "1109", playerview.AtRouteEnd},
		"road at a river":   {model.River, model.Road, "1109", playerview.AtRouteEnd},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addRoute(c.followed, "1010 1009 1109"), addRoute(c.branch, "1009 0909"),
			setRules(func(r *ruleset.Rules) { r.WatchMiles = 48 }), followRoute(c.followed, ""), continueCourse())
		assertEqual(t, "state", g.getState(), newOrientedState(c.expectedHex))
		assertEqual(t, "progress", g.party.Progress, 0)
		assertEqual(t, "stop reason", g.watch.StopReason, c.expectedReason)
	})
}

func TestFollowRouteDirection(t *testing.T) {
	type testCase struct {
		scenario    steps
		route       model.Route
		toward      hex.Direction
		expectedErr error
		expectedHex string
	}
	runCases(t, map[string]testCase{
		"no such route":        {nil, model.Trail, "", model.ErrNoRouteHere, ""},
		"two exits":            {nil, model.Road, "", engine.ErrAmbiguousDirection, ""},
		"heading with no exit": {nil, model.Road, "SW", engine.ErrAmbiguousDirection, ""},
		"heading at a face":    {nil, model.Road, "N", nil, "1009"},
		"heading at a corner":  {nil, model.Road, "E", nil, "1111"},
		"onward by default":    {steps{travelToward("N")}, model.Road, "", nil, "1008"},
		"back from the end":    {steps{travelToward("SE")}, model.Road, "", nil, "1010"},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addRoute(model.Road, "1008 1010 1111")).runSteps(c.scenario...)
		assertError(t, g.FollowRoute(c.route, c.toward), c.expectedErr)
		if c.expectedErr == nil {
			assertEqual(t, "true hex", g.runSteps(continueCourse()).getState().True, c.expectedHex)
		}
	})
}

func TestRoutesWhileLost(t *testing.T) {
	type testCase struct {
		scenario steps
		expected state
	}
	// With a veer of 1 left, the party enters 0910 and sees its northward road in the north-east.
	enterRoad := combineSteps(addRoute(model.Road, "0910 0908"), failNavigation("N", leftDie))
	runCases(t, map[string]testCase{
		"road leads to its true hex": {steps{enterRoad, travelToward("NE")}, newLostState("0909", "1109", -1)},
		"veer changed after entry":   {steps{enterRoad, setVeer(2), travelToward("NE")}, newLostState("0909", "1109", 2)},
		"river bank overrides the veer": {
			steps{addRoute(model.River, "1010 1008"), failNavigation("N", leftDie)}, newLostState("1009", "1009", -1),
		},
		"fix keeps the chosen exit": {
			steps{enterRoad, followRoute(model.Road, ""), fixPosition(), restWatch(), continueCourse()},
			newOrientedState("0909"),
		},
	}, func(t *testing.T, c testCase) {
		assertEqual(t, "state", newTestGame(t, setNoticeDC(40)).runSteps(c.scenario...).getState(), c.expected)
	})
}

func TestEditRoute(t *testing.T) {
	type testCase struct {
		waypoints     string
		remove        bool
		expectedErr   error
		expectedExits []playerview.Exit
	}
	north := playerview.Exit{Route: model.Road, Toward: "N"}
	south := playerview.Exit{Route: model.Road, Toward: "S"}
	runCases(t, map[string]testCase{
		"add":            {"1010 1012", false, nil, []playerview.Exit{north, south}},
		"remove":         {"1010 1009", true, nil, nil},
		"one hex":        {"1010 1010", false, model.ErrRouteTooShort, []playerview.Exit{north}},
		"at the limit":   {"1010 10.510", false, nil, []playerview.Exit{north, south}},
		"over the limit": {"1010 10.511", false, model.ErrRouteTooLong, []playerview.Exit{north}},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addRoute(model.Road, "1010 1009"))
		_, err := g.EditRoute(model.Road, parseHexes(c.waypoints), c.remove)
		assertError(t, err, c.expectedErr)
		g.ChartCurrentHex()
		assertEqual(t, "exits", g.GetPlayerView().Exits, c.expectedExits)
	})
}
