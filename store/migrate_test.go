package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"trackless/migrations"
	"trackless/store/dbfile"
)

func TestMigrationWaitsForABackup(t *testing.T) {
	f := newFileFixture(t)
	f.withStore(func(s *Store) { f.requireNoError(addRows(s, 3)) })
	f.assertBackups()
	nextSchema := f.loadMigrationsWith("DELETE FROM interaction;")

	f.requireNoError(createFile(f.Backups)) // A file occupies the path of the directory.
	if _, err := open(t.Context(), f.Paths, nextSchema); err == nil || f.countRows(f.Database) != 3 {
		t.Fatalf("it migrated without a backup (%v)", err)
	}
	f.requireNoError(os.Remove(f.Backups))
	s, err := open(t.Context(), f.Paths, nextSchema)
	f.requireNoError(err)
	f.requireNoError(s.Close())
	if f.countRows(f.Database) != 0 {
		t.Fatal("it did not migrate")
	}

	// Going back to the earlier version takes that backup.
	_, err = OpenWithBackups(t.Context(), f.Paths)
	f.assertErrorIs(err, dbfile.ErrNewer)
	backups, err := os.ReadDir(f.Backups)
	f.requireNoError(err)
	_, err = f.Restore(t.Context(), filepath.Join(f.Backups, backups[0].Name()))
	f.requireNoError(err)
	if f.countRows(f.Database) != 3 {
		t.Error("the backup is not from before the migration")
	}
}

func (f fileFixture) loadMigrationsWith(migration string) fstest.MapFS {
	schema := fstest.MapFS{"900_later.sql": {Data: []byte("-- +goose Up\n" + migration)}}
	names, err := fs.Glob(migrations.Files, "*.sql")
	f.requireNoError(err)
	for _, name := range names {
		schema[name] = &fstest.MapFile{}
		schema[name].Data, err = migrations.Files.ReadFile(name)
		f.requireNoError(err)
	}
	return schema
}

const insertMapWithTile = "INSERT INTO map (id) VALUES (1); INSERT INTO tile VALUES (1, 0, 0, 'hills', '', 0, 0, 0, 0)"

func TestMigrationThatRebuildsATableKeepsItsChildRows(t *testing.T) {
	f := newFileFixture(t)
	f.withStore(func(*Store) {})
	f.execExternally(insertMapWithTile)
	s, err := open(t.Context(), f.Paths, f.loadMigrationsWith(`
		CREATE TABLE new_map (id INTEGER PRIMARY KEY AUTOINCREMENT, made_at INTEGER NOT NULL DEFAULT 0) STRICT;
		INSERT INTO new_map SELECT * FROM map;
		DROP TABLE map;
		ALTER TABLE new_map RENAME TO map;`))
	f.requireNoError(err)
	f.requireNoError(s.Close())
	if count := f.queryInteger(f.Database, "SELECT count(*) FROM tile"); count != 1 {
		t.Errorf("%d tiles after the migration, expected 1", count)
	}
}

func TestMigrationThatOrphansARowFailsOnEveryStart(t *testing.T) {
	f := newFileFixture(t)
	f.withStore(func(*Store) {})
	f.execExternally(insertMapWithTile)
	for range 2 {
		_, err := open(t.Context(), f.Paths, f.loadMigrationsWith("DELETE FROM map;"))
		f.assertErrorIs(err, dbfile.ErrDamaged)
	}
}
