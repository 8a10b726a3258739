package worldgen

import (
	"slices"

	"trackless/engine/hex"
	"trackless/engine/model"
)

const (
	// minRiverFlow is the accumulated upstream rainfall at which a river forms, equal to that of about 12 hexes.
	minRiverFlow = 7500
	// minLakeDepth is the minimum depth of a depression that becomes a lake.
	minLakeDepth = 70
)

// computeDrainage computes flow directions by priority flood from the sea and edge cells, and marks rivers and lakes.
func (g *generator) computeDrainage(climate climate) {
	outlets := g.filterCells(func(c cell) bool { return g.isWater(c) || g.isOnEdge(c) })
	paths := g.findShortestPaths(outlets, func(from, to cell, fromElevation int) (int, bool) {
		return max(fromElevation+min(g.elevation[to], 1), g.elevation[to]), from == noCell || !g.isOnEdge(to)
	})
	g.filledElevation = paths.cost
	g.downstream = paths.previous

	flow := g.mapCells(func(c cell) int { return max(climate.rainfall[c], 100) + min(g.elevation[c], 1000)/3 })
	for _, c := range slices.Backward(paths.order) {
		g.hasRiver[c] = g.isLand(c) && flow[c] >= minRiverFlow
		if g.downstream[c] != noCell {
			g.downstream[c] = g.chooseDownstreamCell(c, flow)
			flow[g.downstream[c]] += flow[c]
		}
	}
	g.extendRiversUpstream(paths.order, flow)
	g.fillLakes()
}

// chooseDownstreamCell returns a lower neighbor of c: a water cell if there is one, or else the best by flow, slope and
// a random term. Steepest descent would produce parallel rivers on a uniform slope.
func (g *generator) chooseDownstreamCell(c cell, flow []int) cell {
	best, bestScore := noCell, -1
	for n := range g.listNeighbors(c) {
		if g.filledElevation[n] >= g.filledElevation[c] {
			continue
		}
		if g.isWater(n) {
			return n
		}
		score := flow[n] + g.random.IntN(1500) + 8*min(g.filledElevation[c]-g.filledElevation[n], 100)
		if g.isOnEdge(n) {
			score = 0
		}
		if score > bestScore {
			best, bestScore = n, score
		}
	}
	return best
}

// extendRiversUpstream removes rivers that are one hex long, and extends the others along their largest tributary.
func (g *generator) extendRiversUpstream(order []cell, flow []int) {
	for _, c := range order {
		if !g.hasRiver[c] {
			continue
		}
		tributary := noCell
		for n := range g.listNeighbors(c) {
			if g.downstream[n] == c && (tributary == noCell || flow[n] > flow[tributary]) {
				tributary = n
			}
		}
		next := g.downstream[c]
		switch {
		case tributary == noCell || g.hasRiver[tributary]:
		case flow[c] >= minRiverFlow && (next == noCell || flow[next]-flow[c] > flow[c] || g.isWater(next)):
			g.hasRiver[c] = false
		case g.tiles[c].Terrain != model.Mountains && g.countNeighbors(tributary, g.isRiver) == 1:
			g.hasRiver[tributary] = true
		}
	}
}

func (g *generator) getDepressionDepth(c cell) int { return g.filledElevation[c] - g.elevation[c] }

// fillLakes sets the deepest river cells of each depression to water.
func (g *generator) fillLakes() {
	for c := range g.getEndCell() {
		isDeeper := func(n cell) bool { return g.getDepressionDepth(n) > g.getDepressionDepth(c) }
		if g.hasRiver[c] && g.getDepressionDepth(c) >= minLakeDepth && g.countNeighbors(c, isDeeper) <= 1 && !g.isOnEdge(c) {
			g.tiles[c] = model.Tile{Terrain: model.Water, Label: "lake"}
		}
	}
}

func (g *generator) addRivers() {
	for c := range g.getEndCell() {
		switch next := g.downstream[c]; {
		case !g.hasRiver[c]:
		case next == noCell:
			g.addRouteOffMap(model.River, c)
		case g.isLand(c) || g.isLand(next):
			g.worldMap.AddRoute(model.River, g.getHex(c), g.getHex(next))
		}
	}
}

// addRouteOffMap adds a route from edge cell c to an adjacent hex outside the map.
func (g *generator) addRouteOffMap(kind model.Route, c cell) {
	outward := hex.Face(slices.Index(g.adjacency[c][:], noCell))
	g.worldMap.AddRoute(kind, g.getHex(c), g.layout.GetNeighbor(g.getHex(c), outward))
}
