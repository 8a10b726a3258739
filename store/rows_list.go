package store

import (
	"cmp"
	"slices"
	"strings"

	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
)

// maxSeekColumns is the most columns for which seeking each in the index beats reading them whole.
const maxSeekColumns = 64

func matchAll[K comparable, V any](engine.Row[K, V]) bool { return true }

// list returns the rows that clause selects, with the transaction's pending writes applied. matches and compare
// must agree with the clause's condition and order.
func (r *rowSet[K, V]) list(
	clause string, args []any, matches func(engine.Row[K, V]) bool, compare func(a, b engine.Row[K, V]) int,
) (rows []engine.Row[K, V]) {
	fromBuffer := r.isComplete && (r.pendingCount > 0 || len(r.rows) <= maxCachedRows || args == nil)
	if !fromBuffer {
		rows = r.query(clause, args...)
		if r.pendingCount == 0 {
			return rows
		}
		rows = slices.DeleteFunc(rows, func(row engine.Row[K, V]) bool { return r.rows[row.Key].isPending })
	}
	for key, buffered := range r.rows {
		if buffered.value == nil || !fromBuffer && !buffered.isPending {
			continue
		}
		row := engine.Row[K, V]{Key: key, Value: *buffered.value}
		if matches(row) && (r.includes == nil || r.includes(row.Value)) {
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, compare)
	return rows
}

func (r *rowSet[K, V]) compareKeys(a, b engine.Row[K, V]) int { return r.key.compare(a.Key, b.Key) }

// ListAll also buffers the rows in a write transaction, so that later reads and writes need no query.
func (r *rowSet[K, V]) ListAll() []engine.Row[K, V] {
	rows := r.list(r.keyOrder, nil, matchAll, r.compareKeys)
	if !r.isComplete && r.includes == nil && (r.scope.tx.mode != readOnly || len(rows) <= maxCachedRows) {
		r.isComplete = true
		for _, row := range rows {
			r.rows[row.Key] = bufferedRow[V]{&row.Value, r.rows[row.Key].isPending}
		}
	}
	return rows
}

func (r *rowSet[K, V]) ListBetween(first, last int) []engine.Row[K, V] {
	return r.list(" AND n BETWEEN ? AND ? ORDER BY n", []any{first, last}, func(row engine.Row[K, V]) bool {
		number := any(row.Key).(int)
		return first <= number && number <= last
	}, r.compareKeys)
}

func (r *rowSet[K, V]) ListWithin(bounds hex.Bounds) []engine.Row[K, V] {
	clause := " AND col BETWEEN ? AND ?"
	args := []any{bounds.Min.Col, bounds.Max.Col}
	if bounds.ColumnCount() <= maxSeekColumns {
		clause = " AND col IN (" + formatPlaceholders(bounds.ColumnCount()) + ")"
		args = nil
		for col := bounds.Min.Col; col <= bounds.Max.Col; col++ {
			args = append(args, col)
		}
	}
	clause += " AND row BETWEEN ? AND ? ORDER BY col, row"
	if r.keyNames[0] == "n" {
		clause += ", n"
	}
	return r.list(clause, append(args, bounds.Min.Row, bounds.Max.Row),
		func(row engine.Row[K, V]) bool { return bounds.Contains(r.getHex(row)) },
		func(a, b engine.Row[K, V]) int {
			return cmp.Or(hex.Compare(r.getHex(a), r.getHex(b)), r.compareKeys(a, b))
		})
}

func (r *rowSet[K, V]) ListByPrefix(prefix string, skip, limit int) []engine.Row[K, V] {
	return r.listByName(" AND folded BETWEEN ? AND ?", []any{prefix, prefix + "\U0010FFFF"}, skip, limit,
		func(name string) bool { return strings.HasPrefix(name, prefix) })
}

func (r *rowSet[K, V]) ListBySubsequence(letters string, limit int) []engine.Row[K, V] {
	// Normalizing has removed % and _, unless the text had nothing else, when matching anything does no harm.
	pattern := "%" + strings.Join(strings.Split(letters, ""), "%") + "%"
	return r.listByName(" AND folded LIKE ?", []any{pattern}, 0, limit, func(name string) bool {
		found := true
		for _, letter := range letters {
			if _, name, found = strings.Cut(name, string(letter)); !found {
				break
			}
		}
		return found
	})
}

func (r *rowSet[K, V]) listByName(
	condition string, args []any, skip, limit int, matches func(normalizedName string) bool,
) []engine.Row[K, V] {
	const order = " ORDER BY folded, n LIMIT ? OFFSET ?"
	if r.pendingCount == 0 {
		return r.query(condition+order, append(args, limit, skip)...)
	}
	getName := func(row engine.Row[K, V]) string { return model.NormalizeName(r.getName(row.Value)) }
	rows := r.list(condition+order, append(args, skip+limit+r.pendingCount, 0),
		func(row engine.Row[K, V]) bool { return matches(getName(row)) },
		func(a, b engine.Row[K, V]) int {
			return cmp.Or(cmp.Compare(getName(a), getName(b)), r.compareKeys(a, b))
		})
	return rows[min(skip, len(rows)):min(skip+limit, len(rows))]
}
