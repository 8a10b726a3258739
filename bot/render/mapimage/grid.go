package mapimage

import (
	"image"
	"math"

	"trackless/engine/hex"
)

// zoomLevel is a fixed hex size and its level of detail. Lengths are in pixels.
type zoomLevel struct {
	// radius is even and apothem is an integer, so that hex centers are pixel-aligned and sprites tile exactly.
	radius, apothem int
	// maxSide is the maximum width or height of a map at this zoom level.
	maxSide int
	// symbolRadius is the radius of a location icon or a token.
	symbolRadius int
	// A font size of 0 omits the coordinate labels or the location labels.
	coordinateFontSize, labelFontSize int
}

func listZoomLevels() []zoomLevel {
	return []zoomLevel{
		{radius: 56, apothem: 48, maxSide: 900, symbolRadius: 21, coordinateFontSize: 15, labelFontSize: 16},
		{radius: 40, apothem: 35, maxSide: 1100, symbolRadius: 16, coordinateFontSize: 13, labelFontSize: 15},
		{radius: 30, apothem: 26, maxSide: 1400, symbolRadius: 13, coordinateFontSize: 11, labelFontSize: 14},
		{radius: 22, apothem: 19, maxSide: 1900, symbolRadius: 11, coordinateFontSize: 10, labelFontSize: 13},
		{radius: 12, apothem: 10, maxSide: 2100, symbolRadius: 8},
		{radius: 6, apothem: 5, maxSide: 1600, symbolRadius: 5},
	}
}

const (
	// minWidth and minHeight ensure that the footer and labels fit on a narrow map.
	minWidth  = 616
	minHeight = 160
	// overviewSide keeps even an incompressible overview under maxPNGBytes.
	overviewSide = 920
)

// grid maps hexes to pixels. Centers are on a lattice with steps of radius/2 on one axis and apothem on the other.
type grid struct {
	zoomLevel
	layout hex.Layout
	// area is the part of the image above the footer.
	area image.Rectangle
	// step is the size of a lattice step in pixels, and origin is the center of hex 0000.
	step, origin point
}

// listGrids returns the grids that fit b, in descending hex size. The last is an overview, which fits any bounds.
func listGrids(layout hex.Layout, b hex.Bounds) []grid {
	low, high := computeLatticeBounds(layout, b)
	extent := high.subtractVector(low)
	newGrid := func(zoom zoomLevel, step point) grid {
		width, height := int(math.Ceil(extent.x*step.x)), int(math.Ceil(extent.y*step.y))
		area := image.Rect(0, 0, max(width, minWidth), max(height, minHeight))
		margin := convertPoint(area.Max.Sub(image.Pt(width, height)).Div(2))
		return grid{zoom, layout, area, step, margin.subtractVector(point{low.x * step.x, low.y * step.y})}
	}
	getLongestSide := func(step point) float64 { return max(extent.x*step.x, extent.y*step.y) }
	var grids []grid
	for _, zoom := range listZoomLevels() {
		step := orientPoint(layout, float64(zoom.radius/2), float64(zoom.apothem))
		if getLongestSide(step) <= float64(zoom.maxSide) {
			grids = append(grids, newGrid(zoom, step))
		}
	}
	unit := orientPoint(layout, 0.5, unitApothem)
	return append(grids, newGrid(zoomLevel{symbolRadius: 4}, unit.scaleBy(overviewSide/getLongestSide(unit))))
}

// unitApothem is the distance from center to face in a hex of radius 1.
const unitApothem = 0.8660254037844386

// orientPoint converts lengths along the corner axis and the face axis to x and y.
func orientPoint(layout hex.Layout, corner, face float64) point {
	if layout.IsPointy() {
		return point{face, corner}
	}
	return point{corner, face}
}

func getLatticePoint(layout hex.Layout, h hex.Hex) point {
	x, y := layout.GetCenter(h)
	unit := orientPoint(layout, 0.5, unitApothem)
	return point{math.Round(x / unit.x), math.Round(y / unit.y)}
}

// computeLatticeBounds returns the bounding box of b in lattice units. Two hexes at each end cover both offsets.
func computeLatticeBounds(layout hex.Layout, b hex.Bounds) (low, high point) {
	low, high = getLatticePoint(layout, b.Min), getLatticePoint(layout, b.Max)
	for _, corner := range []hex.Hex{b.Min, b.Max} {
		for h := range hex.NewBoundsAround(corner, 3, 3).All() {
			if b.Contains(h) {
				p := getLatticePoint(layout, h)
				low, high = low.getMin(p), high.getMax(p)
			}
		}
	}
	margin := orientPoint(layout, 2, 1)
	return low.subtractVector(margin), high.addVector(margin)
}

// isOverview reports whether hexes are too small to draw as hexagons.
func (g *grid) isOverview() bool { return g.radius == 0 }

func (g *grid) projectPoint(p point) point {
	return g.origin.addVector(point{p.x * g.step.x, p.y * g.step.y})
}

func (g *grid) getCenter(h hex.Hex) point { return g.projectPoint(getLatticePoint(g.layout, h)) }

// getPitch returns the distance, in pixels, between the centers of adjacent hexes.
func (g *grid) getPitch() float64 { return 2 * max(g.step.x, g.step.y) }

// getCorner returns the corner at the clockwise end of f, in pixels from the hex's center.
func (g *grid) getCorner(f hex.Face) point {
	p := [...]point{{1, -1}, {2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}}[f]
	if g.layout.IsPointy() {
		p = [...]point{{1, -1}, {1, 1}, {0, 2}, {-1, 1}, {-1, -1}, {0, -2}}[f]
	}
	return point{p.x * g.step.x, p.y * g.step.y}
}

// getFaceMidpoint returns the midpoint of f, in pixels from the hex's center.
func (g *grid) getFaceMidpoint(f hex.Face) point {
	return g.getCorner(f).interpolateTo(g.getCorner(f.Turn(-1)), 0.5)
}

// mapFaces returns getPoint of each face in faces, in clockwise order.
func mapFaces(faces hex.FaceSet, getPoint func(hex.Face) point) polyline {
	var points polyline
	for f := range faces.All() {
		points = append(points, getPoint(f))
	}
	return points
}

// chooseVariant hashes the coordinates of h to an index in [0, n).
func chooseVariant(h hex.Hex, n int) int {
	hash := uint32(h.Col)*0x9e3779b1 + uint32(h.Row)*0x85ebca77
	hash = (hash ^ hash>>15) * 0x2c1b3c6d
	return int(hash>>16) % n
}
