package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"sync"
	"testing"

	"trackless/engine/model"
)

var errRejected = errors.New("rejected by the test")

func TestFailedActionLeavesNothingInDatabaseOrCache(t *testing.T) {
	for name, fail := range map[string]func(*Tx) error{
		"error": func(*Tx) error { return errRejected },
		"panic": func(*Tx) error { panic("test") },
		"duplicate interaction": func(tx *Tx) error {
			tx.SetInteractionID(1)
			return nil
		},
		"failed statement": func(tx *Tx) error {
			tx.exec("INSERT INTO gm (world, user) VALUES (999, '')")
			return nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newGameFixture(t)
			f.commitAction(testChannel, func(party *PartyHandle) {
				party.World.tx.SetInteractionID(1)
				party.Game.SetPace(model.Slow)
			})
			err := f.write(func(tx *Tx, party *PartyHandle) error {
				party.Game.SetPace(model.Fast)
				party.SaveWithUndo(UndoRecord{}, JournalEntry{Public: "failed"})
				tx.AfterCommit(func() { t.Error("AfterCommit ran") })
				return fail(tx)
			})
			f.commitAction(testChannel, func(party *PartyHandle) {
				if err == nil || getPace(party) != model.Slow {
					t.Errorf("error = %v and pace = %s, expected an error and %s", err, getPace(party), model.Slow)
				}
			})
			f.assertRowCount("journal", 2)
		})
	}
}

func TestConcurrentActionsInOneWorldAreSerialized(t *testing.T) {
	f := newGameFixture(t)
	var writers sync.WaitGroup
	for range 50 {
		writers.Go(func() { f.commitAction(testChannel, func(*PartyHandle) {}) })
	}
	writers.Wait()
	if revision := f.read((*PartyHandle).Revision); revision != 50 {
		t.Errorf("revision = %d, expected 50", revision)
	}
}

func TestOpenTransactionDoesNotBlockAnotherWorld(t *testing.T) {
	f := newGameFixture(t)
	f.commitAction(testChannel, func(party *PartyHandle) {
		f.paintHills(party, 20)
		f.createWorld("2") // This would deadlock behind a global lock.
	})
	f.assertRowCount("party", 2)
}

func TestSecondWorldNeedsTheGuildLock(t *testing.T) {
	f := newGameFixture(t)
	f.createWorld("2")
	f.assertErrorIs(f.write(func(tx *Tx, _ *PartyHandle) error {
		tx.LoadPartyByChannel("2", testChannel)
		return nil
	}), errLockOrder)
}

func TestReadCannotWrite(t *testing.T) {
	f := newGameFixture(t)
	f.assertErrorIs(f.store.Read(t.Context(), func(tx *Tx) error {
		tx.AddOutboxRow(OutboxRow{})
		return nil
	}), errReadOnly)
}

func TestExternalWriteInvalidatesTheCache(t *testing.T) {
	f := newGameFixture(t)
	f.commitAction(testChannel, func(*PartyHandle) {})
	f.execExternally("UPDATE party SET actions = 40; INSERT INTO journal VALUES (2, 1, 1, '', 'external', '', 0)")
	f.commitAction(testChannel, func(*PartyHandle) {})
	f.assertRowCount("party WHERE actions = 41", 1)
	f.assertRowCount("journal", 3)
}

func TestPartyIsFoundOnlyInItsGuildAndPresentChannel(t *testing.T) {
	f := newGameFixture(t)
	f.requireNoError(f.write(func(_ *Tx, party *PartyHandle) error {
		party.SetChannel("11", "")
		party.World.Save()
		return nil
	}))
	f.requireNoError(f.write(func(tx *Tx, inOldChannel *PartyHandle) error {
		if inOldChannel != nil || tx.LoadParty("2", 1) != nil || tx.LoadPartyByChannel("2", "11") != nil {
			t.Error("the party was found in its old channel or in another guild")
		}
		if tx.LoadPartyByChannel(testGuild, "11") == nil {
			t.Error("the party is not in its new channel")
		}
		return nil
	}))
}

// countingQueryer counts the queries that it passes on.
type countingQueryer struct {
	queryer
	count int
}

func (q *countingQueryer) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	q.count++
	return q.queryer.QueryContext(ctx, query, args...)
}

func TestRepeatedActionReadsOnlyFromTheCache(t *testing.T) {
	f := newGameFixture(t)
	for _, expectsQueries := range []bool{true, false} {
		f.requireNoError(f.store.Write(func(tx *Tx) error {
			counter := &countingQueryer{queryer: tx.source}
			tx.source = counter
			party := tx.LoadPartyByChannel(testGuild, testChannel)
			party.Game.GetPlayerView()
			party.ListUnread()
			party.PublicVersion()
			party.World.HasGM(testGM)
			party.SaveWithUndo(UndoRecord{})
			if counter.count > 0 != expectsQueries {
				t.Errorf("%d queries, expected any = %t", counter.count, expectsQueries)
			}
			return nil
		}))
	}
}

func TestUploadOfSeveralPartsIsLoadedOnlyByItsWorld(t *testing.T) {
	f := newGameFixture(t)
	content := bytes.Repeat([]byte("1234567"), uploadPartBytes/2)
	var id int64
	f.commitAction(testChannel, func(party *PartyHandle) { id = party.World.SaveUpload(content) })
	f.read(func(party *PartyHandle) bool {
		otherWorld := &WorldHandle{ID: party.World.ID + 1, tx: party.World.tx}
		if !bytes.Equal(party.World.LoadUpload(id), content) || len(otherWorld.LoadUpload(id)) > 0 {
			t.Error("the upload has changed, or another world can load it")
		}
		return true
	})
}
