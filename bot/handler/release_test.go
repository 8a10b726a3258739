package handler

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"trackless/store/campaignfile"
)

var release = flag.String("release", "", "write testdata/RELEASE.db and .json, once, when making that release")

// playForRelease puts something in every table that holds a game, and leaves the party lost.
func playForRelease(fixture testChannel) {
	fixture.createParty("name:Keepers seed:1")
	fixture.getChannel(fixture.guild, "11").mustRun(gmUser, "/party create name:Rivals world:Lantern chart:Keepers seed:2")
	fixture.mustUpload("/encounter import name:Woods terrain:forest",
		readFixture(fixture.t, "engine/format/tablefile/testdata/forest.csv"))
	for _, line := range []string{
		"/rules set notice-dc:40 terrain:swamp terrain-dc:15", "/party gear compass:true rations:12",
		"/party role role:lookout who:Tobin",
		"/location tell place:Hollow Oak knowledge:directions", "/gm screen channel:" + screenChannel, "/gm timer hours:24",
		"/watch advance heading:N total:3 veer:2", "/reorient north total:20", "/watch advance",
		"/course set to:Hollow Oak", "/watch advance total:30", "/watch advance total:3 veer:1",
	} {
		fixture.mustRun(gmUser, "%s", line)
	}
}

// listCells lists every value of a campaign by table and column. A later version may add to them, and must keep them
// all.
func listCells(t *testing.T, file []byte) map[string][]any {
	campaign, err := campaignfile.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	all := map[string][]any{}
	for _, sheets := range append(campaign.Parties, campaign.World) {
		for name, sheet := range sheets {
			for _, raw := range sheet.Rows {
				var row []any
				if err := json.Unmarshal(raw, &row); err != nil {
					t.Fatal(err)
				}
				for i, column := range sheet.Columns {
					if column != "rules" { // Saving them adds any new rule's default.
						all[name+"."+column] = append(all[name+"."+column], row[i])
					}
				}
			}
		}
	}
	return all
}

func TestWhatEachReleaseStoredOpensWhole(t *testing.T) {
	export := func(fixture testChannel) []byte {
		return fixture.mustRun(gmUser, "/campaign export").gms[0].Files[0].Data
	}
	if *release != "" {
		fixture := newTestService(t).getChannel("1", "10")
		playForRelease(fixture)
		fixture.execSQL("VACUUM INTO ?", "testdata/"+*release+".db")
		if err := os.WriteFile("testdata/"+*release+".json", export(fixture), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	databases, _ := filepath.Glob("testdata/*.db")
	if len(databases) == 0 {
		t.Fatal("there is no release's database in testdata")
	}
	for _, database := range databases {
		path, file := filepath.Join(t.TempDir(), "game.db"), readFixture(t,
			"bot/handler/"+strings.TrimSuffix(database, "db")+"json")
		if err := os.WriteFile(path, readFixture(t, "bot/handler/"+database), 0o600); err != nil {
			t.Fatal(err)
		}
		opened, imported := openTestService(t, path).getChannel("1", "10"), newTestService(t).getChannel("2", "20")
		imported.mustUpload("/campaign import", file)
		expected := listCells(t, file)
		for _, fixture := range []testChannel{opened, imported} {
			actual := listCells(t, export(fixture))
			maps.DeleteFunc(actual, func(column string, _ []any) bool { return expected[column] == nil })
			if diff := cmp.Diff(expected, actual); diff != "" {
				t.Errorf("%s did not open whole:\n%s", database, diff)
			}
			fixture.assertShows("/party status", `"Lost","Value":"yes (unaware)"`, `"Veer","Value":"1 left"`,
				`"Watch","Value":"4 `, "12 rations", "lookout")
			fixture.assertShows("/rules show", "`notice-dc` **40**", "Swamp: navigate **15**")
			fixture.assertShows("/map recap spell:1", "1008 → 0908")
			fixture.assertShows("/encounter roll terrain:forest", "Woods")
		}
		opened.assertShows("/gm timer", "every 24 hours")
		opened.assertShows("/gm screen", screenChannel)
		opened.assertShows("/watch undo", `"Lost","Value":"no"`, `"Watch","Value":"3 `)
	}
}

func (fixture testChannel) assertShows(line string, phrases ...string) {
	fixture.t.Helper()
	actual := extractText(fixture.mustRun(gmUser, "%s", line).gms...)
	if missing := slices.DeleteFunc(phrases,
		func(phrase string) bool { return strings.Contains(actual, phrase) }); len(missing) > 0 {
		fixture.t.Errorf("%s lacks %q: %s", line, missing, actual)
	}
}
