package store

import (
	"slices"
	"time"

	"trackless/store/dbfile"
)

// checkpointDelay is how long the writer is idle before it empties the write-ahead log, and how soon it tries again
// if a reader was in the way.
const checkpointDelay = time.Second

// checkpointWeight is how much work, at most about 10 MB of log, starts a background checkpoint.
const checkpointWeight = 12 * chunkWeight

const passiveCheckpoint = "PRAGMA wal_checkpoint(PASSIVE)"

// requestCheckpoint empties the write-ahead log after the commit, because the log still holds what was deleted.
func (tx *Tx) requestCheckpoint() { tx.checkpointRequested = true }

// checkpoint copies the write-ahead log into the database file and truncates it. It waits for no reader; if one is
// in the way, the timer tries again.
func (w *writer) checkpoint() {
	r := reader{source: w.conn}
	var blocked bool
	r.fail(w.exec("PRAGMA busy_timeout = 0"))
	r.scanRows("PRAGMA wal_checkpoint(TRUNCATE)", nil, []any{&blocked, new(int), new(int)}, func() {})
	r.fail(w.exec("PRAGMA busy_timeout = " + dbfile.BusyTimeoutMillis))
	if blocked || r.err != nil {
		w.checkpointTimer.Reset(checkpointDelay)
	} else {
		w.checkpointPending = false
	}
}

// scheduleCheckpoint follows the commit of batch. Further commits delay an idle checkpoint, but not a requested one.
func (w *writer) scheduleCheckpoint(batch []*job) {
	for _, j := range batch {
		w.loggedWeight += j.weight
	}
	if w.loggedWeight >= checkpointWeight && w.backgroundDone == nil {
		w.startBackgroundCheckpoint()
	}
	switch {
	case slices.ContainsFunc(batch, func(j *job) bool { return j.checkpointRequested }):
		w.checkpointPending = true
		w.checkpoint()
	case !w.checkpointPending:
		w.checkpointTimer.Reset(checkpointDelay)
	}
}

// startBackgroundCheckpoint copies most of the log while commits go on. An automatic checkpoint would copy it all
// while every world waits.
func (w *writer) startBackgroundCheckpoint() {
	done := make(chan struct{})
	w.backgroundDone = done
	w.loggedWeight = 0
	go func() {
		defer close(done)
		_, _ = w.store.writerPool.Exec(passiveCheckpoint) // A later checkpoint copies whatever this one leaves.
	}()
}

// finishBackgroundCheckpoint copies what was committed meanwhile, because the log restarts only once it is all copied.
func (w *writer) finishBackgroundCheckpoint() {
	w.backgroundDone = nil
	_ = w.exec(passiveCheckpoint)
}
