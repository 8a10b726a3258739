package store

import (
	"slices"
	"testing"
)

func TestUnreadEntriesFollowDelivery(t *testing.T) {
	f := newGameFixture(t)
	assertUnread := func(expected ...string) {
		t.Helper()
		// An action reads through the cache, and leaves it filled.
		f.commitAction(testChannel, func(party *PartyHandle) {
			var actual []string
			for _, entry := range party.ListUnread() {
				actual = append(actual, entry.Secret)
			}
			if !slices.Equal(actual, expected) {
				t.Errorf("unread = %q, expected %q", actual, expected)
			}
		})
	}
	assertUnread()
	var added JournalRange
	f.commitAction(testChannel, func(party *PartyHandle) {
		added = party.AppendJournal(JournalEntry{Secret: "a", Unread: true}, JournalEntry{Secret: "b", Unread: true})
	})
	assertUnread("a", "b")
	for _, step := range []struct {
		lastID   int64
		expected []string
	}{{added.First, []string{"b"}}, {added.Last, nil}} {
		f.requireNoError(f.store.Write(func(tx *Tx) error {
			tx.MarkRead(1, step.lastID)
			return nil
		}))
		assertUnread(step.expected...)
	}
	f.commitAction(testChannel, func(party *PartyHandle) { party.MarkUnread(JournalRange{added.Last, added.Last + 1}) })
	assertUnread("b")
}

func TestPublicJournalHasNoSecretsOrSecretActions(t *testing.T) {
	f := newGameFixture(t)
	f.commitAction(testChannel, func(party *PartyHandle) {
		party.AppendJournal(JournalEntry{Public: "seen", Secret: "a"}, JournalEntry{Secret: "b"})
	})
	entries := f.read(func(party *PartyHandle) []JournalEntry { return party.ListPublicJournal(1, -1) })
	if len(entries) != 1 || entries[0].Public != "seen" || entries[0].Secret != "" {
		t.Errorf("entries = %+v, expected only the public text", entries)
	}
}
