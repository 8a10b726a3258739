// Package mapimage renders scenes as PNG maps.
//
// Each shape is rasterized once into a cached sprite, and sprites are composited on a canvas with a fixed palette. The
// output depends only on the scene: variation between hexes is a hash of their coordinates.
package mapimage

import (
	"fmt"
	"slices"
	"sync"

	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/playerview"
)

const (
	// maxPNGBytes is the exclusive upper bound on the size of an encoded image.
	maxPNGBytes = 1_000_000
	// maxCoordinate keeps arithmetic on a scene's bounds exact.
	maxCoordinate = 1 << 30
)

// Image is a rendered map.
type Image struct {
	PNG []byte
	// Legend holds the names that are shown only as a numbered marker, sorted by Number.
	Legend []LegendEntry
}

// LegendEntry maps a numbered marker to a name. A hex has one marker, so its entries share a Number.
type LegendEntry struct {
	Number int
	Name   string
	Hex    hex.Hex
}

// Renderer draws maps. It is safe for concurrent use, and should be reused because it caches sprites.
type Renderer struct {
	getPalette func() *palette
	getFonts   func() (fontSet, error)
	sprites    spriteCache
	bufferPool sync.Pool
	// largeImageMutex serializes images larger than maxPooledPixels, to bound peak memory.
	largeImageMutex sync.Mutex
}

// NewRenderer returns a Renderer with an empty sprite cache.
func NewRenderer() *Renderer {
	return &Renderer{
		getPalette: sync.OnceValue(newPalette),
		getFonts:   sync.OnceValues(loadFonts),
		bufferPool: sync.Pool{New: func() any { return new(renderBuffers) }},
	}
}

// DrawChart draws a party's chart. Hexes without a tile are fog.
func (r *Renderer) DrawChart(c playerview.Chart) (Image, error) { return r.drawImage(c.Scene, fog) }

// DrawTrueMap draws a GM's map. Hexes without a tile are off the map.
func (r *Renderer) DrawTrueMap(m gmview.TrueMap) (Image, error) {
	return r.drawImage(m.Scene, background)
}

// drawImage uses the largest zoom level whose PNG is smaller than maxPNGBytes. The last grid always satisfies that.
func (r *Renderer) drawImage(scene playerview.Scene, missingTileKind tileKind) (Image, error) {
	if err := validateScene(scene); err != nil {
		return Image{}, err
	}
	fonts, err := r.getFonts()
	if err != nil {
		return Image{}, fmt.Errorf("loading the map's fonts: %w", err)
	}
	grids := listGrids(scene.Layout, scene.Bounds)
	if area := grids[0].area; area.Dx()*area.Dy() > maxPooledPixels {
		r.largeImageMutex.Lock()
		defer r.largeImageMutex.Unlock()
	}
	buffers := r.bufferPool.Get().(*renderBuffers)
	defer r.bufferPool.Put(buffers)
	defer buffers.releaseLargeBuffers()
	var rendered Image
	for _, g := range grids {
		s := r.newRenderState(scene, missingTileKind, g, fonts, &buffers.canvas)
		s.drawScene()
		rendered.Legend = s.legend
		if rendered.PNG, err = buffers.encodePNG(); err != nil {
			return Image{}, fmt.Errorf("encoding the map: %w", err)
		}
		if len(rendered.PNG) < maxPNGBytes {
			break
		}
	}
	return rendered, nil
}

func validateScene(scene playerview.Scene) error {
	b := scene.Bounds
	switch {
	case !slices.Contains(scene.Layout.Choices(), scene.Layout):
		return fmt.Errorf("cannot draw a map in the unknown layout %q", scene.Layout)
	case b.Min.Col > b.Max.Col || b.Min.Row > b.Max.Row:
		return fmt.Errorf("cannot draw from hex %v to hex %v: give the north-west corner first", b.Min, b.Max)
	case min(b.Min.Col, b.Min.Row) < -maxCoordinate || max(b.Max.Col, b.Max.Row) > maxCoordinate:
		return fmt.Errorf("cannot draw from hex %v to hex %v: columns and rows stop at %d", b.Min, b.Max, maxCoordinate)
	}
	return nil
}

// renderState is the state of one image during rendering.
type renderState struct {
	playerview.Scene
	grid
	*canvas
	sprites *spriteCache
	fonts   fontSet
	// missingTileKind is the kind of a hex that is absent from Tiles.
	missingTileKind tileKind
	cells           []cell
	// occupied holds the bounds of the symbols and labels already drawn, which new labels must not overlap.
	occupied collisionIndex
	legend   []LegendEntry
}

func (r *Renderer) newRenderState(
	scene playerview.Scene, missingTileKind tileKind, g grid, fonts fontSet, c *canvas,
) *renderState {
	c.palette = r.getPalette()
	return &renderState{
		Scene: scene, grid: g, canvas: c, sprites: &r.sprites, fonts: fonts, missingTileKind: missingTileKind,
	}
}

func (s *renderState) drawScene() {
	clusters := s.buildClusters()
	footerLayout := s.layOutFooter(clusters)
	s.resetPixels(s.area.Dx(), s.area.Dy()+footerLayout.height)
	s.occupied = newCollisionIndex(s.area)
	if s.isOverview() {
		s.drawOverview()
	} else {
		s.drawTiles(clusters)
		s.drawRoutes()
	}
	s.drawPaths()
	s.drawSymbols(clusters)
	s.drawRulers()
	s.drawLabels(clusters)
	s.drawCoordinates()
	s.drawFooter(footerLayout)
}
