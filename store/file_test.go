package store

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"trackless/store/dbfile"
)

func TestOneProcessAtATimeUnderAnyName(t *testing.T) {
	f := newFileFixture(t)
	f.withStore(func(*Store) {
		link := filepath.Join(t.TempDir(), "link.db")
		f.requireNoError(os.Symlink(f.Database, link))
		for _, path := range []string{f.Database, link} {
			_, err := Open(t.Context(), path)
			f.assertErrorIs(err, dbfile.ErrInUse)
		}
	})
	f.withStore(func(s *Store) { f.requireNoError(s.CheckHealth(t.Context())) })
}

func TestUnusableFileIsRejectedUnchanged(t *testing.T) {
	for name, c := range map[string]struct {
		corrupt  func(fileFixture)
		expected error
	}{
		"newer": {func(f fileFixture) {
			f.execExternally("INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)")
		}, dbfile.ErrNewer},
		"foreign": {func(f fileFixture) {
			f.requireNoError(os.Truncate(f.Database, 0))
			f.execExternally("CREATE TABLE recipe (name)")
		}, dbfile.ErrForeign},
		"text": {func(f fileFixture) { f.requireNoError(os.WriteFile(f.Database, []byte("not SQLite"), 0o600)) },
			dbfile.ErrDamaged},
		"truncated":    {func(f fileFixture) { f.requireNoError(os.Truncate(f.Database, 40_960)) }, dbfile.ErrDamaged},
		"corrupt page": {func(f fileFixture) { f.corruptLastPage(f.Database) }, dbfile.ErrDamaged},
	} {
		t.Run(name, func(t *testing.T) {
			f, other := newFileFixture(t), newFileFixture(t)
			f.withStore(func(s *Store) { f.requireNoError(addRows(s, 5000)) })
			other.withStore(func(s *Store) { f.requireNoError(addRows(s, 3)) })
			c.corrupt(f)
			corruptContent, err := os.ReadFile(f.Database)
			f.requireNoError(err)

			_, err = OpenWithBackups(t.Context(), f.Paths)
			f.assertErrorIs(err, c.expected)
			_, err = f.CreateBackup(t.Context(), "")
			f.assertErrorIs(err, c.expected)
			_, err = other.Restore(t.Context(), f.Database)
			f.assertErrorIs(err, c.expected)

			replacedPath, err := f.Restore(t.Context(), other.Database)
			f.requireNoError(err)
			if now, err := os.ReadFile(replacedPath); err != nil || !bytes.Equal(now, corruptContent) {
				t.Errorf("the file was not kept as it was (%v)", err)
			}
			if rows := f.countRows(f.Database); rows != 3 {
				t.Errorf("%d rows were restored", rows)
			}
		})
	}
}

func TestCopiedDatabaseIsMadePrivate(t *testing.T) {
	f := newFileFixture(t)
	f.withStore(func(*Store) {})
	f.requireNoError(os.Chmod(f.Database, 0o644))
	f.withStore(func(*Store) {
		for _, path := range dbfile.ListFiles(f.Database) {
			info, err := os.Stat(path)
			f.requireNoError(err)
			if info.Mode() != dbfile.PrivateFileMode {
				t.Errorf("%s has mode %v", path, info.Mode())
			}
		}
	})
}

func TestFullDatabaseLosesNothingAndRecovers(t *testing.T) {
	f := newFileFixture(t)
	f.withStore(func(s *Store) {
		limitPages := func(pages string) {
			f.requireNoError(s.submit(&job{statements: []statement{{SQL: "PRAGMA max_page_count = " + pages}}}))
		}
		limitPages("1") // SQLite raises this to the present size.
		// Jobs that would fit share commits with jobs that do not, and each must get its own result.
		var writers sync.WaitGroup
		stored := make([]bool, 40)
		for n := range stored {
			writers.Go(func() {
				err := addRows(s, 1+n%2*100_000)
				stored[n] = err == nil
				if err != nil && !dbfile.IsDiskFull(err) {
					t.Errorf("job %d: %v is not reported as a full disk", n, err)
				}
			})
		}
		writers.Wait()
		limitPages("1000000")
		f.requireNoError(addRows(s, 100_000))
		expected := 100_000 + len(slices.DeleteFunc(stored, func(ok bool) bool { return !ok }))
		if actual := f.countRows(f.Database); actual != int64(expected) {
			t.Errorf("%d rows are stored, and %d were reported", actual, expected)
		}
	})
}

func TestHealthCheckTimesOutWhileTheWriterIsBlocked(t *testing.T) {
	f := newFileFixture(t)
	f.withStore(func(s *Store) {
		blocker := &job{result: make(chan error)} // The writer waits until the result is received.
		s.jobs <- blocker
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		err := s.CheckHealth(ctx)
		f.requireNoError(<-blocker.result)
		f.assertErrorIs(err, context.DeadlineExceeded)
		f.requireNoError(s.CheckHealth(t.Context()))
	})
}

func TestWriterIsDurableAndOverwritesDeletedContent(t *testing.T) {
	f := newFileFixture(t)
	f.withStore(func(s *Store) {
		f.requireNoError(s.Write(func(tx *Tx) error {
			tx.exec(`INSERT INTO departure (guild, made_at) SELECT 'synchronous', * FROM pragma_synchronous
				UNION SELECT 'foreign_keys', * FROM pragma_foreign_keys UNION SELECT 'secure_delete', * FROM pragma_secure_delete`)
			return nil
		}))
		for pragma, expected := range map[string]int64{"synchronous": 2, "secure_delete": 1, "foreign_keys": 1} {
			if actual := f.queryInteger(f.Database,
				"SELECT made_at FROM departure WHERE guild = '"+pragma+"'"); actual != expected {
				t.Errorf("%s = %d, expected %d", pragma, actual, expected)
			}
		}
	})
}

func TestPlainCopyOfAnIdleDatabaseIsComplete(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFileFixture(t)
		f.withStore(func(s *Store) {
			f.requireNoError(addRows(s, 3))
			time.Sleep(2 * checkpointDelay)
			// cp is another process: closing the file in this one would release SQLite's locks.
			copyPath := filepath.Join(t.TempDir(), "copy.db")
			f.requireNoError(exec.Command("cp", f.Database, copyPath).Run())
			if count := f.countRows(copyPath); count != 3 {
				t.Errorf("the copy has %d rows, expected 3", count)
			}
		})
	})
}
