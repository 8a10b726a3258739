package mapimage

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/engine/worldgen"
)

func newHex(col, row int) hex.Hex { return hex.Hex{Col: col, Row: row} }

// newGeneratedScene returns a scene that covers a whole generated map.
func newGeneratedScene(columnCount, rowCount int) playerview.Scene {
	const layout = hex.FlatEven
	world := worldgen.Generate(7, columnCount, rowCount, layout)
	scene := playerview.Scene{Layout: layout, HexMiles: 6, Bounds: world.Bounds(), Tiles: world.Tiles}
	for _, p := range world.Locations {
		scene.Locations = append(scene.Locations, playerview.LocationMarker{
			Name: p.Name, Hex: p.Hex, Kind: p.Kind, Hidden: p.Visibility == model.Hidden,
		})
	}
	return scene
}

// newTravelScene returns a fog-free scene centered on a party whose path ends next to a generated map's first location.
func newTravelScene(columnCount, rowCount int) playerview.Scene {
	const layout = hex.FlatEven
	scene := newGeneratedScene(60, 50)
	party := layout.GetNeighbor(scene.Locations[0].Hex, 3)
	scene.Bounds = hex.NewBoundsAround(party, columnCount, rowCount)
	scene.Tokens = []playerview.Token{{Hex: party}}
	scene.Paths = []playerview.Path{{Hexes: layout.TraceLine(newHex(party.Col-6, party.Row+3), party)}}
	var locations []playerview.LocationMarker
	for _, location := range scene.Locations {
		if scene.Bounds.AddPadding(1).Contains(location.Hex) {
			locations = append(locations, location)
		}
	}
	scene.Locations = locations
	return scene
}

// newPlainsScene returns a 7×6 scene that contains only plains.
func newPlainsScene(layout hex.Layout) playerview.Scene {
	scene := playerview.Scene{
		Layout: layout, HexMiles: 6, Bounds: hex.NewBoundsAround(newHex(4, 4), 7, 6), Tiles: map[hex.Hex]model.Tile{},
	}
	for h := range scene.Bounds.AddPadding(1).All() {
		scene.Tiles[h] = model.Tile{Terrain: model.Plains}
	}
	return scene
}

func mustDrawChart(t testing.TB, renderer *Renderer, scene playerview.Scene) Image {
	t.Helper()
	rendered, err := renderer.DrawChart(playerview.Chart{Scene: scene})
	if err != nil {
		t.Fatal(err)
	}
	return rendered
}

func mustDecodePNG(t testing.TB, rendered Image) *image.Paletted {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(rendered.PNG))
	if err != nil {
		t.Fatal(err)
	}
	return decoded.(*image.Paletted)
}

// mustDrawScene draws scene on c and returns the render state for inspection.
func mustDrawScene(t testing.TB, renderer *Renderer, scene playerview.Scene, c *canvas) *renderState {
	t.Helper()
	fonts, err := renderer.getFonts()
	if err != nil {
		t.Fatal(err)
	}
	s := renderer.newRenderState(scene, fog, listGrids(scene.Layout, scene.Bounds)[0], fonts, c)
	s.drawScene()
	return s
}
