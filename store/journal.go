package store

import "trackless/engine/model"

// JournalEntry is one entry of a party's journal, in Markdown.
type JournalEntry struct {
	// ID is set on entries that have been loaded.
	ID    int64
	Clock model.GameTime
	// Public is what players read, and is empty for a secret action. A GM also reads Secret.
	Public, Secret string
	// Unread marks a secret that has not been delivered to any GM.
	Unread bool
}

// JournalRange is the entries of one party with ids from First to Last.
type JournalRange struct{ First, Last int64 }

// AppendJournal adds entries to the journal.
func (p *PartyHandle) AppendJournal(entries ...JournalEntry) JournalRange {
	if len(entries) == 0 {
		return JournalRange{}
	}
	tx := p.World.tx
	last := tx.store.ids.journal.Add(int64(len(entries)))
	first := last - int64(len(entries)) + 1
	for i, e := range entries {
		tx.exec("INSERT INTO journal (id, party, day, time, public, secret, unread) VALUES (?, ?, ?, ?, ?, ?, ?)",
			first+int64(i), p.ID, e.Clock.Day, string(e.Clock.Time), e.Public, e.Secret, e.Unread)
		if e.Unread {
			delete(p.World.scope.fullyRead, p.ID)
		}
	}
	return JournalRange{first, last}
}

func (p *PartyHandle) queryJournal(secretColumn, clause string, args ...any) (entries []JournalEntry) {
	var e JournalEntry
	p.World.tx.scanRows("SELECT id, day, time, public, "+secretColumn+" FROM journal WHERE party = ?"+clause,
		append([]any{p.ID}, args...), []any{&e.ID, &e.Clock.Day, &e.Clock.Time, &e.Public, &e.Secret},
		func() { entries = append(entries, e) })
	return entries
}

// ListJournal returns entries for a GM, latest first. A negative limit returns all of them.
func (p *PartyHandle) ListJournal(skip, limit int) []JournalEntry {
	return p.queryJournal("secret", " ORDER BY id DESC LIMIT ? OFFSET ?", limit, skip)
}

// ListPublicJournal is ListJournal as if there were no secrets and no secret actions.
func (p *PartyHandle) ListPublicJournal(skip, limit int) []JournalEntry {
	return p.queryJournal("''", " AND public <> '' ORDER BY id DESC LIMIT ? OFFSET ?", limit, skip)
}

// ListUnread returns the committed secrets that have not been delivered to a GM, oldest first.
// Call it before appending unread entries.
func (p *PartyHandle) ListUnread() []JournalEntry {
	if p.World.scope.fullyRead[p.ID] {
		return nil
	}
	unread := p.queryJournal("secret", " AND unread ORDER BY id")
	p.World.scope.fullyRead[p.ID] = unread == nil
	return unread
}

// MarkRead marks the entries of partyID up to lastID as delivered. It locks nothing.
func (tx *Tx) MarkRead(partyID, lastID int64) {
	const condition = "party = ? AND unread AND id <= ?"
	const sql = "UPDATE journal SET unread = false WHERE id IN (SELECT id FROM journal WHERE " + condition + " LIMIT ?)"
	count := tx.queryValue[int]("SELECT count(*) FROM journal WHERE "+condition, partyID, lastID)
	for ; count > 0; count -= chunkWeight {
		tx.execWeighted(min(count, chunkWeight), sql, partyID, lastID, chunkWeight)
	}
}

// MarkUnread puts the secrets of entries in the GM's next report.
func (p *PartyHandle) MarkUnread(entries JournalRange) {
	delete(p.World.scope.fullyRead, p.ID)
	p.World.tx.exec("UPDATE journal SET unread = true WHERE party = ? AND id BETWEEN ? AND ? AND secret <> ''",
		p.ID, entries.First, entries.Last)
}
