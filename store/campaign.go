package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-sqlite3"

	"trackless/engine/model"
	"trackless/store/campaignfile"
)

// exportedTable is a table that a campaign file carries, and the column that names its owner.
type exportedTable struct{ name, ownerColumn string }

// The first table of each list has one row, which owns the rows of the others.
var (
	exportedWorldTables = []exportedTable{{"world", "id"}, {"encounter_table", "world"}, {"tile", "map"}, {"place", "map"}}
	exportedPartyTables = []exportedTable{
		{"party", "id"}, {"member", "party"}, {"chart", "party"}, {"known", "party"}, {"leg", "party"},
		{"spell", "party"}, {"journal", "party"}, {"day_record", "party"}, {"held_disclosure", "party"},
	}
)

func (t exportedTable) selectOwnerID(id, mapID int64) int64 {
	if t.ownerColumn == "map" {
		return mapID
	}
	return id
}

// listExportedColumns leaves out ids and channels, which mean nothing elsewhere and must never be taken from a file.
func (tx *Tx) listExportedColumns(table string) []string {
	return tx.queryColumn[string](`SELECT name FROM pragma_table_info(?)
		WHERE name NOT IN ('id', 'map', 'world', 'party', 'guild', 'channel', 'screen', 'actions') ORDER BY cid`, table)
}

// Export returns the party's whole world, with this party first.
func (p *PartyHandle) Export() campaignfile.Campaign {
	w := p.World
	campaign := campaignfile.Campaign{World: w.tx.dumpTables(exportedWorldTables, w.ID, w.row.mapID)}
	for _, id := range w.tx.queryColumn[int64]("SELECT id FROM party WHERE world = ? ORDER BY id <> ?, id", w.ID, p.ID) {
		campaign.Parties = append(campaign.Parties, w.tx.dumpTables(exportedPartyTables, id, 0))
	}
	return campaign
}

func (tx *Tx) dumpTables(tables []exportedTable, id, mapID int64) campaignfile.TableDumps {
	dumps := campaignfile.TableDumps{}
	for _, t := range tables {
		dump := campaignfile.TableDump{Columns: tx.listExportedColumns(t.name), Rows: []json.RawMessage{}}
		order := tx.queryColumn[string]("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", t.name)
		query := fmt.Sprintf("SELECT json_array(%s) FROM %s WHERE %s = ? ORDER BY %s",
			strings.Join(dump.Columns, ", "), t.name, t.ownerColumn, strings.Join(order, ", "))
		var row []byte
		tx.scanRows(query, []any{t.selectOwnerID(id, mapID)}, []any{&row}, func() { dump.Rows = append(dump.Rows, row) })
		dumps[t.name] = dump
	}
	return dumps
}

// WithCampaign stores and validates campaign as a world in no guild, and calls use, which should pass worldID to
// ClaimWorld. If anything fails, the world is deleted.
func (s *Store) WithCampaign(campaign campaignfile.Campaign, use func(worldID int64) error) error {
	mapID := s.ids.tileMap.Add(1)
	worldID := s.ids.world.Add(1)
	err := s.writeInChunks(func(tx *Tx) error {
		tx.exec("INSERT INTO map (id) VALUES (?)", mapID)
		tx.insertTables(campaign.World, exportedWorldTables, worldID, mapID, "id, guild, map", worldID, "", mapID)
		for _, party := range campaign.Parties {
			partyID := s.ids.party.Add(1)
			tx.insertTables(party, exportedPartyTables, partyID, mapID, "id, world", partyID, worldID)
		}
		return nil
	})
	if cause, ok := errors.AsType[sqlite3.Error](err); ok &&
		(cause.Code == sqlite3.ErrConstraint || cause.Code == sqlite3.ErrError) {
		err = model.ErrCorruptCampaign.With(cause)
	}
	if err == nil {
		err = s.runTx(readOnly, anyGeneration, func(tx *Tx) error { return tx.validateWorld(worldID, mapID) })
	}
	if err == nil {
		err = use(worldID)
	}
	if err == nil {
		return nil
	}
	return errors.Join(err, s.writeInChunks(func(tx *Tx) error {
		if tx.queryValue[bool]("SELECT true FROM world WHERE id = ? AND guild = ''", worldID) {
			tx.deleteWorld(worldID)
		}
		return nil
	}), s.deleteUnusedMaps("id = ?", mapID))
}

// ClaimWorld moves an imported world into guild, with one GM. Its parties have no channels.
func (tx *Tx) ClaimWorld(worldID int64, guild, gm string) *WorldHandle {
	w := tx.LoadWorld(worldID)
	w.row.guild = guild
	w.AddGM(gm)
	return w
}

// insertTables inserts dumps. The owning row gets ownerValues in ownerColumns.
func (tx *Tx) insertTables(
	dumps campaignfile.TableDumps, tables []exportedTable, id, mapID int64, ownerColumns string, ownerValues ...any,
) {
	if len(dumps[tables[0].name].Rows) != 1 {
		tx.fail(model.ErrCorruptCampaign.With("it should have one " + tables[0].name + " here"))
	}
	tx.insertDump(tables[0].name, dumps[tables[0].name], ownerColumns, ownerValues...)
	for _, t := range tables[1:] {
		tx.insertDump(t.name, dumps[t.name], t.ownerColumn, t.selectOwnerID(id, mapID))
	}
}

// insertDump accepts only the names of columns that table has, so nothing in a file reaches the SQL as code.
func (tx *Tx) insertDump(table string, dump campaignfile.TableDump, ownerColumns string, ownerValues ...any) {
	known := tx.listExportedColumns(table)
	if slices.ContainsFunc(dump.Columns, func(name string) bool { return !slices.Contains(known, name) }) {
		tx.fail(model.ErrCorruptCampaign.With("its " + table + " table has a column that is not ours"))
	}
	ownerSQL := formatPlaceholders(len(ownerValues))
	if table == "journal" {
		// SQLite must not choose the ids, because other transactions may hold some that they have yet to insert.
		firstID := tx.store.ids.journal.Add(int64(len(dump.Rows))) - int64(len(dump.Rows)) + 1
		ownerColumns += ", id"
		ownerSQL += fmt.Sprintf(", %d + ?2 + key", firstID)
	}
	// The parameters are ownerValues, the index of the chunk's first row, and the chunk.
	sql := fmt.Sprintf("INSERT INTO %s (%s, %s) SELECT %s, %s FROM json_each(?%d) ORDER BY key", table, ownerColumns,
		strings.Join(dump.Columns, ", "), ownerSQL, formatArrayElements(len(dump.Columns)), len(ownerValues)+2)
	for rows := dump.Rows; len(rows) > 0; {
		array := []byte{'['}
		count := 0
		for ; count < len(rows) && count+len(array)/bytesPerWeight < chunkWeight; count++ {
			array = append(append(array, rows[count]...), ',')
		}
		array[len(array)-1] = ']'
		tx.execWeighted(count, sql, append(slices.Clone(ownerValues), len(dump.Rows)-len(rows), string(array))...)
		rows = rows[count:]
	}
}
