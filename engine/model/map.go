package model

import (
	"maps"

	"trackless/engine/hex"
)

// The limits of one map.
const (
	MaxHexes     = 250_000
	MaxLocations = 20_000
)

// Map is a whole map in memory. A hex without a tile is off the map.
type Map struct {
	Layout    hex.Layout
	Tiles     map[hex.Hex]Tile
	Locations []Location
}

// NewMap returns an empty map.
func NewMap(layout hex.Layout) *Map { return &Map{Layout: layout, Tiles: map[hex.Hex]Tile{}} }

// Bounds returns the rectangle around the tiles.
func (m *Map) Bounds() hex.Bounds { return hex.ComputeBounds(maps.Keys(m.Tiles)) }

// AddRoute adds a route between the adjacent hexes from and to. If one has no tile, only the other gets the route.
func (m *Map) AddRoute(kind Route, from, to hex.Hex) {
	face, isAdjacent := m.Layout.FindSharedFace(from, to)
	if !isAdjacent {
		return
	}
	m.addRouteFace(kind, from, face)
	m.addRouteFace(kind, to, face.GetOpposite())
}

func (m *Map) addRouteFace(kind Route, h hex.Hex, f hex.Face) {
	if tile, ok := m.Tiles[h]; ok {
		*tile.Routes.Of(kind) = tile.Routes.Of(kind).With(f)
		m.Tiles[h] = tile
	}
}

// CountRouteLinks counts the pairs of adjacent tiles that a route of kind connects.
func (m *Map) CountRouteLinks(kind Route) int {
	endpointCount := 0
	for h, tile := range m.Tiles {
		for f := range tile.Routes.Of(kind).All() {
			if _, ok := m.Tiles[m.Layout.GetNeighbor(h, f)]; ok {
				endpointCount++
			}
		}
	}
	return endpointCount / 2
}

// ChooseStart returns a default starting hex: the first settlement that is not hidden, or else the land hex nearest the
// center.
func (m *Map) ChooseStart() hex.Hex {
	for _, location := range m.Locations {
		isSettlement := location.Kind == City || location.Kind == Town || location.Kind == Village
		if tile, ok := m.Tiles[location.Hex]; ok && isSettlement && location.Visibility != Hidden && tile.Terrain != Water {
			return location.Hex
		}
	}
	center := m.Bounds().GetCenter()
	start := center
	minDistance := -1
	for h, tile := range m.Tiles {
		distance := m.Layout.GetDistance(center, h)
		if tile.Terrain == Water || tile.Terrain == TerrainUnset {
			distance += 1 << 30
		}
		if minDistance < 0 || distance < minDistance || distance == minDistance && hex.Compare(h, start) < 0 {
			start, minDistance = h, distance
		}
	}
	return start
}
