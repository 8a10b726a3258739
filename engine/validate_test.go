package engine_test

import (
	"slices"
	"testing"

	"trackless/engine"
	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/engine/ruleset"
)

func TestFaceMappingText(t *testing.T) {
	for text, expectedValid := range map[string]bool{
		"000000": true, "555555": true, "150000": true, "100000": false, "666666": false, "00000": false, "abcdef": false,
	} {
		var mapping engine.FaceMapping
		isValid := mapping.UnmarshalText([]byte(text)) == nil && mapping.IsValid()
		assertEqual(t, text+" is valid", isValid, expectedValid)
		if isValid {
			encoded, err := mapping.MarshalText()
			assertError(t, err, nil)
			assertEqual(t, "encoded text", string(encoded), text)
		}
	}
}

func TestWatchStateValidation(t *testing.T) {
	type testCase struct {
		state    engine.WatchState
		expected bool
	}
	played := newTestGame(t, addMember("Mira", 0), checkBearings(1), reorientParty(playerview.Tracks, 1),
		addKnownLocation("Mill", "1010", playerview.Familiar), searchHex("Mill", 1)).party.ThisWatch
	runCases(t, map[string]testCase{
		"from play":               {played, true},
		"watcher without a check": {engine.WatchState{Watcher: 1}, false},
		"negative member id":      {engine.WatchState{Busy: []engine.MemberID{-1}}, false},
		"location id 0":           {engine.WatchState{Searched: []engine.LocationID{0}}, false},
		"unknown method":          {engine.WatchState{Methods: []playerview.ReorientMethod{"fly"}}, false},
		"repeated method":         {engine.WatchState{Methods: slices.Repeat(played.Methods, 2)}, false},
	}, func(t *testing.T, c testCase) {
		assertEqual(t, "valid", c.state.IsValid(), c.expected)
	})
}

func TestRulesValidation(t *testing.T) {
	type testCase struct {
		change   func(*ruleset.Rules)
		expected bool
	}
	runCases(t, map[string]testCase{
		"DC 40":           {func(r *ruleset.Rules) { r.NavigationDC = 40 }, true},
		"DC 41":           {func(r *ruleset.Rules) { r.NavigationDC = 41 }, false},
		"hex of 0 miles":  {func(r *ruleset.Rules) { r.HexMiles = 0 }, false},
		"unknown climate": {func(r *ruleset.Rules) { r.Climate = "lunar" }, false},
		"unknown terrain": {func(r *ruleset.Rules) { r.TerrainDCs = map[model.Terrain]int{"lava": 10} }, false},
		"forage DC 0":     {func(r *ruleset.Rules) { r.ForageDCs = map[model.Terrain]int{model.Forest: 0} }, false},
	}, func(t *testing.T, c testCase) {
		rules := ruleset.DefaultRules()
		c.change(&rules)
		assertEqual(t, "valid", engine.AreValidRules(rules), c.expected)
	})
}

func TestStoredRollValidation(t *testing.T) {
	type testCase struct {
		change   func(*gmview.SecretRoll)
		expected bool
	}
	runCases(t, map[string]testCase{
		"from play":            {func(*gmview.SecretRoll) {}, true},
		"one d20":              {func(r *gmview.SecretRoll) { r.D20s = []int{20} }, true},
		"d20 of 21":            {func(r *gmview.SecretRoll) { r.D20s = []int{21} }, false},
		"two d20s":             {func(r *gmview.SecretRoll) { r.D20s = []int{1, 2} }, false},
		"floor of 21":          {func(r *gmview.SecretRoll) { r.Floor = 21 }, false},
		"d10 of 11":            {func(r *gmview.SecretRoll) { r.Failure.D10 = 11 }, false},
		"veer of 4":            {func(r *gmview.SecretRoll) { r.Failure.Veer = 4 }, false},
		"veer for recognition": {func(r *gmview.SecretRoll) { r.Kind = gmview.Recognition }, false},
		"no character":         {func(r *gmview.SecretRoll) { r.CharacterName = "" }, false},
		"unknown skill":        {func(r *gmview.SecretRoll) { r.Skill = "arcana" }, false},
		"huge modifier":        {func(r *gmview.SecretRoll) { r.Modifiers[0].Value = 1 << 30 }, false},
		"invalid label":        {func(r *gmview.SecretRoll) { r.Modifiers[0].Reason = "\x00" }, false},
	}, func(t *testing.T, c testCase) {
		roll := newTestGame(t, failNavigation("N", leftDie)).getRoll(gmview.Navigation)
		c.change(&roll)
		assertEqual(t, "valid", engine.IsValidSegmentRoll(roll, func(label string) bool { return label != "\x00" }),
			c.expected)
	})
}
