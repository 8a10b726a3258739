package store

import (
	"slices"

	"trackless/engine/model"
)

// UndoDepth is how many of a party's actions can be undone.
const UndoDepth = 100

// UndoRecord describes an action that can be undone.
type UndoRecord struct {
	Name string
	// Public is whether the players were told of the action, and so must be told when it is undone.
	Public bool
}

// SaveWithUndo saves all that the transaction has changed as one action, with its journal entries.
func (p *PartyHandle) SaveWithUndo(record UndoRecord, entries ...JournalEntry) JournalRange {
	tx := p.World.tx
	p.row.actionCount++
	p.World.saveRows()
	journal := p.AppendJournal(entries...)
	tx.exec(`REPLACE INTO action (party, slot, n, name, public, first_entry, last_entry, changes)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, p.ID, p.row.actionCount%UndoDepth, p.row.actionCount,
		record.Name, record.Public, journal.First, journal.Last, tx.encodeJSON(tx.changes))
	p.World.scope.isCacheable = true
	return journal
}

// Save saves the world and its loaded parties outside any action. The undo history stays as it is.
func (w *WorldHandle) Save() { w.saveRows() }

// SaveAndClearUndo is Save, after which no earlier action of the loaded parties can be undone.
func (w *WorldHandle) SaveAndClearUndo() {
	w.saveRows()
	for _, party := range w.parties {
		w.tx.deleteRows(undoRows, "party = ?", party.ID)
	}
}

// Undo reverts the party's latest action. Load the party again afterwards, because the handle is out of date.
func (p *PartyHandle) Undo() (UndoRecord, error) {
	const latest = " FROM action WHERE party = ? AND slot = ? AND n = ?"
	w := p.World
	key := []any{p.ID, p.row.actionCount % UndoDepth, p.row.actionCount}
	var record UndoRecord
	var journal JournalRange
	var encoded string
	w.tx.scanRows("SELECT name, public, first_entry, last_entry, changes"+latest, key,
		[]any{&record.Name, &record.Public, &journal.First, &journal.Last, &encoded}, func() {})
	if encoded == "" {
		return record, model.ErrNothingToUndo.With(UndoDepth)
	}
	changes, err := decodeChanges(encoded)
	w.tx.fail(err)
	w.tx.undoDisabled = true
	hadGM := len(w.ListGMs()) > 0
	if p.hasDependentChanges(changes, journal.Last) || !w.revertChanges(changes) {
		return record, model.ErrUndoConflict.With(record.Name)
	}
	if hadGM && len(w.ListGMs()) == 0 {
		return record, model.ErrUndoRemovesLastGM.With(record.Name)
	}
	p.countUndo()
	if record.Public {
		p.incrementEpoch()
	}
	w.tx.execWeighted(len(encoded)/bytesPerWeight+1, "DELETE"+latest, key...)
	w.tx.exec("DELETE FROM journal WHERE party = ? AND id BETWEEN ? AND ?", p.ID, journal.First, journal.Last)
	return record, nil
}

func (w *WorldHandle) revertChanges(changes []change) bool {
	for _, c := range slices.Backward(changes) {
		index := slices.IndexFunc(revertibleTables, func(t revertible) bool { return t.getTableName() == c.Table })
		if !revertibleTables[index].revert(w.scope, c) {
			return false
		}
	}
	return true
}

// hasDependentChanges reports whether, since the journal entry lastEntryID, another party may have come to rely on
// a hex, location or GM that reverting changes would remove.
func (p *PartyHandle) hasDependentChanges(changes []change, lastEntryID int64) bool {
	addsSharedRow := slices.ContainsFunc(changes, func(c change) bool {
		return c.Before == nil && (c.Table == tiles.name || c.Table == locations.name || c.Table == gms.name)
	})
	return addsSharedRow && p.World.tx.queryValue[bool](`SELECT true FROM party
		CROSS JOIN journal ON journal.party = party.id
		WHERE world = ? AND party.id <> ? AND journal.id > ? LIMIT 1`, p.World.ID, p.ID, lastEntryID)
}
