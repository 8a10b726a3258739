package worldgen

import (
	"cmp"
	"slices"

	"trackless/engine/model"
)

// The land cells for each settlement, and the minimum distances in hexes between settlements of each kind.
const (
	landCellsPerSettlement = 30
	minVillageDistance     = 3
	minTownDistance        = 7
	minCityDistance        = 22
)

type settlement struct {
	cell cell
	kind model.LocationKind
}

// generateSettlements chooses settlement cells in descending score, starting with the capital, and adds farmland around
// them.
func (g *generator) generateSettlements() []settlement {
	land := shuffleSlice(g.random, g.filterCells(g.isLand))
	scores := g.mapCells(g.scoreSettlementCell)
	slices.SortStableFunc(land, func(a, b cell) int { return cmp.Compare(scores[b], scores[a]) })

	var settlements []settlement
	villages := g.newExclusionMask(minVillageDistance)
	towns := g.newExclusionMask(minTownDistance)
	cities := g.newExclusionMask(minCityDistance)
	for _, c := range slices.Insert(land, 0, g.chooseCapital(land, scores)) {
		if len(settlements) == max(len(land)/landCellsPerSettlement, 2) {
			break
		}
		if !villages.reserveCell(c) {
			continue
		}
		s := settlement{c, model.Village}
		if towns.reserveCell(c) {
			s.kind = model.Town
			if len(land) > 150 && cities.reserveCell(c) {
				s.kind = model.City
			}
		}
		settlements = append(settlements, s)
		g.addFarmland(s)
	}
	return settlements
}

// scoreSettlementCell prefers low-cost terrain on a river or coast. A random term adds variety.
func (g *generator) scoreSettlementCell(c cell) int {
	score := g.random.IntN(60) - 3*getTerrainCost(g.tiles[c].Terrain)
	if g.hasRiver[c] {
		score += 18
	}
	if g.countNeighbors(c, g.isWater) > 0 {
		score += 14
	}
	if g.isOnEdge(c) {
		score -= 40
	}
	return score
}

// chooseCapital returns a high-scoring mainland cell near the center, so that a party can travel in any direction.
func (g *generator) chooseCapital(land []cell, scores []int) cell {
	center := newHex((g.columnCount+1)/2, (g.rowCount+1)/2)
	getScore := func(c cell) int {
		return scores[c] - 90*g.layout.GetDistance(center, g.getHex(c))/max(g.columnCount, g.rowCount)
	}
	return slices.MaxFunc(g.filterMainland(land), func(a, b cell) int { return cmp.Compare(getScore(a), getScore(b)) })
}

func (g *generator) addFarmland(s settlement) {
	setFarmland := func(c cell) {
		if g.tiles[c].Terrain.IsOpen() || c == s.cell && g.tiles[c].Terrain == model.Forest && s.kind != model.Village {
			g.tiles[c] = model.Tile{Terrain: model.Farmland}
		}
	}
	setFarmland(s.cell)
	for n := range g.listNeighbors(s.cell) {
		if s.kind == model.City || s.kind == model.Town && g.random.IntN(2) == 0 {
			setFarmland(n)
		}
	}
}

// exclusionMask enforces a minimum distance between reserved cells.
type exclusionMask struct {
	grid
	minDistance int
	isExcluded  []bool
}

func (g grid) newExclusionMask(minDistance int) exclusionMask {
	return exclusionMask{g, minDistance, make([]bool, g.countCells())}
}

// reserveCell reserves c and returns true, unless c is less than minDistance from a reserved cell.
func (m exclusionMask) reserveCell(c cell) bool {
	if m.isExcluded[c] {
		return false
	}
	for h := range m.layout.ListHexesWithin(m.getHex(c), m.minDistance-1) {
		if nearby := m.getCell(h); nearby != noCell {
			m.isExcluded[nearby] = true
		}
	}
	return true
}
