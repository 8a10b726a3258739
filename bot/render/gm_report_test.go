package render

import (
	"testing"

	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestNeedsGMAttention(t *testing.T) {
	buildFailure := func(isNewlyLost bool) []gmview.SecretRoll {
		return []gmview.SecretRoll{{Failure: &gmview.NavigationFailure{NewlyLost: isNewlyLost}}}
	}
	for name, c := range map[string]struct {
		events   gmview.Events
		expected bool
	}{
		"only dice":       {gmview.Events{EncounterDie: 5, Rolls: []gmview.SecretRoll{{}}}, false},
		"already lost":    {gmview.Events{Rolls: buildFailure(false)}, false},
		"newly lost":      {gmview.Events{Rolls: buildFailure(true)}, true},
		"encounter":       {gmview.Events{Encounter: &gmview.Encounter{}}, true},
		"fix":             {gmview.Events{Fixed: true}, true},
		"other party":     {gmview.Events{PartyOverlaps: []gmview.PartyOverlap{{}}}, true},
		"forced march":    {gmview.Events{MarchDCs: []int{11}}, true},
		"last rations":    {gmview.Events{OutOfRations: true}, true},
		"unfed member":    {gmview.Events{UnfedCount: 1}, true},
		"found location":  {gmview.Events{Found: []model.Location{{}}}, true},
		"missed location": {gmview.Events{Missed: []model.Location{{}}}, true},
	} {
		if actual := NeedsGMAttention(c.events); actual != c.expected {
			t.Errorf("%s: NeedsGMAttention = %t, expected %t", name, actual, c.expected)
		}
	}
}

func TestFormatTrueState(t *testing.T) {
	formatFields := func(state gmview.TrueState) string {
		return formatFieldList(buildTrueStateFields(state))
	}
	oriented := gmview.TrueState{TerrainName: "hills"}
	lost := gmview.TrueState{True: hex.Hex{Col: 1}, Believed: hex.Hex{Col: 2}, TerrainName: "hills", Lost: true, Veer: -1}
	inDoubt := lost
	inDoubt.Doubt = true
	assertTexts(t, []textCase{
		{formatFields(oriented), "Position: 0000 hills | Believed: 0000 | Lost: no | Veer: none | "},
		{formatFields(lost), "Position: 0100 hills | Believed: 0200 | Lost: yes (unaware) | Veer: 1 left | "},
		{formatFields(inDoubt), "Position: 0100 hills | Believed: 0200 | Lost: yes (they know) | Veer: 1 left | "},
		{FormatLostState(oriented), ""},
		{FormatLostState(lost), "Lost: really in 0100, believed 0200, veer 1 left."},
	})
}

func TestFormatAdvanceReport(t *testing.T) {
	buildRecognition := func(total int, isIrrelevant bool) gmview.SecretRoll {
		return gmview.SecretRoll{
			Kind: gmview.Recognition, CharacterName: "Mira", Skill: model.Survival, DC: 12, Total: total,
			Irrelevant: isIrrelevant,
		}
	}
	failure := gmview.SecretRoll{
		Kind: gmview.Navigation, CharacterName: "Mira", Skill: model.Survival, Total: 3,
		Failure: &gmview.NavigationFailure{D10: 5, NewlyLost: true},
	}
	run := gmview.AdvanceResult{
		Watches: []playerview.WatchResult{{Clock: buildClock(1, model.Dawn)}, {Clock: buildClock(1, model.Night)}},
		GMEvents: []gmview.Events{
			{Rolls: []gmview.SecretRoll{buildRecognition(20, true), failure, buildRecognition(11, false)}},
			{Rolls: []gmview.SecretRoll{buildRecognition(12, false)}, Fixed: true},
		},
	}
	runReport := FormatAdvanceReport(run, []string{"first", "second"}, nil, playerview.Party{})
	oneWatch := gmview.AdvanceResult{Watches: run.Watches[:1], GMEvents: run.GMEvents[:1]}
	watchReport := FormatAdvanceReport(oneWatch, []string{"first"}, Lines{"earlier"}, playerview.Party{})
	assertTexts(t, []textCase{
		{watchReport.Title, "Behind the screen · Day 1, Dawn"},
		{watchReport.Text, "**Since your last report**, latest first\nearlier\n\nfirst"},
		{runReport.Title, "Behind the screen · Day 1, Dawn to Night"},
		{runReport.Text, "**The party's position is fixed.**\n\nDay 1, Dawn: **The party has lost its way.**\n\n" +
			"Day 1, Dawn: Navigation · Mira, Survival: 3 (entered). Failed: d10 (5), veer none.\n" +
			"Day 1, Night: Recognition · Mira, Survival: 12 (entered) against 12. Passed.\n\n" +
			"2 watches passed. 2 checks changed nothing. `/watch log` has every die."},
		{formatRunReport(gmview.AdvanceResult{Watches: run.Watches, GMEvents: make([]gmview.Events, 2)}),
			"2 watches passed. `/watch log` has every die."},
		{FormatGMEvents(gmview.Events{MarchDCs: []int{11, 12}, EncounterDie: 4, DieEntered: true}),
			"**Forced march:** a Constitution save each hour, DC 11, 12. Each failure is a level of exhaustion.\n" +
				"Encounter die: 4, entered."},
		{FormatGMEvents(gmview.Events{}), ""},
	})
}
