package store

import (
	"encoding/json"
	"slices"
)

// ForgetUser removes the id of user from the data of guild, and deletes nothing else: characters stay as hirelings,
// timers keep running, and every action can still be undone. It returns how many characters the user played and how
// many worlds they ran. The transaction must hold the guild's lock.
func (tx *Tx) ForgetUser(guild, user string) (characterCount, worldCount int) {
	const (
		knownIn = "SELECT world FROM world_user JOIN world ON id = world WHERE guild = ? AND user = ?"
		inWorld = " AND party IN (SELECT id FROM party WHERE world = ?2)"
	)
	for _, worldID := range tx.queryColumn[int64](knownIn, guild, user) {
		tx.lockWorld(worldID)
		characterCount += tx.queryValue[int]("SELECT count(*) FROM member WHERE player = ?1"+inWorld, user, worldID)
		worldCount += tx.queryValue[int]("SELECT count(*) FROM gm WHERE user = ? AND world = ?", user, worldID)
		for _, sql := range []string{
			"UPDATE member SET player = '' WHERE player = ?1" + inWorld,
			"UPDATE timer SET gm = '' WHERE gm = ?1" + inWorld,
			"DELETE FROM gm WHERE user = ?1 AND world = ?2",
			"DELETE FROM world_user WHERE user = ?1 AND world = ?2",
		} {
			tx.exec(sql, user, worldID)
		}
		const mentioning = "SELECT rowid FROM action WHERE instr(changes, json_quote(?1))" + inWorld
		for _, rowID := range tx.queryColumn[int64](mentioning, user, worldID) {
			tx.anonymizeUndoRecord(rowID, user)
		}
	}
	tx.requestCheckpoint()
	return characterCount, worldCount
}

// anonymizeUndoRecord keeps an undo from restoring the id of user.
func (tx *Tx) anonymizeUndoRecord(rowID int64, user string) {
	changes, err := decodeChanges(tx.queryValue[string]("SELECT changes FROM action WHERE rowid = ?", rowID))
	tx.fail(err)
	changes = slices.DeleteFunc(changes, func(c change) bool { return c.Table == gms.name && c.Key[1] == user })
	for _, c := range changes {
		index := slices.Index(c.Names, "player")
		for _, values := range [][]any{c.Before, c.After} {
			if index >= 0 && values != nil && values[index] == user {
				values[index] = ""
			}
		}
	}
	encoded, err := json.Marshal(changes)
	tx.fail(err)
	tx.exec("UPDATE action SET changes = ? WHERE rowid = ?", string(encoded), rowID)
}
