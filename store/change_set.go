package store

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"log/slog"
	"time"
)

const (
	// chunkWeight bounds the work of one writer job, to about 4 ms. Writing one small row weighs one.
	chunkWeight = 400
	// bytesPerWeight is how much text or binary data costs as much as a row.
	bytesPerWeight = 600
	// applyRetryDelay is the time between attempts to apply a committed change set, as while the disk is full.
	applyRetryDelay = time.Second
)

// statement is one write. Args holds only driver values. Its field names are stored in staged_chunk.
type statement struct {
	SQL  string
	Args []any
}

// changeSet is the writes of a transaction.
//
// One that fits in a chunk is committed as one job. A larger one is written ahead to staged_chunk, committed by one
// small job, and applied chunk by chunk while its worlds stay locked.
type changeSet struct {
	job
	// stagedID is nonzero once a chunk has been staged.
	stagedID int64
}

// exec adds a statement that writes about one row.
func (tx *Tx) exec(sql string, args ...any) { tx.execWeighted(1, sql, args...) }

func (tx *Tx) execWeighted(weight int, sql string, args ...any) {
	if tx.mode == readOnly {
		tx.fail(errReadOnly)
	}
	for _, arg := range args {
		switch value := arg.(type) {
		case string:
			weight += len(value) / bytesPerWeight
		case []byte:
			weight += len(value) / bytesPerWeight
		}
	}
	if tx.weight > 0 && tx.weight+weight > chunkWeight {
		tx.flushChunk()
	}
	tx.statements = append(tx.statements, statement{sql, args})
	tx.weight += weight
}

// flushChunk hands the buffered statements to the writer, to execute or to stage.
func (tx *Tx) flushChunk() {
	chunk := &job{statements: tx.statements, weight: tx.weight}
	tx.statements = nil
	tx.weight = 0
	if tx.mode == atomicWrite {
		if tx.stagedID == 0 {
			tx.stagedID = tx.store.ids.changeSet.Add(1)
		}
		var encoded bytes.Buffer
		tx.fail(gob.NewEncoder(&encoded).Encode(chunk.statements))
		chunk.statements = []statement{
			{"INSERT INTO staged_chunk (change_set, statements) VALUES (?, ?)", []any{tx.stagedID, encoded.Bytes()}},
		}
	}
	if tx.err == nil {
		tx.fail(tx.store.submit(chunk))
	}
}

func (tx *Tx) commit() error {
	if tx.stagedID == 0 {
		if tx.statements == nil && tx.interactionID == 0 && !tx.checkpointRequested {
			return nil
		}
		return tx.store.submit(&tx.job)
	}
	tx.flushChunk()
	tx.statements = []statement{{"INSERT INTO committed_change_set (id) VALUES (?)", []any{tx.stagedID}}}
	if tx.err == nil {
		tx.fail(tx.store.submit(&tx.job))
	}
	if tx.err != nil {
		return tx.err
	}
	committedID := tx.stagedID
	tx.stagedID = 0
	// The action is committed, and its world must stay locked until it is whole.
	for {
		err := tx.store.applyChangeSet(committedID, tx.checkpointRequested)
		if err == nil || errors.Is(err, errClosed) {
			return err
		}
		slog.Error("cannot apply a committed change set; its world waits", "error", err, "retry_in", applyRetryDelay)
		time.Sleep(applyRetryDelay)
	}
}

func (tx *Tx) discardStagedChunks() error {
	if tx.stagedID == 0 {
		return nil
	}
	return tx.store.writeInChunks(func(cleanup *Tx) error {
		cleanup.deleteRows(rowGroup{"staged_chunk", "id", 1}, "change_set = ?", tx.stagedID)
		return nil
	})
}

// applyChangeSet executes and deletes each remaining chunk of a committed change set, in order.
func (s *Store) applyChangeSet(id int64, checkpointRequested bool) error {
	r := reader{source: s.readerPool}
	for _, chunkID := range r.queryColumn[int64]("SELECT id FROM staged_chunk WHERE change_set = ? ORDER BY id", id) {
		chunk := &job{weight: chunkWeight}
		encoded := r.queryValue[[]byte]("SELECT statements FROM staged_chunk WHERE id = ?", chunkID)
		r.fail(gob.NewDecoder(bytes.NewReader(encoded)).Decode(&chunk.statements))
		chunk.statements = append(chunk.statements, statement{"DELETE FROM staged_chunk WHERE id = ?", []any{chunkID}})
		if r.err == nil {
			r.fail(s.submit(chunk))
		}
	}
	if r.err != nil {
		return fmt.Errorf("apply change set %d: %w", id, r.err)
	}
	return s.submit(&job{
		statements:          []statement{{"DELETE FROM committed_change_set WHERE id = ?", []any{id}}},
		checkpointRequested: checkpointRequested,
	})
}

// recoverChangeSets finishes the change sets that were committed before a crash, and drops the others.
func (s *Store) recoverChangeSets() error {
	return s.writeInChunks(func(tx *Tx) error {
		for _, id := range tx.queryColumn[int64]("SELECT id FROM committed_change_set ORDER BY id") {
			if err := s.applyChangeSet(id, true); err != nil {
				return err
			}
		}
		tx.deleteRows(rowGroup{"staged_chunk", "id", 1}, "true")
		tx.fail(s.ids.synchronize(s.readerPool))
		return nil
	})
}
