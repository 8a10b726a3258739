package store

import (
	"fmt"
	"testing"

	"trackless/engine"
	"trackless/engine/model"
)

func TestUndoRemovesRowsAndJournalOfAnyCount(t *testing.T) {
	for _, radius := range []int{1, 4, 5, 20} { // 7, 61, 91 and 1,261 tiles, around maxRecordedInserts.
		t.Run(fmt.Sprint("radius ", radius), func(t *testing.T) {
			f := newGameFixture(t)
			f.commitAction(testChannel, func(party *PartyHandle) { party.Game.SetPace(model.Slow) })
			f.commitAction(testChannel, func(party *PartyHandle) { f.paintHills(party, radius) })
			f.requireNoError(f.undo())
			f.assertRowCount("tile", 0)
			f.assertRowCount("journal", 1)
			f.assertRowCount("party JOIN world WHERE hexes = 0 AND pace = 'slow'", 1)
		})
	}
}

func TestUndoStopsAtItsDepth(t *testing.T) {
	f := newGameFixture(t)
	for range UndoDepth + 2 {
		f.commitAction(testChannel, func(*PartyHandle) {})
	}
	for range UndoDepth {
		f.requireNoError(f.undo())
	}
	f.assertErrorIs(f.undo(), model.ErrNothingToUndo)
	f.assertRowCount("journal", 2)
}

func TestUndoRejectsAConflictWithAnotherParty(t *testing.T) {
	setHexMiles := func(miles int) func(*PartyHandle) {
		return func(party *PartyHandle) {
			rules := party.Game.GetWorld().Rules
			rules.HexMiles = miles
			party.Game.SetRules(rules)
		}
	}
	addGM := func(party *PartyHandle) { party.World.AddGM("101") }
	for name, c := range map[string]struct {
		action, otherAction func(*PartyHandle)
		expected            error
	}{
		"unrelated change":             {setHexMiles(6), func(*PartyHandle) {}, nil},
		"same value changed":           {setHexMiles(6), setHexMiles(3), model.ErrUndoConflict},
		"added row maybe used":         {addGM, func(*PartyHandle) {}, model.ErrUndoConflict},
		"added row of the party's own": {func(party *PartyHandle) { addMember(party, "101") }, func(*PartyHandle) {}, nil},
		"added location maybe used": {
			func(party *PartyHandle) { party.World.openLocations().Put(1, model.Location{}) },
			func(*PartyHandle) {}, model.ErrUndoConflict,
		},
		"added tile maybe used": {
			func(party *PartyHandle) { party.World.openTiles().Put(origin, model.Tile{}) },
			func(*PartyHandle) {}, model.ErrUndoConflict,
		},
		"deleted row re-added": {
			func(party *PartyHandle) { party.World.RemoveGM(testGM) },
			func(party *PartyHandle) { party.World.AddGM(testGM) }, model.ErrUndoConflict,
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newGameFixture(t)
			f.requireNoError(f.write(func(_ *Tx, party *PartyHandle) error { return addParty(party.World, "11") }))
			f.commitAction(testChannel, c.action)
			f.commitAction("11", c.otherAction)
			f.assertErrorIs(f.undo(), c.expected)
		})
	}
}

func TestVersionsNeverRepeatAfterUndo(t *testing.T) {
	f := newGameFixture(t)
	version := f.read((*PartyHandle).PublicVersion)
	f.commitAction(testChannel, func(*PartyHandle) {})
	f.requireNoError(f.undo())
	if f.read((*PartyHandle).PublicVersion) == version || f.read((*PartyHandle).Revision) != 2 {
		t.Errorf("version %s has repeated, or the revision is not 2", version)
	}
}

func addMember(party *PartyHandle, player string) {
	party.Game.SaveMember(engine.Member{ID: engine.MemberID(len(player)), Name: "Member", Player: player})
}

func TestForgetUserKeepsUndoAndRemovesOnlyTheirID(t *testing.T) {
	f := newGameFixture(t)
	f.commitAction(testChannel, func(party *PartyHandle) {
		for _, user := range []string{"987654", "101"} {
			party.World.AddGM(user)
			addMember(party, user)
		}
	})
	f.commitAction(testChannel, func(party *PartyHandle) { party.Game.SetPace(model.Slow) })
	f.requireNoError(f.store.Write(func(tx *Tx) error {
		tx.LockGuild(testGuild)
		if characterCount, worldCount := tx.ForgetUser(testGuild, "987654"); characterCount != 1 || worldCount != 1 {
			t.Errorf("forgot %d characters and %d worlds, expected 1 of each", characterCount, worldCount)
		}
		return nil
	}))
	f.assertRowCount("action WHERE instr(changes, '987654')", 0)
	f.assertRowCount("member WHERE player IN ('', '101')", 2)
	f.assertRowCount("gm", 2)
	f.requireNoError(f.undo())
	f.requireNoError(f.undo())
	f.assertRowCount("member", 0)
	f.assertRowCount("gm", 1)
}

func TestUndoRecordHoldsOnlyChangedColumns(t *testing.T) {
	f := newGameFixture(t)
	f.commitAction(testChannel, func(party *PartyHandle) { party.Game.SetPace(model.Slow) })
	f.assertRowCount(`action WHERE json_array_length(changes) = 1 AND changes ->> '$[0].of' = '["actions","pace"]'`, 1)
}
