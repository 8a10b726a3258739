package mapimage

import (
	"image"
	"math"
	"strconv"

	"trackless/engine/hex"
)

// layOutCoordinate returns the coordinate label of c, the largest font face in which it fits, and its bounds.
func (s *renderState) layOutCoordinate(c cell) (string, fontFace, image.Rectangle) {
	text := c.hex.String()
	face := fontFace{medium, s.coordinateFontSize}
	width := s.getTextWidth(face, text)
	for width > s.radius*3/2 && face.size > minCoordinateFontSize {
		face.size--
		width = s.getTextWidth(face, text)
	}
	return text, face, centerRectangle(c.center.Sub(image.Pt(0, s.getCoordinateOffset())), width, face.size*3/4)
}

// getCoordinateOffset returns the distance, in pixels, from a hex's center up to its coordinate label.
func (g *grid) getCoordinateOffset() int {
	if g.layout.IsPointy() {
		return g.radius*3/4 - g.coordinateFontSize*3/5
	}
	return g.apothem - g.coordinateFontSize*3/4
}

// minCoordinateFontSize is the smallest legible size for digits.
const minCoordinateFontSize = 8

// listCellsWithCoordinates returns the visible cells, or nil at a zoom level that has no coordinate labels.
func (s *renderState) listCellsWithCoordinates() []cell {
	if s.coordinateFontSize == 0 {
		return nil
	}
	return s.cells
}

// indexCoordinateBounds returns the bounds of all coordinate labels, so that name labels can avoid them.
func (s *renderState) indexCoordinateBounds() collisionIndex {
	coordinates := newCollisionIndex(s.area)
	for _, c := range s.listCellsWithCoordinates() {
		_, _, r := s.layOutCoordinate(c)
		coordinates.addRectangle(r)
	}
	return coordinates
}

// drawCoordinates draws each hex's coordinate label, unless it would be overlapped or clipped.
func (s *renderState) drawCoordinates() {
	for _, c := range s.listCellsWithCoordinates() {
		text, face, r := s.layOutCoordinate(c)
		if !s.occupied.isFree(r) || r.Dx() > 2*s.apothem {
			continue
		}
		position := image.Pt(r.Min.X, r.Min.Y+r.Dy()/2)
		if c.getRouteFaces() != 0 || len(s.Paths) > 0 {
			s.drawText(face, text, position, haloLayer, c.kind.getFill())
		}
		s.drawText(face, text, position, bodyLayer, c.kind.getDark())
	}
}

// drawRulers draws column numbers on the top edge and row numbers on the left edge, at zoom levels that have no
// coordinate labels.
func (s *renderState) drawRulers() {
	if s.coordinateFontSize > 0 {
		return
	}
	face := fontFace{bold, s.getFooterFontSize()}
	interval := roundUpToNiceNumber(float64(7*face.size) / s.getPitch())
	drawNumber := func(n int, getPosition func(width int) image.Point) {
		text := strconv.Itoa(n)
		width := s.getTextWidth(face, text)
		if r := centerRectangle(getPosition(width), width+2*haloRadius, face.size+2*haloRadius); s.occupied.isFree(r) {
			s.occupied.addRectangle(r)
			s.drawCenteredText(face, text, getPosition(width), offWhite, black)
		}
	}
	for col := s.Bounds.Min.Col / interval * interval; col <= s.Bounds.Max.Col; col += interval {
		drawNumber(col, func(int) image.Point {
			return image.Pt(s.getCenter(hex.Hex{Col: col, Row: s.Bounds.Min.Row}).roundToPixel().X, face.size)
		})
	}
	for row := s.Bounds.Min.Row / interval * interval; row <= s.Bounds.Max.Row; row += interval {
		drawNumber(row, func(width int) image.Point {
			return image.Pt(width/2+face.size/2, s.getCenter(hex.Hex{Col: s.Bounds.Min.Col, Row: row}).roundToPixel().Y)
		})
	}
}

// roundUpToNiceNumber returns the first of 1, 2, 5, 10, 20 and so on that is at least n.
func roundUpToNiceNumber(n float64) int {
	for power := 1; ; power *= 10 {
		for _, digit := range []int{1, 2, 5} {
			if digit*power >= int(math.Ceil(n)) {
				return digit * power
			}
		}
	}
}
