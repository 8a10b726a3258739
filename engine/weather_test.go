package engine_test

import (
	"math"
	"testing"

	"trackless/engine"
	"trackless/engine/model"
)

func TestWeatherProbabilities(t *testing.T) {
	const dawnCount = 2000
	// Each array has the chances in 20 of clear, cloudy, rain, fog, snow and storm.
	for climate, chances := range map[model.Climate][6]float64{
		model.Temperate: {8, 6, 3, 2, 0, 1},
		model.Arid:      {16, 2, 1, 0, 0, 1},
		model.Tropical:  {6, 4, 6, 2, 0, 2},
		model.Arctic:    {6, 5, 0, 2, 5, 2},
	} {
		for previousIndex, previous := range model.Clear.Choices() {
			g := newTestGame(t, setClimate(climate))
			counts := map[model.Weather]float64{}
			for range dawnCount {
				g.party.Clock.Time = model.DeepNight
				_, err := g.Advance(engine.AdvanceOptions{Rest: true, Weather: previous})
				assertError(t, err, nil)
				counts[g.party.Weather]++
			}
			unchangedProbability := min(chances[previousIndex], 1) / 2
			for i, next := range model.Clear.Choices() {
				expected := (1 - unchangedProbability) * chances[i] / 20
				if next == previous {
					expected += unchangedProbability
				}
				actual := counts[next] / dawnCount
				standardError := math.Sqrt(expected * (1 - expected) / dawnCount)
				if math.Abs(actual-expected) > 4*standardError {
					t.Errorf("%s: %s follows %s with frequency %.3f, expected %.3f", climate, next, previous, actual, expected)
				}
			}
		}
	}
}
