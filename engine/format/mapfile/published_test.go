package mapfile_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"trackless/engine/hex"
	"trackless/engine/model"
)

// publishedDirectory contains third-party maps, which the repository cannot include.
const publishedDirectory = "../../../../shared/maps"

type expectedHex struct {
	Col, Row int
	Label    string
	Types    []string
}

// expectedMap is the expected content of a published map.
type expectedMap struct {
	HexCount int `json:"hex_count"`
	Bounds   struct {
		MinCol int `json:"min_col"`
		MaxCol int `json:"max_col"`
		MinRow int `json:"min_row"`
		MaxRow int `json:"max_row"`
	}
	Orientation string
	Spots       []expectedHex
	Named       []expectedHex `json:"all_named"`
	Lines       map[model.Route]int
	Notes       int
	Line        struct {
		Type  model.Route
		Hexes [][2]int
	} `json:"line_check"`
}

func TestPublishedMaps(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(publishedDirectory, "expected.json"))
	if err != nil {
		t.Skip("the published maps are not available")
	}
	var expectedByFile map[string]json.RawMessage
	if err := json.Unmarshal(data, &expectedByFile); err != nil {
		t.Fatal(err)
	}
	errorByFile := map[string]error{
		"gridmapper-square-dungeon.txt":       model.ErrSquareGrid,
		"traveller-example.txt":               model.ErrTravellerMap,
		"islands6x6.map":                      model.ErrHexKitFile,
		"battlemat-2.05-square.wxx":           model.ErrBattleMap,
		"silberbach-city-2.05-settlement.wxx": model.ErrSettlementMap,
		"testmap-9x10.hxm":                    model.ErrHexographerFile,
	}
	for name, entry := range expectedByFile {
		if name == "_about" || strings.HasPrefix(name, "encounters/") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			file, err := os.ReadFile(filepath.Join(publishedDirectory, name))
			var expected expectedMap
			if err := errors.Join(err, json.Unmarshal(entry, &expected)); err != nil {
				t.Fatal(err)
			}
			if expectedErr, ok := errorByFile[filepath.Base(name)]; ok {
				assertImportError(t, string(file), expectedErr)
			} else {
				expected.assertMatches(t, string(file))
			}
		})
	}
}

func (expected expectedMap) assertMatches(t *testing.T, file string) {
	result := mustRead(t, file)
	b := expected.Bounds
	bounds := hex.Bounds{Min: hex.Hex{Col: b.MinCol, Row: b.MinRow}, Max: hex.Hex{Col: b.MaxCol, Row: b.MaxRow}}
	if diff := cmp.Diff(bounds, result.Bounds()); diff != "" || len(result.Tiles) != expected.HexCount {
		t.Errorf("%d hexes, expected %d\n%s", len(result.Tiles), expected.HexCount, diff)
	}
	orientationByLayout := map[hex.Layout]string{
		hex.FlatEven: "even columns", hex.FlatOdd: "odd columns", hex.PointyOdd: "odd rows",
	}
	if !result.LayoutStated && !strings.Contains(expected.Orientation, "not stated") ||
		result.LayoutStated && !strings.Contains(expected.Orientation, orientationByLayout[result.Layout]) {
		t.Errorf("layout %s, expected %s", result.Layout, expected.Orientation)
	}
	for _, s := range slices.Concat(expected.Spots, expected.Named) {
		isMatch := func(location model.Location) bool {
			return location.Name == s.Label && location.Hex == hex.Hex{Col: s.Col, Row: s.Row}
		}
		if s.Label != "" && !slices.Contains(s.Types, s.Label) && !slices.ContainsFunc(result.Locations, isMatch) {
			t.Errorf("no location %+v", s)
		}
	}
	withNotes := slices.DeleteFunc(slices.Clone(result.Locations),
		func(location model.Location) bool { return location.Notes == "" })
	if len(withNotes) < expected.Notes {
		t.Errorf("%d locations with notes, expected %d", len(withNotes), expected.Notes)
	}
	if expected.Line.Type == "" && (result.CountRouteLinks(model.Road) > 0) != (expected.Lines[model.Road] > 0) {
		t.Errorf("%d road links from %d lines", result.CountRouteLinks(model.Road), expected.Lines[model.Road])
	}
	for i := 1; i < len(expected.Line.Hexes) && slices.Contains(model.ListRouteKinds(), expected.Line.Type); i++ {
		from, to := expected.Line.Hexes[i-1], expected.Line.Hexes[i]
		current := hex.Hex{Col: from[0], Row: from[1]}
		face, _ := result.Layout.FindSharedFace(current, hex.Hex{Col: to[0], Row: to[1]})
		if tile, ok := result.Tiles[current]; ok && !tile.Routes.Of(expected.Line.Type).Has(face) {
			t.Errorf("no %s from %v to %v", expected.Line.Type, from, to)
		}
	}
}
