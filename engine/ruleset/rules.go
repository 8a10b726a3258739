// Package ruleset holds a world's house rules, and the DCs and distances that they determine.
package ruleset

import (
	"cmp"

	"trackless/engine/model"
)

// Rules is a world's house rules. Each tagged field is also an option of /rules set and a line of /rules show.
type Rules struct {
	NavigationDC int  `name:"navigation-dc" json:"navigationDC" min:"1" max:"40" help:"DC to keep a course off the road"`
	DCByTerrain  bool `name:"dc-by-terrain" json:"dcByTerrain" help:"Navigation is easier in open country and harder in close country"`
	NoticeDC     int  `name:"notice-dc" json:"noticeDC" min:"1" max:"40" help:"DC to recognise being lost"`
	TracksDC     int  `name:"tracks-dc" json:"tracksDC" min:"1" max:"40" help:"DC to follow the party's own tracks"`
	NorthDC      int  `name:"north-dc" json:"northDC" min:"1" max:"40" help:"DC to find true north"`
	ChartDC      int  `name:"chart-dc" json:"chartDC" min:"1" max:"40" help:"DC to chart a new course"`
	FamiliarDC   int  `name:"familiar-dc" json:"familiarDC" min:"1" max:"40" help:"DC to find a familiar place"`
	UnfamiliarDC int  `name:"unfamiliar-dc" json:"unfamiliarDC" min:"1" max:"40" help:"DC to find an unfamiliar place"`
	MarchDC      int  `name:"march-dc" json:"marchDC" min:"1" max:"40" help:"Forced march saves are this plus 1 for each hour past eight"`

	HexMiles        int           `name:"hex-miles" json:"hexMiles" min:"1" max:"100" help:"Miles across a hex"`
	WatchMiles      int           `name:"watch-miles" json:"watchMiles" min:"1" max:"48" help:"Miles a watch at normal pace; fast and slow differ by a quarter"`
	EncounterChance int           `name:"encounter-chance" json:"encounterChance" min:"0" max:"11" help:"A wandering encounter comes on this or less on the d12"`
	Climate         model.Climate `name:"climate" json:"climate" help:"The climate whose weather is rolled each dawn"`

	PaceNavigation bool `name:"pace-navigation" json:"paceNavigation" help:"Navigation is +5 at slow pace and -5 at fast"`
	RiversGuide    bool `name:"rivers-guide" json:"riversGuide" help:"Following a river bank needs no navigation check"`
	PlayerTotals   bool `name:"player-totals" json:"playerTotals" help:"Players may enter their own totals on open checks"`
	RandomHex      bool `name:"random-hex" json:"randomHex" help:"Failed navigation leads to a random neighbouring hex instead of a veer"`
	OpenPlay       bool `name:"open-play" json:"openPlay" help:"The party is told at once that it is lost"`
	Images         bool `name:"pictures" json:"pictures" help:"Watch posts carry a map"`

	// TerrainDCs and ForageDCs hold the GM's overrides for single terrains.
	TerrainDCs map[model.Terrain]int `json:"terrainDCs,omitempty"`
	ForageDCs  map[model.Terrain]int `json:"forageDCs,omitempty"`
}

// DefaultRules returns the rules as written.
func DefaultRules() Rules {
	return Rules{
		NavigationDC: 12, NoticeDC: 12, TracksDC: 15, NorthDC: 20, ChartDC: 25, FamiliarDC: 12, UnfamiliarDC: 25,
		MarchDC: 10, HexMiles: 12, WatchMiles: 12, EncounterChance: 1, Climate: model.NoClimate, Images: true,
	}
}

// getTerrainDifficulty returns the navigation DC offset of t under DCByTerrain, and its foraging DC.
func getTerrainDifficulty(t model.Terrain) (shift, forageDC int) {
	switch t {
	case model.Plains, model.Farmland:
		return -4, 10
	case model.Scrub, model.Hills:
		return -2, 15
	case model.Forest, model.Jungle:
		return +3, 10
	case model.Swamp, model.Mountains, model.Water:
		return +3, 15
	default:
		return 0, 20
	}
}

// NavigationDCIn returns the navigation DC in the terrain t.
func (r Rules) NavigationDCIn(t model.Terrain) int {
	dc := r.NavigationDC
	if r.DCByTerrain {
		shift, _ := getTerrainDifficulty(t)
		dc += shift
	}
	return cmp.Or(r.TerrainDCs[t], dc)
}

// ForageDCIn returns the foraging DC in the terrain t.
func (r Rules) ForageDCIn(t model.Terrain) int {
	_, dc := getTerrainDifficulty(t)
	return cmp.Or(r.ForageDCs[t], dc)
}

// getPaceOffset returns -1, 0 or +1 for a slow, normal or fast pace.
func getPaceOffset(p model.Pace) int {
	switch p {
	case model.Slow:
		return -1
	case model.Fast:
		return +1
	default:
		return 0
	}
}

// DistancePerWatch returns the distance of one watch in open terrain at the pace p.
func (r Rules) DistancePerWatch(p model.Pace) model.Feet {
	return model.Feet(r.WatchMiles*(4+getPaceOffset(p))) * model.Mile / 4
}

// HalfHex returns the distance from a hex's center to its border.
func (r Rules) HalfHex() model.Feet { return model.Feet(r.HexMiles) * model.Mile / 2 }

// PaceModifier returns the navigation modifier of the pace p.
func (r Rules) PaceModifier(p model.Pace) int {
	if !r.PaceNavigation {
		return 0
	}
	return -5 * getPaceOffset(p)
}

// IsGuidedBy reports whether travel on a route needs no navigation check.
func (r Rules) IsGuidedBy(route model.Route, hasBoat bool) bool {
	return route.IsRoadlike() || route == model.River && (hasBoat || r.RiversGuide)
}
