package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"

	"trackless/engine/format/mapfile"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/worldgen"
)

const (
	layout = hex.FlatEven
	// maxMapSide is the side of a square map of model.MaxHexes.
	maxMapSide = 500
	// unknownTerrainLabel is a label that the importer cannot map to a terrain.
	unknownTerrainLabel = "glimmer"
)

// getFinalHex returns where the large dataset's party ends.
func getFinalHex() hex.Hex { return hex.Hex{Col: 400, Row: 250} }

// getEmptyHex returns a hex with no locations to its north, so that no discovery interrupts a run of watches.
func getEmptyHex() hex.Hex { return hex.Hex{Col: 450, Row: 250} }

// attachments maps a file name to a function that generates the file.
type attachments map[string]func() []byte

func newAttachments() attachments {
	largeMap := sync.OnceValue(func() *model.Map { return generateMap(maxMapSide) })
	largeKey := sync.OnceValue(func() []byte { return encodeKey(largeMap()) }) // It exceeds mapfile.MaxBytes.
	return attachments{
		"map-500.csv.gz": sync.OnceValue(func() []byte { return compressGzip(largeKey()) }),
		"map-10MiB.csv":  func() []byte { return truncateKey(largeKey(), mapfile.MaxBytes) },
		"map-100.csv":    func() []byte { return encodeKey(relabelSwamps(generateMap(100))) },
		"map-excerpt.csv": func() []byte {
			return encodeKey(cropMap(largeMap(), hex.NewBoundsAround(getFinalHex(), 40, 40)))
		},
		"one-label.csv": func() []byte {
			return generateCSV("Column,Row,Terrain", model.MaxHexes, func(index int) string {
				return fmt.Sprintf("%d,%d,%s", 1+index/maxMapSide, 1+index%maxMapSide, unknownTerrainLabel)
			})
		},
		"one-hex.csv": func() []byte {
			return generateCSV("Hex,Name,Visibility", 3000, func(index int) string {
				return fmt.Sprintf("1009,Tower %d,prominent", index)
			})
		},
		"table.csv": func() []byte {
			return generateCSV("d100,Encounter", 100, func(index int) string {
				return fmt.Sprintf("%d,2d4 outriders of warband %[1]d", index+1)
			})
		},
	}
}

// generateMap returns a square map with the density of locations that the largest map allows.
func generateMap(side int) *model.Map {
	generated := worldgen.Generate(1, side, side, layout)
	isExcluded := func(location model.Location) bool {
		return hex.NewBoundsAround(getEmptyHex(), 3, 41).Contains(location.Hex)
	}
	generated.Locations = slices.DeleteFunc(generated.Locations, isExcluded)
	templates := slices.Clone(generated.Locations)
	occupied := map[hex.Hex]bool{}
	for _, location := range templates {
		occupied[location.Hex] = true
	}
	random := rand.New(rand.NewPCG(1, 1))
	locationCount := len(generated.Tiles) * model.MaxLocations / model.MaxHexes
	for len(generated.Locations) < locationCount {
		location := templates[random.IntN(len(templates))]
		location.Name = fmt.Sprint(location.Name, " ", len(generated.Locations))
		location.Hex = hex.Hex{Col: 1 + random.IntN(side), Row: 1 + random.IntN(side)}
		if !occupied[location.Hex] && !isExcluded(location) {
			generated.Locations = append(generated.Locations, location)
			occupied[location.Hex] = true
		}
	}
	generated.Locations = generated.Locations[:locationCount]
	return generated
}

// cropMap returns the part of source within bounds, with the same coordinates.
func cropMap(source *model.Map, bounds hex.Bounds) *model.Map {
	cropped := model.NewMap(source.Layout)
	maps.Copy(cropped.Tiles, source.Tiles)
	maps.DeleteFunc(cropped.Tiles, func(h hex.Hex, _ model.Tile) bool { return !bounds.Contains(h) })
	cropped.Locations = slices.DeleteFunc(slices.Clone(source.Locations), func(location model.Location) bool {
		return !bounds.Contains(location.Hex)
	})
	return cropped
}

// relabelSwamps replaces each swamp in worldMap with unknownTerrainLabel, and returns worldMap.
func relabelSwamps(worldMap *model.Map) *model.Map {
	for h, tile := range worldMap.Tiles {
		if tile.Terrain == model.Swamp {
			tile.Terrain = model.TerrainUnset
			tile.Label = unknownTerrainLabel
			worldMap.Tiles[h] = tile
		}
	}
	return worldMap
}

func encodeKey(worldMap *model.Map) []byte { return mapfile.EncodeKey(worldMap, "", 0) }

// truncateKey returns the whole rows of key that fit in byteCount, padded with empty lines to exactly that size.
func truncateKey(key []byte, byteCount int) []byte {
	end := bytes.LastIndexByte(key[:byteCount], '\n')
	return slices.Concat(key[:end], bytes.Repeat([]byte{'\n'}, byteCount-end))
}

func generateCSV(header string, rowCount int, formatLine func(index int) string) []byte {
	data := fmt.Appendln(nil, header)
	for index := range rowCount {
		data = fmt.Appendln(data, formatLine(index))
	}
	return data
}

func compressGzip(data []byte) []byte {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, _ = writer.Write(data) // bytes.Buffer cannot fail.
	_ = writer.Close()
	return compressed.Bytes()
}
