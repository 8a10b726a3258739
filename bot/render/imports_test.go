package render

import (
	"testing"

	"trackless/engine/hex"
	"trackless/engine/model"
)

func TestFormatMapCounts(t *testing.T) {
	worldMap := model.NewMap(hex.FlatEven)
	worldMap.Tiles = map[hex.Hex]model.Tile{{}: {}, {Row: 1}: {}}
	withoutRoutes := FormatMapCounts(worldMap)
	worldMap.AddRoute(model.Road, hex.Hex{}, hex.Hex{Row: 1})
	assertTexts(t, []textCase{
		{withoutRoutes, "2 hexes, no routes and 0 places"},
		{FormatMapCounts(worldMap), "2 hexes, 1 road stretch and 0 places"},
	})
}

func TestFormatLocationImport(t *testing.T) {
	const counts = "The key has no terrain, so it went on the present map: 1 place added and 2 updated."
	assertTexts(t, []textCase{
		{FormatLocationImport(1, 2, nil, nil).Text, counts},
		{
			FormatLocationImport(1, 2, []model.Location{{Name: "Mill"}}, []string{"Skipped a row."}).Text,
			counts + "\nThese were left out, being off the map:\n- Mill (0000)\n\n- Skipped a row.",
		},
	})
}
