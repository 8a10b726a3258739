package store

import (
	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
)

type worldRow struct {
	engine.World
	guild string
	mapID int64
}

// WorldHandle is a world that a transaction has locked and loaded.
type WorldHandle struct {
	ID int64

	row     worldRow
	isNew   bool
	tx      *Tx
	scope   *worldScope
	parties []*PartyHandle
}

// WorldSummary is a world as a GM picks it from a list.
type WorldSummary struct {
	ID   int64
	Name string
	// FirstParty helps to tell it from others of the same name.
	FirstParty string
}

// LoadWorld locks and loads the world with id. It returns nil if there is none.
func (tx *Tx) LoadWorld(id int64) *WorldHandle {
	scope := tx.lockWorld(id)
	row, found := worlds.open(scope, 0, "").Get(id)
	if !found {
		return nil
	}
	return &WorldHandle{ID: id, row: row, tx: tx, scope: scope}
}

// CreateWorld adds world to guild, on the map m, with one GM. The transaction must hold the guild's lock.
func (tx *Tx) CreateWorld(guild, gm string, world engine.World, m StagedMap) *WorldHandle {
	id := tx.store.ids.world.Add(1)
	w := &WorldHandle{ID: id, row: worldRow{World: world, guild: guild}, isNew: true, tx: tx, scope: tx.lockWorld(id)}
	w.useMap(m)
	w.saveRows()
	w.AddGM(gm)
	return w
}

// ListWorldsByGM lists the worlds that gm runs in guild.
func (tx *Tx) ListWorldsByGM(guild, gm string) (found []WorldSummary) {
	var w WorldSummary
	tx.scanRows(`SELECT id, name, coalesce((SELECT name FROM party WHERE party.world = world.id ORDER BY id LIMIT 1), '')
		FROM gm CROSS JOIN world ON id = gm.world WHERE user = ? AND guild = ? ORDER BY id`,
		[]any{gm, guild}, []any{&w.ID, &w.Name, &w.FirstParty}, func() { found = append(found, w) })
	return found
}

// GetGuildUsage counts the worlds of guild and the hexes of their maps.
func (tx *Tx) GetGuildUsage(guild string) (worldCount, hexCount int) {
	tx.scanRows("SELECT count(*), coalesce(sum(hexes), 0) FROM world WHERE guild = ?",
		[]any{guild}, []any{&worldCount, &hexCount}, func() {})
	return worldCount, hexCount
}

// GetState returns a copy of the world's settings.
func (w *WorldHandle) GetState() engine.World { return w.row.World }

// GetSummary returns the world's id and name.
func (w *WorldHandle) GetSummary() WorldSummary { return WorldSummary{ID: w.ID, Name: w.row.Name} }

// HasGM reports whether user is one of the world's GMs.
func (w *WorldHandle) HasGM(user string) bool {
	_, found := gms.open(w.scope, w.ID, "").Get(user)
	return found
}

// ListGMs lists the users who run the world.
func (w *WorldHandle) ListGMs() (users []string) {
	for _, row := range gms.open(w.scope, w.ID, "").ListAll() {
		users = append(users, row.Key)
	}
	return users
}

// AddGM lets user run the world.
func (w *WorldHandle) AddGM(user string) { gms.open(w.scope, w.ID, "").Put(user, struct{}{}) }

// RemoveGM stops user running the world.
func (w *WorldHandle) RemoveGM(user string) { gms.open(w.scope, w.ID, "").Delete(user) }

// CountTextBytes returns an upper bound on the committed text in the world's locations and encounter tables.
func (w *WorldHandle) CountTextBytes() int {
	return w.tx.queryValue[int](`SELECT
		(SELECT coalesce(sum(octet_length(name) + octet_length(description) + octet_length(notes)), 0)
			FROM place WHERE map = ?) +
		(SELECT coalesce(sum(octet_length(entries)), 0) FROM encounter_table WHERE world = ?)`, w.row.mapID, w.ID)
}

func (w *WorldHandle) openTiles() *rowSet[hex.Hex, model.Tile] {
	rows := tiles.open(w.scope, w.row.mapID, "")
	rows.isComplete = rows.isComplete || w.row.HexCount == 0
	return rows
}

func (w *WorldHandle) openLocations() *rowSet[engine.LocationID, model.Location] {
	return locations.open(w.scope, w.row.mapID, "")
}

// saveRows writes the rows of the world and its loaded parties, where they have changed.
func (w *WorldHandle) saveRows() {
	worlds.open(w.scope, 0, "").Put(w.ID, w.row)
	for _, party := range w.parties {
		parties.open(w.scope, 0, "").Put(party.ID, party.row)
	}
}
