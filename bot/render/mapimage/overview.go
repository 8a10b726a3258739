package mapimage

import (
	"image"

	"trackless/engine/model"
)

// drawOverview draws each tile as a rectangle. It iterates over Tiles, because Bounds may be very large. Where tiles
// share a pixel, the highest color index is used, so the result is independent of iteration order.
func (s *renderState) drawOverview() {
	unset := byte(background.getFill())
	halfSize := orientPoint(s.layout, 1.5, 1)
	for h, tile := range s.Tiles {
		if !s.Bounds.Contains(h) {
			continue
		}
		center := getLatticePoint(s.layout, h)
		fillColor := byte(getTileKind(tile.Terrain).getFill())
		r := image.Rectangle{
			s.projectPoint(center.subtractVector(halfSize)).roundToPixel(),
			s.projectPoint(center.addVector(halfSize)).roundToPixel(),
		}
		if r.Empty() {
			r = r.Inset(-1)
		}
		s.mapPixels(r, func(old byte) byte {
			if old == unset {
				return fillColor
			}
			return max(old, fillColor)
		})
	}
	s.mapPixels(s.area, func(old byte) byte {
		if old == unset {
			return byte(s.missingTileKind.getFill())
		}
		return old
	})
	s.drawOverviewRoutes(model.River, water.getShade())
	s.drawOverviewRoutes(model.Road, brown)
}

func (s *renderState) mapPixels(r image.Rectangle, transform func(old byte) byte) {
	r = r.Intersect(s.area)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := s.getRow(y, r.Min.X, r.Max.X)
		for x, old := range row {
			row[x] = transform(old)
		}
	}
}

// drawOverviewRoutes draws the routes of one kind as 1-pixel lines.
func (s *renderState) drawOverviewRoutes(kind model.Route, color colorIndex) {
	for h, tile := range s.Tiles {
		for f := range tile.Routes.Of(kind).All() {
			for t := 0.0; t <= 1 && s.Bounds.Contains(h); t += min(1, 2/s.getPitch()) {
				pixel := s.getCenter(h).addVector(s.getFaceMidpoint(f).scaleBy(t)).roundToPixel()
				s.fillRectangle(image.Rectangle{pixel, pixel.Add(image.Pt(1, 1))}, color)
			}
		}
	}
}
