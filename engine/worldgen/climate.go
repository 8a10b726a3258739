package worldgen

import (
	"trackless/engine/model"
)

// climate holds the temperature and rainfall of each cell, on scales of about 0 to 1000.
type climate struct{ temperature, rainfall []int }

// Temperature thresholds: tundra below freezing, fir forest below cool, and jungle above tropical.
const (
	freezingTemperature = 170
	coolTemperature     = 380
	tropicalTemperature = 740
)

// generateClimate increases temperature southwards, in proportion to rowCount, and reduces rainfall downwind of
// mountains.
func (g *generator) generateClimate() climate {
	extent := min(120+6*g.rowCount, 900)
	center := 520 + (g.getRandomInt(-200, 200)+g.getRandomInt(-200, 200))*(1000-extent)/750
	temperatureNoise := g.generateNoise(12, 3)
	temperature := g.mapCells(func(c cell) int {
		return center + extent*g.getHex(c).Row/g.rowCount - extent/2 + temperatureNoise[c]/10
	})

	coarseNoise := g.generateNoise(min(max(g.columnCount/4, 6), 20), 2)
	fineNoise := g.generateNoise(3, 1)
	shadow := g.computeRainShadow()
	rank := rankCells(g.filterCells(g.isLand), g.mapCells(func(c cell) int {
		return coarseNoise[c] + fineNoise[c]*3/5 - shadow[c]
	}))
	rainfallOffset := g.getRandomInt(-130, 100)
	return climate{temperature, g.mapCells(func(c cell) int { return rank[c] + rainfallOffset })}
}

// computeRainShadow returns each cell's rainfall reduction, for a wind from the west or the east.
func (g *generator) computeRainShadow() []int {
	shadow := make([]int, g.countCells())
	isWindFromEast := g.random.IntN(3) == 0
	for row := 1; row <= g.rowCount; row++ {
		dryness := 0
		for i := range g.columnCount {
			column := i + 1
			if isWindFromEast {
				column = g.columnCount - i
			}
			c := g.getCell(newHex(column, row))
			shadow[c] = dryness
			dryness = dryness * 5 / 6
			if g.tiles[c].Terrain == model.Mountains {
				dryness = min(dryness+250, 450)
			}
		}
	}
	return shadow
}

// assignBiomes sets the terrain and label of each land cell from the climate.
func (g *generator) assignBiomes(climate climate) {
	for _, c := range g.filterCells(g.isLand) {
		rainfall := climate.rainfall[c]
		if g.hasRiver[c] {
			rainfall = max(rainfall, 280)
		}
		switch g.tiles[c].Terrain {
		case model.Mountains:
			isHigher := func(n cell) bool { return g.elevation[n] > g.elevation[c] }
			g.tiles[c].Label = choosePeakLabel(climate.temperature[c], g.countNeighbors(c, isHigher))
		case model.Hills:
			g.tiles[c] = chooseUplandBiome(climate.temperature[c], rainfall)
		default:
			g.tiles[c] = chooseLowlandBiome(climate.temperature[c], rainfall, g.isWaterlogged(c))
		}
	}
}

// isWaterlogged reports whether c is in a depression, or at low elevation next to rivers or water.
func (g *generator) isWaterlogged(c cell) bool {
	waterNeighborCount := g.countNeighbors(c, func(n cell) bool { return g.isWater(n) || g.hasRiver[n] })
	return g.getDepressionDepth(c) > minLakeDepth/2 || g.elevation[c] < 170 && waterNeighborCount >= 3
}

func choosePeakLabel(temperature, higherNeighborCount int) string {
	if temperature < coolTemperature || temperature < tropicalTemperature && higherNeighborCount == 0 {
		return "snowy peaks"
	}
	return ""
}

func chooseUplandBiome(temperature, rainfall int) model.Tile {
	switch {
	case rainfall < 150 && temperature > coolTemperature:
		return model.Tile{Terrain: model.Badlands}
	case temperature < freezingTemperature:
		return model.Tile{Terrain: model.Hills, Label: "frozen fells"}
	case rainfall > 700:
		return model.Tile{Terrain: model.Hills, Label: "wooded hills"}
	case temperature < coolTemperature:
		return model.Tile{Terrain: model.Hills, Label: "high moor"}
	default:
		return model.Tile{Terrain: model.Hills}
	}
}

func chooseLowlandBiome(temperature, rainfall int, isWaterlogged bool) model.Tile {
	switch {
	case temperature < freezingTemperature || temperature < coolTemperature-100 && rainfall < 400:
		return model.Tile{Terrain: model.Tundra}
	case isWaterlogged && rainfall > 620 && temperature < coolTemperature:
		return model.Tile{Terrain: model.Swamp, Label: "peat bog"}
	case isWaterlogged && rainfall > 620:
		return model.Tile{Terrain: model.Swamp}
	case rainfall > 560 && temperature > tropicalTemperature:
		return model.Tile{Terrain: model.Jungle}
	case rainfall > 560 && temperature < coolTemperature:
		return model.Tile{Terrain: model.Forest, Label: "fir forest"}
	case rainfall > 560:
		return model.Tile{Terrain: model.Forest}
	case rainfall < min(temperature-480, 260):
		return model.Tile{Terrain: model.Desert}
	case rainfall < min(temperature-330, 340):
		return model.Tile{Terrain: model.Scrub}
	case temperature > tropicalTemperature:
		return model.Tile{Terrain: model.Plains, Label: "savannah"}
	default:
		return model.Tile{Terrain: model.Plains}
	}
}
