package engine

import (
	"fmt"

	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/model"
)

// Position is a party's true hex, its believed hex and its state within the hex. Its faces are perceived faces.
type Position struct {
	True, Believed hex.Hex
	// Progress is the distance past the center of the hex. It is negative before the center.
	Progress model.Feet
	Veer     gmview.Veer
	// Drift is added to the veer for the next exit only, under the house rule RandomHex.
	Drift int
	// Facing is the exit that was last selected.
	Facing hex.Face
	// Behind is the entry face, if any, and Via is the route of entry.
	Behind      hex.FaceSet
	Via         model.Route
	FaceMapping FaceMapping
}

// FaceMapping holds, for each perceived face of the party's hex, the rotation to the true face. It is set on entry and
// does not follow later changes of veer, because routes that moved on the chart would disclose them.
type FaceMapping [6]int

func newFaceMapping(v gmview.Veer) FaceMapping {
	turn := int(hex.Face(0).Turn(int(v)))
	return FaceMapping{turn, turn, turn, turn, turn, turn}
}

// withPair returns m with the face perceived mapped to actual. The face that mapped to actual gets the displaced one.
func (m FaceMapping) withPair(perceived, actual hex.Face) FaceMapping {
	other, displaced := m.toPerceivedFace(actual), m.toTrueFace(perceived)
	m[other] = int(displaced.Turn(-int(other)))
	m[perceived] = int(actual.Turn(-int(perceived)))
	return m
}

func (m FaceMapping) toTrueFace(perceived hex.Face) hex.Face { return perceived.Turn(m[perceived]) }

func (m FaceMapping) toPerceivedFace(actual hex.Face) hex.Face {
	for f := range hex.Face(6) {
		if m.toTrueFace(f) == actual {
			return f
		}
	}
	return actual
}

func (m FaceMapping) toPerceivedRoutes(actual model.Routes) model.Routes {
	for _, kind := range model.ListRouteKinds() {
		*actual.Of(kind) = mapFaces(*actual.Of(kind), m.toPerceivedFace)
	}
	return actual
}

func mapFaces(faces hex.FaceSet, convert func(hex.Face) hex.Face) (mapped hex.FaceSet) {
	for f := range faces.All() {
		mapped = mapped.With(convert(f))
	}
	return mapped
}

// MarshalText encodes the six rotations as digits.
func (m FaceMapping) MarshalText() ([]byte, error) {
	text := make([]byte, len(m))
	for i, turn := range m {
		text[i] = '0' + byte(turn)
	}
	return text, nil
}

// UnmarshalText reads six digits.
func (m *FaceMapping) UnmarshalText(text []byte) error {
	if len(text) != len(m) {
		return fmt.Errorf("face mapping has %d digits, expected %d", len(text), len(m))
	}
	for i, digit := range text {
		m[i] = int(digit - '0')
	}
	return nil
}

// MissingTerrainError stops an action that would move the party into Hex, which has no terrain. Believed is the hex
// that the party believes it is entering.
type MissingTerrainError struct{ Hex, Believed hex.Hex }

func (e *MissingTerrainError) Error() string { return "hex " + e.Hex.String() + " has no terrain yet" }

// getTile returns the true tile at h. Outside a bounded map or the coordinate range, its terrain is
// model.TerrainOffMap.
func (g *Game) getTile(h hex.Hex) model.Tile {
	if !h.IsInRange() {
		return model.Tile{Terrain: model.TerrainOffMap}
	}
	tile, stored := g.repository.Tiles().Get(h)
	return g.world.applyMissingTilePolicy(tile, stored)
}

func (w *World) applyMissingTilePolicy(tile model.Tile, stored bool) model.Tile {
	switch {
	case w.MissingTiles == DefaultPlains && tile.Terrain == model.TerrainUnset && tile.Label == "":
		tile.Terrain = model.Plains
	case w.MissingTiles == Bounded && !stored:
		tile.Terrain = model.TerrainOffMap
	}
	return tile
}

// getTileToEnter is getTile for a hex that the party enters as believed. It fails if the tile has no terrain.
func (g *Game) getTileToEnter(h, believed hex.Hex) (model.Tile, error) {
	if !believed.IsInRange() {
		return model.Tile{Terrain: model.TerrainOffMap}, nil
	}
	tile := g.getTile(h)
	if tile.Terrain == model.TerrainUnset {
		return tile, &MissingTerrainError{h, believed}
	}
	return tile, nil
}

// getPerceivedTile returns the tile of the party's true hex, with its routes on perceived faces.
func (g *Game) getPerceivedTile() model.Tile {
	tile := g.getTile(g.party.True)
	tile.Routes = g.party.FaceMapping.toPerceivedRoutes(tile.Routes)
	return tile
}

func (g *Game) checkOnMap(h hex.Hex) error {
	if !h.IsInRange() {
		return model.ErrRegionOutOfRange.With(hex.ErrOutOfRange)
	}
	if g.getTile(h).Terrain == model.TerrainOffMap {
		return model.ErrHexOffMap.With(h)
	}
	return nil
}
