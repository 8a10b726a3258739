package mapimage

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// label is a name to position next to its cluster's symbols.
type label struct {
	name    string
	face    fontFace
	color   colorIndex
	cluster *cluster
	// priority orders placement: labels with higher values are positioned first.
	priority int
}

// tokenLabelFontSize applies at zoom levels that have no location labels.
const tokenLabelFontSize = 18

// tokenLabelPriority is higher than every location rank.
const tokenLabelPriority = 100

func (s *renderState) listLabels(clusters []*cluster) []label {
	var labels []label
	for _, c := range clusters {
		for _, t := range c.tokens {
			face := fontFace{bold, cmp.Or(s.labelFontSize, tokenLabelFontSize)}
			labels = append(labels, label{t.Label, face, getLineStyle(t.Kind).color, c, tokenLabelPriority})
		}
		if s.labelFontSize == 0 {
			continue
		}
		for _, location := range c.locations {
			l := label{location.Name, fontFace{bold, s.labelFontSize}, black, c, getLocationRank(location.Kind)}
			if location.Hidden {
				l.face = fontFace{italic, s.labelFontSize - 1}
				l.color = slate
			}
			labels = append(labels, l)
		}
	}
	slices.SortStableFunc(labels, func(a, b label) int { return b.priority - a.priority })
	return labels
}

// drawLabels draws each label that is printable and fits. The others get a numbered marker and a legend entry.
func (s *renderState) drawLabels(clusters []*cluster) {
	coordinates := s.indexCoordinateBounds()
	for _, l := range s.listLabels(clusters) {
		if words := strings.Fields(norm.NFC.String(l.name)); len(words) > 0 && !s.drawLabel(l, words, &coordinates) {
			l.cluster.legendNames = append(l.cluster.legendNames, l.name)
		}
	}
	number := 0
	for _, c := range clusters {
		if len(c.legendNames) == 0 {
			continue
		}
		number++
		s.drawMarker(c, number)
		for _, name := range c.legendNames {
			s.legend = append(s.legend, LegendEntry{number, name, c.hex})
		}
	}
}

// drawLabel draws l at the first free adjacent candidate that overlaps no coordinate label, or else at the first free
// candidate. It reports whether l was drawn.
func (s *renderState) drawLabel(l label, words []string, coordinates *collisionIndex) bool {
	lines, width := s.wrapText(l.face, words)
	if width > maxLabelWidthEm*l.face.size || !s.isPrintable(l.face, strings.Join(words, " ")) {
		return false
	}
	lineHeight := l.face.size + 1
	height := lineHeight*len(lines) + haloRadius
	candidates := s.listLabelCandidates(l.cluster.symbolBounds, width+2*haloRadius, height, lineHeight+haloRadius)
	i := slices.IndexFunc(candidates[:adjacentCandidateCount], func(r image.Rectangle) bool {
		return s.occupied.isFree(r) && coordinates.isFree(r)
	})
	if i < 0 {
		i = slices.IndexFunc(candidates, s.occupied.isFree)
	}
	if i < 0 {
		return false
	}
	r := candidates[i]
	// Horizontal padding separates adjacent labels.
	padding := image.Pt(l.face.size/2, 0)
	s.occupied.addRectangle(image.Rectangle{r.Min.Sub(padding), r.Max.Add(padding)})
	for n, text := range lines {
		s.drawCenteredText(l.face, text, image.Pt(r.Min.X+r.Dx()/2, r.Min.Y+lineHeight*n+lineHeight/2), offWhite, l.color)
	}
	return true
}

// A label wider than wrapWidthEm is wrapped. One that is still wider than maxLabelWidthEm is moved to the legend.
const (
	wrapWidthEm     = 8
	maxLabelWidthEm = 13
)

// wrapText returns words as one line or as two balanced lines, and the width of the widest line.
func (s *renderState) wrapText(face fontFace, words []string) (lines []string, width int) {
	lines = []string{strings.Join(words, " ")}
	if width = s.getTextWidth(face, lines[0]); width <= wrapWidthEm*face.size {
		return lines, width
	}
	for i := 1; i < len(words); i++ {
		first, second := strings.Join(words[:i], " "), strings.Join(words[i:], " ")
		if splitWidth := max(s.getTextWidth(face, first), s.getTextWidth(face, second)); splitWidth < width {
			lines = []string{first, second}
			width = splitWidth
		}
	}
	return lines, width
}

// adjacentCandidateCount is the number of leading label candidates that are centered on a side of the symbols.
const adjacentCandidateCount = 3

// listLabelCandidates returns the possible bounds of a label, in order of preference. Candidates centered above and
// below the symbols are shifted horizontally to stay inside the image.
func (s *renderState) listLabelCandidates(symbols image.Rectangle, width, height, rowStep int) []image.Rectangle {
	centered := centerRectangle(symbols.Min.Add(symbols.Max).Div(2), width, height)
	newBounds := func(x, y int) image.Rectangle { return image.Rect(x, y, x+width, y+height) }
	x := max(0, min(centered.Min.X, s.area.Max.X-width))
	below, above := symbols.Max.Y, symbols.Min.Y-height
	return []image.Rectangle{
		newBounds(x, below), newBounds(symbols.Max.X, centered.Min.Y), newBounds(symbols.Min.X-width, centered.Min.Y),
		newBounds(x, above), newBounds(x, below+rowStep), newBounds(x, above-rowStep),
		newBounds(symbols.Min.X, below), newBounds(symbols.Max.X-width, below),
		newBounds(symbols.Min.X, above), newBounds(symbols.Max.X-width, above),
	}
}

func (g *grid) getMarkerFace() fontFace { return fontFace{bold, max(10, g.coordinateFontSize-1)} }

// getMarkerBounds returns bounds at the bottom right corner of the symbols of c, which labels cannot occupy.
func (s *renderState) getMarkerBounds(c *cluster, number int) image.Rectangle {
	face := s.getMarkerFace()
	width, height := max(s.getTextWidth(face, strconv.Itoa(number)), face.size)+6, face.size+6
	inset := image.Pt(min(width, c.symbolBounds.Dx())+1, min(height, c.symbolBounds.Dy())+1).Div(2)
	return centerRectangle(c.symbolBounds.Max.Sub(inset), width, height)
}

func (s *renderState) drawMarker(c *cluster, number int) {
	r := s.getMarkerBounds(c, number)
	height := float64(r.Dy())
	inset := point{height / 2, height / 2}
	from, to := convertPoint(r.Min).addVector(inset), convertPoint(r.Max).subtractVector(inset)
	s.drawLine(from, to, height, offWhite)
	s.drawLine(from, to, height-2, black)
	face := s.getMarkerFace()
	text := strconv.Itoa(number)
	s.drawText(face, text, image.Pt(r.Min.X+(r.Dx()-s.getTextWidth(face, text))/2, r.Min.Y+r.Dy()/2), bodyLayer, offWhite)
}
