package engine

import (
	"slices"

	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// DayRecord is the state of a day when the party's clock left it.
type DayRecord struct {
	Weather model.Weather
	// TravelWatchCount is the number of travel watches.
	TravelWatchCount int
	// DawnSkipped is set if SetClock entered the day and its dawn has never been played, so no rations were eaten.
	DawnSkipped bool
}

// SetClock sets the day and time. It does not change the watch count, which keys the dice. Returning to a recorded day
// restores its weather and its count of travel watches.
func (g *Game) SetClock(c model.GameTime) gmview.ActionResult {
	p := g.party
	if c.Day != p.Clock.Day {
		g.saveDay()
		p.Clock = c
		g.beginDay()
		if record, found := g.repository.DayRecords().Get(c.Day); found {
			g.restoreWeather(record)
			p.TravelWatchesToday = record.TravelWatchCount
		} else {
			g.repository.DayRecords().Put(c.Day, DayRecord{Weather: p.Weather, DawnSkipped: true})
		}
	}
	p.Clock = c
	elapsedWatches := slices.Index(c.Time.Choices(), c.Time)
	p.TravelWatchesToday = min(p.TravelWatchesToday, elapsedWatches)
	return g.takeResult()
}

// saveDay stores the current day's record. Call it before the day changes.
func (g *Game) saveDay() {
	p := g.party
	record, _ := g.repository.DayRecords().Get(p.Clock.Day)
	record.Weather = p.Weather
	record.TravelWatchCount = p.TravelWatchesToday
	g.repository.DayRecords().Put(p.Clock.Day, record)
}

// restoreWeather applies the weather in record, unless the world has no climate, in which case only the GM changes it.
func (g *Game) restoreWeather(record DayRecord) {
	if getWeatherWeights(g.world.Rules.Climate) != nil {
		g.party.Weather = record.Weather
	}
}

// playDawn begins the current day. A day rolls weather and consumes rations only once, even if its dawn is repeated.
func (g *Game) playDawn() *playerview.DawnResult {
	day := g.party.Clock.Day
	g.beginDay()
	record, found := g.repository.DayRecords().Get(day)
	if !found {
		g.rollWeather()
		return g.consumeRations()
	}
	g.restoreWeather(record)
	if !record.DawnSkipped {
		return &playerview.DawnResult{Weather: g.party.Weather}
	}
	record.DawnSkipped = false
	g.repository.DayRecords().Put(day, record)
	return g.consumeRations()
}
