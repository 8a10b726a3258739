package mapfile

import (
	"slices"

	"trackless/engine/format/warning"
	"trackless/engine/hex"
	"trackless/engine/model"
	usertext "trackless/engine/text"
)

const (
	// maxCoordinate is the maximum absolute value of a column or row.
	maxCoordinate = 999_999
	// maxRouteLength limits the total length of a file's routes, in hexes: a few bytes can specify any length.
	maxRouteLength = 1_000_000
)

// mapBuilder accumulates an ImportResult. Every format uses it, so all share its limits and warnings.
type mapBuilder struct {
	ImportResult
	warnings    warning.List
	routeLength float64
}

func newMapBuilder(layout hex.Layout) *mapBuilder { return &mapBuilder{Map: model.NewMap(layout)} }

func (b *mapBuilder) setTile(h hex.Hex, tile model.Tile) error {
	b.Tiles[h] = tile
	if len(b.Tiles) > model.MaxHexes {
		return model.ErrImportHexLimit
	}
	return nil
}

func (b *mapBuilder) addLocation(location model.Location) error {
	if len(b.Locations) == model.MaxLocations {
		return model.ErrImportLocationLimit
	}
	b.Locations = append(b.Locations, location)
	return nil
}

// reserveRouteLength counts hexCount towards maxRouteLength. Call it before tracing a segment.
func (b *mapBuilder) reserveRouteLength(hexCount float64) error {
	if b.routeLength += hexCount; b.routeLength <= maxRouteLength {
		return nil
	}
	return model.ErrImportRouteLimit
}

// addRoutePath adds a route along path, a sequence of adjacent hexes, clipped to the map.
func (b *mapBuilder) addRoutePath(kind model.Route, path []hex.Hex) {
	for i := 1; i < len(path); i++ {
		b.AddRoute(kind, path[i-1], path[i])
	}
	if !slices.ContainsFunc(path, b.hasTile) {
		b.warnings.AddExample("Lines wholly off the map, left out", string(kind))
	}
}

func (b *mapBuilder) hasTile(h hex.Hex) bool {
	_, ok := b.Tiles[h]
	return ok
}

func (b *mapBuilder) buildResult() *ImportResult {
	for i := range b.Locations {
		location := &b.Locations[i]
		b.truncateLocationText(location)
		resolveInnVisibility(location, b.Tiles[location.Hex].Routes != model.Routes{})
	}
	unsetCount := 0
	for _, tile := range b.Tiles {
		if tile.Terrain == model.TerrainUnset && tile.Label == "" {
			unsetCount++
		}
	}
	b.warnings.AddCount("Hexes with no terrain, left unpainted", unsetCount)
	b.Warnings = b.warnings.FormatMessages()
	return &b.ImportResult
}

// truncateLocationText applies the length limits. The full text of a truncated name or description goes to the notes.
func (b *mapBuilder) truncateLocationText(location *model.Location) {
	location.Description = usertext.RemoveBidiControls(location.Description)
	if truncated := usertext.Truncate(location.Name, model.MaxNameLength); truncated != location.Name {
		b.warnings.AddExample("Names cut to 80 characters, with the whole in the notes", location.Hex.String())
		location.Notes = joinParagraphs(location.Name, location.Notes)
		location.Name = truncated
	}
	description := usertext.Truncate(location.Description, model.MaxDescriptionLength)
	if description != location.Description {
		b.warnings.AddExample("Descriptions cut to 1,000 characters, with the whole in the notes", location.Hex.String())
		location.Notes = joinParagraphs(location.Notes, location.Description)
		location.Description = description
	}
	if truncated := usertext.Truncate(location.Notes, model.MaxNotesLength); truncated != location.Notes {
		b.warnings.AddExample("Notes cut to 20,000 characters, with the rest left out", location.Hex.String())
		location.Notes = truncated
	}
}

func isInCoordinateRange(h hex.Hex) bool {
	return min(h.Col, h.Row) >= -maxCoordinate && max(h.Col, h.Row) <= maxCoordinate
}

func newOutOfRangeError(h hex.Hex) error {
	return model.ErrImportHexOutOfRange.With(warning.FormatExcerpt(h.String()))
}
