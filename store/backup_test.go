package store

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"trackless/store/dbfile"
)

func TestEmptyFileIsNoBackup(t *testing.T) {
	f := newFileFixture(t)
	f.withStore(func(s *Store) { f.requireNoError(addRows(s, 3)) })
	empty := filepath.Join(t.TempDir(), "empty.db")
	f.requireNoError(createFile(empty))
	_, err := f.Restore(t.Context(), empty)
	f.assertErrorIs(err, dbfile.ErrForeign)
	if f.countRows(f.Database) != 3 {
		t.Error("the database was replaced")
	}
}

func TestBackupIsASnapshotOfALiveDatabase(t *testing.T) {
	f := newFileFixture(t)
	f.withStore(func(s *Store) {
		f.requireNoError(addRows(s, 100))
		ctx, cancel := context.WithCancel(t.Context())
		var writers sync.WaitGroup
		defer writers.Wait()
		defer cancel()
		writers.Go(func() {
			for ctx.Err() == nil {
				if err := addRows(s, 100); err != nil {
					t.Error(err)
				}
			}
		})
		paths := map[string]bool{}
		for _, target := range []string{"", "", t.TempDir(), filepath.Join(t.TempDir(), "new", "copy.db")} {
			path, err := f.CreateBackup(ctx, target)
			f.requireNoError(err)
			if rows := f.countRows(path); rows == 0 || rows%100 != 0 || paths[path] {
				t.Errorf("%s has %d rows, or was made twice", path, rows)
			}
			paths[path] = true
		}
		if _, err := f.CreateBackup(ctx, f.Database); err == nil {
			t.Error("a backup replaced a file")
		}
	})
}

// runDailyBackupsFor runs the daily backups on a synctest clock, which starts at midnight on 1 January 2000.
func (f fileFixture) runDailyBackupsFor(d time.Duration, keep int) (log string, err error) {
	f.withStore(func(*Store) {
		ctx, cancel := context.WithTimeout(f.Context(), d)
		defer cancel()
		var output strings.Builder
		err = f.RunDailyBackups(ctx, keep, slog.New(slog.NewTextHandler(&output, nil)))
		log = output.String()
	})
	return log, err
}

func TestDailyBackupsRotate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFileFixture(t)
		runBackups := func(d time.Duration, keep int) string {
			log, err := f.runDailyBackupsFor(d, keep)
			f.requireNoError(err)
			return log
		}
		runBackups(time.Minute, 0)
		runBackups(15*time.Second, 2)
		f.assertBackups()

		f.requireNoError(createFile(f.Backups))
		if log := runBackups(90*time.Minute, 2); strings.Count(log, "the daily backup failed") != 2 {
			t.Errorf("with a file at the path of the directory, it logged: %s", log)
		}
		f.requireNoError(os.Remove(f.Backups))

		for _, name := range []string{"games-daily-1999-12-31.db.1.partial", "games-daily-mine.db",
			"other-daily-1999-12-31.db"} {
			f.requireNoError(createFile(filepath.Join(f.Backups, name)))
		}
		runBackups(time.Minute, 2)
		if log := runBackups(time.Minute, 2); log != "" {
			t.Errorf("a restart on the same day logged: %s", log)
		}
		runBackups(3*24*time.Hour, 2)
		f.assertBackups("games-daily-2000-01-03.db", "games-daily-2000-01-04.db", "games-daily-mine.db",
			"other-daily-1999-12-31.db")
	})
}

func TestDamageInALargeDatabaseIsFoundAfterOpening(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFileFixture(t)
		f.withStore(func(*Store) {})
		f.execExternally(`CREATE TABLE padding (content);
			INSERT INTO padding SELECT zeroblob(1000) FROM sqlite_schema, sqlite_schema, sqlite_schema LIMIT 5000`)
		_, err := f.runDailyBackupsFor(24*time.Hour-time.Minute, 1)
		f.requireNoError(err)
		f.corruptLastPage(f.Database)
		_, err = f.runDailyBackupsFor(48*time.Hour, 1)
		f.assertErrorIs(err, dbfile.ErrDamaged)
		f.assertBackups("games-daily-2000-01-01.db")
	})
}

func TestMissingDatabaseWithBackupsIsRefused(t *testing.T) {
	for name, destroy := range map[string]func(string) error{
		"deleted":   os.Remove,
		"truncated": func(path string) error { return os.Truncate(path, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFileFixture(t)
			f.withStore(func(s *Store) { f.requireNoError(addRows(s, 3)) })
			backupPath, err := f.CreateBackup(t.Context(), "")
			f.requireNoError(err)
			f.requireNoError(destroy(f.Database))
			_, err = OpenWithBackups(t.Context(), f.Paths)
			f.assertErrorIs(err, dbfile.ErrMissing)
			if !strings.Contains(err.Error(), "trackless restore "+backupPath) {
				t.Errorf("the error does not name the restore command: %v", err)
			}
			_, err = f.Restore(t.Context(), backupPath)
			f.requireNoError(err)
			f.withStore(func(*Store) {})
		})
	}
}

func TestFailedBackupIsRecordedUntilOneSucceeds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFileFixture(t)
		f.withStore(func(*Store) {})
		f.requireNoError(createFile(f.Backups))
		_, err := f.runDailyBackupsFor(time.Minute, 1)
		if failure := f.GetLastBackupError(); err != nil || !strings.Contains(failure, "not a directory") {
			t.Errorf("recorded %q (error: %v)", failure, err)
		}
		f.requireNoError(os.Remove(f.Backups))
		_, err = f.runDailyBackupsFor(time.Minute, 1)
		if failure := f.GetLastBackupError(); err != nil || failure != "" {
			t.Errorf("recorded %q after a backup (error: %v)", failure, err)
		}
	})
}
