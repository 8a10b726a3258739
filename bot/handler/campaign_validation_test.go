package handler

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"trackless/store/campaignfile"
)

// cellEdit sets a column of a table's last row, in the world or its first party, to a JSON value.
type cellEdit struct{ table, column, value string }

func getCampaignSheet(campaign *campaignfile.Campaign, tableName string) campaignfile.TableDump {
	if sheet, found := campaign.World[tableName]; found {
		return sheet
	}
	return campaign.Parties[0][tableName]
}

func decodeLastRow(t *testing.T, sheet campaignfile.TableDump) (row []json.RawMessage) {
	t.Helper()
	if err := json.Unmarshal(sheet.Rows[len(sheet.Rows)-1], &row); err != nil {
		t.Fatal(err)
	}
	return row
}

func mustDecodeCampaign(t *testing.T, file []byte) *campaignfile.Campaign {
	t.Helper()
	campaign, err := campaignfile.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return &campaign
}

// importWithEdit imports file with edit applied and a correct checksum.
func (fixture testChannel) importWithEdit(file []byte, edit cellEdit) actionOutput {
	fixture.t.Helper()
	campaign := mustDecodeCampaign(fixture.t, file)
	sheet := getCampaignSheet(campaign, edit.table)
	row := decodeLastRow(fixture.t, sheet)
	row[slices.Index(sheet.Columns, edit.column)] = json.RawMessage(edit.value)
	sheet.Rows[len(sheet.Rows)-1] = json.RawMessage(encodeJSONValue(row))
	m := parseAction(fixture.t, gmUser, "/campaign import file:edited")
	var err error
	if m.file, err = campaign.Encode(); err != nil {
		fixture.t.Fatal(err)
	}
	return fixture.runAction(m)
}

func encodeJSONValue(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func (fixture testChannel) exportCampaignFile() []byte {
	fixture.t.Helper()
	return fixture.mustRun(gmUser, "/campaign export").gms[0].Files[0].Data
}

// exportSmallCampaign returns a campaign with a row in every exported table, whose party is lost.
func exportSmallCampaign(t *testing.T) []byte {
	fixture := newTestService(t).getChannel("1", "10").createParty("map:blank seed:1")
	fixture.mustUpload("/encounter import name:Woods", readFixture(t, "engine/format/tablefile/testdata/forest.csv"))
	for _, line := range []string{
		"/rules set pictures:false notice-dc:40 terrain:swamp terrain-dc:15", "/map paint hex:1005 terrain:hills",
		"/location add name:Mill hex:1003", "/location tell place:Mill knowledge:directions",
		"/party role role:lookout who:Mira", "/party gear rations:9 map:rough", "/course set to:Mill", "/gm clock day:2",
		"/watch advance veer:1 bonus:-30 encounter:5", "/reorient notice",
	} {
		fixture.mustRun(gmUser, "%s", line)
	}
	prompt := fixture.runAction(parseAction(t, gmUser, "/map reveal hex:1003"))
	fixture.mustRunAction(action{user: gmUser, customID: prompt.gms[0].Buttons[0][0].CustomID}) // Holds the post.
	return fixture.exportCampaignFile()
}

func TestCampaignImportRefusesImpossibleValues(t *testing.T) {
	t.Parallel()
	file := exportSmallCampaign(t)
	quote := strconv.Quote
	encodeRoll := func(fields string) string {
		return quote(`[{"purpose":"navigation","who":"Mira","skill":"survival","dc":12,"total":3,` + fields + `}]`)
	}
	invalidValues := map[string][]string{
		"world.layout": {`"round"`, `"edge"`, `""`}, "world.beyond": {`""`, `"edge"`}, "world.name": {`""`},
		"world.start_col": {"2000000"}, "world.hexes": {"7"}, "world.places": {"0"}, "world.last_place": {"0"},
		"world.rules": {
			`"{"`, quote(`{"hexMiles":0}`), quote(`{"climate":""}`), quote(`{"terrainDCs":{"lava":5}}`),
			quote(`{"forageDCs":{"hills":41}}`), quote(`{"unknown":1}`), quote(`{} {}`),
		},
		"encounter_table.dice": {`""`, `"1d0"`}, "encounter_table.folded": {`"other"`}, "encounter_table.time": {`""`},
		"encounter_table.entries": {`"[]"`, quote(`[{"low":2,"high":1,"text":"a"}]`), quote(`[{"low":1,"high":1}]`)},
		"tile.terrain":            {`"lava"`, `"edge"`}, "tile.road": {"64"},
		"tile.wording": {quote(strings.Repeat("x", 41))},
		"place.kind":   {`"moon"`, `""`}, "place.range": {"3"}, "place.n": {"0"}, "place.name": {`"Mill\n"`},
		"place.notes": {quote(strings.Repeat("x", 20_001))}, "place.visibility": {`"landmark"`},
		"party.veer": {"99"}, "party.day": {"-5", "0"}, "party.taken": {"-1", "99"}, "party.time": {`"noon"`, `""`},
		"party.heading": {`"Q"`}, "party.facing": {"6"}, "party.lost": {"2", "0"}, "party.behind": {"3"},
		"party.name": {quote(strings.Repeat("x", 61))}, "party.frame": {`"100000"`, `"666666"`}, "party.seed": {`""`},
		"party.way": {`"006000000"`}, "party.course": {`"heading"`, `"follow"`}, "party.legs": {"0", "99"},
		"party.spells": {"0", "2"}, "party.top": {"99"}, "party.rations": {"-1"}, "party.counted": {"0"},
		"party.watch": {"9223372036854775807"}, "party.progress": {"999999"}, "party.marched": {"9"},
		"party.this_watch": {quote(`{"methods":["flight"]}`), quote(`{"calls":-1}`)},
		"member.training":  {`"lots"`, `""`}, "member.player": {`"1> <@&2"`, quote(mira)}, "member.survival": {"31"},
		"member.roles": {`"cook"`, `"none"`, `"lookout"`}, "member.favoured": {`"edge"`, `"hills hills"`},
		"member.name": {`"Mira"`}, "chart.true_river": {"-1"}, "chart.layer": {`"top"`}, "chart.terrain": {`""`},
		"chart.true_col": {"50"}, "known.n": {"2"}, "known.charted": {"0"}, "known.kind": {`""`},
		"leg.steps": {
			`"oops"`, quote(`[{"true":"x"}]`), quote(`[{}]`), quote(`[{"true":"1.9000000","believed":"0101"}]`),
		},
		"leg.below": {"99"}, "leg.veer": {"4"},
		"leg.rolls": {
			encodeRoll(`"d20":[21]`), encodeRoll(`"d20":[3],"advantage":["map"]`), encodeRoll(`"astray":{"veer":9}`),
			encodeRoll(`"skill":""`),
		},
		"spell.first_leg": {"99"}, "spell.is_over": {"1"}, "spell.watches": {"99"},
		"journal.time": {`"noon"`}, "journal.unread": {"2"},
	}
	fixture := newTestService(t).getChannel("2", "20")
	for name, values := range invalidValues {
		tableName, column, _ := strings.Cut(name, ".")
		for _, value := range values {
			result := fixture.importWithEdit(file, cellEdit{tableName, column, value})
			if response := extractText(result.listAll()...); !result.isRejection() || !strings.Contains(response, "impossible") {
				t.Fatalf("%s = %.80s: expected a refusal, got %s", name, value, response)
			}
		}
	}
	if result := fixture.importWithEdit(file, cellEdit{"leg", "rolls", encodeRoll(`"d20":[3]`)}); result.isRejection() {
		t.Errorf("a valid roll was refused: %s", extractText(result.listAll()...))
	}
}

func TestCampaignImportAcceptsValuesThatRelease1Stored(t *testing.T) {
	t.Parallel()
	file := exportSmallCampaign(t)
	h := newTestService(t)
	for i, edit := range []cellEdit{
		{"party", "name", `"a\u202Eb"`}, {"member", "name", `"\u200B"`}, {"member", "player", `"tom & jerry"`},
		{"leg", "steps", strconv.Quote(`[{"true":"5.1000002","believed":"-1000001.5"}]`)},
		{"tile", "wording", `" two  spaces "`}, {"place", "notes", `"a\r\n\u0000b"`},
	} {
		if result := h.getChannel("2", strconv.Itoa(i)).importWithEdit(file, edit); result.isRejection() {
			t.Errorf("%v was refused: %s", edit, extractText(result.listAll()...))
		}
	}
}

func TestCampaignImportAcceptsEveryStateOfRandomGames(t *testing.T) {
	runSeededGames(t, 4, func(t *testing.T, generator *actionGenerator) {
		h := newTestService(t)
		mapKind := []string{"sample", "generated", "blank", "paper"}[generator.seed%4]
		fixture := h.getChannel("1", "10").createParty("map:%s seed:%d", mapKind, generator.seed)
		fixture.mustRun(gmUser, "/rules set pictures:false")
		world := fixture.CompleteOption(t.Context(), fixture.newRequest(action{user: gmUser, command: "party create"}),
			"world")[0].Value
		rivals := h.getChannel("1", "11")
		rivals.mustRun(gmUser, "/party create name:Rivals seed:1 world:%s", world)
		generator.excluded = append(listTerminalCommands(), "rules set pictures", "rules set reset", "map show", "map export",
			"gm timer")
		for round := range 10 {
			generator.runRandomActions(fixture, 10)
			generator.runRandomActions(rivals, 3)
			file := fixture.exportCampaignFile()
			imported := h.getChannel("2", fmt.Sprint("import", round))
			imported.mustUpload("/campaign import", file)
			if diff := cmp.Diff(listCells(t, file), listCells(t, imported.exportCampaignFile())); diff != "" {
				t.Fatalf("round %d: the import changed the campaign:\n%s", round, diff)
			}
		}
	})
}

var numberInText = regexp.MustCompile(`\d+`)

// listMutations returns values near cell, so that many of them pass validation.
func listMutations(generator *actionGenerator, cell json.RawMessage) []string {
	if number, err := strconv.Atoi(string(cell)); err == nil {
		return []string{
			strconv.Itoa(number + chooseRandom(generator, []int{-1, 1})),
			chooseRandom(generator,
				[]string{"0", "3", "-3", "32", "999999", "-999999", "1000000000", "9223372036854775807", "null"}),
		}
	}
	mutated := numberInText.ReplaceAllFunc(cell, func(number []byte) []byte {
		return chooseRandom(generator, [][]byte{number, number, number, []byte("0"), []byte("5"), []byte("1000")})
	})
	if bytes.Equal(mutated, cell) || !json.Valid(mutated) {
		mutated = []byte(encodeJSONValue(
			strings.Repeat(chooseRandom(generator, []string{"*", "é", "0"}), chooseRandom(generator, []int{1, 32, 9000}))))
	}
	others := []string{"", "edge", "none", "null", "[]", "{}", "road", "night", "water", "N", "heading", "covered"}
	return []string{string(mutated), strconv.Quote(chooseRandom(generator, others))}
}

// The service fails the test on any internal error, and runAction on any message that breaks Discord's limits.
func TestAcceptedCampaignMutationsPlayWithoutInternalErrors(t *testing.T) {
	file := exportSmallCampaign(t)
	campaign := mustDecodeCampaign(t, file)
	runSeededGames(t, 1, func(t *testing.T, generator *actionGenerator) {
		generator.excluded = append(listTerminalCommands(), "map import", "map generate", "gm timer")
		h := newTestService(t)
		acceptedCount := 0
		sheets := maps.Clone(campaign.World)
		maps.Copy(sheets, campaign.Parties[0])
		for _, tableName := range slices.Sorted(maps.Keys(sheets)) {
			for index, cell := range decodeLastRow(t, sheets[tableName]) {
				for _, value := range listMutations(generator, cell) {
					edit := cellEdit{tableName, sheets[tableName].Columns[index], value}
					fixture := h.getChannel("2", fmt.Sprint("import", acceptedCount))
					if !fixture.importWithEdit(file, edit).isRejection() {
						acceptedCount++
						playAfterImport(fixture, generator)
					}
					if t.Failed() {
						t.Fatalf("after setting %s.%s to %.200s", edit.table, edit.column, edit.value)
					}
				}
			}
		}
		if acceptedCount == 0 {
			t.Error("no mutation was accepted, so none was played")
		}
	})
}

func playAfterImport(fixture testChannel, generator *actionGenerator) {
	fixture.t.Helper()
	for _, line := range []string{
		"/party status", "/course plan", "/location list", "/encounter roll", "/watch advance",
		"/reorient tracks total:40", "/map recap", "/watch log", "/watch advance heading:S watches:3",
	} {
		fixture.runAction(parseAction(fixture.t, gmUser, line))
	}
	generator.buttons = nil
	generator.runRandomActions(fixture, 3)
}
