// Package model holds the domain types that the engine, the views and the file formats share, and the error codes that
// package render converts to messages.
package model

import (
	"cmp"

	"trackless/engine/hex"
)

// Terrain is the terrain type of a hex.
type Terrain string

// The terrains.
const (
	Plains    Terrain = "plains"
	Farmland  Terrain = "farmland"
	Scrub     Terrain = "scrub"
	Forest    Terrain = "forest"
	Jungle    Terrain = "jungle"
	Hills     Terrain = "hills"
	Mountains Terrain = "mountains"
	Swamp     Terrain = "swamp"
	Desert    Terrain = "desert"
	Badlands  Terrain = "badlands"
	Tundra    Terrain = "tundra"
	Water     Terrain = "water"

	// TerrainUnset is the terrain of a hex for which the GM has not set one.
	TerrainUnset Terrain = ""
	// TerrainOffMap is the terrain of a hex outside a bounded map.
	TerrainOffMap Terrain = "edge"
)

// ListTerrains lists the terrains that a GM can set.
func ListTerrains() []Terrain {
	return []Terrain{Plains, Farmland, Scrub, Forest, Jungle, Hills, Mountains, Swamp, Desert, Badlands, Tundra, Water}
}

// Choices lists the terrains.
func (Terrain) Choices() []Terrain { return ListTerrains() }

// IsOpen reports whether t is crossed at full speed.
func (t Terrain) IsOpen() bool { return t == Plains || t == Farmland || t == Scrub }

// Route is a kind of link between neighbouring hexes.
type Route string

// The routes.
const (
	Road  Route = "road"
	Track Route = "track"
	Trail Route = "trail"
	River Route = "river"

	// CrossCountry is travel on no route.
	CrossCountry Route = ""
)

// ListRouteKinds lists the routes in order of preference.
func ListRouteKinds() []Route { return []Route{Road, Track, Trail, River} }

// Choices lists the routes.
func (Route) Choices() []Route { return ListRouteKinds() }

// IsRoadlike reports whether the route is a road, track or trail.
func (r Route) IsRoadlike() bool { return r != CrossCountry && r != River }

// Routes holds the faces through which each kind of route leaves a hex.
type Routes struct{ Road, Track, Trail, River hex.FaceSet }

// Of returns the faces of one kind of route, for reading or changing.
func (r *Routes) Of(kind Route) *hex.FaceSet {
	switch kind {
	case Road:
		return &r.Road
	case Track:
		return &r.Track
	case Trail:
		return &r.Trail
	default:
		return &r.River
	}
}

// RoadlikeFaces returns the faces with a road, track or trail.
func (r Routes) RoadlikeFaces() hex.FaceSet { return r.Road | r.Track | r.Trail }

// Through returns the best route through a face, or CrossCountry.
func (r Routes) Through(f hex.Face) Route {
	for _, kind := range ListRouteKinds() {
		if r.Of(kind).Has(f) {
			return kind
		}
	}
	return CrossCountry
}

// MaxTerrainLabelLength is the maximum length of Tile.Label in characters.
const MaxTerrainLabelLength = 40

// Tile is the terrain and routes of one hex.
type Tile struct {
	Terrain Terrain
	// Label is a custom name for the terrain, such as "fir forest". Players see it.
	Label  string
	Routes Routes
}

// DisplayName returns the label of t or, if it has none, its terrain.
func (t Tile) DisplayName() string { return cmp.Or(t.Label, string(t.Terrain), "unmapped ground") }
