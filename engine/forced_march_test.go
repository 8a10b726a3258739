package engine_test

import (
	"testing"

	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/engine/ruleset"
)

func TestForcedMarch(t *testing.T) {
	type testCase struct {
		scenario    steps
		expectedDCs []int
	}
	north := travelToward("N")
	twoWatches := repeatStep(2, north)
	thirdWatchDCs := []int{11, 12, 13, 14}
	tracks := reorientParty(playerview.Tracks, 15)
	runCases(t, map[string]testCase{
		"second watch": {steps{twoWatches}, nil},
		"third watch":  {steps{twoWatches, north}, thirdWatchDCs},
		"fourth watch": {steps{twoWatches, twoWatches}, []int{15, 16, 17, 18}},
		"march-dc": {
			steps{setRules(func(r *ruleset.Rules) { r.MarchDC = 5 }), twoWatches, north}, []int{6, 7, 8, 9},
		},
		"rest is not counted":   {steps{north, restWatch(), north}, nil},
		"rest does not reset":   {steps{twoWatches, restWatch(), north}, thirdWatchDCs},
		"dawn resets":           {steps{repeatStep(5, north), north}, nil},
		"following tracks":      {steps{north, failNavigation("N", leftDie), tracks}, thirdWatchDCs},
		"failing at tracks":     {steps{north, failNavigation("N", leftDie), reorientParty(playerview.Tracks, 14)}, nil},
		"tracks while not lost": {steps{twoWatches, tracks}, nil},
		"backtracking": {
			steps{failNavigation("N", leftDie), north, tracks, repeatStep(2, continueCourse())}, []int{15, 16, 17, 18},
		},
		"clock set to a new day": {steps{twoWatches, setClock(2, model.Evening), north}, nil},
		"clock set to a past day": {
			steps{twoWatches, setClock(2, model.Dawn), setClock(1, model.Night), north}, thirdWatchDCs,
		},
		"clock set back past dawn": {
			steps{twoWatches, repeatStep(3, restWatch()), setClock(1, model.Night), north}, thirdWatchDCs,
		},
		"clock set to Morning":   {steps{twoWatches, setClock(1, model.Morning), north}, nil},
		"clock set to Afternoon": {steps{twoWatches, twoWatches, setClock(1, model.Afternoon), north}, thirdWatchDCs},
	}, func(t *testing.T, c testCase) {
		assertEqual(t, "save DCs", newTestGame(t, c.scenario...).gmEvents.MarchDCs, c.expectedDCs)
	})
}
