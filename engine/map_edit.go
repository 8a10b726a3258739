package engine

import (
	"slices"

	"trackless/engine/hex"
	"trackless/engine/model"
)

// MaxRouteSteps is the maximum length of a route in one call to EditRoute.
const MaxRouteSteps = 500

// editTile applies change to the tile at h, and creates the tile if it is not stored.
func (g *Game) editTile(h hex.Hex, change func(*model.Tile)) error {
	tile, stored := g.repository.Tiles().Get(h)
	if !stored {
		g.world.HexCount++
		if g.world.HexCount > model.MaxHexes {
			return model.ErrHexLimit.With(model.MaxHexes)
		}
	}
	change(&tile)
	g.repository.Tiles().Put(h, tile)
	return nil
}

// SetTerrain sets terrain and label for the hexes within radius of center, and returns their count. The caller must
// then call ChartCurrentHex for each party.
func (g *Game) SetTerrain(center hex.Hex, radius int, terrain model.Terrain, label string) (int, error) {
	hexCount := 0
	for h := range g.world.Layout.ListHexesWithin(center, radius) {
		if !h.IsInRange() {
			continue
		}
		if err := g.editTile(h, func(t *model.Tile) { t.Terrain, t.Label = terrain, label }); err != nil {
			return 0, err
		}
		hexCount++
	}
	return hexCount, nil
}

// SetMissingTerrain sets the terrain of h and keeps its label. It returns false if h already has a terrain.
func (g *Game) SetMissingTerrain(h hex.Hex, terrain model.Terrain) (bool, error) {
	if g.getTile(h).Terrain != model.TerrainUnset {
		return false, nil
	}
	return true, g.editTile(h, func(t *model.Tile) { t.Terrain = terrain })
}

// EditRoute adds or removes a route through waypoints, and returns its hexes. The caller must then call ChartCurrentHex
// for each party.
func (g *Game) EditRoute(kind model.Route, waypoints []hex.Hex, remove bool) ([]hex.Hex, error) {
	layout := g.world.Layout
	line := slices.Clone(waypoints[:min(len(waypoints), 1)])
	for _, next := range waypoints {
		last := line[len(line)-1]
		if len(line)-1+layout.GetDistance(last, next) > MaxRouteSteps {
			return nil, model.ErrRouteTooLong.With(MaxRouteSteps)
		}
		line = append(line, layout.TraceLine(last, next)[1:]...)
	}
	if len(line) < 2 {
		return nil, model.ErrRouteTooShort
	}
	for i, h := range line {
		if err := g.checkOnMap(h); err != nil {
			return nil, err
		}
		var faces hex.FaceSet
		for _, adjacent := range line[max(i-1, 0):min(i+2, len(line))] {
			if f, isAdjacent := layout.FindSharedFace(h, adjacent); isAdjacent {
				faces = faces.With(f)
			}
		}
		err := g.editTile(h, func(t *model.Tile) {
			*t.Routes.Of(kind) |= faces
			if remove {
				*t.Routes.Of(kind) &^= faces
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return line, nil
}

// LoadMap returns the whole map.
func (g *Game) LoadMap() *model.Map {
	worldMap := model.NewMap(g.world.Layout)
	for _, row := range g.repository.Tiles().ListAll() {
		worldMap.Tiles[row.Key] = row.Value
	}
	worldMap.Locations = listValues(g.repository.Locations().ListAll())
	return worldMap
}
