package mapimage

import (
	"image"
	"slices"
	"strconv"

	"trackless/engine/model"
	"trackless/engine/playerview"
)

// footer is the layout of the north arrow, scale bar and key below the map. Spacing is in ems of its font face.
type footer struct {
	face   fontFace
	height int
	// scaleWidth is the width of the scale bar in pixels, and scaleLabel is the distance that it represents.
	scaleWidth int
	scaleLabel string
	entries    []keyEntry
	// keyOrigin is the left edge of the first entry, relative to the left edge of the first row.
	keyOrigin image.Point
}

// keyEntry describes a marker kind or, if markerKind is nil, the ring around a hidden location.
type keyEntry struct {
	label      string
	markerKind *playerview.MarkerKind
}

// getFooterFontSize increases with the image width, because clients scale wide images down.
func (g *grid) getFooterFontSize() int { return min(24, 14+(g.area.Dx()-minWidth)/150) }

// Widths in ems of the area left of the scale bar, and of a key entry's line and token.
const northArrowWidthEm, sampleWidthEm = 4, 4

func (s *renderState) layOutFooter(clusters []*cluster) footer {
	em := s.getFooterFontSize()
	hexCount := roundUpToNiceNumber(float64(3*em) / s.getPitch())
	f := footer{
		face:       fontFace{medium, em},
		scaleWidth: int(float64(hexCount)*s.getPitch() + 0.5),
		scaleLabel: formatCount(hexCount, "hex", "hexes"),
		entries:    s.listKeyEntries(clusters),
	}
	if s.HexMiles > 0 {
		f.scaleLabel = formatCount(hexCount*s.HexMiles, "mile", "miles")
	}
	usedWidth := northArrowWidthEm*em + f.scaleWidth + s.getTextWidth(f.face, f.scaleLabel) + 2*em
	keyWidth := 0
	for _, e := range f.entries {
		keyWidth += s.getKeyEntryWidth(e, f.face)
	}
	f.keyOrigin = image.Pt(s.area.Dx()-keyWidth, 0)
	if f.keyOrigin.X < usedWidth {
		f.keyOrigin = image.Pt(em/2, 2*em)
	}
	f.height = 2*em + 2 + f.keyOrigin.Y
	return f
}

func (s *renderState) getKeyEntryWidth(e keyEntry, face fontFace) int {
	return e.getSampleWidth(face.size) + s.getTextWidth(face, e.label) + face.size
}

func (e keyEntry) getSampleWidth(em int) int {
	if e.markerKind == nil {
		return em * 7 / 4
	}
	return sampleWidthEm * em
}

func formatCount(n int, singular, plural string) string {
	if n == 1 {
		return "1 " + singular
	}
	return strconv.Itoa(n) + " " + plural
}

// listKeyEntries returns an entry for each visible marker kind if there are at least two, and one for hidden locations
// if any are visible.
func (s *renderState) listKeyEntries(clusters []*cluster) []keyEntry {
	isVisible := func(markerKind playerview.MarkerKind) bool {
		return slices.ContainsFunc(clusters, func(c *cluster) bool { return c.hasToken(markerKind) }) ||
			slices.ContainsFunc(s.Paths, func(p playerview.Path) bool {
				return p.Kind == markerKind && slices.ContainsFunc(p.Hexes, s.Bounds.Contains)
			})
	}
	labels := [...]string{
		playerview.MarkerBelieved:   "Party",
		playerview.MarkerTrue:       "True",
		playerview.MarkerPlanned:    "Planned",
		playerview.MarkerDivergence: "Parted",
	}
	if s.missingTileKind == background || isVisible(playerview.MarkerTrue) {
		labels[playerview.MarkerBelieved] = "Believed"
	}
	var entries []keyEntry
	for i, text := range labels {
		if markerKind := playerview.MarkerKind(i); isVisible(markerKind) {
			entries = append(entries, keyEntry{label: text, markerKind: &markerKind})
		}
	}
	if len(entries) == 1 {
		entries = nil
	}
	hasHiddenLocation := func(c *cluster) bool {
		return slices.ContainsFunc(c.locations, func(m playerview.LocationMarker) bool { return m.Hidden })
	}
	if slices.ContainsFunc(clusters, hasHiddenLocation) {
		entries = append(entries, keyEntry{label: "Hidden"})
	}
	return entries
}

func (s *renderState) drawFooter(f footer) {
	em := f.face.size
	top := s.area.Max.Y
	s.fillRectangle(image.Rect(0, top, s.width, s.height), offWhite)
	s.fillRectangle(image.Rect(0, top, s.width, top+1), slate)
	y := top + em + 1
	s.drawSprite(s.sprites.getOrBuild(spriteKey{kind: northArrowSprite, size: uint8(em)}, func() *sprite {
		return buildNorthArrow().rasterizeScaled(float64(em) * 0.7)
	}), image.Pt(em+em/4, y))
	s.drawText(fontFace{bold, em}, "N", image.Pt(2*em, y), bodyLayer, black)

	bar := image.Rect(0, -em/4, f.scaleWidth, em/4).Add(image.Pt(northArrowWidthEm*em, y))
	s.fillRectangle(bar, black)
	s.fillRectangle(image.Rect(bar.Min.X+f.scaleWidth/2, bar.Min.Y, bar.Max.X, bar.Max.Y).Inset(1), offWhite)
	s.drawText(f.face, f.scaleLabel, image.Pt(bar.Max.X+em/2, y), bodyLayer, black)

	position := f.keyOrigin.Add(image.Pt(0, y))
	for _, e := range f.entries {
		s.drawKeySample(e, position, em)
		s.drawText(f.face, e.label, position.Add(image.Pt(e.getSampleWidth(em), 0)), bodyLayer, black)
		position.X += s.getKeyEntryWidth(e, f.face)
	}
}

func (s *renderState) drawKeySample(e keyEntry, position image.Point, em int) {
	radius := em * 3 / 4
	symbolCenter := position.Add(image.Pt(e.getSampleWidth(em)-em, 0))
	if e.markerKind == nil {
		s.drawSprite(s.getLocationSprite(model.Site, true, min(radius, s.symbolRadius)), symbolCenter)
		return
	}
	s.drawSegments(
		getLineStyle(*e.markerKind), float64(em)/22,
		segment{convertPoint(position), convertPoint(symbolCenter.Sub(image.Pt(radius, 0)))},
	)
	s.drawSprite(s.getTokenSprite(*e.markerKind, radius), symbolCenter)
}

func buildNorthArrow() drawing {
	return stackDrawings(
		outlineShape(offWhite, black, 0.11, newPolyline(0, -1, 0.6, 0.9, 0, 0.45, -0.6, 0.9)),
		fillShape(black, newPolyline(0, -1, 0, 0.45, -0.6, 0.9)),
	)
}
