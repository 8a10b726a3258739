package mapimage

import (
	"image"
	"math"
	"slices"
)

// point is a position or a vector. y increases downwards.
type point struct{ x, y float64 }

func convertPoint(p image.Point) point { return point{float64(p.X), float64(p.Y)} }

func (p point) addVector(q point) point      { return point{p.x + q.x, p.y + q.y} }
func (p point) subtractVector(q point) point { return point{p.x - q.x, p.y - q.y} }
func (p point) scaleBy(k float64) point      { return point{p.x * k, p.y * k} }
func (p point) getMin(q point) point         { return point{min(p.x, q.x), min(p.y, q.y)} }
func (p point) getMax(q point) point         { return point{max(p.x, q.x), max(p.y, q.y)} }
func (p point) computeDot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) getLength() float64           { return math.Sqrt(p.computeDot(p)) }
func (p point) getDistance(q point) float64  { return q.subtractVector(p).getLength() }
func (p point) getNormal() point             { return point{-p.y, p.x} }
func (p point) interpolateTo(q point, t float64) point {
	return p.addVector(q.subtractVector(p).scaleBy(t))
}
func (p point) roundToPixel() image.Point {
	return image.Pt(int(math.Floor(p.x+0.5)), int(math.Floor(p.y+0.5)))
}

// polyline is a sequence of points connected by line segments.
type polyline []point

// newPolyline returns a polyline from x, y pairs.
func newPolyline(xy ...float64) polyline {
	points := make(polyline, len(xy)/2)
	for i := range points {
		points[i] = point{xy[2*i], xy[2*i+1]}
	}
	return points
}

func newRectangle(left, top, right, bottom float64) polyline {
	return newPolyline(left, top, right, top, right, bottom, left, bottom)
}

// newCurve samples a quadratic Bézier spline. xy holds the start point, then a control point and an end point for each
// curve.
func newCurve(xy ...float64) polyline {
	p := newPolyline(xy...)
	var points polyline
	for i := 0; i+2 < len(p); i += 2 {
		points = append(points, sampleCurve(8, func(t float64) point { return evaluateBezier(p[i], p[i+1], p[i+2], t) })...)
	}
	return points
}

func evaluateBezier(from, control, to point, t float64) point {
	return from.interpolateTo(control, t).interpolateTo(control.interpolateTo(to, t), t)
}

// sampleCurve calls evaluate for stepCount+1 evenly spaced values of t in [0, 1].
func sampleCurve(stepCount int, evaluate func(t float64) point) polyline {
	points := make(polyline, stepCount+1)
	for i := range points {
		points[i] = evaluate(float64(i) / float64(stepCount))
	}
	return points
}

// convertPolar converts polar coordinates to a point. turns is the clockwise angle from up, in full rotations.
func convertPolar(radius, turns float64) point {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return point{radius * sin, -radius * cos}
}

func newCircle(x, y, radius float64) polyline {
	return sampleCurve(32, func(t float64) point { return convertPolar(radius, t).addVector(point{x, y}) })
}

func newStar(tipCount int, outer, inner float64) polyline {
	points := make(polyline, 2*tipCount)
	for i := range points {
		points[i] = convertPolar([2]float64{outer, inner}[i%2], float64(i)/float64(len(points)))
	}
	return points
}

func (p polyline) closePath() polyline { return append(slices.Clip(p), p[0]) }

// shape is a polyline in one color. It is stroked if width is positive, and filled if width is 0.
type shape struct {
	color  colorIndex
	width  float64
	points polyline
}

// drawing is a list of shapes in drawing order.
type drawing []shape

func fillShape(color colorIndex, points polyline) drawing { return drawing{{color, 0, points}} }

func strokeLines(color colorIndex, width float64, polylines ...polyline) drawing {
	var d drawing
	for _, points := range polylines {
		d = append(d, shape{color, width, points})
	}
	return d
}

// outlineShape returns a filled polygon with a border.
func outlineShape(inside, border colorIndex, width float64, points polyline) drawing {
	return drawing{{inside, 0, points}, {border, width, points.closePath()}}
}

func stackDrawings(parts ...drawing) drawing { return slices.Concat(parts...) }

// applyTransform returns a copy of d, multiplied by scale and then translated by offset.
func (d drawing) applyTransform(scale float64, offset point) drawing {
	transformed := make(drawing, len(d))
	for i, s := range d {
		transformed[i] = shape{s.color, s.width * scale, make(polyline, len(s.points))}
		for j, p := range s.points {
			transformed[i].points[j] = p.scaleBy(scale).addVector(offset)
		}
	}
	return transformed
}

// addHalo returns d with an off-white outline under its lines, for contrast with any tile.
func (d drawing) addHalo(radius float64) drawing {
	var halo drawing
	for _, s := range d {
		if s.width > 0 {
			halo = append(halo, shape{offWhite, s.width + 2*radius, s.points})
		}
	}
	return stackDrawings(halo, d)
}
