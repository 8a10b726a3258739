package store

import (
	"context"
	"database/sql"
	"errors"
)

// queryer is a pool or one connection.
type queryer interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// reader runs queries. Like a bufio.Scanner it keeps its first error and does nothing after it, which spares the
// rules a check on every read.
type reader struct {
	source queryer
	err    error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// scanRows scans each row of query into destinations, and calls onRow after each. onRow must not run a query,
// because the pool may have no second connection.
func (r *reader) scanRows(query string, args, destinations []any, onRow func()) {
	if r.err != nil {
		return
	}
	rows, err := r.source.QueryContext(context.Background(), query, args...)
	if err != nil {
		r.fail(err)
		return
	}
	for err == nil && rows.Next() {
		if err = rows.Scan(destinations...); err == nil {
			onRow()
		}
	}
	r.fail(errors.Join(err, rows.Err(), rows.Close()))
}

// queryColumn returns the only column of query.
func (r *reader) queryColumn[T any](query string, args ...any) (values []T) {
	var value T
	r.scanRows(query, args, []any{&value}, func() { values = append(values, value) })
	return values
}

// queryValue returns the only value of query, or zero if it has no row.
func (r *reader) queryValue[T any](query string, args ...any) (value T) {
	r.scanRows(query, args, []any{&value}, func() {})
	return value
}
