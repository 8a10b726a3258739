package mapimage

import (
	"bytes"
	"fmt"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// newRandomScene returns a poorly compressible scene with random terrains and routes.
func newRandomScene(seed uint64, layout hex.Layout, bounds hex.Bounds) playerview.Scene {
	r := rand.New(rand.NewPCG(seed, 1))
	terrains := append(model.ListTerrains(), model.TerrainUnset, model.TerrainOffMap)
	getRandomFaces := func() hex.FaceSet { return hex.FaceSet(r.UintN(64) & r.UintN(64) & r.UintN(64)) }
	scene := playerview.Scene{Layout: layout, HexMiles: 6, Bounds: bounds, Tiles: map[hex.Hex]model.Tile{}}
	for h := range bounds.All() {
		scene.Tiles[h] = model.Tile{
			Terrain: terrains[r.IntN(len(terrains))],
			Routes: model.Routes{
				Road: getRandomFaces(), Track: getRandomFaces(), Trail: getRandomFaces(), River: getRandomFaces(),
			},
		}
	}
	getRandomHex := func() hex.Hex {
		return newHex(bounds.Min.Col-1+r.IntN(bounds.ColumnCount()+2), bounds.Min.Row-1+r.IntN(bounds.RowCount()+2))
	}
	for i, kind := range model.Site.Choices() {
		scene.Locations = append(scene.Locations, playerview.LocationMarker{
			Name: "Old " + string(kind), Hex: getRandomHex(), Kind: kind, Hidden: i%3 == 0,
		})
	}
	for _, markerKind := range listMarkerKinds() {
		scene.Paths = append(scene.Paths, playerview.Path{
			Kind: markerKind, Hexes: []hex.Hex{getRandomHex(), getRandomHex(), newHex(-999999, 5)},
		})
		scene.Tokens = append(scene.Tokens, playerview.Token{Kind: markerKind, Hex: getRandomHex(), Label: "Owls"})
	}
	return scene
}

func TestOutputIsIndependentOfCacheStateAndConcurrency(t *testing.T) {
	var scenes []playerview.Scene
	for i, layout := range hex.FlatEven.Choices() {
		scenes = append(scenes, newRandomScene(1, layout, hex.NewBoundsAround(newHex(0, 0), 7+6*i, 6)))
	}
	dense := newRandomScene(2, hex.FlatOdd, hex.NewBoundsAround(newHex(0, 0), 40, 40))
	dense.Bounds = dense.Bounds.AddPadding(3000) // Multiple tiles map to each pixel.
	scenes = append(scenes, dense)

	shared := NewRenderer()
	var wg sync.WaitGroup
	for i, scene := range scenes {
		expected := mustDrawChart(t, NewRenderer(), scene)
		wg.Go(func() {
			for range 2 {
				scene.Tiles = maps.Collect(maps.All(scene.Tiles))
				actual, err := shared.DrawChart(playerview.Chart{Scene: scene})
				if err != nil || !bytes.Equal(actual.PNG, expected.PNG) {
					t.Errorf("scene %d differs from the output of a new Renderer (error %v)", i, err)
				}
			}
		})
	}
	wg.Wait()
}

func TestImageSizeDependsOnBounds(t *testing.T) {
	renderer := NewRenderer()
	for _, c := range []struct {
		layout                hex.Layout
		columnCount, rowCount int
		expected              image.Point
	}{
		{hex.FlatEven, 7, 6, image.Pt(616, 654)},
		{hex.FlatOdd, 7, 6, image.Pt(616, 654)},
		{hex.PointyEven, 7, 6, image.Pt(720, 562)},
		{hex.PointyOdd, 13, 11, image.Pt(945, 714)},
		{hex.FlatEven, 21, 17, image.Pt(960, 944)},
		{hex.FlatEven, 35, 27, image.Pt(1166, 1081)},
		{hex.FlatEven, 1, 1, image.Pt(616, 190)},
	} {
		for _, center := range []hex.Hex{newHex(20, 20), newHex(-7, -301)} {
			scene := playerview.Scene{Layout: c.layout, Bounds: hex.NewBoundsAround(center, c.columnCount, c.rowCount)}
			if actual := mustDecodePNG(t, mustDrawChart(t, renderer, scene)).Rect.Size(); actual != c.expected {
				t.Errorf("%v centered on %v: image size = %v", c, center, actual)
			}
		}
	}
}

func TestLargeMapsFitSizeLimitAndShowTerrain(t *testing.T) {
	sparse := newPlainsScene(hex.FlatOdd)
	sparse.Bounds = hex.Bounds{Min: newHex(-999999, -999999), Max: newHex(999999, 999999)}
	renderer := NewRenderer()
	for name, scene := range map[string]playerview.Scene{
		"needs zoom out": newRandomScene(1, hex.FlatEven, hex.NewBoundsAround(newHex(0, 0), 56, 48)),
		"largest":        newRandomScene(1, hex.PointyOdd, hex.NewBoundsAround(newHex(0, 0), 500, 500)),
		"wide strip":     newRandomScene(1, hex.FlatEven, hex.NewBoundsAround(newHex(0, 0), 5000, 1)),
		"tall strip":     newRandomScene(1, hex.PointyEven, hex.NewBoundsAround(newHex(0, 0), 1, 5000)),
		"sparse":         sparse,
	} {
		rendered := mustDrawChart(t, renderer, scene)
		if len(rendered.PNG) >= maxPNGBytes {
			t.Errorf("%s: %d bytes", name, len(rendered.PNG))
		}
		isTerrainColor := func(b byte) bool { return b == byte(plains.getFill()) || b == byte(offMap.getFill()) }
		if !slices.ContainsFunc(mustDecodePNG(t, rendered).Pix, isTerrainColor) {
			t.Errorf("%s: no terrain color in the image", name)
		}
	}
}

func TestSpriteCacheRespectsSizeLimit(t *testing.T) {
	var c spriteCache
	for i := range 100 {
		c.getOrBuild(spriteKey{id: int32(i)}, func() *sprite {
			return &sprite{opaquePixels: mask{values: make([]byte, maxCacheBytes/10)}}
		})
		if len(c.sprites) == 0 || len(c.sprites) > 10 {
			t.Fatalf("sprite count = %d, expected 1 to 10 sprites of maxCacheBytes/10 each", len(c.sprites))
		}
	}
}

func TestInvalidScenesAreRejected(t *testing.T) {
	for expected, scene := range map[string]playerview.Scene{
		"unknown layout":    {Layout: "square"},
		"north-west corner": {Layout: hex.FlatOdd, Bounds: hex.Bounds{Min: newHex(3, 3)}},
		"rows stop at":      {Layout: hex.FlatOdd, Bounds: hex.Bounds{Max: newHex(math.MaxInt, 0)}},
	} {
		_, err := NewRenderer().DrawTrueMap(gmview.TrueMap{Scene: scene})
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("actual %v, expected %q", err, expected)
		}
	}
}

func TestTileSpritesCoverEveryPixel(t *testing.T) {
	renderer := NewRenderer()
	for _, layout := range hex.FlatEven.Choices() {
		for _, g := range listGrids(layout, hex.NewBoundsAround(newHex(0, 0), 7, 6)) {
			if g.isOverview() {
				continue
			}
			covered := map[image.Point]bool{}
			s := renderer.newRenderState(playerview.Scene{}, fog, g, fontSet{}, new(canvas))
			for h := range layout.ListHexesWithin(newHex(0, 0), 1) {
				for _, span := range s.getTileSprite(plains, 0).opaquePixels.spans {
					for x := range span.length {
						covered[g.getCenter(h).roundToPixel().Add(image.Pt(int(span.x+x), int(span.y)))] = true
					}
				}
			}
			r := newSquare(g.getCenter(newHex(0, 0)).roundToPixel(), g.radius)
			for i := range r.Dx() * r.Dy() {
				if pixel := r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx())); !covered[pixel] {
					t.Fatalf("%s at radius %d: no sprite covers pixel %v", layout, g.radius, pixel)
				}
			}
		}
	}
}

func TestMissingTilesAreFogOnChartAndBackgroundOnTrueMap(t *testing.T) {
	renderer := NewRenderer()
	scene := newPlainsScene(hex.FlatEven)
	delete(scene.Tiles, newHex(4, 4))
	trueMap, err := renderer.DrawTrueMap(gmview.TrueMap{Scene: scene})
	if err != nil {
		t.Fatal(err)
	}
	g := listGrids(scene.Layout, scene.Bounds)[0]
	inside := centerRectangle(g.getCenter(newHex(4, 4)).roundToPixel(), 50, 90)
	collectColors := func(rendered Image) map[colorIndex]bool {
		img := mustDecodePNG(t, rendered)
		found := map[colorIndex]bool{}
		for i := range inside.Dx() * inside.Dy() {
			found[colorIndex(img.ColorIndexAt(inside.Min.X+i%inside.Dx(), inside.Min.Y+i/inside.Dx()))] = true
		}
		return found
	}
	actual := collectColors(mustDrawChart(t, renderer, scene))
	if !actual[fog.getFill()] || !actual[fog.getDark()] || actual[plains.getFill()] {
		t.Errorf("chart colors = %v, expected fog and a coordinate label", actual)
	}
	if actual := collectColors(trueMap); len(actual) != 1 || !actual[background.getFill()] {
		t.Errorf("true map colors = %v, expected only the background", actual)
	}
}

func TestContentOutsideBoundsDoesNotAffectImage(t *testing.T) {
	renderer := NewRenderer()
	scene := newPlainsScene(hex.PointyOdd)
	expected := mustDrawChart(t, renderer, scene)
	outsideHex := newHex(40, 40)
	scene.Tiles[outsideHex] = model.Tile{Terrain: model.Water}
	scene.Locations = []playerview.LocationMarker{{Name: "東京", Hex: outsideHex, Hidden: true}}
	scene.Tokens = []playerview.Token{{Hex: outsideHex}, {Kind: playerview.MarkerTrue, Hex: outsideHex}}
	scene.Paths = []playerview.Path{{Kind: playerview.MarkerPlanned, Hexes: []hex.Hex{outsideHex, newHex(41, 45)}}}
	if actual := mustDrawChart(t, renderer, scene); !bytes.Equal(actual.PNG, expected.PNG) || len(actual.Legend) > 0 {
		t.Errorf("the image changed; legend = %v", actual.Legend)
	}
}

func TestMapElementsRenderDistinctly(t *testing.T) {
	renderer := NewRenderer()
	seen := map[string]string{}
	target := newHex(4, 4)
	checkDistinct := func(name string, transform func(*playerview.Scene)) {
		scene := newPlainsScene(hex.FlatEven)
		transform(&scene)
		var c canvas
		s := mustDrawScene(t, renderer, scene, &c)
		pixels := string(c.pixels[:c.getOffset(0, s.area.Max.Y)])
		if duplicate, ok := seen[pixels]; ok {
			t.Errorf("%s and %s have identical pixels", name, duplicate)
		}
		seen[pixels] = name
	}
	for _, terrain := range append(model.ListTerrains(), model.TerrainUnset, model.TerrainOffMap) {
		checkDistinct(
			"terrain "+string(terrain), func(s *playerview.Scene) { s.Tiles[target] = model.Tile{Terrain: terrain} },
		)
	}
	for _, kind := range model.Site.Choices() {
		for _, hidden := range []bool{false, true} {
			checkDistinct(fmt.Sprint(kind, hidden), func(s *playerview.Scene) {
				s.Locations = []playerview.LocationMarker{{Hex: target, Kind: kind, Hidden: hidden}}
			})
		}
	}
	for _, route := range model.ListRouteKinds() {
		for face := range hex.AllFaces.All() {
			tile := model.Tile{Terrain: model.Plains}
			*tile.Routes.Of(route) = hex.FaceSet(0).With(face)
			checkDistinct(fmt.Sprint(route, face), func(s *playerview.Scene) { s.Tiles[target] = tile })
		}
	}
	for _, markerKind := range listMarkerKinds() {
		checkDistinct(
			fmt.Sprint("token ", markerKind),
			func(s *playerview.Scene) { s.Tokens = []playerview.Token{{Kind: markerKind, Hex: target}} },
		)
		checkDistinct(fmt.Sprint("path ", markerKind), func(s *playerview.Scene) {
			s.Paths = []playerview.Path{{Kind: markerKind, Hexes: []hex.Hex{target, newHex(5, 5)}}}
		})
	}
}

func TestRoutesCrossTheFaceSharedWithNeighbor(t *testing.T) {
	renderer := NewRenderer()
	target := newHex(4, 4)
	for _, layout := range hex.FlatEven.Choices() {
		for face := range hex.AllFaces.All() {
			scene := newPlainsScene(layout)
			scene.Tiles[target] = model.Tile{Terrain: model.Plains, Routes: model.Routes{Road: hex.FaceSet(0).With(face)}}
			s := mustDrawScene(t, renderer, scene, new(canvas))
			border := s.getCenter(target).interpolateTo(s.getCenter(layout.GetNeighbor(target, face)), 0.49).roundToPixel()
			if s.pixels[s.getOffset(border.X, border.Y)] != byte(roadFill) {
				t.Errorf("%s: no road through face %d", layout, face)
			}
		}
	}
}

func TestKeyListsVisibleMarkerKinds(t *testing.T) {
	for expected, markerKinds := range map[string][]playerview.MarkerKind{
		"":                             {playerview.MarkerBelieved},
		"Party Planned":                {playerview.MarkerPlanned, playerview.MarkerBelieved},
		"Believed True Planned Parted": listMarkerKinds(),
	} {
		scene := newPlainsScene(hex.FlatOdd)
		for _, markerKind := range markerKinds {
			scene.Tokens = append(scene.Tokens, playerview.Token{Kind: markerKind, Hex: newHex(4, 4)})
		}
		s := mustDrawScene(t, NewRenderer(), scene, new(canvas))
		var labels []string
		for _, entry := range s.listKeyEntries(s.buildClusters()) {
			labels = append(labels, entry.label)
		}
		if actual := strings.Join(labels, " "); actual != expected {
			t.Errorf("actual %q, expected %q", actual, expected)
		}
	}
}

func TestPaletteHasAtMost256Colors(t *testing.T) {
	if n := len(newPalette().colors); n > 256 {
		t.Errorf("color count = %d, expected at most 256", n)
	}
}
