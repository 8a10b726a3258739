package dbfile

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/mattn/go-sqlite3"
	"github.com/pressly/goose/v3"

	"trackless/migrations"
)

// The reasons that a file cannot be used. Each follows its path in a message.
var (
	ErrDamaged = errors.New("is damaged")
	ErrNewer   = errors.New("was written by a newer version of Trackless")
	ErrForeign = errors.New("is not a Trackless database")
	ErrMissing = errors.New("is missing or empty, but has backups")
)

// Check reads the whole of a database, which may be in use, and reports whether this version could run on it.
func Check(ctx context.Context, path string) error {
	_, err := CheckSchema(ctx, path, migrations.Files, FullCheck)
	return err
}

// IntegrityCheck is the query that looks for damage. It gives "ok" or the first fault.
type IntegrityCheck string

const (
	// HeaderCheck reads only the header and the schema.
	HeaderCheck IntegrityCheck = "SELECT 'ok'"
	// QuickCheck reads every page.
	QuickCheck IntegrityCheck = "PRAGMA quick_check(1)"
	// FullCheck also compares the indexes with their tables.
	FullCheck IntegrityCheck = "PRAGMA integrity_check(1)"
)

// CheckSchema returns the number of a database's latest migration, which is zero if it is empty.
func CheckSchema(ctx context.Context, path string, schema fs.FS, check IntegrityCheck) (version int64, err error) {
	err = WithConnection(path, func(db *sql.DB) error {
		provider, err := goose.NewProvider(goose.DialectSQLite3, db, schema)
		if err != nil {
			return err
		}
		if version, err = readSchemaVersion(ctx, db); err != nil {
			return err
		}
		if sources := provider.ListSources(); version > sources[len(sources)-1].Version {
			return ErrNewer
		}
		var result string
		if err := db.QueryRowContext(ctx, string(check)).Scan(&result); err != nil {
			return err
		}
		if result != "ok" {
			return fmt.Errorf("%w (%s)", ErrDamaged, result[strings.LastIndexByte(result, '\n')+1:])
		}
		return nil
	})
	return version, err
}

// readSchemaVersion reads goose's table itself, since goose would add one to a database that is not ours.
func readSchemaVersion(ctx context.Context, db *sql.DB) (version int64, err error) {
	const query = `SELECT count(*) FILTER (WHERE name = 'goose_db_version'),
			count(*) FILTER (WHERE name IN ('world', 'party')), count(*)
		FROM sqlite_schema WHERE type = 'table' AND name <> 'sqlite_sequence' AND name NOT GLOB '_litestream*'`
	var versionTableCount, gameTableCount, tableCount int
	switch err := db.QueryRowContext(ctx, query).Scan(&versionTableCount, &gameTableCount, &tableCount); {
	case err != nil || tableCount == versionTableCount:
		return 0, err
	case versionTableCount == 0 || gameTableCount < 2:
		return 0, ErrForeign
	}
	err = db.QueryRowContext(ctx, "SELECT coalesce(max(version_id), 0) FROM goose_db_version").Scan(&version)
	return version, err
}

// WithConnection runs fn on a new connection to an existing database, and classifies any error.
func WithConnection(path string, fn func(*sql.DB) error) error {
	if _, err := resolvePath(path); err != nil {
		return err
	}
	// A read-only connection would leave side files behind. VACUUM INTO syncs its copy as this connection does.
	db := Connect(path, "mode=rw&_synchronous=FULL", 1)
	err := errors.Join(fn(db), db.Close())
	switch sqliteError, _ := errors.AsType[sqlite3.Error](err); {
	case sqliteError.Code == sqlite3.ErrCorrupt || sqliteError.Code == sqlite3.ErrNotADB:
		return fmt.Errorf("%s %w (%w)", path, ErrDamaged, err)
	case IsUnusable(err):
		return fmt.Errorf("%s %w", path, err)
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// IsUnusable reports whether err is a permanent fault of a database file.
func IsUnusable(err error) bool {
	return errors.Is(err, ErrDamaged) || errors.Is(err, ErrNewer) || errors.Is(err, ErrForeign) ||
		errors.Is(err, ErrMissing)
}
