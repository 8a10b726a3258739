package store

import (
	"fmt"
	"strings"
)

// rowGroup says how to delete many rows of a table in bounded chunks.
type rowGroup struct {
	table string
	// keyColumns is the row id, or the columns of the primary key after the owner's.
	keyColumns string
	// rowsPerChunk is lower for tables whose rows can be large, since deleted content is overwritten.
	rowsPerChunk int
}

var (
	undoRows = rowGroup{"action", "rowid", 20}

	archiveRows = []rowGroup{{"previous_chart", "layer, col, row", 1000}, {"previous_known", "n", 400}}
	partyRows   = append([]rowGroup{
		undoRows, {"chart", "layer, col, row", 1000}, {"known", "n", 200}, {"leg", "rowid", 500},
		{"journal", "rowid", 400}, {"spell", "n", 1000}, {"day_record", "n", 1000},
	}, archiveRows...)
	mapRows = []rowGroup{{"tile", "col, row", 1000}, {"place", "rowid", 100}}
)

// deleteRows deletes the committed rows of a table for which condition, which has at most one parameter, holds.
func (tx *Tx) deleteRows(group rowGroup, condition string, args ...any) {
	sql := group.formatDelete(condition)
	count := tx.queryValue[int]("SELECT count(*) FROM "+group.table+" WHERE "+condition, args...)
	for ; count > 0; count -= group.rowsPerChunk {
		tx.execWeighted(chunkWeight*min(count, group.rowsPerChunk)/group.rowsPerChunk+1, sql, args...)
	}
}

// formatDelete returns a statement that deletes one chunk. With a composite key it deletes a range, because SQLite
// would answer IN by scanning all of the owner's rows.
func (g rowGroup) formatDelete(condition string) string {
	format := "DELETE FROM %[1]s WHERE %[2]s IN (SELECT %[2]s FROM %[1]s WHERE %[3]s LIMIT %[4]d)"
	if !strings.HasSuffix(g.keyColumns, "id") {
		format = `DELETE FROM %[1]s WHERE %[3]s AND (%[2]s) <= (SELECT %[2]s FROM
			(SELECT %[2]s FROM %[1]s WHERE %[3]s ORDER BY %[2]s LIMIT %[4]d) ORDER BY %[5]s DESC LIMIT 1)`
	}
	return fmt.Sprintf(format, g.table, g.keyColumns, strings.Replace(condition, "?", "?1", 1), g.rowsPerChunk,
		strings.ReplaceAll(g.keyColumns, ",", " DESC,"))
}

// Delete removes the party, and leaves its world.
func (p *PartyHandle) Delete() { p.World.tx.deleteParty(p.ID) }

// Delete removes the world with its maps and all of its parties.
func (w *WorldHandle) Delete() { w.tx.deleteWorld(w.ID) }

func (tx *Tx) deleteParty(id int64) {
	for _, group := range partyRows {
		tx.deleteRows(group, "party = ?", id)
	}
	tx.exec("DELETE FROM party WHERE id = ?", id)
	tx.requestCheckpoint()
}

func (tx *Tx) deleteWorld(id int64) {
	for _, partyID := range tx.queryColumn[int64]("SELECT id FROM party WHERE world = ?", id) {
		tx.deleteParty(partyID)
	}
	tx.deleteRows(rowGroup{"encounter_table", "rowid", 2}, "world = ?", id)
	tx.deleteUploads("world = ?", id)
	tx.exec("DELETE FROM world WHERE id = ?", id)
	const maps = "SELECT map FROM world WHERE id = ?1 UNION SELECT map FROM previous_map WHERE world = ?1"
	for _, mapID := range tx.queryColumn[int64](maps, id) {
		tx.deleteMap(mapID)
	}
}

func (tx *Tx) deleteMap(id int64) {
	for _, group := range mapRows {
		tx.deleteRows(group, "map = ?", id)
	}
	tx.exec("DELETE FROM map WHERE id = ?", id)
	tx.requestCheckpoint()
}
