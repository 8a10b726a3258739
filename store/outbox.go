package store

import (
	"errors"
	"slices"
	"time"
)

// TokenLifetime is how long Discord accepts an interaction's token.
const TokenLifetime = 15 * time.Minute

// ErrTokenExpired stands for the response to an interaction whose token has been deleted.
var ErrTokenExpired = errors.New("the interaction's token has expired")

// OutboxRow is an undelivered message.
type OutboxRow struct {
	ID        int64
	Guild     string
	CreatedAt int64
	// Token is the interaction's, and is deleted when it expires. Entry is opaque to the store.
	Token, Entry string
}

// AddOutboxRow stores row with the transaction's action, and returns its id.
func (tx *Tx) AddOutboxRow(row OutboxRow) int64 {
	id := tx.store.ids.outbox.Add(1)
	tx.exec("INSERT INTO outbox (id, guild, created_at, token, entry) VALUES (?, ?, ?, ?, ?)",
		id, row.Guild, row.CreatedAt, row.Token, row.Entry)
	return id
}

// DeleteOutboxRows deletes the rows with ids.
func (tx *Tx) DeleteOutboxRows(ids []int64) {
	for chunk := range slices.Chunk(ids, chunkWeight) {
		tx.execWeighted(len(chunk), "DELETE FROM outbox WHERE id IN (SELECT value FROM json_each(?))", tx.encodeJSON(chunk))
	}
}

// ListOutboxRows lists every undelivered message, oldest first.
func (tx *Tx) ListOutboxRows() (rows []OutboxRow) {
	var row OutboxRow
	tx.scanRows("SELECT id, guild, created_at, token, entry FROM outbox ORDER BY id", nil,
		[]any{&row.ID, &row.Guild, &row.CreatedAt, &row.Token, &row.Entry}, func() { rows = append(rows, row) })
	return rows
}
