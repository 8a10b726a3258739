package engine_test

import (
	"math"
	"testing"

	"trackless/engine/model"
	"trackless/engine/playerview"
)

func estimateTravel(g *testGame, label string) playerview.TravelEstimate {
	g.t.Helper()
	estimate, err := g.EstimateTravel(playerview.Destination{Hex: parseHex(label)}, g.party.Pace)
	assertError(g.t, err, nil)
	return estimate
}

func TestPlannedPath(t *testing.T) {
	type testCase struct {
		scenario              steps
		destination, expected string
	}
	reveal := revealRegion("1010", 4)
	water := setTerrain(model.Water, "1009")
	runCases(t, map[string]testCase{
		"straight":               {nil, "1008", "1010 1009 1008"},
		"tie goes clockwise":     {nil, "1210", "1010 1110 1210"},
		"charted plains first":   {steps{revealRegion("1111", 0)}, "1210", "1010 1111 1210"},
		"around forest":          {steps{setTerrain(model.Forest, "1110"), reveal}, "1210", "1010 1111 1210"},
		"uncharted water":        {steps{water}, "1008", "1010 1009 1008"},
		"around charted water":   {steps{water, reveal}, "1008", "1010 1110 1109 1008"},
		"across water by boat":   {steps{water, reveal, addBoat()}, "1008", "1010 1009 1008"},
		"across water by bridge": {steps{water, addRoute(model.Road, "1010 1008"), reveal}, "1008", "1010 1009 1008"},
		"from the believed hex":  {steps{misplaceParty("0505", "1009")}, "1008", "1009 1008"},
		"current path is kept":   {steps{setDestination("1210"), revealRegion("1111", 0)}, "1210", "1010 1110 1210"},
	}, func(t *testing.T, c testCase) {
		assertEqual(t, "path", estimateTravel(newTestGame(t, c.scenario...), c.destination).Path, parseHexes(c.expected))
	})
}

func TestTravelEstimate(t *testing.T) {
	// A navigator with +0 meets DC 12 on 9 faces of 20.
	const (
		plain        = 0.45
		advantage    = 1 - (1-plain)*(1-plain)
		disadvantage = plain * plain
	)
	type testCase struct {
		scenario steps
		// expectedCounts is the number of watches, days, checks and uncharted hexes.
		expectedCounts  [4]int
		expectedSuccess float64
	}
	// The destination is 1007, which is 36 miles away.
	explore := combineSteps(moveParty("1007"), moveParty("1008"), moveParty("1009"), moveParty("1010"))
	cube := func(probability float64) float64 { return probability * probability * probability }
	runCases(t, map[string]testCase{
		"plains":       {steps{explore}, [4]int{3, 2, 3, 0}, cube(plain)},
		"uncharted":    {nil, [4]int{6, 3, 6, 3}, math.Pow(plain, 6)},
		"slow":         {steps{explore, setPace(model.Slow)}, [4]int{4, 2, 4, 0}, math.Pow(plain, 4)},
		"rain":         {steps{explore, setWeather(model.Rain)}, [4]int{3, 2, 3, 0}, cube(disadvantage)},
		"map":          {steps{explore, setGear(model.Gear{Map: model.RoughMap})}, [4]int{3, 2, 3, 0}, cube(advantage)},
		"revealed hex": {steps{explore, revealRegion("1009", 0)}, [4]int{3, 2, 3, 0}, plain * advantage * plain},
		"road":         {steps{addRoute(model.Road, "1010 1007"), explore}, [4]int{3, 2, 0, 0}, 1},
		"partial road": {steps{addRoute(model.Road, "1010 1009"), explore}, [4]int{3, 2, 2, 0}, plain * plain},
		"bearings":     {steps{explore, addMember("Mira", 0, model.Bearings)}, [4]int{3, 2, 3, 0}, cube(disadvantage)},
		"bearings checked once": {
			steps{explore, addMember("Mira", 0), checkBearings(1)}, [4]int{3, 2, 3, 0}, disadvantage * plain * plain,
		},
		"waiver": {steps{explore, reorientParty(playerview.NewCourse, 25)}, [4]int{3, 2, 2, 0}, plain * plain},
		"night is ignored": {
			steps{explore, setClock(1, model.Night), addCharacter(model.Character{
				Name: "Mira", Survival: 4, Proficiency: 4, Training: model.Proficient,
			})}, [4]int{3, 2, 3, 0}, cube(0.65),
		},
		"ends at the border": {
			steps{explore, setPace(model.Fast), addKnownLocation("Mill", "1007", playerview.Directions)},
			[4]int{2, 1, 2, 0}, advantage * advantage,
		},
		"landmark range": {
			steps{explore, addLandmark("Tower", "1007", 2), grantKnowledge("Tower", playerview.Familiar)},
			[4]int{3, 2, 3, 0}, plain * advantage * advantage,
		},
		"progress counts": {
			steps{explore, setPace(model.Fast), travelToward("N"), travelToward("N")}, [4]int{1, 1, 1, 0}, plain,
		},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, c.scenario...)
		expectedParty := g.GetParty()
		estimate := estimateTravel(g, "1007")
		counts := [4]int{estimate.WatchCount, estimate.DayCount, estimate.CheckCount, estimate.UnchartedHexCount}
		assertEqual(t, "watches, days, checks and uncharted hexes", counts, c.expectedCounts)
		assertEqual(t, "probability of getting lost", estimate.LostProbability, 1-c.expectedSuccess)
		assertEqual(t, "party", g.GetParty(), expectedParty)
	})
}
