package engine_test

import (
	"testing"

	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestChartAndTrueMap(t *testing.T) {
	g := newTestGame(t, addKnownLocation("Cave", "0910", playerview.Rumour), failNavigation("N", leftDie))
	bounds := hex.Bounds{Max: parseHex("2020")}
	believedToken := playerview.Token{Kind: playerview.MarkerBelieved, Hex: parseHex("1009")}
	trueToken := playerview.Token{Kind: playerview.MarkerTrue, Hex: parseHex("0910")}

	chart := g.GetChart(bounds)
	assertEqual(t, "chart tokens", chart.Tokens, []playerview.Token{believedToken})
	assertEqual(t, "chart locations", chart.Locations, nil)

	trueMap := g.GetTrueMap(bounds)
	assertEqual(t, "true map tokens", trueMap.Tokens, []playerview.Token{trueToken, believedToken})
	assertEqual(t, "true map locations", trueMap.Locations, []playerview.LocationMarker{
		{Name: "Cave", Hex: parseHex("0910"), Kind: model.Site, Hidden: true},
	})
	assertEqual(t, "latest paths", trueMap.Paths[len(trueMap.Paths)-2:], []playerview.Path{
		{Kind: playerview.MarkerTrue, Hexes: parseHexes("1010 0910")},
		{Kind: playerview.MarkerBelieved, Hexes: parseHexes("1010 1009")},
	})
}

func TestBeingLostDoesNotChangePlayerResults(t *testing.T) {
	oriented := newTestGame(t, travelToward("N"))
	for _, veerDie := range []int{leftDie, straightDie, rightDie} {
		lost := newTestGame(t, failNavigation("N", veerDie))
		bounds := hex.Bounds{Max: parseHex("2020")}
		assertEqual(t, "watch", lost.watch, oriented.watch)
		assertEqual(t, "player view", lost.GetPlayerView(), oriented.GetPlayerView())
		assertEqual(t, "chart", lost.GetChart(bounds), oriented.GetChart(bounds))
		assertEqual(t, "estimate", estimateTravel(lost, "1210"), estimateTravel(oriented, "1210"))
	}
}
