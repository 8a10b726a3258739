package store

const (
	maxCachedWorlds = 1024
	// maxCachedRows is the most rows that one owner's table keeps between transactions.
	maxCachedRows = 24
)

// worldScope is the rows of one world that a transaction has read or written. Whoever holds the world's lock owns it.
//
// Between actions it waits in Store.worldCache. A transaction takes it out, and puts it back only after committing
// an ordinary action, whose writes all went through its row sets.
type worldScope struct {
	worldID    int64
	tx         *Tx
	generation int64
	rowSets    map[rowSetKey]cacheable
	// fullyRead holds the parties whose journals are known to have nothing unread.
	fullyRead   map[int64]bool
	isCacheable bool
}

type rowSetKey struct {
	table   string
	ownerID int64
	layer   string
}

// cacheable is a rowSet of any type.
type cacheable interface {
	// prepareForCache reports whether the row set is worth keeping after a commit.
	prepareForCache() bool
}

func (tx *Tx) takeScope(worldID int64) *worldScope {
	if tx.generation != anyGeneration {
		scope, found := tx.store.worldCache.Peek(worldID)
		if found && scope.generation == tx.generation && scope.isCacheable {
			scope.tx = tx
			scope.isCacheable = false
			return scope
		}
	}
	if tx.mode != readOnly {
		tx.store.worldCache.Remove(worldID)
	}
	return &worldScope{
		worldID: worldID, tx: tx, generation: tx.store.generation.Load(),
		rowSets: map[rowSetKey]cacheable{}, fullyRead: map[int64]bool{},
	}
}

func (s *worldScope) saveToCache() {
	if !s.isCacheable {
		return
	}
	for key, rows := range s.rowSets {
		if !rows.prepareForCache() {
			delete(s.rowSets, key)
		}
	}
	s.tx.store.worldCache.Add(s.worldID, s)
	s.tx = nil
}

func (r *rowSet[K, V]) prepareForCache() bool {
	r.pendingCount = 0
	r.insertCount = 0
	for key, row := range r.rows {
		r.rows[key] = bufferedRow[V]{value: row.value}
	}
	return r.isCached && len(r.rows) <= maxCachedRows
}
