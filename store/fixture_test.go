package store

import (
	"testing"

	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/ruleset"
)

const testGuild, testChannel, testGM = "1", "10", "100"

var origin = hex.Hex{Col: 30, Row: 30}

// gameFixture is an open store with one party on unbounded plains.
type gameFixture struct {
	fileFixture
	store *Store
}

func newGameFixture(t *testing.T) *gameFixture {
	t.Parallel()
	f := &gameFixture{fileFixture: newFileFixture(t)}
	f.openStore()
	t.Cleanup(func() { f.requireNoError(f.store.Close()) })
	f.createWorld(testGuild)
	return f
}

func (f *gameFixture) openStore() {
	var err error
	f.store, err = Open(f.Context(), f.Database)
	f.requireNoError(err)
}

func (f *gameFixture) reopenStore() {
	f.requireNoError(f.store.Close())
	f.openStore()
}

func (f *gameFixture) createWorld(guild string) {
	state := engine.World{
		Name: "World", Layout: hex.FlatEven, MissingTiles: engine.DefaultPlains, Rules: ruleset.DefaultRules(),
	}
	f.requireNoError(f.store.WithMap(model.NewMap(state.Layout), func(m StagedMap) error {
		return f.store.Write(func(tx *Tx) error {
			tx.LockGuild(guild)
			return addParty(tx.CreateWorld(guild, testGM, state, m), testChannel)
		})
	}))
}

func addParty(world *WorldHandle, channel string) error {
	_, err := world.CreateParty(channel, "", engine.NewParty("Party "+channel, "1")).Game.PlaceAtStart(origin)
	world.Save()
	return err
}

// write runs update on the party in testChannel.
func (f *gameFixture) write(update func(*Tx, *PartyHandle) error) error {
	return f.store.Write(func(tx *Tx) error { return update(tx, tx.LoadPartyByChannel(testGuild, testChannel)) })
}

// commitAction saves the changes of update as an action of the party in channel.
func (f *gameFixture) commitAction(channel string, update func(*PartyHandle)) {
	f.Helper()
	f.requireNoError(f.store.Write(func(tx *Tx) error {
		party := tx.LoadPartyByChannel(testGuild, channel)
		update(party)
		party.SaveWithUndo(UndoRecord{Name: "action", Public: true}, JournalEntry{Public: "entry"})
		return nil
	}))
}

func (f *gameFixture) undo() error {
	return f.write(func(_ *Tx, party *PartyHandle) error {
		_, err := party.Undo()
		return err
	})
}

// read returns what get finds in the party in testChannel.
func (f *gameFixture) read[T any](get func(*PartyHandle) T) (value T) {
	f.Helper()
	f.requireNoError(f.store.Read(f.Context(), func(tx *Tx) error {
		value = get(tx.LoadPartyByChannel(testGuild, testChannel))
		return nil
	}))
	return value
}

func (f *gameFixture) assertRowCount(source string, expected int64) {
	f.Helper()
	if actual := f.queryInteger(f.Database, "SELECT count(*) FROM "+source); actual != expected {
		f.Errorf("%s has %d rows, expected %d", source, actual, expected)
	}
}

// paintHills sets the terrain around origin. A radius of 20 writes 1,261 tiles, which is several chunks.
func (f *gameFixture) paintHills(party *PartyHandle, radius int) {
	_, err := party.Game.SetTerrain(origin, radius, model.Hills, "")
	f.requireNoError(err)
}

func getPace(party *PartyHandle) model.Pace { return party.Game.GetParty().Pace }
