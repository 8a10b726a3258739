// Package playerview holds the events and views that players may see. Their hexes and directions are the believed ones.
// Each is built field by field from what the party knows, so a new secret is hidden by default.
package playerview

import (
	"trackless/engine/dice"
	"trackless/engine/hex"
	"trackless/engine/model"
)

// Party is the party as its own members see it.
type Party struct {
	Name        string
	Watch       int
	Clock       model.GameTime
	Weather     model.Weather
	Hex         hex.Hex
	TerrainName string
	// Progress is the distance past the center of the hex. It is negative before the center.
	Progress model.Feet
	Exits    []Exit
	Course   Course
	Pace     model.Pace
	Gear     model.Gear
	Members  []model.Character
	Doubt    bool
	// ReorientOptions is set while the party is in doubt.
	ReorientOptions []ReorientOption
	// Tracker is the name of the member who leads the party while it is backtracking.
	Tracker string
	// WatchSpent is set if the party has used this watch to re-orient.
	WatchSpent bool
	// BearingsChecked is set if a member has checked bearings in this watch.
	BearingsChecked bool
}

// Exit is a route that leaves the party's hex.
type Exit struct {
	Route  model.Route
	Toward hex.Direction
}

// CourseKind is the form in which a course is specified.
type CourseKind string

// The kinds of course.
const (
	CourseNone          CourseKind = "none"
	CourseByHeading     CourseKind = "heading"
	CourseToDestination CourseKind = "destination"
	CourseAlongRoute    CourseKind = "follow"
)

// Choices lists the kinds of course.
func (CourseKind) Choices() []CourseKind {
	return []CourseKind{CourseNone, CourseByHeading, CourseToDestination, CourseAlongRoute}
}

// Course is a party's intended travel.
type Course struct {
	Kind        CourseKind
	Heading     hex.Direction
	Destination Destination
	Route       model.Route
}

// Destination is a hex, with the name of a location charted there, if any.
type Destination struct {
	Hex  hex.Hex
	Name string
}

// ReorientMethod is a method of re-orienting.
type ReorientMethod string

// The methods.
const (
	Tracks    ReorientMethod = "tracks"
	TrueNorth ReorientMethod = "north"
	NewCourse ReorientMethod = "chart"
)

// ReorientOption is a method with the member who has the highest probability of success.
type ReorientOption struct {
	Method        ReorientMethod
	CharacterName string
	Skill         model.Skill
	DC            int
	Probability   float64
	Tried         bool
}

// Roll is a character's rolled check.
type Roll struct {
	CharacterName string      `json:"who"`
	Skill         model.Skill `json:"skill"`
	dice.Result
}

// Events is what the party perceived during one action or watch.
type Events struct {
	Transitions []HexTransition
	Discoveries []Discovery
	Sightings   []Sighting
	// Doubt is set if the party has just realised that it is lost.
	Doubt      bool
	Correction *PositionCorrection
	StopReason StopReason
	// BlockedDirection is set for BlockedByWater and BlockedByEdge.
	BlockedDirection hex.Direction
}

// HexTransition is one hex entered.
type HexTransition struct {
	From, To    hex.Hex
	TerrainName string
	Via         model.Route
}

// Discovery is a location found. Again is set if the party had found it before.
type Discovery struct {
	Name, Description string
	Again             bool
}

// Sighting is a landmark seen from another hex.
type Sighting struct {
	Name   string
	Toward hex.Direction
	Hexes  int
}

// PositionCorrection tells the party its true hex.
type PositionCorrection struct{ Believed, Actual hex.Hex }

// StopReason is why a course ended.
type StopReason int

// The stop reasons.
const (
	NotStopped StopReason = iota
	Arrived
	AtFork
	AtRouteEnd
	BlockedByWater
	BlockedByEdge
	NoPath
	// FoundDestination is arrival confirmed by finding the location; Arrived is arrival by the party's reckoning.
	FoundDestination
)

// Activity is what a party did with a watch.
type Activity int

// The activities.
const (
	Rested Activity = iota
	Travelled
	Reoriented
	Backtracked
)

// WatchResult is the players' view of one watch.
type WatchResult struct {
	Events
	Clock    model.GameTime
	Weather  model.Weather
	Activity Activity
	Course   Course
	Pace     model.Pace
	Distance model.Feet
	// Hex and TerrainName describe the position at the end of the watch.
	Hex         hex.Hex
	TerrainName string
	// Bearings is the name of the member who checked bearings as a role.
	Bearings string
	Tracking *ReorientResult
	Forage   *ForageResult
	Dawn     *DawnResult
}

// ReorientResult is the public result of an attempt to re-orient.
type ReorientResult struct {
	Method ReorientMethod
	Roll   Roll
	// Retraced is set if the party retraced one lost segment and more remain.
	Retraced bool
}

// ForageResult is the result of one watch's foraging.
type ForageResult struct {
	Roll    Roll
	Rations int
}

// DawnResult is the weather and ration use of a new day.
type DawnResult struct {
	Weather model.Weather
	// Eaten and Left count rations, and Hungry counts unfed members. All are zero unless rations are tracked.
	Eaten, Hungry, Left int
}

// rationWarningDays is the supply, in days, below which the party is warned.
const rationWarningDays = 3

// IsLow reports whether Left would feed the party for fewer than rationWarningDays.
func (d DawnResult) IsLow() bool { return d.Left < rationWarningDays*(d.Eaten+d.Hungry) }

// KnowledgeLevel is the degree to which a party knows a location.
type KnowledgeLevel string

// The knowledge levels. All but Rumour chart the location.
const (
	Rumour     KnowledgeLevel = "rumour"
	Sighted    KnowledgeLevel = "sighted"
	Directions KnowledgeLevel = "directions"
	Familiar   KnowledgeLevel = "familiar"
	Divined    KnowledgeLevel = "divined"
)

// Choices lists the levels that a GM can select.
func (KnowledgeLevel) Choices() []KnowledgeLevel {
	return []KnowledgeLevel{Rumour, Directions, Familiar}
}

// KnownLocation is a location as the party knows it. A rumour has no hex.
type KnownLocation struct {
	Name, Description string
	Knowledge         KnowledgeLevel
	Hex               hex.Hex
}

// TravelEstimate describes a path to a destination on the party's chart.
type TravelEstimate struct {
	Destination       Destination
	Path              []hex.Hex
	UnchartedHexCount int
	Pace              model.Pace
	Weather           model.Weather
	// WatchCount counts the travel watches, and CheckCount those with a navigation check.
	WatchCount, DayCount, CheckCount int
	Navigator                        string
	LostProbability                  float64
}
