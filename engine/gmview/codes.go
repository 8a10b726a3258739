package gmview

import "trackless/engine/model"

// RecognitionTrigger is the cause of an extra recognition check. The values are stored with each roll, so they must
// not change.
type RecognitionTrigger string

// The triggers. A check of bearings has NoTrigger.
const (
	NoTrigger             RecognitionTrigger = ""
	TriggerGM             RecognitionTrigger = "the GM's call"
	TriggerBlocked        RecognitionTrigger = "the way was blocked"
	TriggerTerrainChanged RecognitionTrigger = "the terrain changed"
	TriggerChartMismatch  RecognitionTrigger = "the chart disagreed"
	TriggerKnownLandmark  RecognitionTrigger = "a known landmark"
)

// ExemptionKind is the rule that exempts a party from a navigation check.
type ExemptionKind int

// The kinds of exemption.
const (
	NotExempt ExemptionKind = iota
	ExemptOnRoute
	ExemptInFavouredTerrain
	ExemptAfterNewCourse
	ExemptWhileReorienting
)

// NavigationExemption is the reason why a watch had no navigation check.
type NavigationExemption struct {
	Kind ExemptionKind
	// Route is set for ExemptOnRoute.
	Route model.Route
	// CharacterName is set for ExemptInFavouredTerrain.
	CharacterName string
}

// Mood is the result of a reaction roll.
type Mood int

// The moods, from the lowest roll to the highest.
const (
	Hostile Mood = iota
	Unfriendly
	Wary
	Curious
	Friendly
)
