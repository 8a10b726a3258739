// Package store keeps the games in SQLite.
//
// A transaction locks the worlds that it loads, reads through a pool of connections, and buffers its writes as a
// change set. One goroutine commits the change sets that are waiting with one fsync. It runs no game logic, and
// takes a large change set in bounded chunks, so no world waits for another.
package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/moby/locker"

	"trackless/migrations"
	"trackless/store/backup"
	"trackless/store/dbfile"
)

const (
	// readerCount is the size of the read pool. Every commit empties their page caches, so those are small.
	readerCount = 4
	// maxQuickCheckBytes is the size up to which a database is read through on opening, which takes milliseconds.
	// A larger one is left to the daily backup.
	maxQuickCheckBytes = 4 << 20
	// filePragmas are kept in the file. A watch changes a few bytes in each of several pages, so small pages make a
	// cheap commit.
	filePragmas = "PRAGMA page_size = 2048; PRAGMA journal_mode = WAL"
)

// Store is an open database.
type Store struct {
	paths                  backup.Paths
	fileLock               *flock.Flock
	writerPool, readerPool *sql.DB

	jobs             chan *job
	closing, stopped chan struct{}

	locks locker.Locker
	// worldCache holds the rows that each world's last action used, and channelCache each channel's party.
	worldCache   *lru.Cache[int64, *worldScope]
	channelCache *lru.Cache[channelKey, partyKey]
	// generation increases when another program writes to the database, which invalidates worldCache.
	generation atomic.Int64
	ids        idAllocator
	// removedGuilds holds the keys of the departure table, so that other guilds' actions need not update it.
	removedGuilds sync.Map
}

// Open opens or creates the database at path, with its backups in a directory beside it.
func Open(ctx context.Context, path string) (*Store, error) {
	return open(ctx, backup.Paths{Database: path, Backups: filepath.Join(filepath.Dir(path), "backups")}, migrations.Files)
}

// OpenWithBackups opens or creates the database, and backs it up before any migration. It fails with one of the
// errors of package dbfile if the file is in use, damaged, newer or not ours, or if it is missing and has backups.
func OpenWithBackups(ctx context.Context, paths backup.Paths) (*Store, error) {
	if err := paths.CheckNotMissing(ctx); err != nil {
		return nil, err
	}
	return open(ctx, paths, migrations.Files)
}

func open(ctx context.Context, paths backup.Paths, schema fs.FS) (*Store, error) {
	path, fileLock, err := dbfile.Lock(paths.Database)
	if err != nil {
		return nil, err
	}
	s := &Store{
		paths: paths, fileLock: fileLock,
		writerPool: dbfile.Connect(path, "_synchronous=FULL&_txlock=immediate&_secure_delete=on", 1),
		readerPool: dbfile.Connect(path, "_query_only=on&_cache_size=-500", readerCount),
		jobs:       make(chan *job, maxBatchSize), closing: make(chan struct{}), stopped: make(chan struct{}),
	}
	s.worldCache, _ = lru.New[int64, *worldScope](maxCachedWorlds) // It fails only for a size below one.
	s.channelCache, _ = lru.New[channelKey, partyKey](maxCachedWorlds)
	if err := s.start(ctx, path, schema); err != nil {
		return nil, errors.Join(err, s.closeFiles())
	}
	if err := errors.Join(s.recoverChangeSets(), s.loadRemovedGuilds(ctx)); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// start checks and migrates the database at path, and starts the writer.
func (s *Store) start(ctx context.Context, path string, schema fs.FS) error {
	check := dbfile.HeaderCheck
	if info, err := os.Stat(path); err == nil && info.Size() <= maxQuickCheckBytes {
		check = dbfile.QuickCheck
	}
	version, err := dbfile.CheckSchema(ctx, path, schema, check)
	if err != nil {
		return err
	}
	dbfile.RestrictMode(path)
	if _, err := s.writerPool.ExecContext(ctx, filePragmas); err != nil {
		return err
	}
	if err := s.migrate(ctx, schema, version); err != nil {
		return err
	}
	s.writerPool.SetMaxOpenConns(2) // The second is for background checkpoints.
	s.writerPool.SetMaxIdleConns(2)
	return s.startWriter(ctx)
}

// Close finishes the writes that are waiting and closes the database. No call may follow it.
func (s *Store) Close() error {
	close(s.closing)
	<-s.stopped
	return s.closeFiles()
}

func (s *Store) closeFiles() error {
	return errors.Join(s.readerPool.Close(), s.writerPool.Close(), s.fileLock.Close())
}
