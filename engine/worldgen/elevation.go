package worldgen

import (
	"slices"

	"trackless/engine/model"
)

// generateElevation sets each cell's elevation, and assigns the water, hill and mountain terrains.
func (g *generator) generateElevation() {
	g.generateSea()
	seaDistance := g.findShortestPaths(g.filterCells(g.isWater), computeUniformCost).cost
	extent := max(g.columnCount, g.rowCount)
	ridgeNoise := g.generateNoise(min(max(extent/3, 6), 18), 2)
	upliftNoise := g.generateNoise(min(extent/2+4, 24), 2)
	detailNoise := g.generateNoise(3, 1)
	// Ridges follow the zero crossings of ridgeNoise, and are lower where upliftNoise is low or the sea is near.
	relief := g.mapCells(func(c cell) int {
		return -3*max(ridgeNoise[c], -ridgeNoise[c]) + upliftNoise[c]/2 + detailNoise[c]/6 + 130*min(seaDistance[c], 4)
	})
	land := g.filterCells(g.isLand)
	rank := rankCells(land, relief)
	minMountainRank := g.getRandomInt(870, 920)
	minHillRank := minMountainRank - g.getRandomInt(130, 180)
	g.elevation = make([]int, g.countCells())
	for _, c := range land {
		g.elevation[c] = 1 + rank[c]*rank[c]/1000 + 14*seaDistance[c] + (detailNoise[c]+noiseAmplitude)/24
		if rank[c] >= minMountainRank {
			g.tiles[c].Terrain = model.Mountains
		} else if rank[c] >= minHillRank {
			g.tiles[c].Terrain = model.Hills
		}
	}
}

// generateSea sets the lowest cells to water. A linear gradient produces one coastline instead of many small lakes.
func (g *generator) generateSea() {
	coarseNoise := g.generateNoise(max(max(g.columnCount, g.rowCount)/3, 5), 6)
	fineNoise := g.generateNoise(4, 2)
	tilts := [][2]int{{7, 0}, {5, 5}, {0, 7}, {-5, 5}, {-7, 0}, {-5, -5}, {0, -7}, {5, -5}}
	tilt := tilts[g.random.IntN(len(tilts))]
	curvature := g.getRandomInt(0, 3)
	elevation := g.mapCells(func(c cell) int {
		h := g.getHex(c)
		x, y := h.Col*200/(g.columnCount+1)-100, h.Row*200/(g.rowCount+1)-100
		return coarseNoise[c] + fineNoise[c]/8 + (x*tilt[0]+y*tilt[1])*(5-curvature)/6 - curvature*(x*x+y*y)/70
	})
	minLandRank := g.getRandomInt(160, 260) + 30*curvature
	for c, rank := range rankCells(g.filterCells(g.isLand), elevation) {
		if rank < minLandRank {
			g.tiles[c].Terrain = model.Water
		}
	}
}

// filterMainland returns the candidates that are in the largest landmass, in their original order.
func (g *generator) filterMainland(candidates []cell) []cell {
	land := g.filterCells(g.isLand)
	landmasses := g.newUnionFind()
	for _, c := range land {
		for n := range g.listNeighbors(c) {
			if g.isLand(n) {
				landmasses.mergeSets(c, n)
			}
		}
	}
	sizes := make([]int, g.countCells())
	largest := landmasses.findRoot(land[0])
	for _, c := range land {
		root := landmasses.findRoot(c)
		sizes[root]++
		if sizes[root] > sizes[largest] {
			largest = root
		}
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(c cell) bool { return landmasses.findRoot(c) != largest })
}
