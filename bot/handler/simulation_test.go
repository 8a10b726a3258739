package handler

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"trackless/bot/message"
	"trackless/engine/hex"
	"trackless/store"
)

// TestSimulatedExpeditions plays 400 of them, over 20 generated worlds, each under its own house rules.
func TestSimulatedExpeditions(t *testing.T) {
	runSeededGames(t, 20, func(t *testing.T, generator *actionGenerator) {
		h := newTestService(t)
		h.getChannel("1", "home").mustRun(gmUser, "/party create map:generated seed:%d layout:%s", generator.seed,
			chooseRandom(generator, hex.FlatEven.Choices()))
		generator.excluded = append(listTerminalCommands(), "map import", "map generate", "map export", "campaign export",
			"campaign parties", "map show", "rules set pictures", "rules set reset")
		for n := range 20 {
			fixture := h.getChannel("1", strconv.Itoa(n))
			h.getChannel("1", "home").mustRun(gmUser, "/rules set reset:true pictures:%t", n == 0)
			fixture.mustRun(gmUser, "/party create world:Generated seed:%d start:%s", generator.Uint32()>>1,
				generator.generateHex())
			fixture.runAction(generator.generateCommandFor(fixture, mira, "party join"))
			for range 2 {
				fixture.runAction(generator.generateCommandFor(fixture, gmUser, "rules set"))
			}
			fixture.runAction(generator.generateCommandFor(fixture, gmUser, "course set"))
			for range 8 {
				m := generator.generateNext(fixture)
				generator.recordButtons(fixture.runAction(m))
				fixture.assertInvariants(m)
			}
			fixture.assertCanTravel()
			h.execSQL("DELETE FROM timer")
			fixture.mustRunAction(action{user: gmUser,
				customID: fixture.runAction(parseAction(t, gmUser, "/party disband")).gms[0].Buttons[0][0].CustomID})
		}
	})
}

// TestLongCampaigns leaves nothing out but the end, so that rare states have time to arise.
func TestLongCampaigns(t *testing.T) {
	runSeededGames(t, 4, func(t *testing.T, generator *actionGenerator) {
		fixture := newTestService(t).getChannel("1", "10").createParty("map:%s seed:%d",
			[]string{"sample", "generated", "blank", "paper"}[generator.seed%4], generator.seed)
		fixture.mustRun(gmUser, "/rules set pictures:false")
		fixture.getChannel("1", "11").mustRun(gmUser, "/party create name:Rivals world:%s",
			fixture.CompleteOption(t.Context(), fixture.newRequest(action{user: gmUser, command: "party create"}),
				"world")[0].Value)
		generator.excluded = listTerminalCommands()
		for range 300 {
			m := generator.generateNext(fixture)
			generator.recordButtons(fixture.runAction(m))
			fixture.assertInvariants(m)
		}
		fixture.assertCanTravel()
	})
}

func (fixture testChannel) assertInvariants(after action) {
	fixture.t.Helper()
	fixture.readParty(func(s *store.PartyHandle) {
		p := s.Game.GetParty()
		latest, _, err := s.Game.GetRecap(0, true)
		for invariant, holds := range map[string]bool{
			"only a lost party is misplaced, veers or doubts": p.Lost ||
				p.True == p.Believed && p.Veer == 0 && !p.Doubt && !p.Backtracking && p.LastLostSegment == 0,
			"a spell is under way just when the party is lost": p.Lost == (err == nil && !latest.Finished),
			"veer is at most three faces":                      -3 <= p.Veer && p.Veer <= 3,
			"rations are never negative":                       p.Gear.Rations >= 0,
			"the party is on the map":                          s.Game.GetTrueState().TerrainName != "edge",
		} {
			if !holds {
				fixture.t.Fatalf("after %v, it is not so that %s: %+v", after, invariant, p)
			}
		}
	})
}

// assertCanTravel has the party find its position and then, with a boat, leave its hex.
func (fixture testChannel) assertCanTravel() {
	fixture.t.Helper()
	fixture.mustRun(gmUser, "/watch advance rest:true")
	fixture.mustRun(gmUser, "/reorient north total:40")
	fixture.mustRun(gmUser, "/party gear boat:true")
	fixture.mustRun(gmUser, "/rules set hex-miles:6 watch-miles:48")
	fixture.mustRun(gmUser, "/watch advance")
	var from, to hex.Hex
	fixture.readParty(func(s *store.PartyHandle) {
		from = s.Game.GetParty().True
		if s.Game.GetParty().Lost {
			fixture.t.Fatal("finding north left the party lost")
		}
	})
	for _, point := range hex.ListDirections() {
		o := fixture.runAction(parseAction(fixture.t, gmUser, "/watch advance total:99 heading:"+string(point)))
		for o.gms[0].Color == message.ColorNotice { // The GM is being asked for terrain.
			o = fixture.runAction(action{user: gmUser, customID: o.gms[0].Buttons[0][0].CustomID})
		}
		fixture.readParty(func(s *store.PartyHandle) { to = s.Game.GetParty().True })
		if to != from {
			return
		}
	}
	fixture.t.Fatalf("no heading leads out of %s", from)
}

func TestUndoRestoresEverything(t *testing.T) {
	runSeededGames(t, 6, func(t *testing.T, generator *actionGenerator) {
		fixture := newTestService(t).getChannel("1", "10").createParty("map:%s seed:%d",
			[]string{"sample", "blank"}[generator.seed%2], generator.seed)
		fixture.mustRun(gmUser, "/rules set pictures:false")
		generator.excluded = append(listTerminalCommands(), "watch undo", "map import", "map generate", "map restore",
			"map terrain", "gm timer")
		for range 100 {
			before, count, m := fixture.dumpState(), fixture.getRevision(), generator.generateNext(fixture)
			first := fixture.runAction(m)
			after, acted := fixture.dumpState(), fixture.getRevision() > count
			if acted {
				fixture.mustRun(gmUser, "/watch undo")
			}
			if diff := cmp.Diff(before, fixture.dumpState()); diff != "" {
				t.Fatalf("%v (undone: %t) left a trace:\n%s", m, acted, diff)
			}
			generator.recordButtons(first)
			if !acted {
				continue
			}
			fixture.runAction(fixture.rebindButton(m))
			if diff := cmp.Diff(after, fixture.dumpState()); diff != "" {
				t.Fatalf("%v went differently the second time:\n%s", m, diff)
			}
		}
	})
}

// rebindButton binds a button press to the party's present version, which every public undo changes.
func (fixture testChannel) rebindButton(m action) action {
	if parts := strings.Split(m.customID, "|"); len(parts) > 1 {
		fixture.readParty(func(s *store.PartyHandle) { parts[1] = s.PublicVersion() })
		m.customID = strings.Join(parts, "|")
	}
	return m
}

func TestPartiesGetLostAsOftenAsTheirPlanSays(t *testing.T) {
	t.Parallel()
	const parties = 200
	h, lost, chance := newTestService(t), 0.0, 0.0
	for n := range parties {
		fixture := h.getChannel("1", strconv.Itoa(n))
		fixture.mustRun(gmUser, "/party create map:paper seed:%d", n)
		fixture.mustRun(mira, "/party join name:Mira survival:3 trained:proficient")
		fixture.mustRun(gmUser, "/rules set pictures:false encounter-chance:0")
		fixture.mustRun(gmUser, "/map paint hex:1009 terrain:plains radius:3")
		fixture.mustRun(gmUser, "/map reveal hex:1009")
		fixture.mustRun(gmUser, "/party gear map:rough")
		fixture.mustRun(mira, "/course set to:1008")
		if n == 0 {
			text := regexp.MustCompile(`([\d.]+)%`).FindStringSubmatch(fixture.mustRun(mira, "/course plan").players[0].Text)
			chance, _ = strconv.ParseFloat(text[1], 64)
		}
		fixture.mustRun(gmUser, "/watch advance watches:2")
		fixture.readParty(func(s *store.PartyHandle) { lost += float64(s.Game.GetParty().LostPeriodCount) })
	}
	// Two checks at +3 with advantage against 12: each fails on two dice of 8 or less.
	exact := 1 - (1-0.4*0.4)*(1-0.4*0.4)
	if fmt.Sprintf("%.1f", 100*exact) != fmt.Sprintf("%.1f", chance) {
		t.Errorf("the plan says %v%%, expected %.1f%%", chance, 100*exact)
	}
	if sigma := math.Sqrt(exact * (1 - exact) / parties); math.Abs(lost/parties-exact) > 3*sigma {
		t.Errorf("%v of %d parties got lost, expected about %.0f", lost, parties, exact*parties)
	}
}
