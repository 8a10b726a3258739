package worldgen

import (
	"math"
	"slices"
)

// shortestPaths is the result of a multi-source shortest path search, indexed by cell.
type shortestPaths struct {
	cost []int
	// previous is each cell's predecessor, and source is the start of its path. Both are noCell for an unreachable cell.
	previous, source []cell
	// order lists the reachable cells in ascending cost.
	order []cell
}

// costFunc returns the total cost at to, given the total cost at from, or false if to is impassable. The result must be
// at least fromCost. For a source cell, from is noCell.
type costFunc func(from, to cell, fromCost int) (int, bool)

// findShortestPaths runs multi-source Dijkstra with a bucket queue, because costs are small integers.
func (g grid) findShortestPaths(sources []cell, getCost costFunc) shortestPaths {
	paths := shortestPaths{
		cost:     slices.Repeat([]int{math.MaxInt32}, g.countCells()),
		previous: slices.Repeat([]cell{noCell}, g.countCells()),
		source:   slices.Repeat([]cell{noCell}, g.countCells()),
	}
	var buckets [][]cell
	relaxEdge := func(from, to, source cell, fromCost int) {
		if cost, ok := getCost(from, to, fromCost); ok && cost < paths.cost[to] {
			paths.cost[to] = cost
			paths.previous[to] = from
			paths.source[to] = source
			buckets = append(buckets, make([][]cell, max(cost+1-len(buckets), 0))...)
			buckets[cost] = append(buckets[cost], to)
		}
	}
	for _, c := range sources {
		relaxEdge(noCell, c, c, 0)
	}
	for cost := 0; cost < len(buckets); cost++ {
		for i := 0; i < len(buckets[cost]); i++ {
			c := buckets[cost][i]
			if paths.cost[c] != cost {
				continue
			}
			paths.order = append(paths.order, c)
			for n := range g.listNeighbors(c) {
				if paths.cost[n] > cost {
					relaxEdge(c, n, paths.source[c], cost)
				}
			}
		}
	}
	return paths
}

// computeUniformCost is a costFunc in which every step costs 1.
func computeUniformCost(from, _ cell, fromCost int) (int, bool) {
	if from == noCell {
		return 0, true
	}
	return fromCost + 1, true
}
