package engine

import (
	"trackless/engine/hex"
	"trackless/engine/model"
)

// tileBlockSize is the side of the square of hexes that one query reads. It is a power of two.
const tileBlockSize = 16

// tileCache reads tiles a block at a time, for work that visits too many hexes for a query each.
type tileCache struct {
	load         func(bounds hex.Bounds, into map[hex.Hex]model.Tile)
	tiles        map[hex.Hex]model.Tile
	loadedBlocks map[hex.Hex]bool
}

func newTileCache(load func(hex.Bounds, map[hex.Hex]model.Tile)) tileCache {
	return tileCache{load, map[hex.Hex]model.Tile{}, map[hex.Hex]bool{}}
}

func (c tileCache) get(h hex.Hex) (tile model.Tile, found bool) {
	corner := hex.Hex{Col: h.Col &^ (tileBlockSize - 1), Row: h.Row &^ (tileBlockSize - 1)}
	if !c.loadedBlocks[corner] {
		c.loadedBlocks[corner] = true
		opposite := hex.Hex{Col: corner.Col + tileBlockSize - 1, Row: corner.Row + tileBlockSize - 1}
		c.load(hex.Bounds{Min: corner, Max: opposite}, c.tiles)
	}
	tile, found = c.tiles[h]
	return tile, found
}
