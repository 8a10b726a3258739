package mapfile

import (
	"cmp"
	"encoding/xml"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"trackless/engine/hex"
	"trackless/engine/model"
)

// maxXMLElements limits the elements in a file, because a decoded element takes far more memory than its text.
const maxXMLElements = 1_000_000

var (
	worldographerRootPattern = regexp.MustCompile(`<map\s[^>]*hexOrientation`)
	// controlReferencePattern matches the character references that are valid in XML 1.1, which Worldographer writes,
	// and invalid in XML 1.0, which encoding/xml reads.
	controlReferencePattern = regexp.MustCompile(`&#(?:[0-8]|1[124-9]|2\d|3[01]|x0*(?:[0-8bcefBCEF]|1[0-9a-fA-F]));`)
)

// wxxFile is the part of a Worldographer file that affects travel.
type wxxFile struct {
	Type        string `xml:"type,attr"`
	Orientation string `xml:"hexOrientation,attr"`
	Projection  string `xml:"mapProjection,attr"`
	LastLevel   string `xml:"lastViewLevel,attr"`
	Numbering   struct {
		FirstCol int    `xml:"numberFirstCol,attr"`
		FirstRow int    `xml:"numberFirstRow,attr"`
		Order    string `xml:"numberOrder,attr"`
	} `xml:"gridandnumbering"`
	TerrainMap string `xml:"terrainmap"`
	Layers     []struct {
		Name    string `xml:"name,attr"`
		Visible string `xml:"isVisible,attr"`
	} `xml:"maplayer"`
	Grids       []wxxGrid    `xml:"tiles"`
	ExtraLayers []wxxLayer   `xml:"extraTerrain>mapLayer"`
	Features    []wxxFeature `xml:"features>feature"`
	Labels      []wxxLabel   `xml:"labels>label"`
	Notes       []wxxNote    `xml:"notes>note"`
	Shapes      []wxxShape   `xml:"shapes>shape"`
	Lore        []struct{}   `xml:"informations>information"`
}

type wxxGrid struct {
	Level  string `xml:"viewLevel,attr"`
	Width  int    `xml:"tilesWide,attr"`
	Height int    `xml:"tilesHigh,attr"`
	// Columns are the tilerow elements, which are columns in both orientations.
	Columns []string `xml:"tilerow"`
}

type wxxLayer struct {
	Name  string `xml:"name,attr"`
	Tiles []struct {
		Name   string `xml:"name,attr"`
		Icy    string `xml:"icy,attr"`
		GMOnly string `xml:"gmOnly,attr"`
		Corner string `xml:"location,attr"`
	} `xml:"terrainAndLocation"`
}

// wxxObject is the attributes common to features, labels and shapes.
type wxxObject struct {
	Layer  string `xml:"mapLayer,attr"`
	GMOnly string `xml:"isGMOnly,attr"`
	Tags   string `xml:"tags,attr"`
}

// UnmarshalXML rejects a grid of more than model.MaxHexes tiles before decoding its content.
func (grid *wxxGrid) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	hexCount := 1.0
	for _, attribute := range start.Attr {
		if isInList(attribute.Name.Local, "tilesWide,tilesHigh") {
			hexCount *= parseFloatOrNaN(attribute.Value)
		}
	}
	if hexCount > model.MaxHexes {
		return model.ErrImportHexLimit
	}
	type gridWithoutMethods wxxGrid
	return decoder.DecodeElement((*gridWithoutMethods)(grid), &start)
}

// parseFloatOrNaN returns NaN for a missing or invalid value such as "null". A NaN coordinate fails every range check.
func parseFloatOrNaN(text string) float64 {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		return math.NaN()
	}
	return n
}

// worldographerReader reads one zoom level of a file into a mapBuilder.
type worldographerReader struct {
	*mapBuilder
	file wxxFile
	grid wxxGrid
	// gridLayout is the layout for zero-based coordinates, before the numbering offset.
	gridLayout   hex.Layout
	hiddenLayers map[string]bool
	secretTiles  map[hex.Hex]bool
}

func (b *mapBuilder) readWorldographer(text string) error {
	b.Format = "Worldographer"
	b.LayoutStated = true
	file, err := parseWorldographer(text)
	if err != nil {
		return err
	}
	w := worldographerReader{mapBuilder: b, file: file, hiddenLayers: map[string]bool{}, secretTiles: map[hex.Hex]bool{}}
	for _, step := range []func() error{w.selectGrid, w.readGrid, w.readExtraLayers, w.readLocations, w.readShapes} {
		if err := step(); err != nil {
			return err
		}
	}
	b.warnings.AddCount("Pages of world lore, which belong to no hex, left out", len(file.Lore))
	return nil
}

func parseWorldographer(text string) (wxxFile, error) {
	var file wxxFile
	if strings.Count(text, "<") > maxXMLElements {
		return file, model.ErrWorldographerTagLimit
	}
	// The XML declaration is skipped: encoding/xml rejects its version, and text is already decoded.
	text = controlReferencePattern.ReplaceAllString(text[worldographerRootPattern.FindStringIndex(text)[0]:], " ")
	err := xml.NewDecoder(strings.NewReader(text)).Decode(&file)
	switch {
	case errors.As(err, new(model.ErrorCode)):
		return file, err
	case err != nil:
		return file, model.ErrCorruptWorldographerFile
	case file.Type == "BATTLEMAT":
		return file, model.ErrBattleMap
	case file.Type == "SETTLEMENT":
		return file, model.ErrSettlementMap
	case file.Orientation == "SQUARE":
		return file, model.ErrSquareGrid
	case len(file.Grids) == 0 || !isInList(file.Orientation, "COLUMNS,ROWS"):
		return file, model.ErrCorruptWorldographerFile
	}
	return file, nil
}

// selectGrid selects the zoom level last viewed, and the layout that preserves adjacency after the numbering offset.
func (w *worldographerReader) selectGrid() error {
	file, numbering := w.file, w.file.Numbering
	lastViewed := slices.IndexFunc(file.Grids, func(grid wxxGrid) bool { return grid.Level == file.LastLevel })
	w.grid = file.Grids[max(0, lastViewed)]
	for _, other := range file.Grids {
		if other.Level != w.grid.Level {
			w.warnings.AddExample("Zoom levels left out; save the map at the level you want", other.Level)
		}
	}
	layouts := [2]hex.Layout{hex.FlatOdd, hex.FlatEven}
	offset := numbering.FirstCol
	if file.Orientation == "ROWS" {
		layouts = [2]hex.Layout{hex.PointyOdd, hex.PointyEven}
		offset = numbering.FirstRow
	}
	w.gridLayout, w.Layout = layouts[0], layouts[offset&1]
	for _, layer := range file.Layers {
		w.hiddenLayers[layer.Name] = layer.Visible != "" && !isAffirmative(layer.Visible)
	}
	if numbering.Order == "ROW_COL" {
		w.warnings.Addf("Your map prints the row first. Hex numbers here give the column first.")
	}
	if file.Projection == "ICOSAHEDRAL" {
		w.warnings.Addf("The globe was read as a flat map, so its edges do not join.")
	}
	for _, corner := range []hex.Hex{{}, {Col: w.grid.Width - 1, Row: w.grid.Height - 1}} {
		if h := w.applyNumberingOffset(corner); !isInCoordinateRange(h) {
			return newOutOfRangeError(h)
		}
	}
	return nil
}

// applyNumberingOffset converts zero-based coordinates to those printed on the map.
func (w *worldographerReader) applyNumberingOffset(h hex.Hex) hex.Hex {
	return hex.Hex{Col: h.Col + w.file.Numbering.FirstCol, Row: h.Row + w.file.Numbering.FirstRow}
}

func (w *worldographerReader) isSecret(o wxxObject) bool {
	return !isNegative(o.GMOnly) || w.hiddenLayers[o.Layer] || hasSecretKeyword(o.Layer+" "+o.Tags)
}

// trimTileSet removes the tile set prefix from a name such as "Classic/Flat Farmland".
func trimTileSet(name string) string { return name[strings.LastIndex(name, "/")+1:] }

func (w *worldographerReader) readGrid() error {
	terrains := map[string]parsedTerrain{}
	entries := strings.Split(strings.TrimSpace(w.file.TerrainMap), "\t")
	for i := 1; i < len(entries); i += 2 {
		terrains[entries[i]] = parseTerrain(trimTileSet(entries[i-1]))
	}
	if len(w.grid.Columns) != w.grid.Width || w.grid.Width == 0 {
		return model.ErrCorruptWorldographerFile
	}
	for col, column := range w.grid.Columns {
		lines := strings.SplitN(strings.TrimSpace(column), "\n", max(w.grid.Height, 0)+1)
		if len(lines) != w.grid.Height {
			return model.ErrCorruptWorldographerFile
		}
		for row, line := range lines {
			// The fields are terrain, elevation, icy and GM-only, then resources.
			fields := strings.SplitN(strings.TrimSpace(line), "\t", 5)
			if len(fields) < 4 {
				return model.ErrCorruptWorldographerFile
			}
			terrain, listed := terrains[fields[0]]
			if !listed {
				terrain.Tile = newUnknownTerrainTile("terrain " + fields[0])
			}
			h := w.applyNumberingOffset(hex.Hex{Col: col, Row: row})
			if fields[3] != "0" {
				w.secretTiles[h] = true
				w.warnings.AddExample("GM-only hexes, which keep only their plain terrain and whose places are hidden",
					terrain.DisplayName())
			}
			w.setTerrain(h, terrain, fields[2] == "1")
		}
	}
	return nil
}

func (w *worldographerReader) setTerrain(h hex.Hex, terrain parsedTerrain, isIcy bool) {
	tile := w.resolveTile(terrain)
	switch {
	case w.secretTiles[h]:
		tile.Label = ""
	case isIcy && tile.Terrain != model.TerrainUnset && tile.Terrain != model.Tundra:
		tile.Label = "icy " + cmp.Or(tile.Label, string(tile.Terrain))
	}
	w.Tiles[h] = tile
}

// readExtraLayers overwrites the grid's terrain with that of the extra layers.
func (w *worldographerReader) readExtraLayers() error {
	for _, layer := range w.file.ExtraLayers {
		isSecretLayer := w.hiddenLayers[layer.Name] || hasSecretKeyword(layer.Name)
		for _, tile := range layer.Tiles {
			x, y, _ := strings.Cut(tile.Corner, ",")
			h, onMap := w.findHexAt(point{parseFloatOrNaN(x) + hexSize/2, parseFloatOrNaN(y) + hexSize/2})
			switch name := trimTileSet(tile.Name); {
			case !isNegative(tile.GMOnly) || isSecretLayer:
				w.warnings.AddExample("GM-only terrain on extra layers, left out", name)
			case !onMap:
				w.warnings.AddExample("Terrain off the edge of the grid, left out", name)
			case !isPlaceholder(name):
				w.setTerrain(h, parseTerrain(name), tile.Icy == "true")
			}
		}
	}
	return nil
}
