package mapfile_test

import (
	"bytes"
	"encoding/csv"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	usertext "trackless/engine/text"

	"trackless/engine/format/mapfile"
	"trackless/engine/hex"
	"trackless/engine/model"
)

func pickRandom[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func generateEdgeCaseText(random *rand.Rand, fragments ...string) string {
	fragments = append(fragments, "=1+1", "+", "-", "@A1", "'", "Tis", `"`, ",", ";", " ", "é", "雪", "None", "TRUE",
		"007", "May 5", "_x000D", "_", "(secret)", "```", "0101")
	text := ""
	for range 1 + random.IntN(4) {
		text += pickRandom(random, fragments...)
	}
	return text
}

// generateName returns a name in its stored form: normalized and not empty.
func generateName(random *rand.Rand) string {
	return usertext.NormalizeLine(generateEdgeCaseText(random) + pickRandom(random, "0", "A"))
}

func generateMap(random *rand.Rand) *model.Map {
	worldMap := model.NewMap(pickRandom(random, hex.FlatEven.Choices()...))
	generateHex := func() hex.Hex {
		return hex.Hex{
			Col: pickRandom(random, 0, 1, 2, 99, 100, -1, 999_999),
			Row: pickRandom(random, 0, 1, 5, 10, 100, -10, -999_999),
		}
	}
	for range random.IntN(12) {
		tile := model.Tile{
			Terrain: pickRandom(random, append(model.ListTerrains(), model.TerrainUnset)...),
			Label:   pickRandom(random, "", generateName(random)),
		}
		for _, kind := range model.ListRouteKinds() {
			*tile.Routes.Of(kind) = pickRandom(random, 0, 1, hex.FaceSet(random.IntN(64)))
		}
		worldMap.Tiles[generateHex()] = tile
	}
	for range random.IntN(5) {
		location := model.Location{
			Name: generateName(random), Hex: generateHex(), Kind: pickRandom(random, model.Site.Choices()...),
			Visibility:  pickRandom(random, model.Hidden.Choices()...),
			Description: pickRandom(random, "", generateEdgeCaseText(random, "\n", "\t")),
			Notes:       pickRandom(random, "", generateEdgeCaseText(random, "\r\n", "\x00", "\n0101 hill\n")),
		}
		if location.Visibility == model.Landmark {
			location.Range = 1 + random.IntN(model.MaxRange)
		}
		worldMap.Locations = append(worldMap.Locations, location)
	}
	return worldMap
}

// simulateSpreadsheetSave reformats key as a spreadsheet would, and fails the test if a cell is a formula.
func simulateSpreadsheetSave(t *testing.T, key []byte, separator rune) string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(key, []byte("\uFEFF")))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		for i, cell := range row {
			if strings.IndexAny(cell, "=+-@\t\r") == 0 {
				t.Errorf("a spreadsheet would evaluate %q", cell)
			}
			if n, err := strconv.ParseFloat(cell, 64); err == nil {
				row[i] = strconv.FormatFloat(n, 'f', -1, 64)
			}
		}
	}
	var saved strings.Builder
	writer := csv.NewWriter(&saved)
	writer.Comma = separator
	writer.UseCRLF = true
	if err := writer.WriteAll(rows); err != nil {
		t.Fatal(err)
	}
	return saved.String()
}

func TestExportRoundTrips(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		worldMap := generateMap(random)
		missingTiles, miles := pickRandom(random, "", "plains", "paper"), pickRandom(random, 0, 6, 24)
		key := mapfile.EncodeKey(worldMap, missingTiles, miles)
		for _, file := range []string{string(key), simulateSpreadsheetSave(t, key, pickRandom(random, ',', ';', '\t'))} {
			result := mustRead(t, file)
			diff := cmp.Diff(worldMap, result.Map)
			if diff != "" || result.MissingTiles != missingTiles ||
				result.HexMiles != miles || result.LocationsOnly || !result.LayoutStated {
				t.Fatalf("%s\nread as %+v\n%s", file, result, diff)
			}
		}
	}
}

func TestEditedExportIsValidated(t *testing.T) {
	key := string(mapfile.EncodeKey(mustRead(t, readFixture(t, "small.txt")).Map, "paper", 6))
	for _, test := range []struct{ original, edited, cell, header, hint string }{
		{",SE,", ",E,", "E", "Trail", "some of N NE SE S SW NW"},
		{"flat-even", "flat", "flat", "Layout", "flat-even, flat-odd, pointy-even or pointy-odd"},
		{"paper", "void", "void", "Beyond", "plains, paper or nothing"},
		{"paper,6", "paper,six", "six", "Hex miles", "a whole number from 1 to 1,000"},
	} {
		expected := model.ErrInvalidKeyCell.With(2, test.cell, test.header, test.hint)
		assertImportError(t, strings.Replace(key, test.original, test.edited, 1), expected)
	}
}
