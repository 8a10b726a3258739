package engine

import (
	"cmp"

	"trackless/engine/model"
)

// getWeatherWeights returns the weights, out of 20, of clear, cloudy, rain, fog, snow and storm in the climate c.
func getWeatherWeights(c model.Climate) []int {
	switch c {
	case model.Temperate:
		return []int{8, 6, 3, 2, 0, 1}
	case model.Arid:
		return []int{16, 2, 1, 0, 0, 1}
	case model.Tropical:
		return []int{6, 4, 6, 2, 0, 2}
	case model.Arctic:
		return []int{6, 5, 0, 2, 5, 2}
	default:
		return nil
	}
}

// rollWeather sets a new day's weather. With probability 1/2 the previous weather persists, if the climate allows it.
func (g *Game) rollWeather() {
	roller := g.newRoller("weather", "")
	persists := roller.RollDie(2) == 1
	d20 := roller.RollDie(20)
	var rolled model.Weather
	for i, weight := range getWeatherWeights(g.world.Rules.Climate) {
		weather := rolled.Choices()[i]
		if persists && weight > 0 && weather == g.party.Weather {
			return
		}
		d20 -= weight
		if d20 <= 0 && rolled == "" {
			rolled = weather
		}
	}
	g.party.Weather = cmp.Or(rolled, g.party.Weather)
}
