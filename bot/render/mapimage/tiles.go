package mapimage

import (
	"image"
	"math"

	"trackless/engine/hex"
	"trackless/engine/model"
)

// cell is a hex that is visible in the image.
type cell struct {
	hex    hex.Hex
	center image.Point
	kind   tileKind
	routes model.Routes
	// hasSymbols reports whether the hex contains a location or a token.
	hasSymbols bool
}

func (c cell) getRouteFaces() hex.FaceSet { return c.routes.RoadlikeFaces() | c.routes.River }

const (
	// iconLayoutCount is the number of icon layouts for each terrain. As a layout index, it selects no icons.
	iconLayoutCount = 3
	// minDetailedRadius is the smallest hex radius at which icons and grid lines are drawn.
	minDetailedRadius = 12
)

func (s *renderState) getTile(h hex.Hex) (tileKind, model.Routes) {
	if tile, ok := s.Tiles[h]; ok {
		return getTileKind(tile.Terrain), tile.Routes
	}
	return s.missingTileKind, model.Routes{}
}

// listVisibleCells returns the hexes within Bounds, plus a one-hex margin that fills the image's edges.
func (s *renderState) listVisibleCells(clusters []*cluster) []cell {
	occupied := map[hex.Hex]bool{}
	for _, c := range clusters {
		occupied[c.hex] = true
	}
	padded := s.Bounds.AddPadding(1)
	cells := make([]cell, 0, padded.ColumnCount()*padded.RowCount())
	for h := range padded.All() {
		center := s.getCenter(h).roundToPixel()
		kind, routes := s.getTile(h)
		if kind != background && newSquare(center, s.apothem).Overlaps(s.area.Inset(-s.radius/4)) {
			cells = append(cells, cell{h, center, kind, routes, occupied[h]})
		}
	}
	return cells
}

func (s *renderState) drawTiles(clusters []*cluster) {
	s.cells = s.listVisibleCells(clusters)
	for _, c := range s.cells {
		if c.kind < unsetTerrain && (c.hasSymbols || c.getRouteFaces() != 0) && s.coordinateFontSize > 0 {
			s.drawSprite(s.getTileSprite(c.kind, iconLayoutCount), c.center)
			s.drawCornerIcons(c)
		} else {
			s.drawSprite(s.getTileSprite(c.kind, chooseVariant(c.hex, iconLayoutCount)), c.center)
		}
		if c.kind == water {
			s.drawShore(c)
		}
	}
}

// getTileSprite returns a hex with its icons and grid lines, precomposited so that drawing it is a copy.
func (s *renderState) getTileSprite(kind tileKind, iconLayout int) *sprite {
	return s.sprites.getOrBuild(s.newHexSpriteKey(tileSprite, 0, int(kind), iconLayout), func() *sprite {
		scratch := canvas{palette: s.palette}
		scratch.resetPixels(2*s.radius, 2*s.radius)
		scratch.fillRectangle(scratch.getBounds(), kind.getFill())
		scratch.drawSprite(s.buildTileDrawing(kind, iconLayout).rasterizeSprite(), image.Pt(s.radius, s.radius))
		return &sprite{opaquePixels: newMask(newSquare(image.Point{}, s.radius), func(x, y int) (byte, bool) {
			return scratch.pixels[scratch.getOffset(x+s.radius, y+s.radius)], s.containsPixel(x, y)
		})}
	})
}

// containsPixel reports whether the pixel at offset (x, y) from a hex's center is inside that hex.
func (g *grid) containsPixel(x, y int) bool {
	p := orientPoint(g.layout, math.Abs(float64(x)+0.5), math.Abs(float64(y)+0.5))
	radius, height := float64(g.radius), float64(g.apothem)
	return p.y < height && 2*p.x*height <= radius*(2*height-p.y)
}

func (g *grid) buildTileDrawing(kind tileKind, iconLayout int) drawing {
	var icons drawing
	switch radius := float64(g.radius); {
	case iconLayout == iconLayoutCount || g.radius < minDetailedRadius:
	case kind == offMap:
		icons = buildHatching().applyTransform(radius, point{})
	case g.coordinateFontSize == 0:
		icons = buildTerrainIcon(kind, 0).applyTransform(radius*0.5, point{})
	default:
		for i, position := range g.listIconPositions(kind, iconLayout) {
			icon := buildTerrainIcon(kind, iconLayout+i)
			icons = append(icons, icon.applyTransform(radius*position.scale, position.center.scaleBy(radius))...)
		}
	}
	if g.radius < minDetailedRadius {
		return icons
	}
	border := mapFaces(hex.AllFaces, g.getCorner).closePath()
	borderColor := gridColor
	if kind == water || kind == fog {
		borderColor = kind.getShade()
	}
	return stackDrawings(icons, strokeLines(borderColor, min(1, float64(g.radius)/36+0.1), border))
}

// drawCornerIcons draws terrain icons in the corners of c that routes, symbols and the coordinate label leave free.
func (s *renderState) drawCornerIcons(c cell) {
	scale := 0.2
	if c.kind.isLandform() {
		scale = 0.25
	}
	for f := range hex.AllFaces.All() {
		offset := s.getCorner(f).scaleBy(0.61)
		underCoordinate := offset.y < -0.4*float64(s.radius)
		underLabel := c.hasSymbols && offset.y > 0.4*float64(s.radius)
		if underCoordinate || underLabel || c.getRouteFaces().Has(f) && c.getRouteFaces().Has(f.Turn(1)) {
			continue
		}
		variant := int(f) % 2
		key := s.newHexSpriteKey(terrainIconSprite, 0, int(c.kind), variant)
		s.drawSprite(s.sprites.getOrBuild(key, func() *sprite {
			return buildTerrainIcon(c.kind, variant).rasterizeScaled(float64(s.radius) * scale)
		}), c.center.Add(offset.roundToPixel()))
	}
}

// drawShore draws a shoreline on each face of c that borders known land.
func (s *renderState) drawShore(c cell) {
	for f := range hex.AllFaces.All() {
		if kind, _ := s.getTile(s.layout.GetNeighbor(c.hex, f)); kind >= water {
			continue
		}
		s.drawSprite(s.sprites.getOrBuild(s.newHexSpriteKey(shoreSprite, 0, int(f), 0), func() *sprite {
			from, to := s.getCorner(f.Turn(-1)), s.getCorner(f)
			const depth = 0.13
			shallows := polyline{
				from, to, to.interpolateTo(s.getCorner(f.Turn(1)), depth), from.interpolateTo(s.getCorner(f.Turn(-2)), depth),
			}
			return stackDrawings(
				fillShape(water.getLight(), shallows),
				strokeLines(water.getShade(), float64(s.radius)/36, polyline{from, to}),
			).rasterizeSprite()
		}), c.center)
	}
}
