package model

import "slices"

// TimeOfDay is one of a day's six four-hour watches.
type TimeOfDay string

// The watches. A day runs from Dawn to DeepNight.
const (
	Dawn      TimeOfDay = "dawn"
	Morning   TimeOfDay = "morning"
	Afternoon TimeOfDay = "afternoon"
	Evening   TimeOfDay = "evening"
	Night     TimeOfDay = "night"
	DeepNight TimeOfDay = "deep night"
)

// Choices lists the watches in order.
func (TimeOfDay) Choices() []TimeOfDay {
	return []TimeOfDay{Dawn, Morning, Afternoon, Evening, Night, DeepNight}
}

// IsDark reports whether it is night.
func (t TimeOfDay) IsDark() bool { return t == Night || t == DeepNight }

// GameTime is a day and a watch of it.
type GameTime struct {
	Day  int
	Time TimeOfDay
}

// Next returns the clock one watch later.
func (c GameTime) Next() GameTime {
	if c.Time == DeepNight {
		return GameTime{c.Day + 1, Dawn}
	}
	times := c.Time.Choices()
	return GameTime{c.Day, times[slices.Index(times, c.Time)+1]}
}

// Weather is the weather at a party's position.
type Weather string

// The kinds of weather.
const (
	Clear  Weather = "clear"
	Cloudy Weather = "cloudy"
	Rain   Weather = "rain"
	Fog    Weather = "fog"
	Snow   Weather = "snow"
	Storm  Weather = "storm"
)

// Choices lists the kinds of weather.
func (Weather) Choices() []Weather { return []Weather{Clear, Cloudy, Rain, Fog, Snow, Storm} }

// IsInclement reports whether w gives disadvantage on navigation.
func (w Weather) IsInclement() bool { return w != Clear && w != Cloudy }

// Climate determines the probability of each kind of weather.
type Climate string

// The climates. With NoClimate, only the GM changes the weather.
const (
	NoClimate Climate = "none"
	Temperate Climate = "temperate"
	Arid      Climate = "arid"
	Tropical  Climate = "tropical"
	Arctic    Climate = "arctic"
)

// Choices lists the climates.
func (Climate) Choices() []Climate { return []Climate{NoClimate, Temperate, Arid, Tropical, Arctic} }

// Pace is a party's travel speed.
type Pace string

// The paces.
const (
	Slow   Pace = "slow"
	Normal Pace = "normal"
	Fast   Pace = "fast"
)

// Choices lists the paces.
func (Pace) Choices() []Pace { return []Pace{Slow, Normal, Fast} }

// Feet is a distance. Whole feet keep movement exact.
type Feet int

// Mile is one mile.
const Mile Feet = 5280
