package mapimage

import (
	"image"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/vector"
)

// span is a horizontal run of pixels, relative to a sprite's anchor.
type span struct{ x, y, length int16 }

// mask is a sparse bitmap with one value for each pixel of its spans.
type mask struct {
	spans  []span
	values []byte
}

// newMask returns a mask of the pixels in r for which getValue returns true.
func newMask(r image.Rectangle, getValue func(x, y int) (byte, bool)) mask {
	var m mask
	for y := r.Min.Y; y < r.Max.Y; y++ {
		inSpan := false
		for x := r.Min.X; x < r.Max.X; x++ {
			value, ok := getValue(x, y)
			if ok {
				if !inSpan {
					m.spans = append(m.spans, span{x: int16(x), y: int16(y)})
				}
				m.spans[len(m.spans)-1].length++
				m.values = append(m.values, value)
			}
			inSpan = ok
		}
	}
	return m
}

// layer is a color and a mask of coverage levels from 1 to maxCoverage.
type layer struct {
	color colorIndex
	mask
}

func newLayer(color colorIndex, alpha *image.Alpha) layer {
	return layer{color, newMask(alpha.Rect, func(x, y int) (byte, bool) {
		level := quantizeAlpha(alpha.Pix[alpha.PixOffset(x, y)])
		return level, level > 0
	})}
}

func quantizeAlpha(alpha uint8) byte { return byte((int(alpha)*maxCoverage + 127) / 255) }

// sprite is an immutable rasterized drawing.
type sprite struct {
	// opaquePixels holds color indexes, which are copied to the canvas before layers are blended.
	opaquePixels mask
	layers       []layer
	// advance is the width of a glyph.
	advance int
}

// estimateBytes returns the approximate memory that a cached sprite retains.
func (s *sprite) estimateBytes() int {
	total := 160 + cap(s.opaquePixels.values) + 6*cap(s.opaquePixels.spans)
	for _, l := range s.layers {
		total += 56 + cap(l.values) + 6*cap(l.spans)
	}
	return total
}

// rasterizeSprite rasterizes d, whose units are pixels. Consecutive shapes of one color share a layer, to avoid seams.
func (d drawing) rasterizeSprite() *sprite {
	s := &sprite{}
	for len(d) > 0 {
		n := 1
		for n < len(d) && d[n].color == d[0].color {
			n++
		}
		alpha := image.NewAlpha(d[:n].computeBounds())
		for _, part := range d[:n] {
			part.rasterizeInto(alpha)
		}
		s.layers = append(s.layers, newLayer(d[0].color, alpha))
		d = d[n:]
	}
	return s
}

// rasterizeScaled rasterizes d with scale pixels to a unit.
func (d drawing) rasterizeScaled(scale float64) *sprite {
	return d.applyTransform(scale, point{}).rasterizeSprite()
}

func (d drawing) computeBounds() image.Rectangle {
	var r image.Rectangle
	for _, s := range d {
		for _, p := range s.points {
			r = r.Union(newSquare(p.roundToPixel(), int(s.width/2)+2))
		}
	}
	return r
}

func newSquare(center image.Point, radius int) image.Rectangle {
	return centerRectangle(center, 2*radius, 2*radius)
}

func (s shape) rasterizeInto(alpha *image.Alpha) {
	if s.width > 0 {
		for i := range s.points[1:] {
			rasterizeCapsule(s.points[i], s.points[i+1], s.width, alpha.Rect, func(x, y int, value uint8) {
				pixel := &alpha.Pix[alpha.PixOffset(x, y)]
				*pixel = max(*pixel, value)
			})
		}
		return
	}
	r := vector.NewRasterizer(alpha.Rect.Dx(), alpha.Rect.Dy())
	r.DrawOp = draw.Over
	addPoint := r.MoveTo
	for _, p := range s.points {
		p = p.subtractVector(convertPoint(alpha.Rect.Min))
		addPoint(float32(p.x), float32(p.y))
		addPoint = r.LineTo
	}
	r.ClosePath()
	r.Draw(alpha, alpha.Rect, image.Opaque, image.Point{})
}

// rasterizeCapsule calls plot for each pixel of a line with round caps. It scans only the columns near the line.
func rasterizeCapsule(from, to point, width float64, clip image.Rectangle, plot func(x, y int, alpha uint8)) {
	radius := width/2 + 0.5
	direction := to.subtractVector(from)
	projection := direction.scaleBy(1 / max(direction.computeDot(direction), 1e-9))
	low, high := from.getMin(to).subtractVector(point{radius, radius}), from.getMax(to).addVector(point{radius, radius})
	bounds := image.Rectangle{low.roundToPixel(), high.roundToPixel()}.Intersect(clip)
	halfSpan := radius * direction.getLength() / math.Abs(direction.y)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		left, right := bounds.Min.X, bounds.Max.X
		dy := float64(y) + 0.5 - from.y
		if math.Abs(direction.y) > 1 {
			center := from.x + dy*direction.x/direction.y
			left, right = max(left, int(math.Floor(center-halfSpan))), min(right, int(math.Ceil(center+halfSpan)))
		}
		for x := left; x < right; x++ {
			p := point{float64(x) + 0.5 - from.x, dy}
			if coverage := radius - p.getDistance(direction.scaleBy(clampToUnit(p.computeDot(projection)))); coverage > 0 {
				plot(x, y, uint8(255*clampToUnit(coverage)))
			}
		}
	}
}

// clampToUnit limits t to [0, 1]. It is faster than the built-in min and max, which handle NaN.
func clampToUnit(t float64) float64 {
	switch {
	case t < 0:
		return 0
	case t > 1:
		return 1
	}
	return t
}

// spriteKind is the namespace of a spriteKey.
type spriteKind uint8

const (
	tileSprite spriteKind = iota
	terrainIconSprite
	shoreSprite
	routeSprite
	locationSprite
	tokenSprite
	glyphSprite
	northArrowSprite
)

// spriteKey identifies a cached sprite. It must include every input that affects the sprite's pixels.
type spriteKey struct {
	kind        spriteKind
	isPointy    bool
	size        uint8
	style       uint8
	id, variant int32
}

// maxCacheBytes fits the sprites of typical scenes at all zoom levels in one hex orientation.
const maxCacheBytes = 4 << 20

// spriteCache is a concurrency-safe cache that evicts all entries when it exceeds maxCacheBytes.
type spriteCache struct {
	mu        sync.RWMutex
	sprites   map[spriteKey]*sprite
	byteCount int
}

func (c *spriteCache) getOrBuild(key spriteKey, build func() *sprite) *sprite {
	c.mu.RLock()
	s := c.sprites[key]
	c.mu.RUnlock()
	if s != nil {
		return s
	}
	s = build()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.sprites == nil || c.byteCount+s.estimateBytes() > maxCacheBytes {
		c.sprites = map[spriteKey]*sprite{}
		c.byteCount = 0
	}
	c.byteCount += s.estimateBytes()
	c.sprites[key] = s
	return s
}

// newHexSpriteKey returns the key of a sprite that depends on the grid's hex size and orientation.
func (g *grid) newHexSpriteKey(kind spriteKind, style, id, variant int) spriteKey {
	return spriteKey{kind, g.layout.IsPointy(), uint8(g.radius), uint8(style), int32(id), int32(variant)}
}
