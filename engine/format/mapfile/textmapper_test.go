package mapfile_test

import (
	"strings"
	"testing"

	"trackless/engine/hex"
	"trackless/engine/model"
)

func TestTextMapperInEveryContainer(t *testing.T) {
	text := readFixture(t, "small.txt")
	for _, file := range []string{
		text,
		"\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n  "),
		"# Notes\n\n1200 gold is owed.\n\n```text-mapper\n" + text + "```\n",
		"<svg><g/>\n<!-- Source\n" + text + "\n-->\n</svg>",
	} {
		assertImport(t, file, `
0101 forest/fir forest
0102 forest trail:SE
0103 plains/grassland
0104 water river:NE
0201 hills/wooded hills
0202 farmland road:NE trail:NW
0203 plains/grassland river:NE river:SW
0204 swamp/marsh
0301 mountains river:S
0302 hills road:SE road:SW river:N river:S
0303 scrub river:N river:SW
0304 plains/grassland
0401 mountains
0402 hills road:NW
0403 farmland
0404 desert
0102 "Wolf Hollow" hidden cave
0202 "Harrowgate" prominent village
0304 "Shrine" hidden shrine
0402 "Crow's Watch" prominent tower`)
	}
}

func TestTextMapperHexes(t *testing.T) {
	assertImport(t, "-0312 sea\n03-12 sea\n100.07 sea\n1.1 sea\n0202\n031201 hill",
		"-3.12 water/sea\n0101 water/sea\n0202\n3.-12 water/sea\n100.7 water/sea", "other levels, left out: 1")
	assertImport(t, "0101 light-soil water_1 hill # a lair\n0102 white grass_w\n0103 green lake\n0104 lake",
		"0101 hills\n0102 /grass w\n0103 forest\n0104 water/lake", "water_1")
	assertImport(t, "0101 hill\n0101 town port “Tom &amp; Co 0101” 20 \"smugglers\" pop=\"90\"\n0101 cave \"Pit\"", `
0101 hills
0101 "Tom & Co" prominent town notes="smugglers\n\npop: 90"
0101 "Pit" hidden cave`, "Repeated hexes, merged: 2")
	assertImport(t, "0101 forest \"forest\"\n0102 forest \"Black Tower\"\n0103 village secret",
		"0101 forest\n0102 forest\n0103\n0102 \"Black Tower\" hidden tower\n0103 \"Village\" hidden village", "legend")
}

func TestTextMapperLines(t *testing.T) {
	grid := "0101 hill\n0102 hill\n0201 hill\n0202 hill\n"
	assertImport(t, grid+"0101-0202 road", "0101 hills road:SE\n0102 hills\n0201 hills road:S road:NW\n0202 hills road:N")
	assertImport(t, grid+"02.02-01.01-01.01 trail",
		"0101 hills trail:S\n0102 hills trail:N trail:SE\n0201 hills\n0202 hills trail:NW")
	assertImport(t, "0101 hill\n0101-0100 river \"Eel\"\n0101-0102 border\n0101-0102 secret-road", "0101 hills river:N",
		"(Eel)", "(border)", "GM-only lines")
	result := mustRead(t, "-0101 hill\n0001 hill\n0101 hill\n0101--0101 road")
	if result.CountRouteLinks(model.Road) != 2 {
		t.Errorf("a road into a negative column:\n%s", formatSummary(result.Map))
	}
}

func TestTextMapperLayouts(t *testing.T) {
	for options, expected := range map[string]hex.Layout{
		"":                     hex.FlatEven,
		"option swap-even-odd": hex.FlatOdd,
		"option horizontal":    hex.PointyEven,
		"option horizontal\noption swap-even-odd": hex.PointyOdd,
	} {
		result := mustRead(t, "0101 hill\n"+options)
		if result.Layout != expected || !result.LayoutStated || result.Format != "Text Mapper" {
			t.Errorf("%q: actual %+v in %s", options, result, result.Layout)
		}
	}
}
