package store

import (
	"fmt"
	"slices"
	"strings"

	"trackless/engine"
	"trackless/engine/hex"
)

// MapSettings is a stored map with the settings of a world that belong to it.
type MapSettings struct {
	StagedMap
	Layout       hex.Layout
	MissingTiles engine.MissingTilePolicy
	Start        hex.Hex
	HexMiles     int
}

var (
	previousMaps = newTable(tableSpec[int64, MapSettings]{
		name: "previous_map", key: newScalarKey[int64]("world"),
		bindColumns: func(m *MapSettings) []column {
			return []column{
				{"map", &m.id}, {"layout", &m.Layout}, {"beyond", &m.MissingTiles}, {"start_col", &m.Start.Col},
				{"start_row", &m.Start.Row}, {"hex_miles", &m.HexMiles}, {"hexes", &m.HexCount},
				{"places", &m.LocationCount}, {"last_place", &m.lastLocationID},
			}
		},
	})
	previousParties = newTable(tableSpec[int64, engine.ArchivedPosition]{
		name: "previous_party", key: newScalarKey[int64]("party"),
		bindColumns: func(p *engine.ArchivedPosition) []column {
			return append(bindPosition(&p.Position),
				[]column{{"watch", &p.Watch}, {"lost", &p.Lost}, {"doubt", &p.Doubt}, {"spells", &p.LostPeriodCount}}...)
		},
	})
	previousCharts         = charts.newArchiveTable()
	previousKnownLocations = knownLocations.newArchiveTable()
)

const archivePrefix = "previous_"

func (t *table[K, V]) newArchiveTable() *table[K, V] {
	spec := t.tableSpec
	spec.name = archivePrefix + t.name
	return newTable(spec)
}

// GetPreviousMap returns the map that the world had before its present one, and false if there is none.
func (w *WorldHandle) GetPreviousMap() (MapSettings, bool) {
	return previousMaps.open(w.scope, 0, "").Get(w.ID)
}

// ReplaceMap makes next the world's map, keeps the present one as the previous map, and deletes the one before that.
// It migrates every party and returns the results in the order of LoadParties. If next is the previous map, each
// party gets back what it knew of it. The caller must call SaveAndClearUndo.
func (w *WorldHandle) ReplaceMap(next MapSettings) (migrations []engine.MapMigration) {
	w.tx.undoDisabled = true
	previous, hasPrevious := w.GetPreviousMap()
	old := w.row
	previousMaps.open(w.scope, 0, "").Put(w.ID, MapSettings{
		StagedMap: StagedMap{old.mapID, old.HexCount, old.LocationCount, old.LastLocationID},
		Layout:    old.Layout, MissingTiles: old.MissingTiles, Start: old.Start, HexMiles: old.Rules.HexMiles,
	})
	if hasPrevious && next.id != previous.id {
		w.tx.deleteMap(previous.id)
	}
	change := engine.MapChange{SameLayout: old.Layout == next.Layout, OldLocations: w.openLocations()}
	w.useMap(next.StagedMap)
	w.row.Layout = next.Layout
	w.row.MissingTiles = next.MissingTiles
	w.row.Start = next.Start
	w.row.Rules.HexMiles = next.HexMiles
	for _, party := range w.LoadParties() {
		if next.id == previous.id {
			change.Archive = party.loadArchive()
		}
		party.saveArchive()
		migrations = append(migrations, party.Game.MigrateToNewMap(change))
		party.incrementEpoch()
	}
	return migrations
}

// loadArchive returns nil for a party that was created after the previous map was replaced.
func (p *PartyHandle) loadArchive() *engine.Archive {
	scope := p.World.scope
	position, found := previousParties.open(scope, 0, "").Get(p.ID)
	if !found {
		return nil
	}
	archive := &engine.Archive{
		ArchivedPosition: position, Known: previousKnownLocations.open(scope, p.ID, "").query(""),
		Chart: map[engine.ChartLayer][]engine.Row[hex.Hex, engine.ChartEntry]{},
	}
	for _, layer := range engine.Confirmed.Choices() {
		archive.Chart[layer] = previousCharts.open(scope, p.ID, string(layer)).query("")
		charts.open(scope, p.ID, string(layer)).ListAll() // Spares a query for each restored entry.
	}
	return archive
}

func (p *PartyHandle) saveArchive() {
	tx := p.World.tx
	previousParties.open(p.World.scope, 0, "").Put(p.ID, engine.ArchivedPosition{
		Position: p.row.Position, Watch: p.row.Watch, Lost: p.row.Lost, Doubt: p.row.Doubt,
		LostPeriodCount: p.row.LostPeriodCount,
	})
	for _, group := range archiveRows {
		tx.deleteRows(group, "party = ?", p.ID)
	}
	charts.copyToArchive(tx, p.ID)
	knownLocations.copyToArchive(tx, p.ID)
}

// copyToArchive copies the committed rows of partyID in SQL, a range of keys at a time.
func (t *table[K, V]) copyToArchive(tx *Tx, partyID int64) {
	const rowsPerChunk = 2 * chunkWeight
	keys := strings.Join(t.primaryKeyNames[1:], ", ")
	columns := strings.Join(slices.Concat(t.primaryKeyNames, t.valueNames), ", ")
	firstKeys := tx.queryColumn[string](fmt.Sprintf(`SELECT json_array(%s) FROM
		(SELECT %[1]s, row_number() OVER (ORDER BY %[1]s) AS position FROM %s WHERE party = ?) WHERE position %% %d = 1`,
		keys, t.name, rowsPerChunk), partyID)
	sql := fmt.Sprintf(`INSERT INTO %s (%s) SELECT %[2]s FROM %s
		WHERE party = ? AND (%s) >= (SELECT %s FROM (SELECT ? AS value)) ORDER BY %[4]s LIMIT %[6]d`,
		archivePrefix+t.name, columns, t.name, keys, formatArrayElements(len(t.primaryKeyNames)-1), rowsPerChunk)
	for _, firstKey := range firstKeys {
		tx.execWeighted(chunkWeight, sql, partyID, firstKey)
	}
}
