package worldgen

import (
	"math/rand/v2"

	"trackless/engine/hex"
	"trackless/engine/model"
)

// The minimum and maximum column count and row count of a generated map.
const (
	MinSize = 4
	MaxSize = 500
)

// generator is the state of one map during generation. Its slices are indexed by cell.
//
// It uses integer arithmetic and never iterates over a Go map, so a seed gives the same result on every platform.
type generator struct {
	grid
	random   *rand.Rand
	worldMap *model.Map

	// tiles holds terrains and labels. Routes are added to worldMap after buildTiles.
	tiles []model.Tile
	// elevation is relative to sea level. filledElevation has each depression raised to the level of its outlet.
	elevation, filledElevation []int
	// downstream is the cell that each cell drains into, or noCell for sea and edge cells.
	downstream []cell
	hasRiver   []bool
	// hasRoute marks the cells with a road, track or trail, and routeNetwork holds their connected components.
	hasRoute     []bool
	routeNetwork unionFind
}

// Generate returns a map whose first hex is 0101. columnCount and rowCount are clamped to [MinSize, MaxSize].
// Locations[0] is the main settlement of the largest landmass.
func Generate(seed int64, columnCount, rowCount int, layout hex.Layout) *model.Map {
	return runGenerator(seed, columnCount, rowCount, layout).worldMap
}

func runGenerator(seed int64, columnCount, rowCount int, layout hex.Layout) *generator {
	hexGrid := newGrid(min(max(columnCount, MinSize), MaxSize), min(max(rowCount, MinSize), MaxSize), layout)
	g := &generator{
		grid:         hexGrid,
		random:       rand.New(rand.NewPCG(uint64(seed), 0x6865786573)),
		worldMap:     model.NewMap(layout),
		tiles:        make([]model.Tile, hexGrid.countCells()),
		hasRiver:     make([]bool, hexGrid.countCells()),
		hasRoute:     make([]bool, hexGrid.countCells()),
		routeNetwork: hexGrid.newUnionFind(),
	}
	g.generateElevation()
	climate := g.generateClimate()
	g.computeDrainage(climate)
	g.assignBiomes(climate)
	settlements := g.generateSettlements()
	g.buildTiles()
	g.addRivers()
	g.addRoads(settlements)
	g.addLocations(settlements)
	return g
}

func (g *generator) buildTiles() {
	g.worldMap.Tiles = make(map[hex.Hex]model.Tile, g.countCells())
	for c := range g.getEndCell() {
		g.worldMap.Tiles[g.getHex(c)] = g.tiles[c]
	}
}

func (g *generator) isWater(c cell) bool { return g.tiles[c].Terrain == model.Water }
func (g *generator) isRiver(c cell) bool { return g.hasRiver[c] }
func (g *generator) isLand(c cell) bool  { return !g.isWater(c) }

// getRandomInt returns a random integer in [low, high].
func (g *generator) getRandomInt(low, high int) int { return low + g.random.IntN(high-low+1) }

func shuffleSlice[T any](random *rand.Rand, items []T) []T {
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

// moveToEnd moves items[index] to the end of items, in place, and returns it.
func moveToEnd[T any](items []T, index int) T {
	item := items[index]
	copy(items[index:], items[index+1:])
	items[len(items)-1] = item
	return item
}
