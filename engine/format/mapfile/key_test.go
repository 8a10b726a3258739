package mapfile_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"trackless/engine/format/mapfile"
	"trackless/engine/hex"
	"trackless/engine/model"
)

func TestKey(t *testing.T) {
	result := assertImport(t, readFixture(t, "small.csv"), `
0101 forest
0102 forest
0103 plains
0201 hills/wooded hills
0202 farmland
0203 swamp/marsh
0301 mountains
0302 /wolds
0303 /wolds
0102 "Wolf Hollow" hidden cave notes="Six wolves, and a silver torc under the bones."
0202 "Harrowgate" prominent village notes="The reeve is in the pay of the smugglers."
0302 "Crow's Watch" prominent tower`)
	if result.LayoutStated || result.LocationsOnly || len(result.Warnings) > 0 {
		t.Errorf("actual = %+v", result)
	}
}

func TestKeyWithoutTerrainHasOnlyLocations(t *testing.T) {
	for _, file := range []string{
		readFixture(t, "places.csv"), "Hex,Terrain,Name\n0103,,Saltmarket\n0301,Unexplored,Barrow\n0302,,",
	} {
		if result := mustRead(t, file); !result.LocationsOnly || len(result.Tiles) != 0 || len(result.Locations) != 2 {
			t.Errorf("actual = %+v\n%s", result, formatSummary(result.Map))
		}
	}
}

func buildWorkbook(tb testing.TB, rows ...[]any) string {
	tb.Helper()
	book := excelize.NewFile()
	_, err := book.NewSheet("Key")
	err = errors.Join(err, book.SetCellStr("Sheet1", "A1", "Read me first"))
	for i, row := range rows {
		err = errors.Join(err, book.SetSheetRow("Key", fmt.Sprint("A", i+1), &row))
	}
	file, writeErr := book.WriteToBuffer()
	if err := errors.Join(err, writeErr); err != nil {
		tb.Fatal(err)
	}
	return file.String()
}

func TestKeyDialects(t *testing.T) {
	for _, file := range []string{
		"\uFEFFHEX #;terrain ;NAME\r\n101;FOREST;Café\r\n;;\r\n1010; hills;\r\n",
		"Hex Key,,\nDraft 2,,\n\nHex,Terrain,Name\n0101,forest,Caf\xe9\nHex,Terrain,Name\n1010,hills,Unnamed\n",
		"Location\tBiome\tTitle\n01.01\tforest\tCafé\n10.10\thills\n",
		"Hex,Terrain,Name\n1.01,forest,Café\n10.1,hills",
		"Hex,Terrain,Name\n101.0,forest,Café\n1010.0,hills",
		"Hex,Terrain,Name\n101,forest,Café\n\"1,010\",hills",
		"Hex,Terrain,Name\nHex 0101,ｆｏｒｅｓｔ,Café\n'１０１０,hills",
		"Hex,Terrain,Name\n001001,forest,Café\n010010,hills",
		"Hex,Terrain,Name\nA1,forest,Café A1\nj10,hills",
		"Hex,Terrain,Name\n0101,forest,\n1010,hills\n0101,,Café\n0101,swamp,café\nTotal,4",
		"id,name,q,r,terrain\n1000,Café,1.0,1E+00,forest\n1001,None,10,10,hills",
		"Hex,Type,Name\n0101,forest,0101: Café\n1010,hills",
		"0101,forest,Café\n1010,hills,\n",
		"Prose.\n\n|d6|Rumour|\n|-|-|\n|1|No|\n\n" +
			"| Hex | Terrain | Name |\n|---|---|---|\n| [[0101]] | forest | **Café** |\n| 1010 | hills | |\n",
		compressGzip("Hex,Terrain,Name\n0101,forest,Café (hex 1.1)\n1010,hills"),
		buildWorkbook(t, []any{"Hex", "Terrain", "Name"}, []any{101, "forest", "Café"}, nil, []any{1010, "hills"}),
	} {
		assertImport(t, file, "0101 forest\n1010 hills\n0101 \"Café\" hidden site")
	}
}

func TestKeyKeepsSecretsFromPlayers(t *testing.T) {
	assertImport(t, `Hex,Terrain,Settlement,Feature,Description,Read aloud,Danger,Hidden
0101,"Forest (a portal, hidden trail)",Oakvale (a front for the lair),,Cultists.,Smoke rises over 0101 at dusk.,3,
0102,"Wolds, hidden trail",,The lich keeps her soul in a tower under the pond.,,,,
0103,Secret glade,Elfhome,,,,,yes
0104,Plains,,,,,2,no
0105,Plains,,,Buried gold.,,,`, `
0101 forest
0102 /wolds
0103 /unknown ground
0104 plains
0105 plains
0101 "Oakvale" prominent village aloud="Smoke rises over at dusk." `+
		`notes="Oakvale (a front for the lair)\n\nCultists.\n\nDanger: 3"
0102 "Tower" hidden tower notes="The lich keeps her soul in a tower under the pond."
0103 "Elfhome" hidden village
0105 "Site" hidden site notes="Buried gold."`, "Secret routes", "(Danger: 2)", "Hex numbers taken out")
}

func TestKeyRoutes(t *testing.T) {
	assertImport(t, "Hex,Terrain,River\n0101,\"Plains, King's Highway\",N\n0102,Hills / road,SE\n0202,Hills,",
		"0101 plains road:S river:N\n0102 hills road:N river:SE\n0202 hills river:NW", "joined")
	assertImport(t, "Hex,Terrain,Road\n0101,Hills,Y\n0102,Hills,Y\n0103,Hills,N",
		"0101 hills road:S\n0102 hills road:N\n0103 hills")
}

func TestLongTextIsTruncatedWithWarnings(t *testing.T) {
	name, readAloud := strings.Repeat("é", model.MaxNameLength+1), strings.Repeat("a", model.MaxDescriptionLength+1)
	result := mustRead(t,
		"Hex,Name,Read aloud,Notes\n0101,"+name+","+readAloud+",\n0102,B,,"+strings.Repeat("n", model.MaxNotesLength+1))
	location := result.Locations[0]
	countRunes := func(text string) int { return len([]rune(text)) }
	if countRunes(location.Name) != model.MaxNameLength ||
		countRunes(location.Description) != model.MaxDescriptionLength || location.Notes != name+"\n\n"+readAloud ||
		countRunes(result.Locations[1].Notes) != model.MaxNotesLength || len(result.Warnings) != 3 {
		t.Errorf("actual = %+v with %q", location, result.Warnings)
	}
}

func TestTerrainNames(t *testing.T) {
	for name, expected := range map[string]string{
		"Flat Forest Evergreen Heavy": "forest/dense forest",
		"Flat Forest Jungle":          "jungle",
		"Flat Forest Wetlands":        "swamp/wooded swamp",
		"Flat Dead Soil":              "badlands/dead ground",
		"Flat Desert Cold":            "desert/cold desert",
		"Flat Grazing Land":           "plains/pasture",
		"Flat Snowfields":             "tundra/snowfields",
		"Mountains Snowcapped":        "mountains/snowy mountains",
		"Other Broken Lands":          "badlands/broken ground",
		"Water Kelp Heavy":            "water/kelp beds",
		"Sea of Grass":                "plains/grassland",
		"Spiral Sands":                "desert",
		"Coast":                       "/coast",
	} {
		assertImport(t, "Hex,Terrain\n0101,"+name, "0101 "+expected)
	}
	assertImport(t, "Hex,Terrain\n0101,Spiral Sands", "0101 desert", "Spiral Sands as desert")
}

func TestKeyUsesTheDefaultLayout(t *testing.T) {
	result, err := mapfile.ParseMap([]byte(readFixture(t, "small.csv")), hex.PointyOdd)
	if err != nil || result.Layout != hex.PointyOdd {
		t.Errorf("actual = %+v, %v", result, err)
	}
}
