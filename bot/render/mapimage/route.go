package mapimage

import (
	"math"

	"trackless/engine/hex"
	"trackless/engine/model"
)

// strokePass is one layer of a route's line. Each pass is drawn in all hexes before the next, so that lines connect.
type strokePass struct {
	route model.Route
	color colorIndex
	// width is in pixels at radius 56.
	width float64
	// dashCount is the number of dashes between opposite faces, or 0 for a solid line. dutyCycle is the drawn fraction.
	dashCount int
	dutyCycle float64
	// isBridge restricts the pass to water hexes.
	isBridge bool
}

const riverWidth = 10

// listStrokePasses returns the passes in drawing order. Rivers are wide, roads double, tracks dashed and trails dotted.
func listStrokePasses() []strokePass {
	return []strokePass{
		{route: model.River, color: water.getShade(), width: riverWidth},
		{route: model.River, color: water.getFill(), width: 6.5},
		{route: model.CrossCountry, color: brown, width: 17, dashCount: 9, dutyCycle: 0.01, isBridge: true},
		{route: model.CrossCountry, color: stoneGray, width: 12, isBridge: true},
		{route: model.Trail, color: brown, width: 3.6, dashCount: 11, dutyCycle: 0.02},
		{route: model.Track, color: brown, width: 3.2, dashCount: 6, dutyCycle: 0.5},
		{route: model.Road, color: brown, width: 7.5},
		{route: model.Road, color: roadFill, width: 4},
	}
}

// getFaces returns the faces of c that the pass crosses. River outlines are omitted in water hexes.
func (p strokePass) getFaces(c *cell) hex.FaceSet {
	switch {
	case p.isBridge && c.kind == water:
		return c.routes.RoadlikeFaces()
	case p.isBridge, p.color == water.getShade() && c.kind == water:
		return 0
	}
	return *c.routes.Of(p.route)
}

func (s *renderState) drawRoutes() {
	for i, pass := range listStrokePasses() {
		if pass.color == roadFill && s.coordinateFontSize == 0 {
			continue // A double line is illegible at this zoom level.
		}
		for j := range s.cells {
			c := &s.cells[j]
			faces := pass.getFaces(c) & hex.AllFaces
			if faces == 0 {
				continue
			}
			variant := chooseVariant(c.hex, 2)
			s.drawSprite(s.sprites.getOrBuild(s.newHexSpriteKey(routeSprite, i, int(faces), variant), func() *sprite {
				return s.buildRouteDrawing(pass, faces, variant).rasterizeSprite()
			}), c.center)
		}
	}
}

func (g *grid) buildRouteDrawing(pass strokePass, faces hex.FaceSet, variant int) drawing {
	scale := math.Pow(float64(g.radius)/56, 0.75)
	amplitude := 0.035
	if pass.route == model.River {
		amplitude = 0.13
	}
	amplitude *= float64(g.radius) * float64(2*variant-1)
	dashCount := max(2, math.Round(float64(pass.dashCount)*math.Sqrt(float64(g.radius)/56)))
	var polylines []polyline
	for _, curve := range g.listRouteCurves(faces) {
		getPoint := func(t float64) point { return curve.getPoint(t, amplitude) }
		if pass.route == model.River && faces.Count() == 1 {
			return buildTaperedLine(pass.color, sampleCurve(20, getPoint), pass.width*scale, riverWidth*scale)
		}
		if pass.dashCount == 0 {
			polylines = append(polylines, sampleCurve(20, getPoint))
			continue
		}
		n := max(1, math.Round(dashCount*curve.estimateLength()/g.getPitch()))
		for i := range int(n) {
			polylines = append(polylines, sampleCurve(3, func(t float64) point {
				return getPoint((float64(i) + 0.5 + (t-0.5)*pass.dutyCycle) / n)
			}))
		}
	}
	return strokeLines(pass.color, pass.width*scale, polylines...)
}

// buildTaperedLine returns a line whose width decreases along points, for one pass of a river's source.
func buildTaperedLine(color colorIndex, points polyline, width, baseWidth float64) drawing {
	var d drawing
	for n := range points[1:] {
		if w := width - 0.75*baseWidth*float64(n)/float64(len(points)); w > 0 {
			d = append(d, strokeLines(color, w, points[n:n+2])...)
		}
	}
	return d
}

// routeCurve is a quadratic Bézier curve within a hex. Its control point makes it perpendicular to the faces that it
// crosses.
type routeCurve struct{ from, control, to point }

// listRouteCurves connects the two faces that are farthest apart, and connects the others to that curve's midpoint.
func (g *grid) listRouteCurves(faces hex.FaceSet) []routeCurve {
	midpoints := mapFaces(faces, g.getFaceMidpoint)
	mainCurve := routeCurve{from: midpoints[0], control: midpoints[0].scaleBy(0.5)}
	for i, from := range midpoints {
		for _, to := range midpoints[i+1:] {
			if from.getDistance(to) > mainCurve.from.getDistance(mainCurve.to)+0.5 || mainCurve.to == (point{}) {
				mainCurve = routeCurve{from: from, to: to}
			}
		}
	}
	curves := []routeCurve{mainCurve}
	for _, from := range midpoints {
		if from != mainCurve.from && from != mainCurve.to {
			curves = append(curves, routeCurve{from, from.scaleBy(0.4), mainCurve.getPoint(0.5, 0)})
		}
	}
	return curves
}

// getPoint returns the point at t, displaced sideways by a wave that is zero at both ends and at the midpoint, where
// other curves connect.
func (c routeCurve) getPoint(t, amplitude float64) point {
	chord := c.to.subtractVector(c.from)
	displacement := amplitude * math.Sin(2*math.Pi*t) * math.Sin(math.Pi*t) *
		min(1, chord.getLength()/c.from.getLength()/2)
	offset := chord.getNormal().scaleBy(displacement / chord.getLength())
	return evaluateBezier(c.from, c.control, c.to, t).addVector(offset)
}

func (c routeCurve) estimateLength() float64 {
	center := c.getPoint(0.5, 0)
	return center.getDistance(c.from) + center.getDistance(c.to)
}
