package mapfile_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	usertext "trackless/engine/text"

	"trackless/engine/format/mapfile"
	"trackless/engine/format/tabular"
	"trackless/engine/hex"
	"trackless/engine/model"
)

func readFixture(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func mustRead(tb testing.TB, file string) *mapfile.ImportResult {
	tb.Helper()
	result, err := mapfile.ParseMap([]byte(file), hex.FlatEven)
	if err != nil {
		tb.Fatalf("%.60q: %v", file, err)
	}
	return result
}

func compressGzip(file string) string {
	var compressed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&compressed, gzip.BestSpeed)
	_, _ = writer.Write([]byte(file))
	_ = writer.Close()
	return compressed.String()
}

// formatSummary returns a line for each tile, with its label and routes, and then a line for each location.
func formatSummary(worldMap *model.Map) string {
	var lines []string
	for _, h := range slices.SortedFunc(maps.Keys(worldMap.Tiles), hex.Compare) {
		tile := worldMap.Tiles[h]
		line := strings.TrimSuffix(fmt.Sprintf("%s %s/%s", h, tile.Terrain, tile.Label), "/")
		for _, kind := range model.ListRouteKinds() {
			for f := range tile.Routes.Of(kind).All() {
				line += fmt.Sprintf(" %s:%s", kind, worldMap.Layout.GetDirection(f))
			}
		}
		lines = append(lines, strings.TrimSpace(line))
	}
	for _, location := range worldMap.Locations {
		line := fmt.Sprintf("%s %q %s %s", location.Hex, location.Name, location.Visibility, location.Kind)
		if location.Description != "" {
			line += fmt.Sprintf(" aloud=%q", location.Description)
		}
		if location.Notes != "" {
			line += fmt.Sprintf(" notes=%q", location.Notes)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// assertImport checks the summary of file, and that each of warnings is a substring of a warning.
func assertImport(t *testing.T, file, expected string, warnings ...string) *mapfile.ImportResult {
	t.Helper()
	result := mustRead(t, file)
	if diff := cmp.Diff(strings.TrimSpace(expected), formatSummary(result.Map)); diff != "" {
		t.Errorf("%.80q:\n%s", file, diff)
	}
	for _, expectedWarning := range warnings {
		if !strings.Contains(strings.Join(result.Warnings, "\n"), expectedWarning) {
			t.Errorf("%.80q: expected %q in warnings %q", file, expectedWarning, result.Warnings)
		}
	}
	return result
}

// assertImportError checks the code of the error from reading file, and its arguments if expected has any.
func assertImportError(t *testing.T, file string, expected error) {
	t.Helper()
	_, err := mapfile.ParseMap([]byte(file), hex.FlatEven)
	expectedError, _ := model.AsUserError(expected)
	if !errors.Is(err, expectedError.Code) || expectedError.Args != nil && !cmp.Equal(err, expected) {
		t.Errorf("%.60q: err = %v, expected %v", file, err, expected)
	}
}

func TestErrorCodesIdentifyTheCause(t *testing.T) {
	vale := readFixture(t, "vale.xml")
	for file, expected := range map[string]error{
		" \n":                               model.ErrEmptyMapFile,
		"\x89PNG\r\n\x1a\n":                 model.ErrImageFile,
		"\xff\xd8\xff\xe0":                  model.ErrImageFile,
		"%PDF-1.7":                          model.ErrImageFile,
		"<svg><circle/></svg>":              model.ErrImageFile,
		"\x01\x00\x02":                      model.ErrBinaryMapFile,
		"PK\x03\x04":                        model.ErrNotAWorkbook,
		"Dear diary.":                       model.ErrNoHexesInFile,
		`{"format":"trackless-campaign"}`:   model.ErrCampaignFileAsMap,
		`{"width":6,"infoLayer":[]}`:        model.ErrHexKitFile,
		`{"TerrainField":{}}`:               model.ErrJSONMapFile,
		`<map tiledversion="1.10"/>`:        model.ErrTiledFile,
		"9,9,4x4,id:1,x Hexographer\n":      model.ErrHexographerFile,
		"0101 wall\ninclude gridmapper.txt": model.ErrSquareGrid,
		"0101 gas\ninclude traveller.txt":   model.ErrTravellerMap,
		"include my-hexes.txt":              model.ErrTextMapperInclude.With("my-hexes.txt"),
		compressGzip(vale)[:200]:            model.ErrCorruptGzip,
		vale[:900]:                          model.ErrCorruptWorldographerFile,

		strings.Replace(vale, `tilesHigh="3"`, `tilesHigh="4"`, 1): model.ErrCorruptWorldographerFile,
		strings.Replace(vale, "WORLD", "BATTLEMAT", 1):             model.ErrBattleMap,
		strings.Replace(vale, "WORLD", "SETTLEMENT", 1):            model.ErrSettlementMap,
		strings.Replace(vale, "COLUMNS", "SQUARE", 1):              model.ErrSquareGrid,

		"Hex,Terrain\n0101,sea\n07-Dec,sea":   model.ErrHexIsDate.With(3, "07-dec"),
		"Hex,Terrain\n1.9,sea\n1.1,sea":       model.ErrHexLostTrailingZero.With(3, "1.1"),
		"Hex,Terrain\n0101,sea\n10101,sea":    model.ErrAmbiguousHex.With(3, "10101"),
		"Hex,Terrain\n1,sea\n2,sea":           model.ErrAmbiguousHex.With(2, "1"),
		"Hex,Terrain\n0101,\"sea\n0102,sea\n": model.ErrUnclosedQuote.With(2),
		"Hex,Author\n0101,me":                 model.ErrKeyHasNoContent,
		"q,r,s,terrain\n0,1,-1,sea":           model.ErrCubeCoordinates,
	} {
		assertImportError(t, file, expected)
	}
}

func TestLimits(t *testing.T) {
	vale := readFixture(t, "vale.xml")
	var locations strings.Builder
	for i := range model.MaxLocations + 1 {
		fmt.Fprintf(&locations, "%d.%d cave\n", i/100, i%100)
	}
	gzipBomb := strings.Repeat(compressGzip(strings.Repeat(" ", 1<<20)), tabular.MaxDecompressedBytes>>20+1)
	for _, test := range []struct {
		file     string
		expected error
	}{
		{strings.Repeat(" ", mapfile.MaxBytes+1), model.ErrMapFileTooLarge.With(10)},
		{gzipBomb, model.ErrDecompressedMapTooLarge.With(64)},
		{strings.Replace(vale, `tilesWide="3"`, `tilesWide="90000"`, 1), model.ErrImportHexLimit},
		{locations.String(), model.ErrImportLocationLimit},
		{"0101 sea\n01.01-999999.01-01.01 road", model.ErrImportRouteLimit},
		{strings.Replace(vale, `cx1="190.0"`, `cx1="1e30"`, 1), model.ErrImportRouteLimit},
		{"Hex,Terrain\n0101," + strings.Repeat("sea ", 70_000), model.ErrRowTooLong.With(2, 256)},
		{"1000000.01 sea", model.ErrImportHexOutOfRange},
		{"x,y,terrain\n1,-1000000,sea", model.ErrImportHexOutOfRange},
		{"0101 " + strings.Repeat("sea ", 20_000), model.ErrTextMapperLineLength.With(1, 64)},
	} {
		assertImportError(t, test.file, test.expected)
	}
}

// fuzzRead checks the contract of Read on any data, and that every result survives an export and a second import.
func fuzzRead(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		result, err := mapfile.ParseMap(data, hex.PointyOdd)
		if err != nil {
			if !errors.As(err, new(model.ErrorCode)) {
				t.Fatalf("err = %v, expected an error code", err)
			}
			return
		}
		for _, location := range result.Locations {
			if location.Name == "" || len([]rune(location.Name)) > model.MaxNameLength ||
				location.Name != usertext.NormalizeLine(location.Name) {
				t.Errorf("invalid name %q", location.Name)
			}
		}
		if diff := cmp.Diff(result.Map, mustRead(t, string(mapfile.EncodeKey(result.Map, "", 0))).Map); diff != "" {
			t.Error(diff)
		}
	})
}

func FuzzTextMapper(f *testing.F) {
	fuzzRead(f, readFixture(f, "small.txt"),
		"```\noption horizontal\n-01.02 hill name=\"A\" \"b\" 20 rotate(3)\n0101--0102 road\n```")
}

func FuzzWorldographer(f *testing.F) { fuzzRead(f, readFixture(f, "vale.xml")) }

func FuzzKey(f *testing.F) {
	export := string(mapfile.EncodeKey(mustRead(f, readFixture(f, "small.txt")).Map, "paper", 6))
	fuzzRead(f, readFixture(f, "small.csv"), readFixture(f, "places.csv"), "q;r;Feature;Road\n1;2;Keep (secret);N S",
		"|Hex|Terrain|\n|-|-|\n|B7|**Sea**|", export)
}
