// Package mapfile imports maps, and exports a map as a CSV hex key.
//
// It reads Worldographer files, Text Mapper text and spreadsheet hex keys, and detects the format from the content.
// In every format, text that may be secret goes to GM-only fields, and each omission or assumption gives a warning.
// Every error is a model.ErrorCode or wraps one.
package mapfile

import (
	"errors"
	"io"
	"strings"

	"trackless/engine/format/decompress"
	"trackless/engine/format/tabular"
	"trackless/engine/hex"
	"trackless/engine/model"
)

// MaxBytes is the maximum size of the data for Read. Gzip data may decompress to tabular.MaxDecompressedBytes.
const MaxBytes = 10 << 20

// ImportResult is a parsed map with its warnings. A tile with an unrecognized terrain name has TerrainUnset, and that
// name as its label.
type ImportResult struct {
	*model.Map
	// Format is "Worldographer", "Text Mapper" or "hex key".
	Format string
	// LayoutStated is false if Layout is the defaultLayout passed to Read.
	LayoutStated bool
	// LocationsOnly is set for a key with no terrain. It has no tiles, and its locations belong on the current map.
	LocationsOnly bool
	// Warnings list what was skipped, truncated, merged or assumed. They are unescaped plain text and can quote secrets,
	// so only a GM may read them.
	Warnings []string
	// MissingTiles is "plains" or "paper" if the file is an export of an unbounded world.
	MissingTiles string
	// HexMiles is 0 unless the file states it, as an export does.
	HexMiles int
}

// ParseMap parses a map in any supported format. It uses defaultLayout only if data specifies no layout.
func ParseMap(data []byte, defaultLayout hex.Layout) (*ImportResult, error) {
	if len(data) > MaxBytes {
		return nil, model.ErrMapFileTooLarge.With(MaxBytes >> 20)
	}
	data, err := decompressMap(data)
	if err != nil {
		return nil, err
	}
	b := newMapBuilder(defaultLayout)
	if err := b.readFile(data); err != nil {
		return nil, err
	}
	result := b.buildResult()
	var labels []string
	for _, tile := range result.Tiles {
		labels = append(labels, tile.Label)
	}
	if err := model.CheckTextSize(labels, model.ListTexts(result.Locations)); err != nil {
		return nil, err
	}
	return result, nil
}

func decompressMap(data []byte) ([]byte, error) {
	reader, err := decompress.NewReader(data, tabular.MaxDecompressedBytes)
	if err == nil {
		data, err = io.ReadAll(reader)
	}
	switch {
	case errors.Is(err, decompress.ErrTooLarge):
		return nil, model.ErrDecompressedMapTooLarge.With(tabular.MaxDecompressedBytes >> 20)
	case err != nil:
		return nil, model.ErrCorruptGzip
	}
	return data, nil
}

func (b *mapBuilder) readFile(data []byte) error {
	if tabular.IsWorkbook(data) {
		sheets, err := tabular.ReadWorkbook(data)
		if err != nil {
			return err
		}
		return b.readKey(sheets)
	}
	if isImage(data) {
		return model.ErrImageFile
	}
	text, err := tabular.DecodeText(data)
	if err != nil {
		return model.ErrBinaryMapFile
	}
	prefix := strings.TrimSpace(text[:min(len(text), 4096)])
	if err := rejectUnsupportedFormat(prefix); err != nil {
		return err
	}
	switch isMarkup := strings.HasPrefix(prefix, "<"); {
	case isMarkup && worldographerRootPattern.MatchString(prefix):
		return b.readWorldographer(text)
	case isMarkup && strings.Contains(text, svgSourceMarker):
		return b.readTextMapper(extractSVGSource(text))
	case isMarkup && strings.Contains(prefix, "<svg"):
		return model.ErrImageFile
	}
	return b.readPlainText(text)
}

// readPlainText reads a hex key or Text Mapper text. A header row takes precedence, because notes can contain any text.
func (b *mapBuilder) readPlainText(text string) error {
	rows, csvErr := tabular.ParseCSV(text)
	tables := []tabular.Sheet{{Rows: rows}}
	if _, hasHeader := findKeyTable(rows); hasHeader {
		return b.readKey(tables)
	}
	if fencedMaps := findFencedMaps(text); len(fencedMaps) > 0 {
		b.warnings.AddCount("Further maps in the file, left out", len(fencedMaps)-1)
		return b.readTextMapper(fencedMaps[0])
	}
	if isTextMapperSource(text) {
		return b.readTextMapper(text)
	}
	if markdown := parseMarkdownSheets(text); len(markdown) > 0 {
		return b.readKey(markdown)
	}
	if csvErr != nil {
		return csvErr
	}
	return b.readKey(tables)
}
