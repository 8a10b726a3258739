package engine

import (
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// ChartLayer is one layer of a party's chart.
type ChartLayer string

// The layers.
const (
	// Confirmed holds the entries charted while the party was not lost, and those that a GM revealed.
	Confirmed ChartLayer = "sure"
	// Provisional holds the entries charted while lost, keyed by believed hex. It takes precedence over Confirmed.
	Provisional ChartLayer = "lost"
	// Overwritten holds the Provisional entries that were replaced before a position correction, keyed by true hex. It is
	// never shown.
	Overwritten ChartLayer = "covered"
)

// Choices lists the layers.
func (ChartLayer) Choices() []ChartLayer { return []ChartLayer{Confirmed, Provisional, Overwritten} }

// ChartEntry is one hex of a chart: the tile as perceived, and its true hex and routes.
type ChartEntry struct {
	Seen       model.Tile
	True       hex.Hex
	TrueRoutes model.Routes
	// Revealed is set, in the Confirmed layer only, for a hex that RevealRegion charted.
	Revealed bool
}

func newConfirmedEntry(h hex.Hex, tile model.Tile) ChartEntry {
	return ChartEntry{Seen: tile, True: h, TrueRoutes: tile.Routes}
}

// getChartTile returns the tile that the chart shows at h.
func (g *Game) getChartTile(h hex.Hex) (model.Tile, bool) {
	entry, ok := g.repository.Chart(Provisional).Get(h)
	if !ok {
		entry, ok = g.repository.Chart(Confirmed).Get(h)
	}
	return entry.Seen, ok
}

// loadChartTiles adds the tiles that the chart shows within bounds to tiles.
func (g *Game) loadChartTiles(bounds hex.Bounds, tiles map[hex.Hex]model.Tile) {
	for _, layer := range []ChartLayer{Confirmed, Provisional} {
		for _, row := range g.repository.Chart(layer).ListWithin(bounds) {
			tiles[row.Key] = row.Value.Seen
		}
	}
}

// chartHex charts the tile of the hex actual at the hex believed. If the party is lost, mapping applies to its routes.
func (g *Game) chartHex(believed, actual hex.Hex, mapping FaceMapping) {
	tile := g.getTile(actual)
	if tile.Terrain == model.TerrainUnset || !believed.IsInRange() || !actual.IsInRange() {
		return
	}
	entry := newConfirmedEntry(actual, tile)
	if !g.party.Lost {
		g.confirmEntry(entry)
		return
	}
	entry.Seen.Routes = mapping.toPerceivedRoutes(tile.Routes)
	if previous, ok := g.repository.Chart(Provisional).Get(believed); ok && previous.True != actual {
		g.repository.Chart(Overwritten).Put(previous.True, previous)
	}
	g.repository.Chart(Provisional).Put(believed, entry)
}

// ChartCurrentHex charts the current tile of the party's hex.
func (g *Game) ChartCurrentHex() { g.chartHex(g.party.Believed, g.party.True, g.party.FaceMapping) }

// mergeChart moves each hex and location that was charted while lost to its true hex.
func (g *Game) mergeChart() {
	for _, layer := range []ChartLayer{Overwritten, Provisional} {
		for _, row := range g.repository.Chart(layer).ListAll() {
			g.confirmEntry(row.Value)
			g.repository.Chart(layer).Delete(row.Key)
		}
	}
	for _, row := range g.repository.ProvisionalLocations().ListAll() {
		known := row.Value
		known.Hex = known.True
		known.Provisional = false
		g.repository.KnownLocations().Put(row.Key, known)
	}
}

// confirmEntry charts entry at its true hex. A revealed hex stays revealed.
func (g *Game) confirmEntry(entry ChartEntry) {
	entry.Seen.Routes = entry.TrueRoutes
	entry.Revealed = entry.Revealed || g.isRevealed(entry.True)
	g.repository.Chart(Confirmed).Put(entry.True, entry)
}

// isRevealed reports whether RevealRegion charted h. It ignores the Provisional layer, so being lost cannot affect the
// result.
func (g *Game) isRevealed(h hex.Hex) bool {
	entry, _ := g.repository.Chart(Confirmed).Get(h)
	return entry.Revealed
}

// RevealRegion charts the true tiles, and the locations that are not hidden, within radius of center.
func (g *Game) RevealRegion(center hex.Hex, radius int) (hexCount, locationCount int, err error) {
	bounds := newHexBounds(center).AddPadding(radius)
	tiles := g.loadTrueTiles(bounds)
	for h := range g.world.Layout.ListHexesWithin(center, radius) {
		if tile, ok := tiles[h]; ok && tile.Terrain != model.TerrainUnset {
			entry := newConfirmedEntry(h, tile)
			entry.Revealed = true
			g.confirmEntry(entry)
			hexCount++
		}
	}
	if hexCount == 0 {
		return 0, 0, model.ErrNothingToReveal.With(radius, center)
	}
	for _, row := range g.repository.Locations().ListWithin(bounds) {
		if row.Value.Visibility != model.Hidden && g.world.Layout.GetDistance(center, row.Value.Hex) <= radius {
			g.addKnowledge(row, playerview.Directions)
			locationCount++
		}
	}
	return hexCount, locationCount, nil
}
