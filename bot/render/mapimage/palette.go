package mapimage

import (
	"image/color"
	"math"
	"slices"
	"sync"

	"trackless/engine/model"
)

// colorIndex is an index into the palette.
type colorIndex uint8

// The colors that are independent of tile kind.
const (
	offWhite colorIndex = iota
	black
	slate
	gridColor
	stoneGray
	brickRed
	gold
	brown
	roadFill
	believedColor
	trueColor
	plannedColor
	divergenceColor
	firstTileColor
)

// tileKind selects a hex's colors and icons: a terrain, or a reason that the hex has none.
type tileKind uint8

// The terrains come first, in the order of model.ListTerrains.
const (
	plains tileKind = iota
	farmland
	scrub
	forest
	jungle
	hills
	mountains
	swamp
	desert
	badlands
	tundra
	water
	unsetTerrain
	offMap
	fog
	background
)

func getTileKind(t model.Terrain) tileKind {
	if t == model.TerrainOffMap {
		return offMap
	}
	if i := slices.Index(model.ListTerrains(), t); i >= 0 {
		return tileKind(i)
	}
	return unsetTerrain
}

// Each tile kind has four consecutive palette entries.
func (k tileKind) getFill() colorIndex  { return firstTileColor + 4*colorIndex(k) }
func (k tileKind) getLight() colorIndex { return k.getFill() + 1 }
func (k tileKind) getShade() colorIndex { return k.getFill() + 2 }
func (k tileKind) getDark() colorIndex  { return k.getFill() + 3 }

func listBaseColors() []uint32 {
	colors := []uint32{
		offWhite: 0xfbf6e9, black: 0x2b2622, slate: 0x474b54, gridColor: 0x8f8d78, stoneGray: 0xcfc8ba, brickRed: 0xb8583c,
		gold: 0xf2c14e, brown: 0x654426, roadFill: 0xf6e3b0,
		believedColor: 0x17479e, trueColor: 0xc93c0c, plannedColor: 0x2b2622, divergenceColor: 0x7d2a78,
	}
	// The fill, light, shade and dark colors of each tile kind. Coordinate labels use dark, so it needs high contrast.
	for _, tones := range [...][4]uint32{
		plains:       {0xd3dda4, 0xe6ebc3, 0x94a862, 0x55652f},
		farmland:     {0xe8dc9c, 0xf4ecc0, 0xc4ad5c, 0x6f5f27},
		scrub:        {0xc4c595, 0xdadab2, 0x99a068, 0x525833},
		forest:       {0x98bb83, 0x78a56b, 0x54865a, 0x274a31},
		jungle:       {0x6fa98c, 0xa3cd98, 0x3c7f66, 0x143d32},
		hills:        {0xd6c08f, 0xe8d8ae, 0xb79c68, 0x67502c},
		mountains:    {0xb7aea6, 0xe3ded6, 0x8b8380, 0x453f3e},
		swamp:        {0x9db3a3, 0xc0d6d0, 0x6d8e86, 0x314a43},
		desert:       {0xf4e0b4, 0xfbf0d2, 0xdfbc7e, 0x86632e},
		badlands:     {0xd5a283, 0xe9c4a4, 0xb3765a, 0x623524},
		tundra:       {0xe0eaea, 0xfbfdfd, 0xa9c0c8, 0x526c78},
		water:        {0x8ebbd8, 0xbfdcea, 0x5a93bd, 0x285379},
		unsetTerrain: {0xf3eee0, 0xfbf6e9, 0xc9c2ae, 0x6e6858},
		offMap:       {0x62666d, 0x7b7f86, 0x4b4f56, 0xe0e0dc},
		fog:          {0xd3d1cb, 0xe0dfda, 0xbdbbb5, 0x64635f},
		background:   {0x43474e, 0x43474e, 0x43474e, 0x43474e},
	} {
		colors = append(colors, tones[:]...)
	}
	return colors
}

// maxCoverage is the coverage level of an opaque pixel. Five levels antialias edges and keep the PNG small.
const maxCoverage = 4

// blendTable maps a coverage level and a destination color index to the result of blending one source color.
type blendTable [maxCoverage + 1][256]byte

// palette holds the base colors, followed by the mixed colors that antialiasing needs most often.
type palette struct {
	colors      []color.RGBA
	blendTables []func() *blendTable
}

func newPalette() *palette {
	p := &palette{}
	for i, rgb := range listBaseColors() {
		p.colors = append(p.colors, color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255})
		p.blendTables = append(p.blendTables, sync.OnceValue(func() *blendTable { return p.buildBlendTable(colorIndex(i)) }))
	}
	for _, top := range []colorIndex{black, slate, brown, believedColor, trueColor, divergenceColor} {
		p.addMixedColors(offWhite, top, 1, 2, 3)
	}
	for kind := range background {
		p.addMixedColors(kind.getFill(), kind.getDark(), 1, 2, 3)
		p.addMixedColors(kind.getFill(), gridColor, 2)
		p.addMixedColors(kind.getFill(), kind.getShade(), 2)
		p.addMixedColors(kind.getFill(), offWhite, 2)
		p.addMixedColors(kind.getShade(), kind.getDark(), 2)
	}
	for kind := range water {
		p.addMixedColors(kind.getFill(), brown, 1, 3)
		p.addMixedColors(kind.getFill(), water.getShade(), 2)
	}
	for _, bottom := range []colorIndex{brickRed, gold, believedColor, trueColor} {
		p.addMixedColors(bottom, black, 2)
	}
	return p
}

func (p *palette) addMixedColors(bottom, top colorIndex, levels ...int) {
	for _, level := range levels {
		p.colors = append(p.colors, mixColors(p.colors[bottom], p.colors[top], level))
	}
}

func (p *palette) buildBlendTable(top colorIndex) *blendTable {
	var table blendTable
	for bottom, c := range p.colors {
		table[0][bottom], table[maxCoverage][bottom] = byte(bottom), byte(top)
		for level := 1; level < maxCoverage; level++ {
			table[level][bottom] = p.findNearestColor(mixColors(c, p.colors[top], level))
		}
	}
	return &table
}

// findNearestColor weights hue above lightness, because hue errors are more visible on edges.
func (p *palette) findNearestColor(target color.RGBA) byte {
	best, minDistance := 0, math.MaxInt
	for i, c := range p.colors {
		r, g, b := int(c.R)-int(target.R), int(c.G)-int(target.G), int(c.B)-int(target.B)
		if distance := r*r + 2*g*g + b*b + (r-g)*(r-g) + (b-g)*(b-g); distance < minDistance {
			best, minDistance = i, distance
		}
	}
	return byte(best)
}

func mixColors(bottom, top color.RGBA, level int) color.RGBA {
	mixChannel := func(a, b uint8) uint8 { return uint8((int(a)*(maxCoverage-level) + int(b)*level) / maxCoverage) }
	return color.RGBA{mixChannel(bottom.R, top.R), mixChannel(bottom.G, top.G), mixChannel(bottom.B, top.B), 255}
}
