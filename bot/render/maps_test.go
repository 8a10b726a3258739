package render

import (
	"slices"
	"testing"

	"trackless/bot/message"
	"trackless/bot/render/mapimage"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestFormatPath(t *testing.T) {
	path := slices.Collect(hex.Bounds{Max: hex.Hex{Row: 24}}.All())
	assertTexts(t, []textCase{
		{formatPath(path[:2]), "0000 → 0001"},
		{formatPath(path[:24]), formatPath(path[:20]) + " → 0020 → 0021 → 0022 → 0023"},
		{formatPath(path), formatPath(path[:20]) + " → … → 0021 → 0022 → 0023 → 0024"},
	})
}

func TestAttachImage(t *testing.T) {
	center := hex.Hex{Col: 1, Row: 1}
	chart := playerview.Scene{
		Layout: hex.FlatEven, Tokens: []playerview.Token{{Kind: playerview.MarkerBelieved, Hex: center}},
		Tiles: map[hex.Hex]model.Tile{center: {Terrain: model.Hills}, {Col: 1}: {Terrain: model.Swamp}},
	}
	recap := playerview.Scene{Layout: hex.FlatEven, Tokens: []playerview.Token{
		{Kind: playerview.MarkerTrue}, {Kind: playerview.MarkerBelieved}, {Kind: playerview.MarkerDivergence},
		{Kind: playerview.MarkerPlanned}, {Label: "Rivals"},
	}}
	var m message.Message
	AttachImage(&m, chart, mapimage.Image{Legend: []mapimage.LegendEntry{
		{Number: 1, Name: "A"}, {Number: 1, Name: "B"}, {Number: 2, Name: "C"},
	}})
	assertTexts(t, []textCase{
		{m.Image.AltText, "Hex map from 0000 to 0000. The party is in 0101, hills. North: swamp."},
		{formatFieldList(m.Fields), "On the map: **1** A (0000), B (0000)\n**2** C (0000)\n"},
		{formatAltText(recap), "Hex map from 0000 to 0000. The true trail ends in 0000. The believed trail ends in 0000. " +
			"Belief and truth parted at 0000. The destination is 0000. Rivals is in 0000."},
	})
}
