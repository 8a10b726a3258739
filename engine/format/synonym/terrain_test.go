package synonym_test

import (
	"testing"

	"trackless/engine/format/synonym"
	"trackless/engine/model"
)

func TestSynonymsApplyToMapsAndHabitats(t *testing.T) {
	for word, expected := range map[string]struct{ onMap, asHabitat model.Terrain }{
		"woods":   {model.Forest, model.Forest},
		"marshes": {model.Swamp, model.Swamp},
		"ice":     {model.Tundra, model.TerrainUnset},
		"river":   {model.TerrainUnset, model.Water},
		"s":       {model.TerrainUnset, model.TerrainUnset},
	} {
		tile, _ := synonym.MatchMapTerrain(word)
		if habitat := synonym.MatchHabitat(word); tile.Terrain != expected.onMap || habitat != expected.asHabitat {
			t.Errorf("%q: map terrain = %q, habitat = %q, expected %+v", word, tile.Terrain, habitat, expected)
		}
	}
}

func TestEarlierSynonymTakesPrecedence(t *testing.T) {
	tile, found := synonym.MatchMapTerrain("forest", "marsh", "hills")
	if expected := (model.Tile{Terrain: model.Swamp, Label: "marsh"}); !found || tile != expected {
		t.Errorf("tile = %+v, expected %+v", tile, expected)
	}
}
