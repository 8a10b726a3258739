package model

import (
	"slices"
	"unicode/utf8"

	"trackless/engine/dice"
)

// The limits of an encounter table.
const (
	MaxEncounterEntries    = 1000
	MaxEncounterTextLength = 1000
	MaxTableNameLength     = 60
)

// TimeFilter is the time of day to which a table applies.
type TimeFilter string

// The time filters.
const (
	AnyTime   TimeFilter = "any"
	Daytime   TimeFilter = "day"
	Nighttime TimeFilter = "night"
)

// Choices lists the time filters.
func (TimeFilter) Choices() []TimeFilter { return []TimeFilter{AnyTime, Daytime, Nighttime} }

// SelectTimeFilter returns Nighttime if isNight is set, and otherwise Daytime.
func SelectTimeFilter(isNight bool) TimeFilter {
	if isNight {
		return Nighttime
	}
	return Daytime
}

// EncounterTable is a list of encounters, and the dice that select one.
type EncounterTable struct {
	Name string `json:"name"`
	// Terrain is empty for a table that applies to any terrain.
	Terrain    Terrain          `json:"terrain,omitempty"`
	TimeFilter TimeFilter       `json:"when"`
	Dice       dice.Expression  `json:"dice"`
	Entries    []EncounterEntry `json:"entries"`
}

// EncounterEntry is the result of the rolls from Low to High, inclusive.
type EncounterEntry struct {
	Low  int    `json:"low"`
	High int    `json:"high"`
	Text string `json:"text"`
}

// EncounterResult is one roll on a table.
type EncounterResult struct {
	Table  string          `json:"table"`
	Dice   dice.Expression `json:"dice"`
	Rolled int             `json:"rolled"`
	// Text is the entry with its inline dice rolled: "2d4 wolves" becomes "5 (2d4) wolves".
	Text string `json:"text"`
}

// maxRerolls bounds the attempts on a table whose ranges cover few results.
const maxRerolls = 1000

// Roll selects an entry. A result in no range is rerolled, and the first of overlapping ranges applies. A table with no
// entries gives empty text.
func (t EncounterTable) Roll(roller dice.Roller) EncounterResult {
	result := EncounterResult{Table: t.Name, Dice: t.Dice}
	if len(t.Entries) == 0 {
		return result
	}
	entry, rolled := t.selectEntry(roller)
	result.Rolled = rolled
	result.Text = rollInlineDice(entry.Text, roller)
	return result
}

func (t EncounterTable) selectEntry(roller dice.Roller) (entry EncounterEntry, rolled int) {
	containsRoll := func(e EncounterEntry) bool { return e.Low <= rolled && rolled <= e.High }
	for range maxRerolls {
		rolled = t.Dice.Roll(roller)
		if i := slices.IndexFunc(t.Entries, containsRoll); i >= 0 {
			return t.Entries[i], rolled
		}
	}
	entry = t.Entries[roller.RollDie(len(t.Entries))-1]
	return entry, entry.Low
}

// maxRoll is the largest magnitude of a roll that a table can list.
const maxRoll = 999_999

// AreValidEntries reports whether entries is within the limits of an imported table.
func AreValidEntries(entries []EncounterEntry) bool {
	return len(entries) > 0 && len(entries) <= MaxEncounterEntries &&
		!slices.ContainsFunc(entries, func(e EncounterEntry) bool {
			return e.Low < -maxRoll || e.Low > e.High || e.High > maxRoll ||
				e.Text == "" || utf8.RuneCountInString(e.Text) > MaxEncounterTextLength
		})
}
