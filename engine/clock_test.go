package engine_test

import (
	"testing"

	"trackless/engine"
	"trackless/engine/model"
)

func TestClockSequence(t *testing.T) {
	g := newTestGame(t)
	for watch, expected := range []model.GameTime{
		{Day: 1, Time: model.Morning}, {Day: 1, Time: model.Afternoon}, {Day: 1, Time: model.Evening},
		{Day: 1, Time: model.Night}, {Day: 1, Time: model.DeepNight}, {Day: 2, Time: model.Dawn},
		{Day: 2, Time: model.Morning},
	} {
		assertEqual(t, "watch count", g.party.Watch, watch)
		assertEqual(t, "clock", g.runSteps(restWatch()).watch.Clock, expected)
		assertEqual(t, "ends at dawn", g.watch.Dawn != nil, expected.Time == model.DeepNight)
	}
	g.runSteps(setClock(9, model.Night))
	assertEqual(t, "clock after SetClock", g.party.Clock, model.GameTime{Day: 9, Time: model.Night})
	assertEqual(t, "watch count after SetClock", g.party.Watch, 7)
}

// playDawn plays the dawn of day.
func playDawn(day int) step { return combineSteps(setClock(day-1, model.DeepNight), restWatch()) }

func TestRationsAreUsedOncePerDay(t *testing.T) {
	type testCase struct {
		scenario      steps
		expectedEaten int
	}
	skipDawn := setClock(2, model.Morning)
	runCases(t, map[string]testCase{
		"two dawns":                 {steps{playDawn(2), playDawn(3)}, 2},
		"repeated dawn":             {steps{playDawn(2), playDawn(2)}, 1},
		"skipped dawn":              {steps{skipDawn}, 0},
		"skipped dawn played":       {steps{skipDawn, playDawn(2)}, 1},
		"skipped dawn played twice": {steps{skipDawn, playDawn(2), playDawn(2)}, 1},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addMember("Mira", 0), setRations(10)).runSteps(c.scenario...)
		assertEqual(t, "rations eaten", 10-g.party.Gear.Rations, c.expectedEaten)
	})
}

func TestWeatherOfPastDay(t *testing.T) {
	type testCase struct {
		climate  model.Climate
		action   step
		expected model.Weather
	}
	// An arid climate never rolls snow or fog.
	runCases(t, map[string]testCase{
		"clock set back":             {model.Arid, setClock(1, model.Morning), model.Snow},
		"dawn repeated":              {model.Arid, playDawn(2), model.Fog},
		"clock set to a new day":     {model.Arid, setClock(9, model.Morning), model.Fog},
		"clock set back, no climate": {model.NoClimate, setClock(1, model.Morning), model.Fog},
		"next dawn, no climate":      {model.NoClimate, playDawn(3), model.Fog},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, setClimate(c.climate), setWeather(model.Snow), playDawn(2),
			advanceWatch(engine.AdvanceOptions{Rest: true, Weather: model.Fog}), c.action)
		assertEqual(t, "weather", g.party.Weather, c.expected)
	})
}
