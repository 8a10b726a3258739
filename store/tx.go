package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"trackless/engine/panicerror"
)

// ErrDuplicateInteraction means that the transaction's interaction has been committed before.
var ErrDuplicateInteraction = errors.New("duplicate interaction")

var (
	errStaleCache = errors.New("another program wrote to the database during the transaction")
	errReadOnly   = errors.New("write in a read-only transaction")
	errLockOrder  = errors.New("a transaction locked a second world without LockGuild")
)

type txMode int

const (
	readOnly txMode = iota
	// atomicWrite commits all of its statements or none.
	atomicWrite
	// chunkedWrite commits each chunk by itself. It is for rows that no world uses.
	chunkedWrite
)

// Tx is one transaction. It fails as a whole if any of its reads failed.
//
// Tables of the engine show the transaction's own writes. Other queries show only what has been committed.
type Tx struct {
	reader
	changeSet
	store *Store
	mode  txMode

	lockNames []string
	hasGuild  bool
	scopes    []*worldScope

	// changes is the undo record of the action in progress. undoDisabled keeps it empty.
	changes      []change
	undoDisabled bool
	afterCommit  []func()
}

// Read runs fn in a transaction that cannot write.
func (s *Store) Read(ctx context.Context, fn func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return s.runTx(readOnly, anyGeneration, fn)
}

// Write runs fn, and returns once its changes are on disk. If fn fails, nothing has changed. fn is run a second time
// if another program, such as the sqlite3 shell, has written to the database.
func (s *Store) Write(fn func(*Tx) error) error {
	err := s.runTx(atomicWrite, s.generation.Load(), fn)
	if errors.Is(err, errStaleCache) {
		return s.runTx(atomicWrite, anyGeneration, fn)
	}
	return err
}

// writeInChunks is Write without atomicity: after a failure, some of the statements of fn may have been committed.
func (s *Store) writeInChunks(fn func(*Tx) error) error {
	return s.runTx(chunkedWrite, anyGeneration, fn)
}

func (s *Store) runTx(mode txMode, generation int64, fn func(*Tx) error) error {
	tx := &Tx{source: s.readerPool, store: s, mode: mode, generation: generation}
	defer tx.unlockAll()
	err := tx.callRecovering(fn)
	if err == nil {
		err = tx.commit()
	}
	if err != nil {
		for _, scope := range tx.scopes {
			scope.isCacheable = false // It holds writes that were not committed.
		}
		return errors.Join(err, tx.discardStagedChunks())
	}
	for _, scope := range tx.scopes {
		scope.saveToCache()
	}
	for _, callback := range tx.afterCommit {
		callback()
	}
	return nil
}

func (tx *Tx) callRecovering(fn func(*Tx) error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = panicerror.FromRecovered(value)
		}
		err = cmp.Or(tx.err, err) // After a failed read, the result of fn means nothing.
	}()
	return fn(tx)
}

// SetInteractionID makes the commit fail with ErrDuplicateInteraction if id has been committed before.
func (tx *Tx) SetInteractionID(id int64) { tx.interactionID = id }

// AfterCommit calls callback once the transaction has committed, while its worlds are still locked.
func (tx *Tx) AfterCommit(callback func()) { tx.afterCommit = append(tx.afterCommit, callback) }

// LockGuild lets the transaction load several worlds of guild, or claim a channel in it. Call it before loading any
// world: only one transaction in a guild then holds more than one lock, so none can deadlock.
func (tx *Tx) LockGuild(guild string) {
	tx.lock("guild " + guild)
	tx.hasGuild = true
}

// lockWorld returns the scope of worldID, locking it if this is its first use.
func (tx *Tx) lockWorld(worldID int64) *worldScope {
	if index := slices.IndexFunc(tx.scopes, func(s *worldScope) bool { return s.worldID == worldID }); index >= 0 {
		return tx.scopes[index]
	}
	if len(tx.scopes) > 0 && !tx.hasGuild {
		tx.fail(errLockOrder)
	} else {
		tx.lock(strconv.FormatInt(worldID, 10))
	}
	scope := tx.takeScope(worldID)
	tx.scopes = append(tx.scopes, scope)
	return scope
}

// unlockLastWorld releases the world that was locked last, which must be unchanged.
func (tx *Tx) unlockLastWorld() {
	last := len(tx.lockNames) - 1
	_ = tx.store.locks.Unlock(tx.lockNames[last]) // It fails only for a name that is not locked.
	tx.lockNames = tx.lockNames[:last]
	tx.scopes = tx.scopes[:len(tx.scopes)-1]
}

func (tx *Tx) lock(name string) {
	tx.store.locks.Lock(name)
	tx.lockNames = append(tx.lockNames, name)
}

func (tx *Tx) unlockAll() {
	for _, name := range tx.lockNames {
		_ = tx.store.locks.Unlock(name)
	}
}
