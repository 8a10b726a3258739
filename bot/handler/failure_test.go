package handler

import (
	"strings"
	"testing"
	"time"

	"trackless/bot/render"
	"trackless/store"
)

func (fixture testChannel) getRevision() (revision int) {
	fixture.readParty(func(s *store.PartyHandle) { revision = s.Revision() })
	return revision
}

func (fixture testChannel) getTimerState() (watch int, running bool) {
	fixture.readParty(func(s *store.PartyHandle) {
		timer, _ := s.GetTimer()
		watch = s.Game.GetParty().Watch
		running = timer.Due != 0
	})
	return watch, running
}

// newTimerTable returns a party whose timer will advance one uneventful watch.
func newTimerTable(h *testService, guild string) testChannel {
	fixture := h.getChannel(guild, "10").createParty("map:blank seed:773")
	fixture.mustRun(gmUser, "/course set heading:N")
	fixture.mustRun(gmUser, "/gm timer hours:1 watches:1")
	return fixture
}

func TestEachTransportRunsOnlyItsOwnTimers(t *testing.T) {
	t.Parallel()
	for localGuild, expected := range map[string][2]int{"": {1, 0}, "terminal": {0, 1}} {
		h := newTestService(t)
		h.LocalGuild = localGuild
		discord := newTimerTable(h, "1")
		terminal := newTimerTable(h, "terminal")
		discord.runAction(action{})
		var actual [2]int
		actual[0], _ = discord.getTimerState()
		actual[1], _ = terminal.getTimerState()
		if actual != expected {
			t.Errorf("LocalGuild %q: the Discord and terminal parties are at watches %v, expected %v", localGuild, actual,
				expected)
		}
	}
}

func TestManualAdvanceIntoAnEncounterPausesTheTimer(t *testing.T) {
	t.Parallel()
	for line, expectRunning := range map[string]bool{
		"/watch advance total:30 encounter:5": true,
		"/watch advance total:30 encounter:1": false,
		"/watch camp encounter:1":             false,
	} {
		fixture := newTimerTable(newTestService(t), "1")
		o := fixture.mustRun(gmUser, "%s", line)
		_, running := fixture.getTimerState()
		if running != expectRunning || strings.Contains(extractText(o.gms...), render.TextTimerPaused) == expectRunning {
			t.Errorf("%s: timer running = %t, expected %t; report: %s", line, running, expectRunning, extractText(o.gms...))
		}
	}
}

func TestNamesAreVisibleAndHaveNoBidiControls(t *testing.T) {
	t.Parallel()
	fixture := newTestService(t).getChannel("1", "10").createParty("map:blank")
	for _, name := range []string{"\u200B", "\u3164", "\u2800 \u202E"} {
		if !fixture.runAction(parseAction(t, gmUser, "/party join survival:1 trained:none name:"+name)).isRejection() {
			t.Errorf("the name %q was accepted", name)
		}
	}
	fixture.mustRun(gmUser, "/party join survival:1 trained:none name:Ad\u202Ea")
	fixture.execSQL("UPDATE party SET name = ?", "Lar\u202Eks") // Release 1.0.0 could store this.
	fixture.assertShows("/party status", "**Ada**", "Larks")
}

func TestForgetLeavesTheUserIDInNoTable(t *testing.T) {
	t.Parallel()
	const user = "987654321987"
	fixture := newTestService(t).getChannel("1", "10").createParty("map:blank")
	fixture.mustRun(user, "/party join name:Ada survival:1 trained:none")
	fixture.mustRun(user, "/party leave")
	fixture.mustRun(gmUser, "/party join name:Bo survival:1 trained:none")
	fixture.mustRun(user, "/party join name:Bo survival:2 trained:none")
	fixture.mustRun(gmUser, "/gm add user:%s", user)
	fixture.mustRun(user, "/gm timer hours:24")
	before := fixture.findTablesContaining(user)
	fixture.mustRunAction(action{user: user,
		customID: fixture.runAction(parseAction(t, user, "/campaign forget")).listAll()[0].Buttons[0][0].CustomID})
	if after := fixture.findTablesContaining(user); len(before) < 5 || after != nil {
		t.Errorf("the id was in %v, and is still in %v", before, after)
	}
	for range 7 {
		fixture.mustRun(gmUser, "/watch undo")
		if tables := fixture.findTablesContaining(user); tables != nil {
			t.Errorf("undo restored the id in %v", tables)
		}
	}
}

func (h *testService) findTablesContaining(value string) (tables []string) {
	var queries string
	err := h.sql.QueryRow(`SELECT group_concat(query, ' UNION ') FROM (
		SELECT format('SELECT %Q AS name FROM "%w" WHERE instr(concat(%s), ?1)',
			t.name, t.name, group_concat('"' || c.name || '"')) AS query
		FROM sqlite_schema AS t, pragma_table_info(t.name) AS c WHERE t.type = 'table' GROUP BY t.name)`).Scan(&queries)
	var names string
	if err == nil {
		err = h.sql.QueryRow("SELECT coalesce(group_concat(name, ' '), '') FROM ("+queries+")", value).Scan(&names)
	}
	if err != nil {
		h.t.Fatal(err)
	}
	return append(tables, strings.Fields(names)...)
}

func TestExpiredGuildLeavesItsIDInNoTable(t *testing.T) {
	t.Parallel()
	const guild = "876543219876"
	fixture := newTestService(t).getChannel(guild, "10").createParty("map:blank")
	if err := fixture.HandleGuildLeave(t.Context(), guild); err != nil {
		t.Fatal(err)
	}
	before := fixture.findTablesContaining(guild)
	_, err := fixture.Store.DeleteExpiredGuild(t.Context(), guild, fixture.getTime().Add(store.RetentionPeriod+time.Hour))
	if after := fixture.findTablesContaining(guild); err != nil || before == nil || after != nil {
		t.Errorf("the id was in %v, and is still in %v (error: %v)", before, after, err)
	}
}
