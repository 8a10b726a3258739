package hex

import (
	"iter"
	"math"
	"slices"
)

// Layout is a grid's hex orientation and the parity of its offset columns or rows.
type Layout string

// The four layouts. Offset columns are half a hex lower, and offset rows are half a hex to the right.
const (
	FlatEven   Layout = "flat-even"
	FlatOdd    Layout = "flat-odd"
	PointyEven Layout = "pointy-even"
	PointyOdd  Layout = "pointy-odd"
)

// Choices lists the layouts.
func (Layout) Choices() []Layout { return []Layout{FlatEven, FlatOdd, PointyEven, PointyOdd} }

// IsPointy reports whether hexes have a corner at the top.
func (l Layout) IsPointy() bool { return l == PointyEven || l == PointyOdd }

// axial is a position in axial coordinates, in which adjacency, distance and rotation are independent of parity.
type axial struct{ q, r int }

// getShear returns the difference between offset and axial coordinates in column or row n.
func (l Layout) getShear(n int) int {
	if l == FlatOdd || l == PointyOdd {
		return n >> 1
	}
	return (n + 1) >> 1
}

func (l Layout) convertToAxial(h Hex) axial {
	if l.IsPointy() {
		return axial{h.Col - l.getShear(h.Row), h.Row}
	}
	return axial{h.Col, h.Row - l.getShear(h.Col)}
}

func (l Layout) convertFromAxial(a axial) Hex {
	if l.IsPointy() {
		return Hex{a.q + l.getShear(a.r), a.r}
	}
	return Hex{a.q, a.r + l.getShear(a.q)}
}

// GetNeighbor returns the hex across face f.
func (l Layout) GetNeighbor(h Hex, f Face) Hex {
	if l.IsPointy() {
		f = f.Turn(1)
	}
	step := [...]axial{{0, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}}[f]
	a := l.convertToAxial(h)
	return l.convertFromAxial(axial{a.q + step.q, a.r + step.r})
}

// FindSharedFace returns the face of from that borders to, and whether the hexes are adjacent.
func (l Layout) FindSharedFace(from, to Hex) (Face, bool) {
	for f := range Face(6) {
		if l.GetNeighbor(from, f) == to {
			return f, true
		}
	}
	return 0, false
}

// GetDistance counts the steps between two hexes.
func (l Layout) GetDistance(from, to Hex) int {
	a, b := l.convertToAxial(from), l.convertToAxial(to)
	q, r := b.q-a.q, b.r-a.r
	return max(q, -q, r, -r, q+r, -q-r)
}

// ListHexesWithin yields the hexes at most radius steps from center, in the order of Compare.
func (l Layout) ListHexesWithin(center Hex, radius int) iter.Seq[Hex] {
	return func(yield func(Hex) bool) {
		for h := range (Bounds{center, center}).AddPadding(radius).All() {
			if l.GetDistance(center, h) <= radius && !yield(h) {
				return
			}
		}
	}
}

// TransformHex rotates h clockwise around viewpoint by turn faces, and then translates it from viewpoint to origin.
func (l Layout) TransformHex(h, viewpoint, origin Hex, turn int) Hex {
	a, v, o := l.convertToAxial(h), l.convertToAxial(viewpoint), l.convertToAxial(origin)
	q, r := a.q-v.q, a.r-v.r
	for range Face(0).Turn(turn) {
		q, r = -r, q+r
	}
	return l.convertFromAxial(axial{o.q + q, o.r + r})
}

// GetCenter returns the Cartesian center of h, for hexes of radius 1. y increases southwards.
func (l Layout) GetCenter(h Hex) (x, y float64) {
	a := l.convertToAxial(h)
	q, r := float64(a.q), float64(a.r)
	if l.IsPointy() {
		return math.Sqrt(3) * (q + r/2), 1.5 * r
	}
	return 1.5 * q, math.Sqrt(3) * (r + q/2)
}

// GetHexAt returns the hex that contains (x, y), in the coordinate system of Centre.
func (l Layout) GetHexAt(x, y float64) Hex {
	q, r := x/1.5, y/math.Sqrt(3)-x/3
	if l.IsPointy() {
		q, r = x/math.Sqrt(3)-y/3, y/1.5
	}
	rq, rr, rs := math.Round(q), math.Round(r), math.Round(-q-r)
	switch dq, dr, ds := math.Abs(rq-q), math.Abs(rr-r), math.Abs(rs+q+r); {
	case dq > dr && dq > ds:
		rq = -rr - rs
	case dr > ds:
		rr = -rq - rs
	}
	return l.convertFromAxial(axial{int(rq), int(rr)})
}

// TraceLine returns the hexes on the line segment between from and to, inclusive.
func (l Layout) TraceLine(from, to Hex) []Hex {
	stepCount := l.GetDistance(from, to)
	x0, y0 := l.GetCenter(from)
	x1, y1 := l.GetCenter(to)
	line := []Hex{from}
	for i := 1; i <= stepCount; i++ {
		t := float64(i) / float64(stepCount)
		// The epsilon offsets break ties consistently when the line follows a hex edge.
		line = append(line, l.GetHexAt(x0+(x1-x0)*t+1e-4, y0+(y1-y0)*t-3e-4))
	}
	return line
}

// GetBearing returns the compass point nearest to the direction from one hex to another.
func (l Layout) GetBearing(from, to Hex) Direction {
	x0, y0 := l.GetCenter(from)
	x1, y1 := l.GetCenter(to)
	return Direction("N").rotateClockwise(int(math.Round(math.Atan2(x1-x0, y0-y1) / (math.Pi / 4))))
}

func (l Layout) listFaceDirections() []Direction {
	if l.IsPointy() {
		return []Direction{"NE", "E", "SE", "SW", "W", "NW"}
	}
	return []Direction{"N", "NE", "SE", "S", "SW", "NW"}
}

// GetDirection returns the compass direction of f.
func (l Layout) GetDirection(f Face) Direction { return l.listFaceDirections()[f] }

// GetFacesToward returns the face in the direction of heading, twice. If heading points at a corner, it returns the two
// adjacent faces, anticlockwise first.
func (l Layout) GetFacesToward(heading Direction) [2]Face {
	if i := slices.Index(l.listFaceDirections(), heading); i >= 0 {
		return [2]Face{Face(i), Face(i)}
	}
	f := Face(slices.Index(l.listFaceDirections(), heading.rotateClockwise(-1)))
	return [2]Face{f, f.Turn(1)}
}
