package mapimage

import (
	"image"
	"math"

	"trackless/engine/hex"
	"trackless/engine/playerview"
)

// lineStyle is the style of a marker kind's path. Lengths are in pixels at radius 56.
type lineStyle struct {
	color colorIndex
	width float64
	// period is the length of the dash pattern, and dashes holds its drawn intervals as fractions of period.
	period float64
	dashes [][2]float64
}

// listMarkerKinds returns the kinds in drawing order. MarkerTrue is first and widest, so it stays visible under
// overlapping paths.
func listMarkerKinds() []playerview.MarkerKind {
	return []playerview.MarkerKind{
		playerview.MarkerTrue, playerview.MarkerDivergence, playerview.MarkerPlanned, playerview.MarkerBelieved,
	}
}

func getLineStyle(markerKind playerview.MarkerKind) lineStyle {
	switch markerKind {
	case playerview.MarkerTrue:
		return lineStyle{trueColor, 6.5, 96, [][2]float64{{0, 1}}}
	case playerview.MarkerPlanned:
		return lineStyle{plannedColor, 5, 13, [][2]float64{{0.5, 0.5}}}
	case playerview.MarkerDivergence:
		return lineStyle{divergenceColor, 4.5, 32, [][2]float64{{0.1, 0.45}, {0.78, 0.78}}}
	default:
		return lineStyle{believedColor, 4.5, 19, [][2]float64{{0.28, 0.72}}}
	}
}

// segment is a line segment of a path, in pixels.
type segment struct{ from, to point }

func (s *renderState) drawPaths() {
	scale := max(0.5, math.Sqrt(float64(s.radius)/56))
	for _, markerKind := range listMarkerKinds() {
		s.drawSegments(getLineStyle(markerKind), scale, s.listSegments(markerKind)...)
	}
}

// listSegments returns the clipped, deduplicated segments of the paths of markerKind.
func (s *renderState) listSegments(markerKind playerview.MarkerKind) []segment {
	var segments []segment
	seen := map[segment]bool{}
	for _, path := range s.Paths {
		for i := 1; i < len(path.Hexes) && path.Kind == markerKind; i++ {
			from, to := path.Hexes[i-1], path.Hexes[i]
			if hex.Compare(from, to) > 0 {
				from, to = to, from
			}
			unclipped := segment{convertPoint(s.getCenter(from).roundToPixel()), convertPoint(s.getCenter(to).roundToPixel())}
			if clipped, isVisible := unclipped.clipToRectangle(s.area.Inset(-2*s.radius - 8)); isVisible && !seen[clipped] {
				seen[clipped] = true
				segments = append(segments, clipped)
			}
		}
	}
	return segments
}

// clipToRectangle returns the part of s inside r, and whether that part has a nonzero length.
func (s segment) clipToRectangle(r image.Rectangle) (segment, bool) {
	enter, leave := 0.0, 1.0
	direction := s.to.subtractVector(s.from)
	low, high := convertPoint(r.Min).subtractVector(s.from), convertPoint(r.Max).subtractVector(s.from)
	for _, axis := range [][3]float64{{direction.x, low.x, high.x}, {direction.y, low.y, high.y}} {
		if axis[0] != 0 {
			a, b := axis[1]/axis[0], axis[2]/axis[0]
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		} else if axis[1] > 0 || axis[2] < 0 {
			return segment{}, false
		}
	}
	return segment{s.from.interpolateTo(s.to, enter), s.from.interpolateTo(s.to, leave)}, enter < leave && s.from != s.to
}

// drawSegments draws the halos of all dashes and then the dashes. Each segment has a whole number of periods.
func (c *canvas) drawSegments(style lineStyle, scale float64, segments ...segment) {
	drawPass := func(color colorIndex, width float64) {
		for _, s := range segments {
			periodCount := max(1, math.Round(s.from.getDistance(s.to)/(style.period*scale)))
			for n := range int(periodCount) {
				for _, dash := range style.dashes {
					getPoint := func(t float64) point { return s.from.interpolateTo(s.to, (float64(n)+t)/periodCount) }
					c.drawLine(getPoint(dash[0]), getPoint(dash[1]), width*scale, color)
				}
			}
		}
	}
	drawPass(offWhite, style.width+3)
	drawPass(style.color, style.width)
}

// buildTokenDrawing returns the token for markerKind, with a radius of about 1.
func buildTokenDrawing(markerKind playerview.MarkerKind) drawing {
	color := getLineStyle(markerKind).color
	buildBody := func(points polyline) drawing { return outlineShape(color, color, 0.1, points).addHalo(0.15) }
	switch markerKind {
	case playerview.MarkerTrue:
		return stackDrawings(buildBody(newStar(2, 0.85, 0.85)), fillShape(offWhite, newStar(2, 0.32, 0.32)))
	case playerview.MarkerPlanned:
		crosshair := strokeLines(color, 0.16,
			newPolyline(0, -0.85, 0, -0.4), newPolyline(0, 0.85, 0, 0.4),
			newPolyline(-0.85, 0, -0.4, 0), newPolyline(0.85, 0, 0.4, 0),
		)
		return stackDrawings(
			stackDrawings(outlineShape(offWhite, color, 0.16, newCircle(0, 0, 0.6)), crosshair).addHalo(0.12),
			fillShape(color, newCircle(0, 0, 0.15)),
		)
	case playerview.MarkerDivergence:
		fork := strokeLines(offWhite, 0.16, newPolyline(0, 0.42, 0, 0.05, -0.3, -0.35), newPolyline(0, 0.05, 0.3, -0.35))
		return stackDrawings(buildBody(newRectangle(-0.6, -0.6, 0.6, 0.6)), fork)
	default:
		return stackDrawings(buildBody(newCircle(0, 0, 0.75)), fillShape(offWhite, newStar(5, 0.56, 0.24)))
	}
}

func (s *renderState) getTokenSprite(markerKind playerview.MarkerKind, radius int) *sprite {
	return s.sprites.getOrBuild(spriteKey{kind: tokenSprite, size: uint8(radius), id: int32(markerKind)}, func() *sprite {
		return buildTokenDrawing(markerKind).rasterizeScaled(float64(radius))
	})
}
