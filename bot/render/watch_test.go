package render

import (
	"strings"
	"testing"

	"trackless/bot/message"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

func buildTransitions(route model.Route, terrainNames ...string) (transitions []playerview.HexTransition) {
	for row, name := range terrainNames {
		transitions = append(transitions, playerview.HexTransition{To: hex.Hex{Row: row + 1}, TerrainName: name, Via: route})
	}
	return transitions
}

func TestFormatTransitions(t *testing.T) {
	const none = model.CrossCountry
	assertTexts(t, []textCase{
		{formatTransitions(buildTransitions(none, "a", "a", "b"), none), "a (0001, 0002), then b (0003)"},
		{formatTransitions(buildTransitions(model.Road, "a", "a", "a"), none), "a by road (0001 to 0003)"},
		{formatTransitions(buildTransitions(model.Road, "a"), model.Road), "a (0001)"},
		{
			formatTransitions(buildTransitions(none, "a", "b", "c", "d", "e", "f", "g"), none),
			"a (0001), then b (0002), then c (0003), then …, then f (0006), then g (0007)",
		},
	})
}

func TestFormatRations(t *testing.T) {
	assertTexts(t, []textCase{
		{formatRations(playerview.DawnResult{}), ""},
		{formatRations(playerview.DawnResult{Eaten: 2, Left: 6}), "6 rations left."},
		{formatRations(playerview.DawnResult{Eaten: 2, Left: 5}), "**Rations are running low:** 5 rations left."},
		{formatRations(playerview.DawnResult{Eaten: 2}), "**The last rations are eaten.**"},
		{
			formatRations(playerview.DawnResult{Eaten: 2, Hungry: 1}),
			"**The rations have run out:** nothing for 1 of the party.",
		},
		{formatRations(playerview.DawnResult{Hungry: 2}), "**The rations have run out:** nobody eats."},
	})
}

func TestFormatRunLog(t *testing.T) {
	travel := playerview.WatchResult{
		Activity: playerview.Travelled, Clock: model.GameTime{Day: 1}, Weather: model.Rain, Distance: 3 * model.Mile,
		Forage: &playerview.ForageResult{Rations: 1},
	}
	untilDawn := playerview.WatchResult{Dawn: &playerview.DawnResult{Weather: model.Fog, Eaten: 1, Left: 3}}
	nextDay := playerview.WatchResult{Clock: model.GameTime{Day: 2}, Weather: model.Fog}
	buildSighting := func(name string) playerview.WatchResult {
		return playerview.WatchResult{
			Activity: playerview.Travelled, Clock: nextDay.Clock, Weather: model.Fog, Distance: 3 * model.Mile / 4,
			Sightings: []playerview.Sighting{{Name: name}},
		}
	}
	formatLog := func(watches ...playerview.WatchResult) string {
		return formatRunLog(watches, model.Gear{Rations: 4}, 2000)
	}
	assertTexts(t, []textCase{
		{formatLog(repeatItem(nextDay, 6)...), "The party rests in camp."},
		{formatLog(repeatItem(nextDay, 7)...), "**Day 2** · fog · In camp."},
		{
			formatLog(buildSighting("A"), buildSighting("A"), buildSighting("B"), buildSighting("Final")),
			"**Day 2** · fog · 3 miles. Sighted A and B.",
		},
		{formatLog(untilDawn, nextDay), "The party rests in camp. Dawn breaks: fog.\n\n4 rations left."},
		{
			formatLog(travel, travel, untilDawn, nextDay),
			"**Day 1** · rain · 6 miles. Foraged 2 rations.\n**Day 2** · fog · In camp.\n\n4 rations left.",
		},
	})
}

func TestPublicPostShowsDoubt(t *testing.T) {
	for name, c := range map[string]struct {
		party              playerview.Party
		events             playerview.Events
		expectedColor      message.Color
		expectedFieldCount int
	}{
		"no doubt":      {playerview.Party{WatchSpent: true}, playerview.Events{}, message.ColorDefault, 0},
		"new doubt":     {playerview.Party{Doubt: true}, playerview.Events{Doubt: true}, message.ColorWarning, 1},
		"earlier doubt": {playerview.Party{Doubt: true}, playerview.Events{}, message.ColorWarning, 0},
		"failed method": {playerview.Party{Doubt: true, WatchSpent: true}, playerview.Events{}, message.ColorWarning, 1},
		"correction": {
			playerview.Party{}, playerview.Events{Correction: &playerview.PositionCorrection{}}, message.ColorSuccess, 0,
		},
	} {
		post := FormatPublicPost("", c.events, c.party)
		if post.Color != c.expectedColor || len(post.Fields) != c.expectedFieldCount ||
			strings.HasPrefix(post.Footer, "Unsure") != c.party.Doubt {
			t.Errorf("%s: post = %+v, expected color %x and %d fields", name, post, c.expectedColor, c.expectedFieldCount)
		}
	}
}

func TestFormatWatch(t *testing.T) {
	road := playerview.Course{Kind: playerview.CourseAlongRoute, Route: model.Road}
	north := playerview.Course{Kind: playerview.CourseByHeading, Heading: "N"}
	moved := playerview.WatchResult{
		Activity: playerview.Travelled, Course: road, Pace: model.Fast, Distance: 15 * model.Mile,
		Transitions: buildTransitions(model.Road, "hills"),
	}
	blocked := playerview.WatchResult{
		Activity: playerview.Travelled, Course: north, Pace: model.Normal, TerrainName: "hills",
	}
	rested := playerview.WatchResult{Clock: buildClock(1, model.Night), Weather: model.Fog}
	post := FormatAdvancePost([]playerview.WatchResult{rested}, []string{"log"}, playerview.Party{})
	assertTexts(t, []textCase{
		{FormatWatch(moved), "The party heads along the road at a fast pace and covers 15 miles, into hills (0001)."},
		{FormatWatch(blocked), "The party heads north, still in hills."},
		{FormatWatch(rested), "The party rests."},
		{post.Title, "Day 1, Night · fog"},
		{post.Text, "log"},
		{formatClockRange(rested.Clock, buildClock(2, model.Dawn)), "Day 1, Night to Day 2, Dawn"},
	})
}

func TestFormatTravelEstimate(t *testing.T) {
	onRoad := playerview.TravelEstimate{Path: make([]hex.Hex, 4), WatchCount: 3, DayCount: 2, Pace: model.Slow}
	offRoad := onRoad
	offRoad.CheckCount = 2
	offRoad.UnchartedHexCount = 1
	offRoad.LostProbability = 0.5
	offRoad.Navigator = "Mira"
	offRoad.Weather = model.Rain
	const firstLine = "**3 hexes** to 0000: 3 watches of travel at a slow pace, about 2 days.\n"
	assertTexts(t, []textCase{
		{FormatTravelEstimate(onRoad), firstLine +
			"The chance of getting lost is **0%**: the way needs no navigation check."},
		{FormatTravelEstimate(offRoad), firstLine + "The chance of getting lost is **50%**, over 2 navigation checks by " +
			"Mira, by day and in today's weather (rain).\nThe way crosses 1 uncharted hex, reckoned as difficult ground."},
	})
}
