package engine_test

import (
	"fmt"
	"testing"

	"trackless/engine"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestContradictsChart(t *testing.T) {
	type testCase struct {
		scenario steps
		expected bool
	}
	veerLeft := failNavigation("N", leftDie)
	runCases(t, map[string]testCase{
		"not lost":                  {steps{travelToward("N")}, false},
		"lost in the believed hex":  {steps{failNavigation("N", straightDie)}, false},
		"lost in another hex":       {steps{veerLeft}, true},
		"misplaced entry remains":   {steps{veerLeft, travelToward("S")}, true},
		"only a route is rotated":   {steps{addRoute(model.River, "1010 1008"), veerLeft}, true},
		"position fixed afterwards": {steps{veerLeft, fixPosition()}, false},
	}, func(t *testing.T, c testCase) {
		assertEqual(t, "ContradictsChart", newTestGame(t, c.scenario...).ContradictsChart(), c.expected)
	})
}

func TestHeldDisclosures(t *testing.T) {
	g := newTestGame(t)
	var expected []engine.Disclosure
	for radius := 10; radius > 0; radius-- {
		expected = append(expected, engine.Disclosure{Radius: radius})
		assertError(t, g.HoldDisclosure(engine.Disclosure{Radius: radius}), nil)
	}
	assertError(t, g.HoldDisclosure(expected[0]), nil)
	assertError(t, g.HoldDisclosure(engine.Disclosure{Radius: 11}), model.ErrHeldDisclosureLimit)
	assertEqual(t, "listed", g.ListHeldDisclosures(), expected)
	assertEqual(t, "taken", g.TakeHeldDisclosures(), expected)
	assertEqual(t, "remaining", g.ListHeldDisclosures(), nil)
}

func TestGrantKnowledgeIsCumulative(t *testing.T) {
	const rumour, directions, familiar = playerview.Rumour, playerview.Directions, playerview.Familiar
	for _, c := range []struct{ first, second, expected playerview.KnowledgeLevel }{
		{rumour, rumour, rumour},
		{rumour, directions, directions},
		{directions, rumour, directions},
		{familiar, directions, familiar},
		{playerview.Divined, familiar, playerview.Divined},
	} {
		g := newTestGame(t, addKnownLocation("Mill", "1005", c.first), grantKnowledge("Mill", c.second))
		known, err := g.FindKnownLocation("Mill")
		assertError(t, err, nil)
		assertEqual(t, fmt.Sprintf("%s, then %s", c.first, c.second), known.Knowledge, c.expected)
		assertEqual(t, "has a hex", known.Hex == parseHex("1005"), c.expected != rumour)
	}
}
