package store

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"trackless/engine"
	"trackless/engine/hex"
)

// keyType is how a table's key is stored and ordered.
type keyType[K comparable] struct {
	bind    func(*K) []column
	compare func(a, b K) int
}

func newScalarKey[K cmp.Ordered](name string) keyType[K] {
	return keyType[K]{func(key *K) []column { return []column{{name, key}} }, cmp.Compare[K]}
}

var hexKey = keyType[hex.Hex]{
	func(h *hex.Hex) []column { return []column{{"col", &h.Col}, {"row", &h.Row}} }, hex.Compare,
}

// tableSpec describes how one kind of record is stored. A row is identified by its owner's columns and its key.
type tableSpec[K comparable, V any] struct {
	name        string
	ownerNames  []string
	key         keyType[K]
	bindColumns func(*V) []column
	// getHex and getName are set for tables that are listed by hex or by name.
	getHex  func(engine.Row[K, V]) hex.Hex
	getName func(V) string
	// isAppendOnly rows are never updated, so a write needs no read, and undo only the key.
	isAppendOnly bool
	// isCached rows are kept between actions.
	isCached bool
}

// table is a tableSpec with its SQL.
type table[K comparable, V any] struct {
	tableSpec[K, V]
	keyNames, primaryKeyNames, valueNames []string
	selectSQL, insertSQL, deleteSQL       string
	keyCondition, keyOrder                string
	// updates maps a bit mask of changed columns to their *updateStatement.
	updates sync.Map
}

type updateStatement struct {
	sql   string
	names []string
}

func newTable[K comparable, V any](spec tableSpec[K, V]) *table[K, V] {
	t := &table[K, V]{
		tableSpec: spec, keyNames: listNames(spec.key.bind(new(K))), valueNames: listNames(spec.bindColumns(new(V))),
	}
	t.primaryKeyNames = slices.Concat(spec.ownerNames, t.keyNames)
	t.selectSQL = "SELECT " + strings.Join(slices.Concat(t.keyNames, t.valueNames), ", ") + " FROM " + t.name +
		" WHERE true" + formatConditions(spec.ownerNames)
	all := slices.Concat(t.primaryKeyNames, t.valueNames)
	t.insertSQL = "INSERT INTO " + t.name + " (" + strings.Join(all, ", ") + ") VALUES (" + formatPlaceholders(len(all)) +
		")"
	t.deleteSQL = "DELETE FROM " + t.name + " WHERE true" + formatConditions(t.primaryKeyNames)
	t.keyCondition = formatConditions(t.keyNames)
	t.keyOrder = " ORDER BY " + strings.Join(t.keyNames, ", ")
	return t
}

// getUpdate returns the statement that sets the columns whose indexes are the bits of mask.
func (t *table[K, V]) getUpdate(mask uint64) *updateStatement {
	if update, found := t.updates.Load(mask); found {
		return update.(*updateStatement)
	}
	update := &updateStatement{names: selectByMask(t.valueNames, mask)}
	update.sql = "UPDATE " + t.name + " SET " + strings.Join(update.names, " = ?, ") + " = ? WHERE true" +
		formatConditions(t.primaryKeyNames)
	t.updates.Store(mask, update)
	return update
}

func selectByMask[T any](items []T, mask uint64) (selected []T) {
	for i, item := range items {
		if mask&(1<<i) != 0 {
			selected = append(selected, item)
		}
	}
	return selected
}

// formatConditions returns " AND name = ?" for each of names.
func formatConditions(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return " AND " + strings.Join(names, " = ? AND ") + " = ?"
}

func formatPlaceholders(count int) string { return strings.Repeat(", ?", count)[2:] }

// formatArrayElements returns the SQL for the first count elements of the arrays that json_each yields.
func formatArrayElements(count int) string {
	elements := make([]string, count)
	for i := range elements {
		elements[i] = "value ->> " + strconv.Itoa(i)
	}
	return strings.Join(elements, ", ")
}
