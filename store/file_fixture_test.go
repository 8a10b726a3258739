package store

import (
	"bytes"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"trackless/store/backup"
	"trackless/store/dbfile"
)

// fileFixture is a database and its backups, in a temporary directory.
type fileFixture struct {
	*testing.T
	backup.Paths
}

func newFileFixture(t *testing.T) fileFixture {
	directory := filepath.Join(t.TempDir(), "odd ?#%[name")
	return fileFixture{t, backup.Paths{
		Database: filepath.Join(directory, "games.db"), Backups: filepath.Join(directory, "backups"),
	}}
}

func (f fileFixture) requireNoError(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fileFixture) assertErrorIs(err, expected error) {
	f.Helper()
	if !errors.Is(err, expected) {
		f.Fatalf("got %v, expected %v", err, expected)
	}
}

// withStore runs fn while the database is open.
func (f fileFixture) withStore(fn func(*Store)) {
	f.Helper()
	s, err := OpenWithBackups(f.Context(), f.Paths)
	f.requireNoError(err)
	defer func() { f.requireNoError(s.Close()) }()
	fn(s)
}

// addRows stores count interactions.
func addRows(s *Store, count int) error {
	return s.Write(func(tx *Tx) error {
		tx.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
			INSERT INTO interaction (made_at) SELECT i FROM n`, count)
		return nil
	})
}

func (f fileFixture) queryInteger(path, query string) (n int64) {
	f.Helper()
	f.requireNoError(dbfile.WithConnection(path, func(db *sql.DB) error { return db.QueryRow(query).Scan(&n) }))
	return n
}

func (f fileFixture) countRows(path string) int64 {
	f.Helper()
	return f.queryInteger(path, "SELECT count(*) FROM interaction")
}

func (f fileFixture) execExternally(statement string) {
	f.Helper()
	f.requireNoError(dbfile.WithConnection(f.Database, func(db *sql.DB) error {
		_, err := db.Exec(statement)
		return err
	}))
}

// corruptLastPage overwrites the last page of a closed database.
func (f fileFixture) corruptLastPage(path string) {
	content, err := os.ReadFile(path)
	f.requireNoError(err)
	copy(content[len(content)-4096:], bytes.Repeat([]byte{0xa5}, 4096))
	f.requireNoError(os.WriteFile(path, content, dbfile.PrivateFileMode))
}

func (f fileFixture) assertBackups(expected ...string) {
	f.Helper()
	actual, err := fs.Glob(os.DirFS(f.Backups), "*")
	f.requireNoError(err)
	if !slices.Equal(actual, expected) {
		f.Fatalf("the backups are %q, expected %q", actual, expected)
	}
}

func createFile(path string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600))
}
