package store

import (
	"slices"
	"strings"

	"trackless/engine"
)

// rowSet is one owner's rows of a table, as a transaction sees them. It implements engine.Table.
type rowSet[K comparable, V any] struct {
	*table[K, V]
	*rowBuffer[K, V]
	scope *worldScope
	owner []any
	// selectSQL and includes narrow a view of the rows. They must agree.
	selectSQL string
	includes  func(V) bool
}

type rowBuffer[K comparable, V any] struct {
	rows map[K]bufferedRow[V]
	// isComplete is set when rows holds every row.
	isComplete   bool
	pendingCount int
	// insertCount counts new rows. Past maxRecordedInserts, their keys go in tx.changes[bulkChangeIndex].
	insertCount, bulkChangeIndex int
}

type bufferedRow[V any] struct {
	// value is nil for a row that does not exist.
	value     *V
	isPending bool
}

// open returns the rows of one owner. layer is for tables whose owner has a second column.
func (t *table[K, V]) open(scope *worldScope, ownerID int64, layer string) *rowSet[K, V] {
	key := rowSetKey{t.name, ownerID, layer}
	if rows, found := scope.rowSets[key]; found {
		return rows.(*rowSet[K, V])
	}
	rows := &rowSet[K, V]{
		table: t, rowBuffer: &rowBuffer[K, V]{rows: map[K]bufferedRow[V]{}}, scope: scope,
		owner: []any{ownerID, layer}[:len(t.ownerNames)], selectSQL: t.selectSQL,
	}
	scope.rowSets[key] = rows
	return rows
}

// newView returns a read-only view for listing. selectSQL must yield the rows for which includes is true.
func (r *rowSet[K, V]) newView(selectSQL string, includes func(V) bool) *rowSet[K, V] {
	return &rowSet[K, V]{r.table, r.rowBuffer, r.scope, r.owner, selectSQL, includes}
}

// query returns the committed rows that clause selects.
func (r *rowSet[K, V]) query(clause string, args ...any) (found []engine.Row[K, V]) {
	var row engine.Row[K, V]
	destinations := listFields(append(r.key.bind(&row.Key), r.bindColumns(&row.Value)...))
	r.scope.tx.scanRows(r.selectSQL+clause, slices.Concat(r.owner, args), destinations, func() {
		found = append(found, row)
	})
	return found
}

func (r *rowSet[K, V]) encodeKey(key K) []any { return r.scope.tx.encodeColumns(r.key.bind(&key)) }

func (r *rowSet[K, V]) load(key K) bufferedRow[V] {
	row, found := r.rows[key]
	if found || r.isComplete {
		return row
	}
	if rows := r.query(r.keyCondition, r.encodeKey(key)...); rows != nil {
		row.value = &rows[0].Value
	}
	if r.includes == nil {
		r.rows[key] = row
	}
	return row
}

func (r *rowSet[K, V]) Get(key K) (value V, found bool) {
	if row := r.load(key); row.value != nil {
		return *row.value, true
	}
	return value, false
}

func (r *rowSet[K, V]) Put(key K, value V) {
	if r.isAppendOnly {
		r.insert(key, &value, false)
		return
	}
	old := r.load(key)
	if old.value == nil {
		r.insert(key, &value, old.isPending)
		return
	}
	tx := r.scope.tx
	before := r.bindColumns(old.value)
	after := r.bindColumns(&value)
	mask := compareColumns(before, after)
	if mask == 0 {
		return
	}
	update := r.getUpdate(mask)
	c := r.newChange(key, update.names)
	c.Before = tx.encodeColumns(selectByMask(before, mask))
	c.After = tx.encodeColumns(selectByMask(after, mask))
	tx.exec(update.sql, slices.Concat(c.After, c.Key)...)
	tx.recordChange(c)
	r.setPending(key, &value)
}

func (r *rowSet[K, V]) insert(key K, value *V, wasDeleted bool) {
	tx := r.scope.tx
	c := r.newChange(key, r.valueNames)
	c.After = tx.encodeColumns(r.bindColumns(value))
	tx.exec(r.insertSQL, slices.Concat(c.Key, c.After)...)
	r.setPending(key, value)
	if r.isAppendOnly {
		c.Names = nil
		c.After = []any{}
	}
	if wasDeleted {
		tx.recordChange(c) // Its order against the deletion matters.
	} else {
		r.recordInsert(c)
	}
}

func (r *rowSet[K, V]) Delete(key K) {
	old := r.load(key)
	if old.value == nil {
		return
	}
	tx := r.scope.tx
	c := r.newChange(key, r.valueNames)
	c.Before = tx.encodeColumns(r.bindColumns(old.value))
	tx.exec(r.deleteSQL, c.Key...)
	tx.recordChange(c)
	r.setPending(key, nil)
}

func (r *rowSet[K, V]) DeleteFunc(shouldDelete func(V) bool) {
	var keys []K
	for _, row := range r.list(r.keyOrder, nil, matchAll, r.compareKeys) {
		if shouldDelete(row.Value) {
			keys = append(keys, row.Key)
		}
	}
	r.deleteKeys(keys)
}

// deleteKeys deletes many rows with few statements, and records nothing for undo.
func (r *rowSet[K, V]) deleteKeys(keys []K) {
	sql := "DELETE FROM " + r.name + " WHERE true" + formatConditions(r.ownerNames) + " AND (" +
		strings.Join(r.keyNames, ", ") + ") IN (SELECT " + formatArrayElements(len(r.keyNames)) + " FROM json_each(?))"
	for chunk := range slices.Chunk(keys, chunkWeight) {
		encodedKeys := make([][]any, len(chunk))
		for i, key := range chunk {
			encodedKeys[i] = r.encodeKey(key)
			r.setPending(key, nil)
		}
		r.scope.tx.execWeighted(len(chunk), sql, append(slices.Clone(r.owner), r.scope.tx.encodeJSON(encodedKeys))...)
	}
}

func (r *rowSet[K, V]) setPending(key K, value *V) {
	r.rows[key] = bufferedRow[V]{value, true}
	r.pendingCount++
}
