package mapfile_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"trackless/engine/hex"
	"trackless/engine/model"
)

// encodeWXX encodes and compresses xml as Worldographer saves it.
func encodeWXX(xml string) string {
	encoded, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(xml)
	return compressGzip(encoded)
}

func TestWorldographer(t *testing.T) {
	vale := readFixture(t, "vale.xml")
	for _, file := range []string{vale, encodeWXX(vale)} {
		assertImport(t, file, `
0000 farmland road:SE
0001 hills/wooded hills river:S
0002 swamp/marsh river:N river:S
0100 farmland road:NE road:NW
0101 /underdark open
0102
0200 farmland/icy farmland road:SW
0201 hills
0202
0000 "Harrow Cross" prominent town notes="SECRET\n\nThe reeve & his wife lie.\n1 | Spy"
0200 "Village" prominent village notes="SECRET cultists"
0001 "Thornhold" hidden stronghold
0101 "Castle" hidden stronghold
0201 "City" hidden city
0002 "Eelby" prominent village
0102 "Site" hidden site notes="SECRET ambush"`,
			"GM-only hexes", "GM-only terrain", "GM-only features, made hidden places: 2", "GM-only labels, kept as notes: 2",
			"GM-only lines, left out because players would see them: 2", "(border)", "(The Vale)", "(Resource Mines)",
			"scenery, left out: 1")
	}
}

func TestWorldographerKeepsPrintedNumbersAndLayout(t *testing.T) {
	renumber := strings.NewReplacer(`FirstCol="0"`, `FirstCol="1"`, `FirstRow="0"`, `FirstRow="5"`)
	result := mustRead(t, renumber.Replace(readFixture(t, "vale.xml")))
	if result.Layout != hex.FlatEven || !strings.HasPrefix(formatSummary(result.Map), "0105 farmland road:SE\n") ||
		result.CountRouteLinks(model.Road) != 2 {
		t.Errorf("%s:\n%s", result.Layout, formatSummary(result.Map))
	}
}

func TestWorldographerClassicRows(t *testing.T) {
	column := "<tilerow>\n0\t1\t0\t0\t0\tZ\n0\t1\t0\t0\t0\tZ\n</tilerow>"
	result := assertImport(t, `<map type="WORLD" version="1.77" hexOrientation="ROWS"><terrainmap>Water Sea	0</terrainmap>
<tiles viewLevel="WORLD" tilesWide="2" tilesHigh="2">`+column+column+`</tiles>
<notes><note viewLevel="WORLD" x="600" y="375" title="Wreck"><notetext/></note></notes>
<shapes><shape type="Path" tags="" strokeColor="0.55,0.7,0.85,1">
<p x="450" y="150"/><p x="300" y="375"/></shape></shapes></map>`, `
0000 water/sea
0001 water/sea river:NE
0100 water/sea river:SW
0101 water/sea
0101 "Site" hidden site notes="Wreck"`, "by their colour")
	if result.Layout != hex.PointyOdd {
		t.Errorf("layout %s", result.Layout)
	}
}
