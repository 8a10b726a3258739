package mapfile_test

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"

	"trackless/engine/format/mapfile"
	"trackless/engine/model"
)

func quoteCSV(cell string) string { return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"` }

// buildWorldographerMap returns a map of one hex, with elements after its grid.
func buildWorldographerMap(terrain, elements string) string {
	return `<map type="WORLD" hexOrientation="COLUMNS"><terrainmap>` + html.EscapeString(terrain) + "\t0</terrainmap>" +
		`<tiles tilesWide="1" tilesHigh="1"><tilerow>` + "0\t1\t0\t0\t0\tZ</tilerow></tiles>" + elements + "</map>"
}

func buildFeature(symbol, attributes, label string) string {
	return fmt.Sprintf(
		`<features><feature type=%q %s><location x="150" y="150"/><label>%s</label></feature></features>`,
		symbol, attributes, html.EscapeString(label))
}

func buildLabel(style, label string) string {
	return fmt.Sprintf(`<labels><label style=%q><location x="150" y="150"/>%s</label></labels>`,
		style, html.EscapeString(label))
}

// buildNamedVillages returns a file for each way in which a format can give a village the name label.
func buildNamedVillages(t *testing.T, label string) []string {
	return []string{
		"Hex,Terrain,Name,Type\n0101,forest," + quoteCSV(label) + ",village",
		"Hex,Terrain,Settlement\n0101,forest," + quoteCSV(label),
		"Hex,Terrain,Feature,Type\n0101,forest," + quoteCSV(label) + ",village",
		"|Hex|Terrain|Name|Type|\n|-|-|-|-|\n|0101|forest|" + strings.ReplaceAll(label, "|", `\|`) + "|village|",
		buildWorkbook(t, []any{"Hex", "Terrain", "Name", "Type"}, []any{101, "forest", label, "village"}),
		`0101 forest village "` + strings.ReplaceAll(label, `"`, "&quot;") + `"`,
		buildWorldographerMap("Forest", buildFeature("Settlement Village", "", label)),
		buildWorldographerMap("Forest", buildFeature("Settlement Village", "", "")+buildLabel("Village", label)),
		buildWorldographerMap("Forest", buildLabel("Village", label)),
	}
}

func collectPlayerText(result *mapfile.ImportResult) string {
	var values []string
	for _, tile := range result.Tiles {
		values = append(values, tile.Label)
	}
	for _, location := range result.Locations {
		values = append(values, location.Name, location.Description)
	}
	return strings.ToLower(strings.Join(values, "\n"))
}

// listAnnotatedNames returns spellings of the name Eelby in which the word "canary" is for the GM.
func listAnnotatedNames() []string {
	return []string{
		"[[Canary base|Eelby]]", "[[Canary/Eelby]]", "[[Eelby#Canary]]", "[Eelby](canary_(base).md)", "[Eelby][canary]",
		`<a href="canary">Eelby</a>`, "@UUID[Journal.canary]{Eelby}", `=HYPERLINK("canary","Eelby")`,
		"Eelby https://example.com/canary", "Eelby ![[canary.png]]", "Eelby [[canary", "Eelby <!-- canary -->",
		"Eelby %%canary%%", "~~Canary~~ Eelby", "Eelby^[canary]", "Eelby (canary)", "Eelby {canary}", "Eelby - canary",
		"Eelby—canary", "Eelby, canary base", "Eelby: canary", "Eelby. A canary rules it.", "Eelby / canary",
	}
}

func TestNamesOmitLinkTargetsAndAnnotations(t *testing.T) {
	for _, label := range listAnnotatedNames() {
		for _, file := range buildNamedVillages(t, label) {
			result := mustRead(t, file)
			if len(result.Locations) != 1 || result.Locations[0].Name != "Eelby" || len(result.Warnings) == 0 ||
				!strings.Contains(strings.ToLower(result.Locations[0].Notes), "canary") {
				t.Errorf("%q in %.60q: expected Eelby with notes and a warning, actual %s", label, file, formatSummary(result.Map))
			}
		}
	}
}

func TestGMTextNeverReachesPlayers(t *testing.T) {
	hasProse := []string{"Canary base|Eelby", "Eelby ||canary||", "The canary is a vampire", "A canary sleeps below."}
	for _, value := range slices.Concat(listAnnotatedNames(), hasProse) {
		files := append(buildNamedVillages(t, value),
			"Hex,Terrain\n0101,"+quoteCSV(value),
			"Hex,Terrain,Wording\n0101,forest,"+quoteCSV(value))
		if !strings.Contains(value, "/") { // A slash ends the name of a Worldographer tile set.
			files = append(files, buildWorldographerMap(value, ""))
		}
		for _, file := range files {
			if playerText := collectPlayerText(mustRead(t, file)); strings.Contains(playerText, "canary") {
				t.Errorf("%q in %.60q: players can read %q", value, file, playerText)
			}
		}
	}
}

func TestReadAloudOmitsGMText(t *testing.T) {
	for _, cell := range []string{
		"Smoke over [[Canary base|Eelby]].", "Smoke over Eelby. %%canary%%", "Smoke over Eelby. (GM: a canary)",
		"Smoke over Eelby. DM note: a canary.", "Smoke over Eelby. ||canary||", "Smoke over \u202EEelby.",
		"Smoke over Eelby. [^canary", "Smoke over Eelby. ![map](canary", "Smoke over Eelby. <a href=canary",
	} {
		location := mustRead(t, "Hex,Name,Read aloud\n0101,Eelby,"+cell).Locations[0]
		if location.Description != "Smoke over Eelby." || strings.Contains(cell, "anary") && location.Notes != cell {
			t.Errorf("%q: actual %+v", cell, location)
		}
	}
}

func TestOrdinaryNamesAreUnchanged(t *testing.T) {
	for _, name := range []string{"St. Cuthbert's Rest", "Stow-on-the-Wold", "Tom & Co", "Ærøskøbing 山", "old ford"} {
		for _, file := range buildNamedVillages(t, name) {
			if locations := mustRead(t, file).Locations; len(locations) != 1 || locations[0].Name != name ||
				locations[0].Visibility != model.Prominent {
				t.Errorf("%q in %.60q: actual %+v", name, file, locations)
			}
		}
	}
}

func TestNamesHaveNoInvisibleCharacters(t *testing.T) {
	export := string(mapfile.EncodeKey(mustRead(t, `0101 forest village "NAME"`).Map, "", 0))
	for label, expected := range map[string]string{
		"Eel\u202Eby": "Eelby", "Eel\u200Bby": "Eelby", "\u200B\u2060": "Village", "\u3164": "Village",
	} {
		for _, file := range append(buildNamedVillages(t, label), strings.Replace(export, "NAME", label, 1)) {
			for _, location := range mustRead(t, file).Locations {
				if location.Name != expected {
					t.Errorf("%q in %.60q: name is %q, expected %q", label, file, location.Name, expected)
				}
			}
		}
	}
}

func TestFormatSpecificLinkSyntax(t *testing.T) {
	assertImport(t, `0101 forest village "Cult base|Eelby"`,
		"0101 forest\n"+`0101 "Eelby" prominent village notes="Cult base"`)
	assertImport(t, "|Hex|Name|Type|Terrain|\n|-|-|-|-|\n|0101|[[Cult base|Eelby]]|[[Cult city|cave]]|[[Road|forest]]|",
		"0101 forest\n"+`0101 "Eelby" hidden cave notes="[[Cult base|Eelby]]\n\nType: [[Cult city|cave]]"`)
	assertImport(t, `0101 forest village # "Cult base"`, "0101 forest\n"+`0101 "Village" prominent village`)
}

func TestProseIsNotReadAsTextMapper(t *testing.T) {
	for _, file := range []string{
		readFixture(t, "prose.txt"), "```\n" + readFixture(t, "prose.txt") + "```", "0101 forest no village",
		"0101 Hügel Räuber beobachten Burg", "0101 hill\n0102 hill\n0101-0102 road that nobody knows",
		readFixture(t, "small.txt") + "0505 Swamp: castle",
	} {
		assertImportError(t, file, model.ErrProseKey)
	}
	assertImport(t, "0101 hermit vampire", "0101 /unknown ground")
}

func TestUncertainVisibilityIsHiddenWithAWarning(t *testing.T) {
	export := string(mapfile.EncodeKey(mustRead(t, `0101 forest village "Eelby"`).Map, "", 0))
	files := []string{
		"Hex,Settlement\n0101,Tomb of the Glass Queen", "Hex,Town\n0101,Temple of the Tower",
		"Hex,Settlement\n0101,Bandit Camp", "Hex,Settlement\n0101,A village stood here once.",
		"Hex,Name\n0101,Tower of the Lich", "Hex,Feature\n0101,Sunken City", "Hex,Name,Type\n0101,Ys,sunken city",
		"Hex,Settlement,Type\n0101,Ys,mirage", "Hex,Name,Type\n0101,Ys (secret),city",
		"Hex,Name,Type,Status\n0101,Ys,city,GM only", "Hex,Name,Type,GM\n0101,Ys,city,x",
		"Hex,Name,Type,Hidden,Secret\n0101,Ys,city,no,yes", "Hex,Name,Type,Hidden\n0101,Ys,city,\n0101,,,yes",
		"Hex,Name,Type,Visibility\n0101,Ys,city,\n0101,Ys,,invisible",
		"Hex,Name,Settlement,Visibility\n0101,Well,Ys,until found",
		strings.NewReplacer("Hex miles", "Hex miles,Hidden", "flat-even,,", "flat-even,,,yes").Replace(export),
		"0101 forest ruined tower", "0101 forest sunken city", "0101 forest city gm-only", "0101 forest city # secret",
		`0101 forest city "Ys (secret)"`, `0101 forest city "Ys" "hidden"`,
		buildWorldographerMap("Forest", buildFeature("Settlement City", `isGMOnly="TRUE"`, "Ys")),
		buildWorldographerMap("Forest", buildFeature("Settlement City", `mapLayer="GM notes"`, "Ys")),
		buildWorldographerMap("Forest", buildFeature("Secret/City", "", "Ys")),
		buildWorldographerMap("Forest", buildLabel("City", "Tomb of the Glass Queen")),
	}
	for _, value := range []string{"until found", "Yes.", "ja", "yes (DC 15)", "?", "unknown", "TBD"} {
		for _, header := range []string{"Hidden", "Secret?", "Hidden from players", "Hidden (GM only)", "Versteckt"} {
			files = append(files, "Hex,Name,Type,"+header+"\n0101,Ys,town,"+value)
		}
	}
	for _, value := range []string{"no", "", "later"} {
		for _, header := range []string{"Visible", "Known to players", "Discovered?"} {
			files = append(files, "Hex,Name,Type,"+header+"\n0101,Ys,town,"+value)
		}
	}
	isVisible := func(location model.Location) bool { return location.Visibility != model.Hidden }
	for _, file := range files {
		result := mustRead(t, file)
		if len(result.Locations) == 0 || slices.ContainsFunc(result.Locations, isVisible) ||
			!strings.Contains(strings.Join(result.Warnings, "\n"), "hidden") {
			t.Errorf("%q: expected hidden locations and a warning, actual %s\n%q", file, formatSummary(result.Map),
				result.Warnings)
		}
	}
}

func TestStatedVisibilityIsKept(t *testing.T) {
	assertImport(t, `Hex,Settlement,Name,Type,Hidden,Visibility
0101,Tomb of the Glass Queen,,,,
0102,Temple of Flies,,,,
0103,Harrowgate,,,No.,
0104,Barrow Bridge,,small town,FALSE,
0105,,Black Tower,,-,prominent`, `
0101 "Tomb of the Glass Queen" hidden ruin
0102 "Temple of Flies" hidden shrine
0103 "Harrowgate" prominent village
0104 "Barrow Bridge" prominent town notes="Type: small town"
0105 "Black Tower" prominent tower`)
	assertImport(t, `0101 forest village cave "Cult Hall"`, `
0101 forest
0101 "Village" prominent village
0101 "Cult Hall" hidden cave`, "given to the hidden place")
}

func TestConditionalRoutesAreOmitted(t *testing.T) {
	for _, cells := range []string{"S,until found", "S (DC 15),", "smugglers only,", "no road,"} {
		result := mustRead(t, "Hex,Terrain,Road,Hidden\n0101,hills,"+cells+"\n0102,hills,yes,")
		if result.CountRouteLinks(model.Road) != 0 {
			t.Errorf("%q made a road:\n%s", cells, formatSummary(result.Map))
		}
	}
	assertImport(t, "0101 hill\n0102 hill\n0101-0102 road \"Secret way\"", "0101 hills\n0102 hills", "GM-only lines")
}

func TestInnOnARouteIsRoadside(t *testing.T) {
	const key = "Hex,Terrain,Name,Type,Road,Hidden,Visibility\n0101,"
	const road = `<shapes><shape type="Path" tags="road"><p x="150" y="150"/><p x="150" y="450"/></shape></shapes>`
	for file, expected := range map[string]model.Visibility{
		key + "plains,The Halfway House,inn,N S":        model.Roadside,
		key + "plains,The Halfway Inn,,N S":             model.Roadside,
		key + ",The Halfway House,inn,N S":              model.Roadside,
		key + "plains,The Halfway House,inn,":           model.Hidden,
		key + "plains,The Halfway House,secret inn,N S": model.Hidden,
		key + "plains,The Halfway House,inn,N S,yes":    model.Hidden,
		key + "plains,The Halfway House,inn,N,,hidden":  model.Hidden,
		"0101 grass inn\n0101-0102 trail":               model.Roadside,
		"0101 grass inn secret\n0101-0102 trail":        model.Hidden,

		buildWorldographerMap("Plains", buildFeature("Inn", "", "")+road):                model.Roadside,
		buildWorldographerMap("Plains", buildFeature("Inn", `isGMOnly="true"`, "")+road): model.Hidden,
	} {
		if location := mustRead(t, file).Locations[0]; location.Visibility != expected || location.Kind != model.Inn {
			t.Errorf("%q: actual %+v, expected a %s inn", file, location, expected)
		}
	}
}
