package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"trackless/store/dbfile"
)

// migrate backs up a database at a lower version than schema, and upgrades it.
func (s *Store) migrate(ctx context.Context, schema fs.FS, version int64) error {
	migrator, err := goose.NewProvider(goose.DialectSQLite3, s.writerPool, schema)
	if err != nil {
		return err
	}
	sources := migrator.ListSources()
	latest := sources[len(sources)-1].Version
	if 0 < version && version < latest {
		// One name for each version, so that a migration that keeps failing cannot fill the disk.
		target := s.paths.GetCopyPath(s.paths.Backups, fmt.Sprint("schema-", version))
		if err := dbfile.Copy(ctx, s.paths.Database, target, schema, nil); err != nil {
			return fmt.Errorf("cannot back up the database, so it has not been migrated: %w", err)
		}
	}
	// With foreign keys on, rebuilding a table deletes its child rows. A migration cannot turn them off itself,
	// because the pragma does nothing inside goose's transaction.
	if _, err := s.writerPool.ExecContext(ctx, "PRAGMA foreign_keys = OFF"); err != nil {
		return err
	}
	if _, err := migrator.Up(ctx); err != nil {
		return fmt.Errorf("migrating the database: %w", err)
	}
	return s.checkForeignKeys(ctx, latest)
}

// checkForeignKeys checks once for each schema version. user_version records the last one that passed, so a failure
// recurs on every start.
func (s *Store) checkForeignKeys(ctx context.Context, version int64) error {
	var checkedVersion int64
	err := s.writerPool.QueryRowContext(ctx, "PRAGMA user_version").Scan(&checkedVersion)
	if err != nil || checkedVersion == version {
		return err
	}
	var table string
	err = s.writerPool.QueryRowContext(ctx, `SELECT "table" FROM pragma_foreign_key_check LIMIT 1`).Scan(&table)
	if err == nil {
		return fmt.Errorf("%s %w: after migrating, table %s has a row with no parent", s.paths.Database, dbfile.ErrDamaged,
			table)
	}
	if errors.Is(err, sql.ErrNoRows) {
		_, err = s.writerPool.ExecContext(ctx, fmt.Sprint("PRAGMA user_version = ", version))
	}
	return err
}
