package handler

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"trackless/engine/hex"
)

// canaryPattern matches a word planted in a secret: zq, what it was planted in, and a number.
var canaryPattern = regexp.MustCompile(`zq([a-z]+)\d+`)

// truncatedCanaryPattern is a canary that a limit has truncated, and that may now spell another.
var truncatedCanaryPattern = regexp.MustCompile(`zq\w+…`)

// gmTermPattern matches the bot's own terms for secrets. Only a recap may use them to players.
var gmTermPattern = regexp.MustCompile(
	`(?i)veer \d|veer none|"veer"|behind the screen|encounter die|lost its way|` +
		`really in|navigation ·|recognition|\*\*encounter`)

// buildCanaryMap is a hex key with a canary in every text.
func buildCanaryMap() []byte {
	key, n := []byte("hex,terrain,wording,name,visibility,description,notes\n"), 0
	for h := range hex.NewBoundsAround(hex.Hex{Col: 10, Row: 10}, 14, 14).All() {
		n++
		key = fmt.Appendf(key, "%s,%s,zqground%[4]d,zqname%[4]d,%[3]s,zqdescription%[4]d,zqnotes%[4]d\n",
			h, []string{"plains", "scrub", "forest"}[n%3], []string{"hidden", "hidden", "hidden", "roadside",
				"prominent"}[n%5], n)
	}
	return key
}

// loadKnownText returns every canary on the party's chart or in its knowledge of places.
func (fixture testChannel) loadKnownText() (text string) {
	err := fixture.sql.QueryRow(`SELECT coalesce(group_concat(text, ' '), '') FROM (
		SELECT wording AS text FROM chart
		UNION ALL SELECT name || ' ' || iif(found, description, '') FROM known)`).Scan(&text)
	if err != nil {
		fixture.t.Fatal(err)
	}
	return text
}

func TestCanariesReachTheGMAndNeverAPlayer(t *testing.T) {
	runSeededGames(t, 6, func(t *testing.T, generator *actionGenerator) {
		fixture := newTestService(t).getChannel("1", "10").createParty("map:blank seed:%d", generator.seed)
		fixture.mustUpload("/map import", buildCanaryMap())
		fixture.mustUpload("/encounter import name:zqtable1", []byte("zqencounter1\nzqencounter2\n"))
		fixture.mustRun(gmUser, "/rules set encounter-chance:3 pictures:%t", generator.seed == 0)
		fixture.execSQL("DELETE FROM action")
		generator.excluded = append(listTerminalCommands(), "map import", "map generate", "encounter remove", "rules set")

		known, toGM := map[string]bool{}, map[string]bool{}
		check := func(m action, playerText string) {
			for _, word := range canaryPattern.FindAllString(fixture.loadKnownText(), -1) {
				known[word] = true
			}
			for _, word := range canaryPattern.FindAllString(truncatedCanaryPattern.ReplaceAllString(playerText, ""), -1) {
				if !known[word] {
					t.Fatalf("%v gave the players %s: %s", m, word, playerText)
				}
			}
			if word := gmTermPattern.FindString(playerText); word != "" && m.getCommandName() != "map recap" &&
				m.getCommandName() != "help" {
				t.Fatalf("%v said %q to the players: %s", m, word, playerText)
			}
		}
		check(action{}, "")
		for range 250 {
			m := generator.generateNext(fixture)
			o := fixture.runAction(m)
			check(m, extractText(o.players...))
			generator.recordButtons(o)
			for _, match := range canaryPattern.FindAllStringSubmatch(extractText(o.gms...), -1) {
				toGM[match[1]] = true
			}
		}
		check(action{command: "help"}, fmt.Sprint(fixture.listAutocompleteChoices()))
		check(action{command: "campaign report"}, extractText(fixture.mustRun(spectator, "/campaign report").players...))

		export := extractText(fixture.mustRun(gmUser, "/map export").gms...)
		for _, kind := range []string{"ground", "name", "description", "notes", "table", "encounter"} {
			if !toGM[kind] && !strings.Contains(export, "zq"+kind) {
				t.Errorf("no marker in a %s reached the GM", kind)
			}
		}
	})
}
