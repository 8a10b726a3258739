// Package engine implements the rules of travel, with one file for each rule. It has no I/O, clock or source of
// randomness: it reads and writes a Repository, rolls dice keyed by the party's seed, and returns typed events and
// coded errors. If an action returns an error, the caller must discard its changes.
package engine

import (
	"trackless/engine/dice"
	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/engine/ruleset"
)

// MissingTilePolicy is the meaning of a hex for which the map has no tile.
type MissingTilePolicy string

// The policies.
const (
	// Bounded treats the hex as off the map.
	Bounded MissingTilePolicy = "edge"
	// DefaultPlains treats the hex as plains.
	DefaultPlains MissingTilePolicy = "plains"
	// AskGM stops the party until the GM sets the hex's terrain.
	AskGM MissingTilePolicy = "paper"
)

// Choices lists the policies.
func (MissingTilePolicy) Choices() []MissingTilePolicy {
	return []MissingTilePolicy{Bounded, DefaultPlains, AskGM}
}

// World holds the settings that all parties on one map share.
type World struct {
	Name         string
	Layout       hex.Layout
	MissingTiles MissingTilePolicy
	Start        hex.Hex
	Rules        ruleset.Rules
	// HexCount and LocationCount are the numbers of stored tiles and locations.
	HexCount, LocationCount int
	// LastLocationID is the highest id allocated. Ids are not reused, so knowledge of a removed location cannot apply to a
	// new one.
	LastLocationID LocationID
	// Shared is set once the world has had a second party.
	Shared bool
}

// Party is the part of a party's state that does not grow with play.
type Party struct {
	Name    string
	Seed    dice.Seed
	Watch   int
	Clock   model.GameTime
	Weather model.Weather
	Pace    model.Pace
	Gear    model.Gear
	Position
	Lost, Doubt bool
	Course      Course
	// Backtracking is set, with Tracker as its leader, until the party's position is corrected or it sets a course.
	Backtracking bool
	Tracker      MemberID
	// SkipNextNavigation is set if charting a new course has exempted the party from its next navigation check.
	SkipNextNavigation bool
	// TravelWatchesToday counts today's travel watches.
	TravelWatchesToday int
	ThisWatch          WatchState
	ThisHex            HexVisitFlags
	// SegmentCount and LostPeriodCount are row counts. LastLostSegment is the key of the top segment on the stack of lost
	// travel, or 0.
	SegmentCount, LostPeriodCount, LastLostSegment int
}

// WatchState is the state that is reset after each watch.
type WatchState struct {
	// Noticed is set if bearings have been checked. Watcher is the member who checked them, and so has disadvantage.
	Noticed bool     `json:"noticed,omitempty"`
	Watcher MemberID `json:"watcher,omitempty"`
	// Busy lists the members who have rolled Perception or Survival, and so cannot check bearings.
	Busy     []MemberID                  `json:"busy,omitempty"`
	Methods  []playerview.ReorientMethod `json:"methods,omitempty"`
	Searched []LocationID                `json:"searched,omitempty"`
	// Calls counts the GM's calls for recognition, so that each has its own dice.
	Calls int `json:"calls,omitempty"`
}

// HexVisitFlags is the state that is reset on entering a hex.
type HexVisitFlags struct{ Rechecked, Roadside bool }

// Game is one party in its world, for the duration of one action.
type Game struct {
	world *World
	party *Party

	repository Repository
	members    []Member
	segment    TravelSegment
	result     gmview.ActionResult
}

// Open returns a game that changes world and party in place, and all other state through repository.
func Open(world *World, party *Party, repository Repository) *Game {
	g := &Game{world: world, party: party, repository: repository}
	g.beginSegment()
	return g
}

// NewParty returns a party on the morning of day 1. PlaceAtStart gives it a position.
func NewParty(name string, seed dice.Seed) Party {
	return Party{
		Name: name, Seed: seed, Clock: model.GameTime{Day: 1, Time: model.Morning},
		Weather: model.Clear, Pace: model.Normal, Gear: model.Gear{Map: model.NoMap},
		Course: Course{Kind: playerview.CourseNone},
	}
}

func (g *Game) newRoller(purpose, subject string) dice.Roller {
	return g.party.Seed.NewRoller(g.party.Watch, purpose, subject)
}

// takeResult ends the current segment, and returns and clears the accumulated events.
func (g *Game) takeResult() gmview.ActionResult {
	// A discovery outside movement, by a search or the encounter die, can chart a location in the destination hex.
	if len(g.result.PlayerEvents.Discoveries) > 0 && g.hasReachedLocation() {
		g.endCourse(playerview.Arrived)
	}
	g.endSegment()
	result := g.result
	result.GMEvents.TrueState = g.GetTrueState()
	g.result = gmview.ActionResult{}
	return result
}

// GetParty returns a copy of the party's state, secrets included.
func (g *Game) GetParty() Party { return *g.party }

// GetWorld returns a copy of the world's settings.
func (g *Game) GetWorld() World { return *g.world }

// SetPace sets the pace of later watches.
func (g *Game) SetPace(pace model.Pace) { g.party.Pace = pace }

// SetGear replaces the party's gear.
func (g *Game) SetGear(gear model.Gear) { g.party.Gear = gear }

// SetRules replaces the house rules of the party's world.
func (g *Game) SetRules(rules ruleset.Rules) { g.world.Rules = rules }
