package mapimage

import (
	"image"
	"image/draw"
	"math"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

type typeface uint8

const (
	medium typeface = iota
	bold
	italic
)

type fontSet [3]*opentype.Font

func loadFonts() (f fontSet, err error) {
	for i, ttf := range [...][]byte{medium: gomedium.TTF, bold: gobold.TTF, italic: gobolditalic.TTF} {
		if f[i], err = opentype.Parse(ttf); err != nil {
			break
		}
	}
	return f, err
}

// fontFace is a typeface and a size in pixels.
type fontFace struct {
	typeface typeface
	size     int
}

// haloRadius is the width of a text halo in pixels.
const haloRadius = 2

// getGlyph returns a sprite with halo and body layers, anchored on the baseline. It has no layers if the font lacks r.
func (s *renderState) getGlyph(face fontFace, r rune) *sprite {
	key := spriteKey{kind: glyphSprite, size: uint8(face.size), style: uint8(face.typeface), id: r}
	return s.sprites.getOrBuild(key, func() *sprite {
		loadedFace, err := opentype.NewFace(s.fonts[face.typeface], &opentype.FaceOptions{
			Size: float64(face.size), DPI: 72, Hinting: font.HintingFull,
		})
		if err != nil {
			return &sprite{}
		}
		bounds, alpha, alphaOrigin, advance, ok := loadedFace.Glyph(fixed.Point26_6{}, r)
		if !ok {
			return &sprite{}
		}
		body := image.NewAlpha(bounds)
		draw.Draw(body, bounds, alpha, alphaOrigin, draw.Src)
		return &sprite{
			layers:  []layer{newLayer(offWhite, dilateAlpha(body)), newLayer(black, body)},
			advance: advance.Round(),
		}
	})
}

// dilateAlpha returns body dilated by haloRadius.
func dilateAlpha(body *image.Alpha) *image.Alpha {
	halo := image.NewAlpha(body.Rect.Inset(-haloRadius))
	for dy := -haloRadius; dy <= haloRadius; dy++ {
		for dx := -haloRadius; dx <= haloRadius; dx++ {
			strength := clampToUnit(haloRadius + 0.8 - math.Hypot(float64(dx), float64(dy)))
			for y := body.Rect.Min.Y; y < body.Rect.Max.Y; y++ {
				for x := body.Rect.Min.X; x < body.Rect.Max.X; x++ {
					pixel := &halo.Pix[halo.PixOffset(x+dx, y+dy)]
					*pixel = max(*pixel, uint8(strength*min(255, 1.5*float64(body.AlphaAt(x, y).A))))
				}
			}
		}
	}
	return halo
}

// isPrintable reports whether face has a glyph for every rune of text.
func (s *renderState) isPrintable(face fontFace, text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return s.getGlyph(face, r).layers == nil })
}

// getTextWidth returns the width of text in pixels.
func (s *renderState) getTextWidth(face fontFace, text string) (width int) {
	for _, r := range text {
		width += s.getGlyph(face, r).advance
	}
	return width
}

// The layer indexes of a glyph sprite.
const (
	haloLayer = iota
	bodyLayer
)

// drawText draws one layer of text, which must be printable. position is the left edge, at half the cap height.
func (s *renderState) drawText(face fontFace, text string, position image.Point, layer int, color colorIndex) {
	position.Y += face.size * 3 / 8
	for _, r := range text {
		g := s.getGlyph(face, r)
		s.blendMask(g.layers[layer].mask, position, color)
		position.X += g.advance
	}
}

// drawCenteredText draws the halo and body of text, centered on center.
func (s *renderState) drawCenteredText(face fontFace, text string, center image.Point, halo, body colorIndex) {
	center.X -= s.getTextWidth(face, text) / 2
	s.drawText(face, text, center, haloLayer, halo)
	s.drawText(face, text, center, bodyLayer, body)
}

// centerRectangle returns a rectangle of the given size, centered on center.
func centerRectangle(center image.Point, width, height int) image.Rectangle {
	return image.Rect(0, 0, width, height).Add(center.Sub(image.Pt(width/2, height/2)))
}
