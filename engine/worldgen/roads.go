package worldgen

import (
	"cmp"
	"slices"

	"trackless/engine/model"
)

// maxLoopCost is the maximum cost of a road between towns that are already connected.
const maxLoopCost = 70

// getTerrainCost returns the base cost of a route through terrain t.
func getTerrainCost(t model.Terrain) int {
	switch {
	case t.IsOpen():
		return 4
	case t == model.Mountains:
		return 24
	case t == model.Swamp:
		return 16
	default:
		return 8
	}
}

// computeRoadCost is the costFunc for routes. It penalizes steps along a river or the map's edge, and excludes water.
func (g *generator) computeRoadCost(from, to cell, fromCost int) (int, bool) {
	if from == noCell {
		return 0, true
	}
	cost := getTerrainCost(g.tiles[to].Terrain) + g.elevation[to]%3
	if g.hasRiver[from] && g.hasRiver[to] || g.isOnEdge(to) {
		cost += 5
	}
	return fromCost + cost, g.isLand(to)
}

// addRoads connects the towns of each landmass by road, the capital to the map's edge by road, and villages by track.
func (g *generator) addRoads(settlements []settlement) {
	var towns, villages []cell
	for _, s := range settlements {
		if s.kind == model.Village {
			villages = append(villages, s.cell)
		} else {
			towns = append(towns, s.cell)
		}
	}
	g.connectCells(model.Road, towns)
	g.addRoadToEdge(towns[0])
	g.connectCells(model.Track, append(villages, g.filterCells(g.isOnRoute)...))
}

func (g *generator) isOnRoute(c cell) bool { return g.hasRoute[c] }

// addRoadToEdge adds a road from the capital's route network to the edge cell with the lowest path cost.
func (g *generator) addRoadToEdge(capital cell) {
	network := g.filterCells(func(c cell) bool { return g.routeNetwork.findRoot(c) == g.routeNetwork.findRoot(capital) })
	paths := g.findShortestPaths(network, g.computeRoadCost)
	if i := slices.IndexFunc(paths.order, g.isOnEdge); i >= 0 {
		g.addRouteToSource(model.Road, paths, paths.order[i])
		g.addRouteOffMap(model.Road, paths.order[i])
	}
}

// connection is an edge between cells with different nearest terminals. cost is that of the path between the terminals.
type connection struct {
	from, to cell
	cost     int
}

// connectCells adds a minimum spanning forest of routes between terminals. For roads, it also adds some cycles.
func (g *generator) connectCells(kind model.Route, terminals []cell) {
	paths := g.findShortestPaths(terminals, g.computeRoadCost)
	connected := map[cell][]cell{}
	for _, edge := range g.listConnections(paths) {
		a, b := paths.source[edge.from], paths.source[edge.to]
		isNear := func(c cell) bool { return c == b || slices.Contains(connected[b], c) }
		isLoop := kind == model.Road && edge.cost <= maxLoopCost && !slices.ContainsFunc(connected[a], isNear)
		if isLoop || g.routeNetwork.findRoot(a) != g.routeNetwork.findRoot(b) {
			connected[a], connected[b] = append(connected[a], b), append(connected[b], a)
			g.addRouteToSource(kind, paths, edge.from)
			g.addRouteToSource(kind, paths, edge.to)
			g.addRouteLink(kind, edge.from, edge.to)
		}
	}
	for _, c := range terminals {
		g.hasRoute[c] = true
	}
}

// listConnections returns the connections between neighboring terminals, in ascending cost.
func (g *generator) listConnections(paths shortestPaths) []connection {
	var connections []connection
	for _, c := range paths.order {
		for n := range g.listNeighbors(c) {
			if paths.source[n] > paths.source[c] {
				cost, _ := g.computeRoadCost(c, n, paths.cost[c]+paths.cost[n])
				connections = append(connections, connection{c, n, cost})
			}
		}
	}
	slices.SortFunc(connections, func(a, b connection) int {
		return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	})
	return connections
}

// addRouteToSource adds a route along the shortest path from c to its source.
func (g *generator) addRouteToSource(kind model.Route, paths shortestPaths, c cell) {
	for ; paths.previous[c] != noCell; c = paths.previous[c] {
		g.addRouteLink(kind, c, paths.previous[c])
	}
}

func (g *generator) addRouteLink(kind model.Route, a, b cell) {
	g.worldMap.AddRoute(kind, g.getHex(a), g.getHex(b))
	g.routeNetwork.mergeSets(a, b)
	g.hasRoute[a], g.hasRoute[b] = true, true
}
