// Package gmview holds the events and views that only a GM may see. The one exception is the Recap of a finished lost
// period, which players may see too.
package gmview

import (
	"trackless/engine/dice"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// Veer is a lost party's heading error in hex faces. Negative values are to the left.
type Veer int

// MaxVeer is the largest magnitude of a veer, which reverses the heading.
const MaxVeer = 3

// ApplyRoll returns the veer after a failed navigation check with result d10. Its magnitude never decreases.
func (v Veer) ApplyRoll(d10 int) Veer {
	switch {
	case d10 <= 4 && v <= 0:
		return max(v-1, -MaxVeer)
	case d10 >= 7 && v >= 0:
		return min(v+1, MaxVeer)
	default:
		return v
	}
}

// TrueState is a party's true position and lost state.
type TrueState struct {
	True, Believed hex.Hex
	TerrainName    string
	Lost, Doubt    bool
	Veer           Veer
}

// CheckKind is the purpose of a secret check.
type CheckKind string

// The kinds of check.
const (
	Navigation  CheckKind = "navigation"
	Recognition CheckKind = "recognition"
	Search      CheckKind = "search"
)

// SecretRoll is a check whose dice only the GM sees.
type SecretRoll struct {
	Kind    CheckKind          `json:"purpose"`
	Trigger RecognitionTrigger `json:"about,omitempty"`
	// Subject is the name of the location that a search was for. Searches are not stored.
	Subject string `json:"-"`
	playerview.Roll
	// Failure is set when navigation failed.
	Failure *NavigationFailure `json:"astray,omitempty"`
	// Irrelevant is set if the result had no effect: the party was not lost, or searched the wrong hex.
	Irrelevant bool `json:"moot,omitempty"`
}

// NavigationFailure is the result of a failed navigation check.
type NavigationFailure struct {
	// D10 is zero under the house rule RandomHex.
	D10     int  `json:"d10,omitempty"`
	Entered bool `json:"entered,omitempty"`
	Veer    Veer `json:"veer"`
	// NewlyLost is set if the party was not lost before the check.
	NewlyLost bool `json:"newly,omitempty"`
}

// Events holds the GM-only events of one action or watch.
type Events struct {
	Rolls               []SecretRoll
	NavigationExemption NavigationExemption
	// Found and Missed are the locations in the visited hexes that the party did and did not discover.
	Found, Missed []model.Location
	// Fixed is set if a lost period ended.
	Fixed        bool
	EncounterDie int
	DieEntered   bool
	Encounter    *Encounter
	// MarchDCs are the Constitution saves of a forced march, hour by hour.
	MarchDCs []int
	// OutOfRations is set if the dawn left the party with no rations. UnfedCount is the number of members who got none.
	OutOfRations  bool
	UnfedCount    int
	PartyOverlaps []PartyOverlap
	// TrueState is the state after the action.
	TrueState TrueState
}

// ActionResult holds the players' and the GM's events of one action.
type ActionResult struct {
	PlayerEvents playerview.Events
	GMEvents     Events
}

// Encounter is a wandering encounter.
type Encounter struct {
	Hex         hex.Hex
	TerrainName string
	Table       string
	Dice        string
	Rolled      int
	Text        string
	Feet        int
	Reaction    int
	Mood        Mood
	Lookout     *LookoutResult
	// InCamp is set if the party was resting, which suspends the lookout's role.
	InCamp bool
}

// LookoutResult is the lookout's Perception.
type LookoutResult struct {
	Roll    playerview.Roll
	Passive int
	// Penalties lists the reasons that each subtract 5 from Passive.
	Penalties []dice.Reason
}

// PartyOverlap is another party that was in the same hex on the same day.
type PartyOverlap struct {
	Party string
	Hex   hex.Hex
	Day   int
}

// AdvanceResult is the result of one or more watches. GMEvents[i] belongs to Watches[i].
type AdvanceResult struct {
	Watches  []playerview.WatchResult
	GMEvents []Events
	// Interrupted is set if a watch had an event that needs the GM.
	Interrupted bool
}

// Recap describes one lost period.
type Recap struct {
	Number       int
	Began, Ended model.GameTime
	Finished     bool
	WatchCount   int
	// Believed and True are the party's paths. If Diverged is set, they are equal up to DivergenceHex.
	Believed, True []hex.Hex
	DivergenceHex  hex.Hex
	Diverged       bool
	Rolls          []TimedRoll
	// Truncated is set if the recap covers only the start of the period.
	Truncated bool
}

// TimedRoll is a secret roll with its game time.
type TimedRoll struct {
	Clock model.GameTime
	SecretRoll
}
