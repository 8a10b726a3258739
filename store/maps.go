package store

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
)

// StagedMap is a stored map, which need not be any world's.
type StagedMap struct {
	id                      int64
	HexCount, LocationCount int
	lastLocationID          engine.LocationID
}

// TerrainLabelCount is a map's own name for a terrain, and how many hexes have it.
type TerrainLabelCount struct {
	Label    string
	HexCount int
}

// WithMap stores m in chunks and calls use, which should give it to a world. If use fails, the map is deleted.
func (s *Store) WithMap(m *model.Map, use func(StagedMap) error) error {
	staged := StagedMap{s.ids.tileMap.Add(1), len(m.Tiles), len(m.Locations), engine.LocationID(len(m.Locations))}
	err := s.writeInChunks(func(tx *Tx) error {
		tx.exec("INSERT INTO map (id) VALUES (?)", staged.id)
		for _, h := range slices.SortedFunc(maps.Keys(m.Tiles), hex.Compare) {
			tiles.insertUnbuffered(tx, staged.id, h, m.Tiles[h])
		}
		for i, location := range m.Locations {
			locations.insertUnbuffered(tx, staged.id, engine.LocationID(i+1), location)
		}
		return nil
	})
	if err == nil {
		err = use(staged)
	}
	if err != nil {
		return errors.Join(err, s.deleteUnusedMaps("id = ?", staged.id))
	}
	return nil
}

func (t *table[K, V]) insertUnbuffered(tx *Tx, ownerID int64, key K, value V) {
	columns := slices.Concat([]column{{field: &ownerID}}, t.key.bind(&key), t.bindColumns(&value))
	tx.exec(t.insertSQL, tx.encodeColumns(columns)...)
}

// deleteUnusedMaps deletes the maps for which condition holds, unless a world uses them.
func (s *Store) deleteUnusedMaps(condition string, args ...any) error {
	return s.writeInChunks(func(tx *Tx) error {
		const unused = "SELECT id FROM map WHERE id NOT IN (SELECT map FROM world UNION ALL SELECT map FROM previous_map)"
		for _, id := range tx.queryColumn[int64](unused+" AND "+condition, args...) {
			tx.deleteMap(id)
		}
		return nil
	})
}

func (w *WorldHandle) useMap(m StagedMap) {
	w.row.mapID = m.id
	w.row.HexCount = m.HexCount
	w.row.LocationCount = m.LocationCount
	w.row.LastLocationID = m.lastLocationID
}

// MapID identifies the world's present map.
func (w *WorldHandle) MapID() int64 { return w.row.mapID }

// GetMapBounds returns the rectangle around the map's committed tiles, and false if it has none.
func (w *WorldHandle) GetMapBounds() (bounds hex.Bounds, found bool) {
	w.tx.scanRows("SELECT min(col), min(row), max(col), max(row) FROM tile WHERE map = ? GROUP BY map",
		[]any{w.row.mapID}, []any{&bounds.Min.Col, &bounds.Min.Row, &bounds.Max.Col, &bounds.Max.Row},
		func() { found = true })
	return bounds, found
}

// ListUnmappedLabels lists the labels of committed hexes that have no terrain, commonest first.
func (w *WorldHandle) ListUnmappedLabels() (found []TerrainLabelCount) {
	var count TerrainLabelCount
	w.tx.scanRows(`SELECT wording, count(*) FROM tile WHERE map = ? AND terrain = '' AND wording <> ''
		GROUP BY 1 ORDER BY 2 DESC, 1`,
		[]any{w.row.mapID}, []any{&count.Label, &count.HexCount}, func() { found = append(found, count) })
	return found
}

// SetTerrainByLabel gives terrain and, unless it is empty, newLabel to every hex with label, and returns how many
// there are. That may be the whole map, so it cannot be undone: the caller must call SaveAndClearUndo.
func (w *WorldHandle) SetTerrainByLabel(label string, terrain model.Terrain, newLabel string) (count int) {
	w.tx.undoDisabled = true
	rows := w.openTiles()
	for _, row := range rows.ListAll() {
		if strings.EqualFold(row.Value.Label, label) {
			rows.Put(row.Key, model.Tile{Terrain: terrain, Label: cmp.Or(newLabel, row.Value.Label), Routes: row.Value.Routes})
			count++
		}
	}
	return count
}
