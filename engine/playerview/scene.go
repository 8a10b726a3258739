package playerview

import (
	"trackless/engine/hex"
	"trackless/engine/model"
)

// Chart is a scene built only from a party's knowledge. Players may see it.
type Chart struct{ Scene }

// Scene is the input for one map image.
type Scene struct {
	Layout   hex.Layout
	HexMiles int
	// Bounds is the part of the grid to show.
	Bounds hex.Bounds
	// Tiles holds the hexes to draw. Other hexes are uncharted on a chart, and off the map on a GM's map.
	Tiles     map[hex.Hex]model.Tile
	Locations []LocationMarker
	Paths     []Path
	Tokens    []Token
}

// LocationMarker is a location on a map image.
type LocationMarker struct {
	Name string
	Hex  hex.Hex
	Kind model.LocationKind
	// Hidden is set, on a GM's map, for a location whose visibility is model.Hidden.
	Hidden bool
}

// MarkerKind is the meaning of a path or token.
type MarkerKind int

// The kinds of marker.
const (
	// MarkerBelieved is the party's believed position or path.
	MarkerBelieved MarkerKind = iota
	// MarkerTrue is its true position or path.
	MarkerTrue
	// MarkerPlanned is a planned path or its destination.
	MarkerPlanned
	// MarkerDivergence is the last hex that the believed and true paths share.
	MarkerDivergence
)

// Path is a line through hex centers. It may leave the scene's bounds, and successive hexes need not be adjacent.
type Path struct {
	Kind  MarkerKind
	Hexes []hex.Hex
}

// Token is a marker on one hex. Label, if set, identifies the party.
type Token struct {
	Kind  MarkerKind
	Hex   hex.Hex
	Label string
}

// ShowPath replaces the paths and tokens of s with a planned path and its endpoints.
func (s *Scene) ShowPath(path []hex.Hex) {
	s.Paths = []Path{{MarkerPlanned, path}}
	s.Tokens = []Token{{Kind: MarkerBelieved, Hex: path[0]}, {Kind: MarkerPlanned, Hex: path[len(path)-1]}}
}
