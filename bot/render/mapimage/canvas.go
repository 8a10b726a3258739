package mapimage

import (
	"image"
	"slices"
)

// canvas is a paletted image in PNG scanline layout: each row starts with filter type 0 (none).
type canvas struct {
	width, height int
	pixels        []byte
	palette       *palette
}

// resetPixels resizes the canvas and fills it with the background color.
func (c *canvas) resetPixels(width, height int) {
	c.width, c.height = width, height
	stride := width + 1
	c.pixels = slices.Grow(c.pixels[:0], stride*height)[:stride*height]
	c.fillRectangle(c.getBounds(), background.getFill())
	for y := range height {
		c.pixels[y*stride] = 0
	}
}

func (c *canvas) getBounds() image.Rectangle { return image.Rect(0, 0, c.width, c.height) }

func (c *canvas) getOffset(x, y int) int { return y*(c.width+1) + 1 + x }

func (c *canvas) getRow(y, left, right int) []byte {
	return c.pixels[c.getOffset(left, y):c.getOffset(right, y)]
}

// fillRectangle fills the part of r that is inside the canvas.
func (c *canvas) fillRectangle(r image.Rectangle, color colorIndex) {
	if r = r.Intersect(c.getBounds()); r.Empty() {
		return
	}
	firstRow := c.getRow(r.Min.Y, r.Min.X, r.Max.X)
	for x := range firstRow {
		firstRow[x] = byte(color)
	}
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(c.getRow(y, r.Min.X, r.Max.X), firstRow)
	}
}

// drawLine draws an antialiased line with round caps.
func (c *canvas) drawLine(from, to point, width float64, color colorIndex) {
	table := c.palette.blendTables[color]()
	rasterizeCapsule(from, to, width, c.getBounds(), func(x, y int, alpha uint8) {
		pixel := &c.pixels[c.getOffset(x, y)]
		*pixel = table[quantizeAlpha(alpha)][*pixel]
	})
}

func (c *canvas) drawSprite(s *sprite, position image.Point) {
	c.applyMask(s.opaquePixels, position, nil)
	for _, l := range s.layers {
		c.blendMask(l.mask, position, l.color)
	}
}

// blendMask blends color into the canvas, using the values of m as coverage levels.
func (c *canvas) blendMask(m mask, position image.Point, color colorIndex) {
	c.applyMask(m, position, c.palette.blendTables[color]())
}

// applyMask blends the values of m through table, or copies them as color indexes if table is nil.
func (c *canvas) applyMask(m mask, position image.Point, table *blendTable) {
	nextIndex := 0
	for _, span := range m.spans {
		x, y := position.X+int(span.x), position.Y+int(span.y)
		start := nextIndex
		nextIndex += int(span.length)
		left, right := max(x, 0), min(x+int(span.length), c.width)
		if y < 0 || y >= c.height || left >= right {
			continue
		}
		row := c.getRow(y, left, right)
		values := m.values[start+left-x:][:len(row)]
		if table == nil {
			copy(row, values)
			continue
		}
		for i, level := range values {
			row[i] = table[level][row[i]]
		}
	}
}
