package mapfile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"trackless/engine/format/tabular"
	"trackless/engine/format/warning"
	"trackless/engine/hex"
	"trackless/engine/model"
	usertext "trackless/engine/text"
)

// keyReader reads one keyTable into a mapBuilder, row by row.
type keyReader struct {
	*mapBuilder
	keyTable
	// isExport is set for the output of WriteKey, whose cells are read verbatim.
	isExport  bool
	hexFormat hexNumberFormat
	// firstColumnIndex maps each columnKind to the index of its first column, or -1.
	firstColumnIndex [len(headersByKind)]int
	// row is the current row, and rowNumber is its 1-based number in the sheet.
	row       []string
	rowNumber int
	// secrecy is what row marks as secret.
	secrecy rowSecrecy

	terrainCache  map[string]keyTerrain
	routes        keyRoutes
	locationIndex keyLocationIndex
	// hasTerrain is set if any row so far specifies terrain.
	hasTerrain bool
}

// keyTerrain is a parsed terrain cell, which can also name routes, as in "Plains, highway".
type keyTerrain struct {
	parsedTerrain
	routes []model.Route
}

func (b *mapBuilder) readKey(sheets []tabular.Sheet) error {
	b.Format = "hex key"
	table, found := b.selectKeyTable(sheets)
	if !found {
		return model.ErrNoHexesInFile
	}
	k := keyReader{
		mapBuilder: b, keyTable: table, terrainCache: map[string]keyTerrain{}, routes: newKeyRoutes(),
		locationIndex: newKeyLocationIndex(),
	}
	k.isExport = !slices.ContainsFunc(listExportHeaders(), func(header string) bool {
		return !slices.ContainsFunc(table.columns, func(c column) bool { return strings.EqualFold(c.header, header) })
	})
	if err := k.analyzeTable(); err != nil {
		return err
	}
	if err := k.readRows(); err != nil {
		return err
	}
	k.locationIndex.writeParagraphs(k.Locations)
	if k.LocationsOnly = !k.hasTerrain && !k.isExport && len(k.Locations) > 0; k.LocationsOnly {
		k.resolveInnsWithoutTerrain()
		clear(k.Tiles)
		k.warnings.AddCount("Roads and rivers left out, since the key has no terrain",
			len(k.routes.faces)+len(k.routes.undirected))
		return nil
	}
	if !k.isExport && !k.hasColumn(columnTerrain) {
		return model.ErrKeyHasNoContent
	}
	k.applyRoutes()
	return nil
}

// selectKeyTable returns the first key in sheets that has a terrain column, or else the first key.
func (b *mapBuilder) selectKeyTable(sheets []tabular.Sheet) (keyTable, bool) {
	var best keyTable
	selectedIndex := -1
	for i, sheet := range sheets {
		table, ok := findKeyTable(sheet.Rows)
		if ok && (selectedIndex < 0 || table.hasColumn(columnTerrain) && !best.hasColumn(columnTerrain)) {
			best = table
			selectedIndex = i
		}
	}
	for i := 0; i < len(sheets) && selectedIndex < 0; i++ {
		if table, ok := inferColumns(sheets[i].Rows); ok {
			best = table
			selectedIndex = i
			b.warnings.Addf("The key has no headings that Trackless knows, so its columns were told by their look. " +
				"To be sure, head them Hex, Terrain, Name and Notes.")
		}
	}
	for i, sheet := range sheets {
		if i != selectedIndex {
			b.warnings.AddExample("Other sheets or tables, left out", sheet.Name)
		}
	}
	return best, selectedIndex >= 0
}

// analyzeTable determines the columns, the map settings and the hex number format before any row is imported.
func (k *keyReader) analyzeTable() error {
	k.padColumns()
	if header, found := k.detectTerrainColumn(); found {
		k.warnings.AddExample("Columns read as terrain for what they hold", header)
	}
	for kind := range k.firstColumnIndex {
		k.firstColumnIndex[kind] = k.findColumn(columnKind(kind))
	}
	for i, row := range k.preamble {
		if isHexNumber(tabular.GetCell(row, k.firstColumnIndex[columnHex])) {
			k.warnings.AddExample("Rows left out because they stand above the headings", "row "+strconv.Itoa(i+1))
		}
	}
	if !k.hasColumn(columnHex) && strings.EqualFold(k.columns[k.firstColumnIndex[columnX]].header, "q") {
		if slices.ContainsFunc(k.columns, func(c column) bool { return strings.EqualFold(c.header, "s") }) {
			return model.ErrCubeCoordinates
		}
		k.warnings.Addf("The q and r columns were read as the map's own columns and rows, not as axial coordinates.")
	}
	var numbers []string
	for i, row := range k.rows {
		k.selectRow(i)
		if len(row) > maxColumns && !tabular.IsBlankRow(row[maxColumns:]) {
			return model.ErrKeyColumnLimit.With(k.rowNumber, maxColumns)
		}
		if err := k.readSettings(); err != nil {
			return err
		}
		numbers = append(numbers, normalizeHexNumber(k.getCell(columnHex)))
	}
	k.hexFormat = detectHexNumberFormat(numbers)
	for i, c := range k.columns {
		// The header is repeated in the notes of every row.
		if k.columns[i].header = usertext.Truncate(c.header, maxHeaderLength); k.columns[i].header != c.header {
			k.warnings.AddExample("Headings cut to 1,000 characters", c.header)
		}
		if c.kind == columnIgnored || c.kind == columnID {
			k.warnings.AddExample("Columns left out", c.header)
		}
	}
	return nil
}

func (k *keyReader) selectRow(index int) {
	k.row = k.rows[index]
	k.rowNumber = k.firstRowNumber + index
}

// readSettings reads the map-wide settings in the current row. Any row can have them, because a key can be sorted.
func (k *keyReader) readSettings() error {
	if layout := hex.Layout(strings.ToLower(k.getCell(columnLayout))); slices.Contains(layout.Choices(), layout) {
		k.Layout = layout
		k.LayoutStated = true
	} else if k.isExport && layout != "" && layout != "layout" {
		return k.newCellError(columnLayout, "flat-even, flat-odd, pointy-even or pointy-odd")
	}
	if !k.isExport || k.isHeaderRow() {
		return nil
	}
	if missingTiles := strings.ToLower(k.getCell(columnMissingTiles)); isInList(missingTiles, "plains,paper") {
		k.MissingTiles = missingTiles
	} else if missingTiles != "" {
		return k.newCellError(columnMissingTiles, "plains, paper or nothing")
	}
	if cell := k.getCell(columnHexMiles); cell != "" {
		if k.HexMiles, _ = parseInteger(cell); k.HexMiles < 1 || k.HexMiles > maxHexMiles {
			return k.newCellError(columnHexMiles, "a whole number from 1 to 1,000")
		}
	}
	return nil
}

const maxHexMiles = 1000

func (k *keyReader) readRows() error {
	skippedCount, firstSkippedRow := 0, 0
	seen := map[hex.Hex]bool{}
	for i, row := range k.rows {
		k.selectRow(i)
		if tabular.IsBlankRow(row) || k.isHeaderRow() || k.isSettingsRow() {
			continue
		}
		h, found, err := k.readRowHex()
		if err != nil {
			return err
		}
		if !found {
			skippedCount++
			firstSkippedRow = cmp.Or(firstSkippedRow, k.rowNumber)
			k.warnings.AddExample("Rows left out because they have no hex number", k.formatRowNumber())
			continue
		}
		if seen[h] && !k.isExport {
			k.warnings.AddExample("Rows that repeat a hex, merged", h.String())
		}
		seen[h] = true
		if err := k.readRow(h); err != nil {
			return err
		}
	}
	switch {
	case skippedCount > len(seen):
		return model.ErrKeyHexesUnreadable.With(firstSkippedRow)
	case len(seen) == 0 && !k.isExport:
		return model.ErrNoHexesInFile
	}
	return nil
}

func (k *keyReader) isHeaderRow() bool {
	i := max(k.firstColumnIndex[columnHex], k.firstColumnIndex[columnX])
	return strings.EqualFold(tabular.GetCell(k.row, i), k.columns[i].header) && k.columns[i].header != ""
}

func (k *keyReader) isSettingsRow() bool {
	return k.isExport && k.getCell(columnLayout) != "" &&
		k.getCell(columnHex)+k.getCell(columnTerrain)+k.getCell(columnName) == ""
}

func (k *keyReader) readRow(h hex.Hex) error {
	k.secrecy = k.readSecrecy()
	if err := k.readTerrain(h); err != nil {
		return err
	}
	if err := k.readRoutes(h); err != nil {
		return err
	}
	if k.isExport {
		return k.readExportedLocation(h)
	}
	return k.readLocations(h)
}

func (k *keyReader) readTerrain(h hex.Hex) error {
	cell := k.getCell(columnTerrain)
	if k.isExport && cell == "" {
		return nil // The row only adds a location.
	}
	terrain, ok := k.terrainCache[cell]
	if !ok {
		terrain = keyTerrain{parseTerrain(cell), findRouteKinds(removeMarkup(cell))}
		k.terrainCache[cell] = terrain
	}
	tile := k.resolveTile(terrain.parsedTerrain)
	if label := k.readTerrainLabel(); label != "" && (tile.Terrain != model.TerrainUnset || tile.Label == "") {
		if tile.Label = usertext.Truncate(label, model.MaxTerrainLabelLength); tile.Label != label {
			k.warnings.AddExample("Wordings cut to 40 characters", k.formatRowNumber())
		}
	}
	for _, kind := range terrain.routes {
		k.addUndirectedRoute(kind, h, cell)
	}
	k.hasTerrain = k.hasTerrain || tile != model.Tile{}
	existing := k.Tiles[h]
	if existing == (model.Tile{}) {
		return k.setTile(h, tile)
	}
	if tile != existing && tile != (model.Tile{}) {
		k.warnings.AddExample("Rows that give a hex a second terrain; the first was kept", k.formatRowNumber())
	}
	return nil
}

// listRowColumns returns the columns for which the current row has cells.
func (k *keyReader) listRowColumns() []column { return k.columns[:min(len(k.row), len(k.columns))] }

// getCell returns the current row's trimmed cell in the first column of kind.
func (k *keyReader) getCell(kind columnKind) string {
	return tabular.GetCell(k.row, k.firstColumnIndex[kind])
}

// getText is getCell for free text, which it unescapes. Except in an export, it returns "" for a placeholder.
func (k *keyReader) getText(kind columnKind) string { return k.getTextAt(k.firstColumnIndex[kind]) }

func (k *keyReader) getTextAt(column int) string {
	switch cell := tabular.GetCell(k.row, column); {
	case k.isExport && column >= 0 && column < len(k.row):
		return unescapeCell(k.row[column])
	case isPlaceholder(cell) || usertext.NormalizeLine(cell) == "":
		return ""
	default:
		return unescapeCell(cell)
	}
}

// readTerrainLabel returns the part of the row's Wording cell that players may read.
func (k *keyReader) readTerrainLabel() string {
	cell := k.getText(columnTerrainLabel)
	if k.isExport || cell == "" {
		return usertext.NormalizeLine(cell)
	}
	label := parseName(cell)
	if label.source != "" {
		k.warnings.AddExample("Wordings with a link, an annotation or prose, which was left out", k.formatRowNumber())
	}
	return label.public
}

func (k *keyReader) formatRowNumber() string { return "row " + strconv.Itoa(k.rowNumber) }

func (k *keyReader) newCellError(kind columnKind, expected string) error {
	return k.newCellErrorAt(k.firstColumnIndex[kind], expected)
}

func (k *keyReader) newCellErrorAt(column int, expected string) error {
	return model.ErrInvalidKeyCell.With(k.rowNumber, warning.FormatExcerpt(tabular.GetCell(k.row, column)),
		warning.FormatExcerpt(k.columns[column].header), expected)
}
