package handler

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"trackless/bot/command"
	"trackless/bot/message"
	"trackless/bot/message/messagetest"
	"trackless/store"
)

// playCanaryGame has canaries in all of its texts, and returns every button that its GM and players were shown.
func playCanaryGame(fixture testChannel, generator *actionGenerator) (buttons []action) {
	fixture.createParty("name:zqparty1 map:blank seed:%d", generator.seed)
	fixture.mustUpload("/map import", buildCanaryMap())
	fixture.mustUpload("/encounter import name:zqtable1", []byte("zqencounter1\nzqencounter2\n"))
	fixture.mustRun(gmUser, "/rules set pictures:false")
	generator.excluded = append(listTerminalCommands(), "gm timer", "map import", "map generate", "watch undo")
	for range 20 {
		generator.runRandomActions(fixture, 1)
		buttons = append(buttons, generator.buttons...)
	}
	prompts := []actionOutput{fixture.runAction(parseAction(fixture.t, gmUser, "/party disband")),
		fixture.mustRun(gmUser, "/map generate"), fixture.mustUpload("/map import", buildCanaryMap())}
	for _, o := range prompts {
		generator.recordButtons(o)
		buttons = append(buttons, generator.buttons...)
	}
	return buttons
}

func TestGuildsAreIsolated(t *testing.T) {
	runSeededGames(t, 3, func(t *testing.T, generator *actionGenerator) {
		h := newTestService(t)
		firstGuild := h.getChannel("1", "10")
		buttons := playCanaryGame(firstGuild, generator)
		before := firstGuild.dumpState()

		// The same people, and even the same channel id.
		otherGuild := h.getChannel("2", "10")
		moves := []action{parseAction(t, gmUser, "/party create world:Blank world #1"),
			parseAction(t, gmUser, "/party create world:Blank chart:zqparty1")}
		moves = append(append(moves, buttons...), parseAction(t, gmUser, "/party create map:blank"),
			parseAction(t, mira, "/party join name:Mira survival:1 trained:none"))
		moves = append(append(moves, buttons...), parseAction(t, gmUser, "/campaign chart from:zqparty1"))
		generator.excluded, generator.buttons = nil, nil
		for n := range len(moves) + 150 {
			m := generator.generateNext(otherGuild)
			if n < len(moves) {
				m = moves[n]
			}
			o := otherGuild.runAction(m)
			if word := canaryPattern.FindString(extractText(o.listAll()...)); word != "" && !strings.Contains(m.String(), word) {
				t.Fatalf("%v read %s from another guild", m, word)
			}
			generator.recordButtons(o)
		}
		if word := canaryPattern.FindString(fmt.Sprint(otherGuild.listAutocompleteChoices())); word != "" {
			t.Errorf("%s was suggested in another guild", word)
		}
		if o := otherGuild.runAction(parseAction(t, gmUser, "/campaign forget")); o.isRejection() {
			otherGuild.mustRunAction(action{user: gmUser, customID: o.listAll()[0].Buttons[0][0].CustomID})
		}
		otherGuild.getChannel("2", "11").mustUpload("/campaign import",
			firstGuild.mustRun(gmUser, "/campaign export").gms[0].Files[0].Data)
		otherGuild.getChannel("2", "11").mustRun(gmUser, "/watch camp")
		if diff := cmp.Diff(before, firstGuild.dumpState()); diff != "" {
			t.Errorf("play in another guild changed this one:\n%s", diff)
		}
	})
}

func TestAGMHasNoRightsInAnotherWorld(t *testing.T) {
	runSeededGames(t, 2, func(t *testing.T, generator *actionGenerator) {
		fixture := newTestService(t).getChannel("1", "10")
		moves := playCanaryGame(fixture, generator)
		fixture.getChannel("1", "11").mustRun(spectator, "/party create name:Rivals map:paper")
		before := fixture.dumpState()
		for _, spec := range fixture.Specs() {
			moves = append(moves, generator.generateCommandFor(fixture, gmUser, spec.Name))
		}
		for _, m := range moves {
			m.user = spectator
			if fixture.GetDefinition(m.getCommandName()).Access == command.Anyone {
				continue
			}
			if o := fixture.runAction(m); !o.isRejection() || canaryPattern.MatchString(extractText(o.players...)) {
				t.Errorf("%v was answered: %s", m, extractText(o.players...))
			}
			for _, o := range fixture.GetDefinition(m.getCommandName()).Options {
				if actual := fixture.CompleteOption(t.Context(), fixture.newRequest(m), o.Name); actual != nil {
					t.Errorf("%v was offered %v", m, actual)
				}
			}
		}
		if !fixture.getChannel("1",
			"12").runAction(parseAction(t, spectator, "/party create world:Blank world #1")).isRejection() {
			t.Error("a party was created in somebody else's world")
		}
		if diff := cmp.Diff(before, fixture.dumpState()); diff != "" {
			t.Errorf("another world's GM changed this one:\n%s", diff)
		}
	})
}

func TestACampaignSurvivesExportAndImport(t *testing.T) {
	runSeededGames(t, 4, func(t *testing.T, generator *actionGenerator) {
		fixture := newTestService(t).getChannel("1", "10").createParty("seed:%d", generator.seed)
		fixture.getChannel("1", "11").createParty("name:Rivals world:Lantern")
		fixture.mustRun(gmUser, "/rules set pictures:false")
		generator.excluded = append(listTerminalCommands(), "gm screen", "gm timer")
		generator.runRandomActions(fixture, 80)
		fixture.execSQL("DELETE FROM action; UPDATE party_version SET epoch = 1") // An imported party starts at epoch 1.

		restored := newTestService(t).getChannel("2", "20")
		restored.mustUpload("/campaign import", fixture.mustRun(gmUser, "/campaign export").gms[0].Files[0].Data)
		if diff := cmp.Diff(fixture.dumpState(), restored.dumpState()); diff != "" {
			t.Fatalf("the round trip changed the campaign:\n%s", diff)
		}
		for range 20 {
			m := generator.generateCommand(fixture,
				chooseRandom(generator, []string{"watch advance", "course set", "reorient tracks", "map recap", "watch log"}))
			assertIndistinguishable(t, m, fixture.runAction(m).players, restored.runAction(m).players)
		}
	})
}

func TestConcurrentAndDuplicateInteractionsApplyOnce(t *testing.T) {
	t.Parallel()
	fixture := newTestService(t).getChannel("1", "10").createParty("map:blank")
	const watches = 40
	var senders sync.WaitGroup
	answered := make([]bool, 2*watches)
	for n := range answered {
		r := fixture.newRequest(parseAction(t, gmUser, "/watch advance rest:true"))
		r.ID = int64(1 + n%watches)
		r.Responder = new(messagetest.Recorder)
		senders.Go(func() {
			answered[n] = !errors.Is(fixture.ExecuteCommand(t.Context(), r), message.ErrDuplicate)
		})
	}
	senders.Wait()
	fixture.WaitForPosts()
	if actual := len(slices.DeleteFunc(answered, func(posted bool) bool { return !posted })); actual != watches {
		t.Errorf("%d interactions were answered, expected %d", actual, watches)
	}
	fixture.readParty(func(s *store.PartyHandle) {
		if s.Game.GetParty().Watch != watches {
			t.Errorf("%d watches passed, expected %d", s.Game.GetParty().Watch, watches)
		}
	})
}

// The cache is cleared whenever another program has written, so one game here never uses it.
func TestCacheDoesNotChangeResults(t *testing.T) {
	runSeededGames(t, 3, func(t *testing.T, generator *actionGenerator) {
		var tables [2][2]testChannel
		for n := range tables {
			h := newTestService(t)
			tables[n] = [2]testChannel{h.getChannel("1", "10").createParty("seed:%d", generator.seed),
				h.getChannel("1", "11").createParty("name:Rivals world:Lantern seed:1")}
			tables[n][0].mustRun(gmUser, "/rules set pictures:false")
		}
		generator.excluded = append(listTerminalCommands(), "map import", "map generate", "map export", "map show",
			"campaign export", "rules set pictures", "rules set reset", "encounter roll")
		for turn := range 300 {
			party := generator.IntN(2)
			cached, uncached := tables[0][party], tables[1][party]
			m := generator.generateNext(cached)
			uncached.execSQL("INSERT INTO interaction (id) VALUES (?)", turn+1)
			o := cached.runAction(m)
			assertIndistinguishable(t, m, o.listAll(), uncached.runAction(m).listAll())
			generator.recordButtons(o)
		}
	})
}
