package store

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"slices"
	"strings"
)

// maxRecordedInserts is how many of an action's new rows in one table are recorded whole. Of the rest, undo keeps
// only the keys.
const maxRecordedInserts = 64

// change is one row before and after a write. A row that did not exist, or no longer does, has nil there.
// It names its table and columns, so that it can still be undone after a migration has added others.
type change struct {
	Table    string   `json:"in"`
	KeyNames []string `json:"by"`
	Key      []any    `json:"at"`
	Names    []string `json:"of"`
	Before   []any    `json:"was"`
	After    []any    `json:"now"`
	// InsertedKeys makes it many new rows instead. Key is then their owner, and Names the columns of these keys.
	InsertedKeys [][]any `json:"gained,omitzero"`
}

func decodeChanges(encoded string) (changes []change, err error) {
	decoder := json.NewDecoder(strings.NewReader(encoded))
	decoder.UseNumber()
	err = decoder.Decode(&changes)
	return changes, err
}

func (tx *Tx) recordChange(c change) {
	if !tx.undoDisabled {
		tx.changes = append(tx.changes, c)
	}
}

func (r *rowSet[K, V]) newChange(key K, names []string) change {
	return change{Table: r.name, KeyNames: r.primaryKeyNames, Key: slices.Concat(r.owner, r.encodeKey(key)), Names: names}
}

func (r *rowSet[K, V]) recordInsert(c change) {
	tx := r.scope.tx
	r.insertCount++
	if r.insertCount <= maxRecordedInserts || tx.undoDisabled {
		tx.recordChange(c)
		return
	}
	if r.insertCount == maxRecordedInserts+1 {
		r.bulkChangeIndex = len(tx.changes)
		tx.recordChange(change{Table: r.name, KeyNames: r.ownerNames, Key: r.owner, Names: r.keyNames})
	}
	bulk := &tx.changes[r.bulkChangeIndex]
	bulk.InsertedKeys = append(bulk.InsertedKeys, c.Key[len(r.owner):])
}

// revertible is a table of any type.
type revertible interface {
	getTableName() string
	// revert undoes c. It returns false if the row is no longer as c left it.
	revert(scope *worldScope, c change) bool
}

func (t *table[K, V]) getTableName() string { return t.name }

func (t *table[K, V]) revert(scope *worldScope, c change) bool {
	tx := scope.tx
	var ownerID int64
	var layer string
	ownerColumns := []column{{field: &ownerID}, {field: &layer}}[:len(t.ownerNames)]
	tx.decodeColumns(ownerColumns, c.Key)
	rows := t.open(scope, ownerID, layer)
	if c.InsertedKeys != nil {
		keys := make([]K, len(c.InsertedKeys))
		for i, encoded := range c.InsertedKeys {
			tx.decodeColumns(t.key.bind(&keys[i]), encoded)
		}
		rows.deleteKeys(keys)
		return true
	}
	var key K
	tx.decodeColumns(t.key.bind(&key), c.Key[len(ownerColumns):])
	value, exists := rows.Get(key)
	if exists != (c.After != nil) {
		return false
	}
	columns := selectByName(t.bindColumns(&value), c.Names)
	if exists {
		current := tx.encodeColumns(columns)
		tx.decodeColumns(columns, c.After)
		if !slices.Equal(current, tx.encodeColumns(columns)) {
			return false
		}
	}
	if c.Before == nil {
		rows.Delete(key)
	} else {
		tx.decodeColumns(columns, c.Before)
		rows.Put(key, value)
	}
	return true
}

func selectByName(columns []column, names []string) []column {
	selected := make([]column, len(names))
	for i, name := range names {
		selected[i] = columns[slices.IndexFunc(columns, func(c column) bool { return c.name == name })]
	}
	return selected
}

// decodeColumns sets the fields of columns from the values of an undo record.
func (tx *Tx) decodeColumns(columns []column, values []any) {
	for i, c := range columns {
		value := values[i]
		if number, isNumber := value.(json.Number); isNumber {
			value = number.String()
		}
		tx.fail(sql.ConvertAssign(driver.ScanContext{}, c.field, value))
	}
}

func (tx *Tx) encodeJSON(value any) string {
	encoded, err := jsonv2.Marshal(value, jsonv2.FormatNilSliceAsNull(true), jsontext.AllowInvalidUTF8(true))
	tx.fail(err)
	return string(encoded)
}
