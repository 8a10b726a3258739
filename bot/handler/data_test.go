package handler

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"trackless/bot/app"
	"trackless/engine"
	"trackless/engine/model"
	"trackless/store"
	"trackless/store/campaignfile"
)

func TestACampaignPastAWorldsLimitsIsRefused(t *testing.T) {
	t.Parallel()
	fixture := newTestService(t).getChannel("1", "10").createParty("map:blank")
	file := fixture.mustRun(gmUser, "/campaign export").gms[0].Files[0].Data
	over := func(limit int) campaignfile.TableDump {
		return campaignfile.TableDump{Rows: slices.Repeat([]json.RawMessage{[]byte("[]")}, limit+1)}
	}
	for name, enlarge := range map[string]func(*campaignfile.Campaign){
		"hexes":   func(c *campaignfile.Campaign) { c.World["tile"] = over(model.MaxHexes) },
		"places":  func(c *campaignfile.Campaign) { c.World["place"] = over(model.MaxLocations) },
		"tables":  func(c *campaignfile.Campaign) { c.World["encounter_table"] = over(engine.MaxEncounterTables) },
		"members": func(c *campaignfile.Campaign) { c.Parties[0]["member"] = over(engine.MaxMembers) },
		"parties": func(c *campaignfile.Campaign) { c.Parties = slices.Repeat(c.Parties, app.MaxParties+1) },
	} {
		if text := fixture.importEdited(file, enlarge); !strings.Contains(text, "more than a world can") {
			t.Errorf("too many %s were answered: %s", name, text)
		}
	}
}

// importEdited offers another guild a campaign file, changed and given a valid checksum. It returns the rejection.
func (fixture testChannel) importEdited(file []byte, edit func(*campaignfile.Campaign)) string {
	fixture.t.Helper()
	campaign, err := campaignfile.Decode(file)
	if err != nil {
		fixture.t.Fatal(err)
	}
	edit(&campaign)
	m := parseAction(fixture.t, gmUser, "/campaign import file:edited")
	if m.file, err = campaign.Encode(); err != nil {
		fixture.t.Fatal(err)
	}
	o := fixture.getChannel("2", "20").runAction(m)
	if !o.isRejection() {
		fixture.t.Errorf("an edited campaign was not refused: %s", extractText(o.listAll()...))
	}
	return extractText(o.listAll()...)
}

// An application can be added to a guild for its commands alone, and Discord then never lists that guild.
func TestActiveGuildKeepsItsData(t *testing.T) {
	t.Parallel()
	fixture := newTestService(t).getChannel("1", "10").createParty("map:blank")
	if err := fixture.SyncGuilds(t.Context(), 0, 1, nil); err != nil {
		t.Fatal(err)
	}
	if !fixture.runAction(parseAction(t, gmUser, "/gm timer hours:24")).isRejection() {
		t.Error("a timer was set that can never post")
	}
	kept := func(after time.Duration) bool {
		fixture.advanceClock(after)
		if _, err := fixture.Store.DeleteExpiredGuild(t.Context(), "1", fixture.getTime()); err != nil {
			t.Fatal(err)
		}
		return !fixture.runAction(parseAction(t, gmUser, "/watch camp")).isRejection()
	}
	actual := []bool{
		kept(store.RetentionPeriod - time.Hour), kept(store.RetentionPeriod - time.Hour), kept(store.RetentionPeriod +
			time.Hour),
	}
	if !slices.Equal(actual, []bool{true, true, false}) {
		t.Errorf("kept after two pauses within the grace and one beyond it: %v", actual)
	}
}

func TestOnlyItsOwnGMCanMoveAParty(t *testing.T) {
	t.Parallel()
	fixture := newTestService(t).getChannel("1", "10").createParty("name:Larks map:blank")
	button := fixture.getChannel("1",
		"11").runAction(parseAction(t, gmUser, "/party create name:Larks world:Blank")).listAll()[0].Buttons[0][0].CustomID
	if !fixture.getChannel("1", "11").runAction(action{user: mira, customID: button}).isRejection() ||
		!fixture.getChannel("2", "20").runAction(action{user: gmUser, customID: button}).isRejection() {
		t.Error("a party was moved by a player, or to another guild")
	}
}
