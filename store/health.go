package store

import (
	"context"
	"errors"
	"fmt"

	"trackless/store/dbfile"
)

// CheckHealth reports whether the database can be read, its writer is taking jobs, and its disk has space.
func (s *Store) CheckHealth(ctx context.Context) error {
	result := make(chan error, 1)
	go func() {
		r := reader{source: s.readerPool}
		r.queryValue[int64]("SELECT id FROM party LIMIT 1")
		result <- errors.Join(r.err, s.submit(&job{})) // An empty job costs no fsync.
	}()
	select {
	case err := <-result:
		return errors.Join(err, dbfile.CheckDiskSpace(s.paths.Database))
	case <-ctx.Done():
		return fmt.Errorf("health check timed out waiting for the database: %w", ctx.Err())
	}
}
