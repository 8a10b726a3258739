package worldgen

import (
	"iter"
	"math"
	"slices"

	"trackless/engine/hex"
)

// cell is the index of a hex in the generator's slices, in column-major order.
type cell int32

const noCell cell = -1

// unitsPerHex is the distance between adjacent centers, in the units of grid.getCenter.
const unitsPerHex = 256

// grid is a rectangle of hexes with precomputed adjacency.
type grid struct {
	layout                hex.Layout
	columnCount, rowCount int
	adjacency             [][6]cell
}

func newGrid(columnCount, rowCount int, layout hex.Layout) grid {
	g := grid{layout, columnCount, rowCount, make([][6]cell, columnCount*rowCount)}
	for c := range g.getEndCell() {
		for f := range hex.Face(6) {
			g.adjacency[c][f] = g.getCell(layout.GetNeighbor(g.getHex(c), f))
		}
	}
	return g
}

func (g grid) countCells() int { return len(g.adjacency) }

// getEndCell returns the exclusive upper bound of the cell indexes, for use in range loops.
func (g grid) getEndCell() cell { return cell(g.countCells()) }

func (g grid) getHex(c cell) hex.Hex { return newHex(int(c)/g.rowCount+1, int(c)%g.rowCount+1) }

func (g grid) getCell(h hex.Hex) cell {
	if h.Col < 1 || h.Col > g.columnCount || h.Row < 1 || h.Row > g.rowCount {
		return noCell
	}
	return cell((h.Col-1)*g.rowCount + h.Row - 1)
}

// getCenter returns the center of c. It has no multiply-add that a compiler could fuse, so all platforms round
// identically.
func (g grid) getCenter(c cell) (edge, y int) {
	fx, fy := g.layout.GetCenter(g.getHex(c))
	scale := unitsPerHex / math.Sqrt(3)
	return int(fx * scale), int(fy * scale)
}

func (g grid) listNeighbors(c cell) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for _, n := range g.adjacency[c] {
			if n != noCell && !yield(n) {
				return
			}
		}
	}
}

// countNeighbors returns the number of neighbors of c that satisfy predicate.
func (g grid) countNeighbors(c cell, predicate func(cell) bool) int {
	count := 0
	for n := range g.listNeighbors(c) {
		if predicate(n) {
			count++
		}
	}
	return count
}

func (g grid) isOnEdge(c cell) bool { return slices.Contains(g.adjacency[c][:], noCell) }

func (g grid) filterCells(predicate func(cell) bool) []cell {
	var cells []cell
	for c := range g.getEndCell() {
		if predicate(c) {
			cells = append(cells, c)
		}
	}
	return cells
}

// mapCells returns the result of getValue for every cell, indexed by cell.
func (g grid) mapCells[T any](getValue func(cell) T) []T {
	values := make([]T, g.countCells())
	for c := range g.getEndCell() {
		values[c] = getValue(c)
	}
	return values
}

// rankCells returns the per-mille rank of each of cells by value, indexed by cell. Thresholds on rank give the same
// proportions of sea and mountains at any map size.
func rankCells(cells []cell, values []int) []int {
	keys := make([]int64, len(cells))
	for i, c := range cells {
		keys[i] = int64(values[c])<<32 | int64(c)
	}
	slices.Sort(keys)
	ranks := make([]int, len(values))
	for i, key := range keys {
		ranks[cell(key)] = i * 1000 / len(keys)
	}
	return ranks
}

// unionFind is a disjoint-set forest that holds each cell's parent.
type unionFind []cell

// newUnionFind returns a forest in which each cell is its own set.
func (g grid) newUnionFind() unionFind { return g.mapCells(func(c cell) cell { return c }) }

func (u unionFind) findRoot(c cell) cell {
	for u[c] != c {
		u[c] = u[u[c]]
		c = u[c]
	}
	return c
}

func (u unionFind) mergeSets(a, b cell) { u[u.findRoot(a)] = u.findRoot(b) }
