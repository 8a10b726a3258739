package engine_test

import (
	"encoding/json"
	"testing"

	"trackless/engine"
	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/model"
)

func TestRecapAvailability(t *testing.T) {
	type testCase struct {
		scenario       steps
		number         int
		includeOngoing bool
		expectedNumber int
		expectedErr    error
	}
	lost := failNavigation("N", leftDie)
	finished := combineSteps(lost, fixPosition(), restWatch())
	runCases(t, map[string]testCase{
		"never lost":                     {nil, 0, true, 0, model.ErrNoLostPeriod},
		"ongoing, for players":           {steps{lost}, 0, false, 0, model.ErrNoLostPeriod},
		"ongoing, for the GM":            {steps{lost}, 0, true, 1, nil},
		"latest finished":                {steps{finished, finished, lost}, 0, false, 2, nil},
		"by number":                      {steps{finished, finished}, 1, false, 1, nil},
		"ongoing by number, for players": {steps{finished, lost}, 2, false, 0, model.ErrLostPeriodOutOfRange},
	}, func(t *testing.T, c testCase) {
		recap, _, err := newTestGame(t, c.scenario...).GetRecap(c.number, c.includeOngoing)
		assertError(t, err, c.expectedErr)
		assertEqual(t, "number", recap.Number, c.expectedNumber)
	})
}

func TestRecapContent(t *testing.T) {
	g := newTestGame(t, travelToward("N"), failNavigation("N", straightDie), failNavigation("N", leftDie),
		fixPosition(), restWatch(), failNavigation("N", rightDie))
	recap, _, err := g.GetRecap(0, false)
	assertError(t, err, nil)
	assertEqual(t, "roll count", len(recap.Rolls), 2)
	recap.Rolls = nil
	assertEqual(t, "recap", recap, gmview.Recap{
		Number: 1, Finished: true, WatchCount: 2,
		Began: model.GameTime{Day: 1, Time: model.Afternoon}, Ended: model.GameTime{Day: 1, Time: model.Night},
		True: parseHexes("1009 1008 0908"), Believed: parseHexes("1009 1008 1007"),
		Diverged: true, DivergenceHex: parseHex("1008"),
	})
}

func TestPartyOverlap(t *testing.T) {
	type testCase struct {
		day      int
		label    string
		expected []gmview.PartyOverlap
	}
	runCases(t, map[string]testCase{
		"true hex":     {1, "0910", []gmview.PartyOverlap{{Party: "Rivals", Hex: parseHex("0910"), Day: 1}}},
		"believed hex": {1, "1009", nil},
		"another day":  {2, "0910", nil},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t)
		g.world.Shared = true
		g.repository.otherPartySegments = []engine.Row[string, engine.TravelSegment]{{
			Key:   "Rivals",
			Value: engine.TravelSegment{Clock: model.GameTime{Day: c.day}, Began: engine.Position{True: parseHex(c.label)}},
		}}
		assertEqual(t, "overlaps", g.runSteps(failNavigation("N", leftDie)).gmEvents.PartyOverlaps, c.expected)
	})
}

func TestTravelStepJSON(t *testing.T) {
	for text, expected := range map[string]*engine.TravelStep{
		`{"true":"0102","believed":"1000000.3"}`: {True: parseHex("0102"), Believed: hex.Hex{Col: 1_000_000, Row: 3}},
		`{"true":"0102"}`:                        nil,
		`{"believed":"0102"}`:                    nil,
		`{"true":"0102","believed":"north"}`:     nil,
	} {
		actual := new(engine.TravelStep)
		if json.Unmarshal([]byte(text), actual) != nil {
			actual = nil
		}
		assertEqual(t, text, actual, expected)
	}
}
