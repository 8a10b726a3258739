package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

// maxBatchSize caps the jobs that share a commit, so that one batch is being answered while the next is written.
const maxBatchSize = 48

const maxPreparedCount = 128

// anyGeneration is the generation of a job that used no cached rows.
const anyGeneration = 0

const writerPragmas = `
	PRAGMA foreign_keys = ON;
	PRAGMA temp_store = MEMORY;
	PRAGMA wal_autocheckpoint = 0;
	PRAGMA journal_size_limit = 20000000  -- the log grows while a backup reads, and should shrink after
`

var errClosed = errors.New("the database is closed")

// job is statements that the writer executes in one transaction.
type job struct {
	statements []statement
	weight     int
	// interactionID, if nonzero, must not have been committed before.
	interactionID int64
	// generation must be the store's, unless it is anyGeneration.
	generation          int64
	checkpointRequested bool
	result              chan error
}

// submit returns once j has been committed or has failed.
func (s *Store) submit(j *job) error {
	j.result = make(chan error, 1)
	select {
	case s.jobs <- j:
	case <-s.stopped:
	}
	select {
	case err := <-j.result:
		return err
	case <-s.stopped:
		return errClosed
	}
}

type writer struct {
	store *Store
	conn  *sql.Conn
	// prepared replaces the driver's statement cache, which skips writes while foreign keys are on.
	prepared *lru.Cache[string, *sql.Stmt]
	// dataVersion changes when another program has written to the database.
	dataVersion int64

	checkpointTimer *time.Timer
	// checkpointPending is set until a requested checkpoint has succeeded.
	checkpointPending bool
	// loggedWeight is the work since the last background checkpoint. backgroundDone is nil unless one is running.
	loggedWeight   int
	backgroundDone chan struct{}
}

func (s *Store) startWriter(ctx context.Context) error {
	conn, err := s.writerPool.Conn(ctx)
	if err != nil {
		return err
	}
	w := &writer{store: s, conn: conn, checkpointTimer: time.NewTimer(0)}
	w.prepared, _ = lru.NewWithEvict(maxPreparedCount, func(_ string, evicted *sql.Stmt) { evicted.Close() })
	if err := errors.Join(w.exec(writerPragmas), w.detectExternalWrite()); err != nil {
		return errors.Join(err, conn.Close())
	}
	go w.run()
	return nil
}

func (w *writer) run() {
	defer close(w.store.stopped)
	defer w.conn.Close()
	defer w.prepared.Purge()
	for {
		select {
		case first := <-w.store.jobs:
			w.commitAndReply(w.collectBatch(first))
		case <-w.checkpointTimer.C:
			w.checkpoint()
		case <-w.backgroundDone:
			w.finishBackgroundCheckpoint()
		case <-w.store.closing:
			return
		}
	}
}

func (w *writer) collectBatch(first *job) []*job {
	batch := []*job{first}
	for weight := first.weight; len(batch) < maxBatchSize && weight < 2*chunkWeight && len(w.store.jobs) > 0; {
		next := <-w.store.jobs
		batch = append(batch, next)
		weight += next.weight
	}
	return batch
}

// commitAndReply commits batch in one transaction. If that fails, each job is tried alone, so that it gets its own
// result. That is rare, and spares every job a savepoint.
func (w *writer) commitAndReply(batch []*job) {
	results, err := w.commit(batch)
	if err != nil {
		_ = w.exec("ROLLBACK") // A full disk may have rolled back already.
		for _, j := range batch {
			if len(batch) == 1 {
				j.result <- err
			} else {
				w.commitAndReply([]*job{j})
			}
		}
		return
	}
	w.scheduleCheckpoint(batch)
	for i, j := range batch {
		j.result <- results[i]
	}
}

// commit returns, for each job, nil or the reason why it was skipped.
func (w *writer) commit(batch []*job) (results []error, err error) {
	if err := w.exec("BEGIN IMMEDIATE"); err != nil {
		return nil, err
	}
	if err := w.detectExternalWrite(); err != nil {
		return nil, err
	}
	for _, j := range batch {
		err := w.execute(j)
		if err != nil && !errors.Is(err, errStaleCache) && !errors.Is(err, ErrDuplicateInteraction) {
			return nil, err
		}
		results = append(results, err)
	}
	return results, w.exec("COMMIT")
}

func (w *writer) execute(j *job) error {
	if j.generation != anyGeneration && j.generation != w.store.generation.Load() {
		return errStaleCache
	}
	if j.interactionID != 0 {
		result, err := w.execPrepared("INSERT INTO interaction (id) VALUES (?) ON CONFLICT DO NOTHING", j.interactionID)
		if err != nil {
			return err
		}
		if count, _ := result.RowsAffected(); count == 0 {
			return ErrDuplicateInteraction
		}
	}
	for _, s := range j.statements {
		if _, err := w.execPrepared(s.SQL, s.Args...); err != nil {
			return err
		}
	}
	return nil
}

// exec has no cancellable context: interrupting one statement would roll back the whole batch.
func (w *writer) exec(query string) error {
	_, err := w.conn.ExecContext(context.Background(), query)
	return err
}

func (w *writer) execPrepared(query string, args ...any) (result sql.Result, err error) {
	prepared, found := w.prepared.Get(query)
	if !found {
		if prepared, err = w.conn.PrepareContext(context.Background(), query); err != nil {
			return nil, err
		}
		w.prepared.Add(query, prepared)
	}
	return prepared.Exec(args...)
}

func (w *writer) detectExternalWrite() error {
	r := reader{source: w.conn}
	version := r.queryValue[int64]("PRAGMA data_version")
	if r.err != nil || version == w.dataVersion {
		return r.err
	}
	w.dataVersion = version
	defer w.store.generation.Add(1)
	return w.store.ids.synchronize(w.conn)
}
