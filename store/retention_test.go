package store

import (
	"testing"
	"time"
)

func TestGuildIsDeletedOnlyAfterItsRetentionPeriod(t *testing.T) {
	removedAt := time.Unix(1_800_000_000, 0)
	for name, c := range map[string]struct {
		update        func(*Tx)
		elapsed       time.Duration
		expectedCount int64
	}{
		"at the limit":  {func(*Tx) {}, RetentionPeriod, 2},
		"past it":       {func(*Tx) {}, RetentionPeriod + time.Second, 1},
		"added again":   {func(tx *Tx) { tx.UnmarkGuildRemoved(testGuild) }, 2 * RetentionPeriod, 2},
		"still playing": {func(tx *Tx) { tx.ExtendRetention(testGuild, removedAt.Add(time.Hour)) }, RetentionPeriod + 1e9, 2},
	} {
		t.Run(name, func(t *testing.T) {
			f := newGameFixture(t)
			f.createWorld("2")
			for _, update := range []func(*Tx){func(tx *Tx) { tx.MarkGuildRemoved(testGuild, removedAt) }, c.update} {
				f.requireNoError(f.store.Write(func(tx *Tx) error {
					update(tx)
					return nil
				}))
				f.reopenStore()
			}
			_, err := f.store.DeleteExpiredGuild(t.Context(), testGuild, removedAt.Add(c.elapsed))
			f.requireNoError(err)
			f.assertRowCount("world", c.expectedCount)
			f.assertRowCount("party_sequence", c.expectedCount)
		})
	}
}

func TestDeleteExpiredRemovesOnlyOldTemporaryData(t *testing.T) {
	f := newGameFixture(t)
	now := time.Now()
	f.requireNoError(f.write(func(tx *Tx, party *PartyHandle) error {
		tx.SetInteractionID(1)
		tx.AddOutboxRow(OutboxRow{CreatedAt: now.Unix(), Token: "token"})
		party.World.SaveUpload([]byte("file"))
		return nil
	}))
	for _, step := range []struct {
		elapsed                    time.Duration
		tokenCount, temporaryCount int64
	}{{TokenLifetime, 1, 1}, {TokenLifetime + time.Second, 0, 1}, {temporaryLifetime + time.Minute, 0, 0}} {
		f.requireNoError(f.store.DeleteExpired(now.Add(step.elapsed)))
		f.assertRowCount("outbox WHERE token <> ''", step.tokenCount)
		f.assertRowCount("interaction", step.temporaryCount)
		f.assertRowCount("upload_part", step.temporaryCount)
		f.assertRowCount("outbox JOIN map", 1)
	}
}

func TestDueTimersExcludePausedAndFutureOnes(t *testing.T) {
	f := newGameFixture(t)
	for due, expectedCount := range map[int64]int{0: 0, 100: 1, 101: 0} {
		f.commitAction(testChannel, func(party *PartyHandle) { party.SetTimer(Timer{Hours: 1, Due: due}) })
		timers := f.read(func(party *PartyHandle) []DueTimer { return party.World.tx.ListDueTimers(time.Unix(100, 0)) })
		if len(timers) != expectedCount {
			t.Errorf("due = %d gives %v, expected %d timers", due, timers, expectedCount)
		}
	}
}
