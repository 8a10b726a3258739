// Package worldgen provides maps for a GM who has none: a fixed sample map, and maps generated from a seed.
package worldgen

import (
	"strings"

	"trackless/engine/hex"
	"trackless/engine/model"
)

// SampleName is the display name of the sample map.
const SampleName = "The Lantern Coast"

// sampleTerrainGrid has one terrain symbol for each hex, in the hex.FlatEven layout.
const sampleTerrainGrid = `
    01 02 03 04 05 06 07 08 09 10 11 12 13 14 15 16 17 18 19 20
01   ~  ~  ~  n  n  ^  ^  *  *  ^  ^  *  *  ^  ^  ^  ^  n  n  ,
02   ~  ~  ~  ,  n  n  ^  ^  n  ^  ^  ^  ^  ^  n  ^  ^  ^  x  ,
03   ~  ~  ,  T  T  n  n  T  n  n  n  ^  n  n  n  n  ^  x  x  :
04   ~  ~  ~  .  T  T  T  T  T  T  T  n  n  ~  T  n  ^  x  :  :
05   ~  ~  ~  ~  .  T  T  T  T  T  T  T  .  T  T  n  n  x  x  :
06   ~  n  ~  ~  .  .  T  .  ,  ,  n  .  .  .  T  T  n  ,  x  x
07   ~  ~  ~  .  =  .  .  .  =  .  .  .  .  .  .  n  n  ,  ,  ,
08   ~  ~  ~  =  =  =  .  =  =  =  =  .  .  ,  .  .  ,  .  ,  .
09   ~  ~  ~  ~  =  .  .  .  =  =  .  .  n  n  .  =  .  .  .  .
10   ~  ~  ~  ~  .  .  %  %  .  .  .  T  n  T  T  .  .  T  T  .
11   ~  ~  ~  ~  ~  %  %  %  %  .  T  T  T  T  T  T  T  T  T  T
12   ~  ~  ~  ~  ~  ~  %  %  ~  ,  =  .  T  T  T  T  T  n  T  T
13   ~  ~  ~  ~  ~  ~  ~  ~  ~  ~  ~  .  ,  .  T  T  n  n  T  T
14   ~  ~  ~  ~  ~  ~  ~  ~  ~  ~  ~  ~  ~  ~  ,  .  .  T  T  T`

// NewSample returns the sample map, which is the default for a new party.
func NewSample() *model.Map {
	worldMap := model.NewMap(hex.FlatEven)
	legend := map[string]model.Terrain{
		"~": model.Water, ".": model.Plains, "=": model.Farmland, ",": model.Scrub, "T": model.Forest, "n": model.Hills,
		"^": model.Mountains, "%": model.Swamp, ":": model.Desert, "x": model.Badlands, "*": model.Tundra,
	}
	for row, line := range strings.Split(sampleTerrainGrid, "\n")[2:] {
		for col, symbol := range strings.Fields(line)[1:] {
			worldMap.Tiles[newHex(col+1, row+1)] = model.Tile{Terrain: legend[symbol]}
		}
	}
	addSampleLabels(worldMap)
	addSampleRoutes(worldMap)
	worldMap.Locations = listSampleLocations()
	return worldMap
}

func newHex(col, row int) hex.Hex { return hex.Hex{Col: col, Row: row} }

func addSampleLabels(worldMap *model.Map) {
	for label, hexes := range map[string][]hex.Hex{
		"barley fields":       {newHex(9, 8), newHex(10, 8), newHex(11, 8)},
		"cider orchards":      {newHex(5, 7), newHex(5, 8), newHex(6, 8)},
		"sheep pasture":       {newHex(10, 7), newHex(11, 7), newHex(8, 7)},
		"gorse heath":         {newHex(9, 6), newHex(10, 6)},
		"old oak forest":      {newHex(9, 5), newHex(10, 5), newHex(11, 5), newHex(8, 5)},
		"black fir forest":    {newHex(8, 4), newHex(9, 4), newHex(10, 4), newHex(11, 4)},
		"heather moor":        {newHex(9, 3), newHex(10, 3), newHex(11, 3)},
		"snowfields":          {newHex(8, 1), newHex(9, 1), newHex(12, 1), newHex(13, 1)},
		"still, dark water":   {newHex(14, 4)},
		"chalk downs":         {newHex(13, 9), newHex(14, 9), newHex(13, 10)},
		"whispering reed fen": {newHex(7, 10), newHex(8, 10), newHex(7, 11), newHex(8, 11)},
		"salt marsh":          {newHex(6, 11), newHex(7, 12), newHex(8, 12)},
		"beech forest":        {newHex(14, 11), newHex(15, 11), newHex(15, 12), newHex(16, 11)},
		"red ravines":         {newHex(18, 3), newHex(18, 4), newHex(18, 5), newHex(19, 5)},
		"ash dunes":           {newHex(19, 4), newHex(20, 3), newHex(20, 4), newHex(20, 5)},
		"windy clifftops":     {newHex(3, 3), newHex(4, 2)},
	} {
		for _, h := range hexes {
			worldMap.Tiles[h] = model.Tile{Terrain: worldMap.Tiles[h].Terrain, Label: label}
		}
	}
}

func addSampleRoutes(worldMap *model.Map) {
	addRoute := func(kind model.Route, waypoints ...hex.Hex) {
		for i := range waypoints[1:] {
			line := worldMap.Layout.TraceLine(waypoints[i], waypoints[i+1])
			for j := range line[1:] {
				worldMap.AddRoute(kind, line[j], line[j+1])
			}
		}
	}
	addRoute(
		model.Road, newHex(4, 8), newHex(5, 8), newHex(7, 9), newHex(9, 8), newHex(12, 9), newHex(15, 8), newHex(17, 9),
		newHex(19, 8), newHex(21, 9),
	)
	addRoute(model.Road, newHex(10, 8), newHex(10, 10), newHex(11, 11), newHex(11, 12))
	addRoute(
		model.Track, newHex(15, 8), newHex(15, 7), newHex(14, 6), newHex(14, 5), newHex(15, 5), newHex(15, 4), newHex(16, 3),
	)
	addRoute(model.Track, newHex(5, 8), newHex(5, 5), newHex(4, 4), newHex(4, 3), newHex(3, 3))
	addRoute(model.Trail, newHex(9, 8), newHex(8, 7), newHex(8, 5), newHex(7, 5), newHex(7, 3))
	addRoute(
		model.Trail, newHex(11, 12), newHex(12, 12), newHex(14, 11), newHex(15, 12), newHex(16, 11), newHex(16, 10),
		newHex(17, 10), newHex(17, 9),
	)
	addRoute(
		model.River, newHex(13, 2), newHex(13, 3), newHex(14, 3), newHex(14, 4), newHex(13, 5), newHex(13, 6),
		newHex(12, 6), newHex(12, 7), newHex(9, 9), newHex(9, 10), newHex(8, 10), newHex(8, 11), newHex(6, 12),
	)
}
