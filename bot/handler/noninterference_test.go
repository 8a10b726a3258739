package handler

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"trackless/bot/command"
	"trackless/bot/message"
	"trackless/engine/hex"
	"trackless/store"
)

// These tests run two games that differ only in secrets. Their players must get the same bytes.

func assertIndistinguishable(t *testing.T, m action, one, other any) {
	t.Helper()
	if diff := cmp.Diff(one, other, cmp.Comparer(bytes.Equal)); diff != "" {
		t.Fatalf("players can distinguish the two games by %v:\n%s", m, diff)
	}
}

// listAutocompleteChoices is all that the players are offered, for every option of every command.
func (fixture testChannel) listAutocompleteChoices() map[string][]message.Choice {
	choices := map[string][]message.Choice{}
	for _, spec := range fixture.Specs() {
		for _, o := range spec.Options {
			for _, text := range []string{"", "o"} {
				if m := (action{user: mira, command: spec.Name, options: map[string]string{o.Name: text}}); o.Autocomplete != "" {
					choices[m.String()] = fixture.CompleteOption(fixture.t.Context(), fixture.newRequest(m), o.Name)
				}
			}
		}
	}
	return choices
}

// mutateSecrets changes everything that the party has no way of knowing.
func (fixture testChannel) mutateSecrets() {
	fixture.execSQL(`INSERT INTO spell SELECT id, spells + 1, legs + 1, 0, day, time, day, time, watch, 0
			FROM party WHERE NOT lost;
		UPDATE party SET spells = spells + NOT lost, lost = 1, col = col + 3, row = row - 2, veer = (veer + 4) % 7 - 3,
			frame = '222222', rechecked = NOT rechecked, actions = actions + 7, seed = 'another';
		UPDATE tile SET terrain = 'tundra', wording = 'ice', road = 9, track = 0, trail = 0, river = 18;
		UPDATE place SET name = 'Other ' || n, folded = 'other' || n, col = col + 1, kind = 'cave',
			description = 'other', notes = 'other';
		UPDATE chart SET true_col = true_col + 1, true_road = 63;
		UPDATE known SET true_row = true_row + 1, astray = NOT astray;
		UPDATE journal SET secret = 'other', unread = NOT unread;
		INSERT INTO journal (party, day, time, public, secret, unread) SELECT party, day, time, '', 'more', 1 FROM journal;
		DELETE FROM leg WHERE n > (SELECT coalesce(max(last_leg), 0) FROM spell WHERE is_over)`)
}

func TestNonInterferenceOfTrueState(t *testing.T) {
	runSeededGames(t, 8, func(t *testing.T, generator *actionGenerator) {
		fixture := newTestService(t).getChannel("1", "10").createParty("map:%s seed:%d",
			chooseRandom(generator, []string{"sample", "generated", "blank", "paper"}), generator.seed)
		fixture.mustRun(gmUser, "/rules set pictures:false")
		generator.excluded = append(listTerminalCommands(), "rules set pictures", "rules set reset", "party leave")
		generator.runRandomActions(fixture, 30+generator.IntN(60))

		unchanging := []string{"party create", "campaign import"} // The channel has a party, so these are rejected.
		var readActions []action
		for _, spec := range fixture.Specs() {
			for range 3 {
				if (fixture.GetDefinition(spec.Name).IsReadOnly || slices.Contains(unchanging, spec.Name)) ||
					spec.Access == command.GMs {
					readActions = append(readActions,
						generator.generateCommandFor(fixture, chooseRandom(generator, []string{mira, tobin, spectator}), spec.Name))
				}
			}
		}
		var before []actionOutput
		for _, m := range readActions {
			before = append(before, fixture.runAction(m))
		}
		choices, status := fixture.listAutocompleteChoices(), fixture.mustRun(gmUser, "/party status")
		fixture.mutateSecrets()
		for i, m := range readActions {
			assertIndistinguishable(t, m, before[i].players, fixture.runAction(m).players)
		}
		assertIndistinguishable(t, action{}, choices, fixture.listAutocompleteChoices())
		if cmp.Equal(status.gms, fixture.mustRun(gmUser, "/party status").gms) {
			t.Error("mutating the secrets changed nothing for the GM")
		}
	})
}

func TestNonInterferenceOfNavigationRolls(t *testing.T) {
	runSeededGames(t, 8, func(t *testing.T, generator *actionGenerator) {
		var pair [2]testChannel
		for i := range pair {
			pair[i] = newTestService(t).getChannel("1", "10").createParty("map:blank seed:%d", generator.seed)
			pair[i].mustRun(gmUser,
				"/rules set notice-dc:40 tracks-dc:40 north-dc:40 chart-dc:40 climate:arctic pictures:%t random-hex:%t",
				generator.seed%2 == 0, generator.seed%4 == 1)
			pair[i].mustRun(gmUser, "/location add name:Far Keep hex:9090")
			pair[i].mustRun(gmUser, "/location tell place:Far Keep knowledge:directions")
			pair[i].execSQL("DELETE FROM action")
		}
		// These would put something on the ground, let a check succeed, or are the GM choosing to tell.
		generator.excluded = append(listTerminalCommands(), "map paint", "map route", "map import", "map generate",
			"location add", "location edit", "rules set", "party join",
			"gm move", "map recap share", "gm landmark total", "reorient notice total", "reorient tracks total",
			"reorient north total",
			"reorient chart total", "watch advance total")
		hasDiverged := false
		for range 120 {
			m := generator.generateNext(pair[0])
			if m.getCommandName() == "map recap" && m.user == gmUser {
				continue
			}
			other := m
			if m.command == "watch advance" {
				other.options = maps.Clone(m.options)
				m.options["bonus"], other.options["bonus"] = "30", "-30"
			}
			one := pair[0].runWithoutHolding(m)
			assertIndistinguishable(t, m, one.players, pair[1].runWithoutHolding(other).players)
			generator.recordButtons(one)
			pair[1].readParty(func(s *store.PartyHandle) {
				hasDiverged = hasDiverged || s.Game.GetParty().True != s.Game.GetParty().Believed
			})
		}
		assertIndistinguishable(t, action{}, pair[0].listAutocompleteChoices(), pair[1].listAutocompleteChoices())
		if !hasDiverged {
			t.Error("the game with failing rolls never diverged")
		}
	})
}

// runWithoutHolding plays m, and answers a prompt about a disclosure with Post now.
func (fixture testChannel) runWithoutHolding(m action) actionOutput {
	o := fixture.runAction(m)
	for _, msg := range o.gms {
		for _, button := range slices.Concat(msg.Buttons...) {
			if button.Label == "Post now" {
				return fixture.runAction(action{user: gmUser, customID: button.CustomID})
			}
		}
	}
	return o
}

func TestNonInterferenceOfHiddenLocations(t *testing.T) {
	runSeededGames(t, 6, func(t *testing.T, generator *actionGenerator) {
		var pair [2]testChannel
		for i := range pair {
			pair[i] = newTestService(t).getChannel("1", "10").createParty("seed:%d", generator.seed)
			pair[i].mustRun(gmUser, "/rules set pictures:%t", generator.seed%2 == 0)
		}
		pair[1].mustUpload("/map import", buildHiddenLocationKey("Lair"))
		for _, fixture := range pair {
			fixture.execSQL("DELETE FROM action; UPDATE party SET actions = 0")
		}
		// A timer's run cannot be undone secretly, and a new map has places of its own.
		generator.excluded = append(listTerminalCommands(), "gm timer", "map import", "map generate")
		passed := false
		for range 120 {
			m := generator.generateNext(pair[0])
			one, other := pair[0].runAction(m), pair[1].runAction(m)
			if pair[0].hasRolledTwelve() {
				pair[0].mustRun(gmUser, "/watch undo")
				pair[1].mustRun(gmUser, "/watch undo")
				pair[0].mustRun(gmUser, "/watch advance rest:true encounter:5")
				pair[1].mustRun(gmUser, "/watch advance rest:true encounter:5")
				continue
			}
			assertIndistinguishable(t, m, one.players, other.players)
			generator.recordButtons(one)
			passed = passed || strings.Contains(extractText(other.gms...), "Not found: Lair")
		}
		assertIndistinguishable(t, action{}, pair[0].listAutocompleteChoices(), pair[1].listAutocompleteChoices())
		if !passed {
			t.Error("the party never passed a hidden place")
		}
	})
}

// buildHiddenLocationKey is a hex key with a hidden place in each hex of the sample map.
func buildHiddenLocationKey(name string) []byte {
	key := []byte("hex,name,visibility\n")
	for h := range hex.NewBoundsAround(hex.Hex{Col: 10, Row: 7}, 18, 12).All() {
		key = append(key, h.String()+","+name+" "+h.String()+",hidden\n"...)
	}
	return key
}

func (fixture testChannel) hasRolledTwelve() (rolled bool) {
	fixture.readParty(func(s *store.PartyHandle) {
		rolled = slices.ContainsFunc(s.ListJournal(0, 42),
			func(e store.JournalEntry) bool { return strings.Contains(e.Secret, "Encounter die: 12") })
	})
	return rolled
}

func TestSecretActionsAndTheirUndoingPostNothing(t *testing.T) {
	t.Parallel()
	fixture := newTestService(t).getChannel("1", "10").createParty("map:blank")
	log := fixture.mustRun(mira, "/watch log")
	for _, line := range []string{
		"/location add name:Lair hex:1010", "/map paint hex:1111 terrain:swamp", "/map route kind:road hexes:0101 0303",
		"/gm veer faces:2",
		"/gm move hex:0505 believed:1010", "/gm landmark total:1", "/rules set notice-dc:20", "/gm screen channel:" +
			screenChannel,
	} {
		for _, o := range []actionOutput{fixture.mustRun(gmUser, "%s", line), fixture.mustRun(gmUser, "/watch undo"),
			fixture.mustRun(gmUser, "%s", line)} {
			if len(o.players) > 0 {
				t.Errorf("%s or its undoing told the players: %s", line, extractText(o.players...))
			}
		}
	}
	assertIndistinguishable(t, action{command: "watch log"}, log.players, fixture.mustRun(mira, "/watch log").players)
}
