package mapimage

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strings"

	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// cluster holds the locations and tokens of one hex.
type cluster struct {
	hex       hex.Hex
	locations []playerview.LocationMarker
	tokens    []playerview.Token
	// symbolBounds is the bounding box of the symbols. drawCluster sets it.
	symbolBounds image.Rectangle
	// legendNames holds the names that could not be drawn as labels.
	legendNames []string
}

// buildClusters groups the locations and tokens within Bounds by hex. Clusters are in hex.Compare order, and each
// cluster's locations are in descending rank.
func (s *renderState) buildClusters() []*cluster {
	byHex := map[hex.Hex]*cluster{}
	getCluster := func(h hex.Hex) *cluster {
		if byHex[h] == nil {
			byHex[h] = &cluster{hex: h}
		}
		return byHex[h]
	}
	minRank := s.computeMinRank()
	for _, location := range s.Locations {
		if s.Bounds.Contains(location.Hex) && getLocationRank(location.Kind) >= minRank {
			c := getCluster(location.Hex)
			c.locations = append(c.locations, location)
		}
	}
	for _, token := range s.Tokens {
		if s.Bounds.Contains(token.Hex) {
			c := getCluster(token.Hex)
			c.tokens = append(c.tokens, token)
		}
	}
	clusters := slices.SortedFunc(maps.Values(byHex), func(a, b *cluster) int { return hex.Compare(a.hex, b.hex) })
	for _, c := range clusters {
		slices.SortStableFunc(c.locations, func(a, b playerview.LocationMarker) int {
			return cmp.Or(getLocationRank(b.Kind)-getLocationRank(a.Kind), strings.Compare(a.Name, b.Name))
		})
	}
	return clusters
}

// minPixelsPerDot is the average image area that each location dot needs for the terrain to remain visible.
const minPixelsPerDot = 1500

// computeMinRank returns the lowest location rank to draw. When locations are drawn as dots, low ranks are omitted
// until each remaining dot has minPixelsPerDot.
func (s *renderState) computeMinRank() int {
	if s.symbolRadius >= minIconRadius {
		return -1
	}
	counts := map[int]int{}
	for _, location := range s.Locations {
		if s.Bounds.Contains(location.Hex) {
			counts[getLocationRank(location.Kind)]++
		}
	}
	capacity := s.area.Dx() * s.area.Dy() / minPixelsPerDot
	for rank := getLocationRank(model.City); rank >= 0; rank-- {
		if capacity -= counts[rank]; capacity < 0 {
			return rank + 1
		}
	}
	return -1
}

func (c *cluster) hasToken(markerKind playerview.MarkerKind) bool {
	return slices.ContainsFunc(c.tokens, func(t playerview.Token) bool { return t.Kind == markerKind })
}

// drawSymbols draws clusters with tokens last, because symbols overlap neighboring hexes at small zoom levels.
func (s *renderState) drawSymbols(clusters []*cluster) {
	for _, withTokens := range []bool{false, true} {
		for _, c := range clusters {
			if (len(c.tokens) > 0) == withTokens {
				s.drawCluster(c)
			}
		}
	}
	for _, c := range clusters {
		if s.labelFontSize > 0 || len(c.tokens) > 0 {
			// Reserve the bounds of the widest possible legend marker, because any cluster may need one.
			s.occupied.addRectangle(c.symbolBounds.Union(s.getMarkerBounds(c, len(clusters))))
		}
	}
}

const (
	// maxSymbolsPerHex limits the icons and tokens in a hex. Additional locations have a label but no icon.
	maxSymbolsPerHex = 6
	// minTokenRadius keeps tokens visible at the smallest zoom levels.
	minTokenRadius = 13
)

// drawCluster draws the symbols of c in one or two rows: its locations, then one token for each marker kind.
func (s *renderState) drawCluster(c *cluster) {
	tokenKinds := slices.DeleteFunc(listMarkerKinds(), func(kind playerview.MarkerKind) bool { return !c.hasToken(kind) })
	locations := c.locations[:min(len(c.locations), maxSymbolsPerHex-len(tokenKinds))]
	radius := s.symbolRadius
	if s.labelFontSize == 0 {
		locations = locations[:min(len(locations), 1)]
		if len(tokenKinds) > 0 {
			locations = nil
			radius = minTokenRadius
		}
	}
	symbolCount := len(locations) + len(tokenKinds)
	columnCount := [...]int{0, 1, 2, 3, 2, 3, 3}[symbolCount]
	rowCount := (symbolCount + columnCount - 1) / columnCount
	if s.labelFontSize > 0 && symbolCount > 1 {
		radius = min(radius, s.apothem*9/10/max(columnCount, rowCount*3/2))
	}
	center := s.getCenter(c.hex).roundToPixel()
	c.symbolBounds = centerRectangle(center, 2*radius*columnCount, 2*radius*rowCount)
	overlap := center.Y - s.getCoordinateOffset() + s.coordinateFontSize/2 - c.symbolBounds.Min.Y
	if s.coordinateFontSize > 0 && overlap > 0 && rowCount == 1 {
		c.symbolBounds = c.symbolBounds.Add(image.Pt(0, overlap))
	}
	for i := range symbolCount {
		position := c.symbolBounds.Min.Add(image.Pt(2*(i%columnCount)+1, 2*(i/columnCount)+1).Mul(radius))
		if i < len(locations) {
			s.drawSprite(s.getLocationSprite(locations[i].Kind, locations[i].Hidden, radius), position)
		} else {
			s.drawSprite(s.getTokenSprite(tokenKinds[i-len(locations)], radius), position)
		}
	}
}
