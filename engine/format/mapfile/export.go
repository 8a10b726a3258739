package mapfile

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"trackless/engine/hex"
	"trackless/engine/model"
)

// listExportHeaders returns the header row of an export. A key that has all these headers is read as an export.
func listExportHeaders() []string {
	return []string{
		"Hex", "Terrain", "Wording", "Road", "Track", "Trail", "River",
		"Name", "Kind", "Visibility", "Range", "Read aloud", "GM notes",
		"Layout", "Beyond", "Hex miles",
	}
}

// EncodeKey returns a CSV hex key from which Read restores worldMap, missingTiles and hexMiles.
// The locations come first, in their order, and then the remaining hexes.
func EncodeKey(worldMap *model.Map, missingTiles string, hexMiles int) []byte {
	// Without the byte-order mark, Excel decodes the file as a legacy code page.
	file := bytes.NewBufferString("\uFEFF")
	writer := csv.NewWriter(file)
	writeCells := func(cells ...[]string) { _ = writer.Write(slices.Concat(cells...)) } // bytes.Buffer cannot fail.
	writeCells(listExportHeaders())

	settings := []string{string(worldMap.Layout), missingTiles, formatNonZero(hexMiles)}
	emptyTileCells, emptyLocationCells := make([]string, 6), make([]string, 6)
	written := make(map[hex.Hex]bool, len(worldMap.Locations))
	writeRow := func(h hex.Hex, locationCells []string) {
		tileCells := emptyTileCells
		if tile, ok := worldMap.Tiles[h]; ok && !written[h] {
			tileCells = formatTileCells(worldMap.Layout, tile)
		}
		writeCells([]string{formatHexCell(h)}, tileCells, locationCells, settings)
		clear(settings)
	}
	for _, location := range worldMap.Locations {
		writeRow(location.Hex, formatLocationCells(location))
		written[location.Hex] = true
	}
	for _, h := range slices.SortedFunc(maps.Keys(worldMap.Tiles), hex.Compare) {
		if !written[h] {
			writeRow(h, emptyLocationCells)
		}
	}
	if len(worldMap.Tiles)+len(worldMap.Locations) == 0 {
		writeCells([]string{""}, emptyTileCells, emptyLocationCells, settings)
	}
	writer.Flush()
	return file.Bytes()
}

// formatHexCell escapes a number such as 103.10, which a spreadsheet would convert to 103.1. Read accepts 304 for 0304.
func formatHexCell(h hex.Hex) string {
	if strings.Contains(h.String(), ".") {
		return escapeCell(h.String())
	}
	return h.String()
}

func formatTileCells(layout hex.Layout, tile model.Tile) []string {
	cells := []string{cmp.Or(string(tile.Terrain), "unpainted"), escapeCell(tile.Label)}
	for _, kind := range model.ListRouteKinds() {
		cells = append(cells, formatFaces(layout, *tile.Routes.Of(kind)))
	}
	return cells
}

func formatLocationCells(location model.Location) []string {
	return []string{
		escapeCell(location.Name), string(location.Kind), string(location.Visibility), formatNonZero(location.Range),
		escapeCell(location.Description), escapeCell(location.Notes),
	}
}

func formatNonZero(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

var (
	// unsafeCellPattern matches text that a spreadsheet could evaluate, or convert to a number, a date or a boolean.
	unsafeCellPattern = regexp.MustCompile(`^(?i:\PL|(true|false)\s*$|` + monthExpression + `[a-z]*[-/., ]*\d)`)
	// CSV does not preserve a carriage return or a NUL, so they use the escape sequences of XLSX.
	controlEscaper   = strings.NewReplacer("\r", "_x000D_", "\x00", "_x0000_", "_x00", "_x005F_x00")
	controlUnescaper = strings.NewReplacer("_x000D_", "\r", "_x0000_", "\x00", "_x005F_", "_")
)

// escapeCell escapes control characters, and prefixes an apostrophe if text matches unsafeCellPattern.
func escapeCell(text string) string {
	if text = controlEscaper.Replace(text); unsafeCellPattern.MatchString(text) {
		return "'" + text
	}
	return text
}

// unescapeCell reverses escapeCell, whether or not a spreadsheet has kept the apostrophe.
func unescapeCell(cell string) string {
	if text, hasApostrophe := strings.CutPrefix(cell, "'"); hasApostrophe && unsafeCellPattern.MatchString(text) {
		cell = text
	}
	return controlUnescaper.Replace(cell)
}
