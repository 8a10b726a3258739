package backup

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"trackless/migrations"
	"trackless/store/dbfile"
)

const (
	// startupDelay keeps the first backup from slowing start-up.
	startupDelay = 30 * time.Second
	// pollInterval is how soon a new day is noticed, or a failure tried again.
	pollInterval = time.Hour
)

// RunDailyBackups checks the database and backs it up, soon after it is called and then daily. It keeps the latest
// keepCount backups, and makes none if that is zero. It returns nil when ctx ends, or an error on finding corruption,
// because any later play would be lost when a backup was restored.
func (p Paths) RunDailyBackups(ctx context.Context, keepCount int, log *slog.Logger) error {
	for delay, lastDate := startupDelay, ""; ; delay = pollInterval {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(delay):
		}
		today := time.Now().UTC().Format(time.DateOnly)
		if today == lastDate {
			continue
		}
		err := p.runDailyBackup(ctx, today, keepCount, log)
		if ctx.Err() == nil {
			p.recordBackupResult(err)
		}
		switch {
		case err == nil:
			lastDate = today
		case ctx.Err() != nil: // It was cancelled, and the select above ends the loop.
		case errors.Is(err, dbfile.ErrDamaged):
			return err
		default:
			log.Error("the daily backup failed", "error", err, "retry_in", pollInterval)
		}
	}
}

func (p Paths) runDailyBackup(ctx context.Context, today string, keepCount int, log *slog.Logger) error {
	if err := dbfile.Check(ctx, p.Database); err != nil || keepCount == 0 {
		return err
	}
	finished, partial, err := p.scanDailyBackups()
	target := p.getDailyPath(today)
	if err != nil || slices.Contains(finished, target) {
		return err
	}
	if err := removeAll(partial); err != nil {
		return err
	}
	if err := dbfile.Copy(ctx, p.Database, target, migrations.Files, nil); err != nil {
		return err
	}
	log.Info("backed up the database", "file", target)
	return removeAll(finished[:max(0, len(finished)+1-keepCount)])
}

func (p Paths) getDailyPath(date string) string { return p.GetCopyPath(p.Backups, "daily-"+date) }

// ListDailyBackups lists the daily backups, oldest first.
func (p Paths) ListDailyBackups() ([]string, error) {
	finished, _, err := p.scanDailyBackups()
	return finished, err
}

// scanDailyBackups also lists what a process that was killed in the middle of one left behind.
func (p Paths) scanDailyBackups() (finished, partial []string, err error) {
	entries, err := os.ReadDir(p.Backups)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	}
	prefix := strings.TrimSuffix(p.getDailyPath(""), ".db")
	for _, entry := range entries {
		path := filepath.Join(p.Backups, entry.Name())
		rest, hasPrefix := strings.CutPrefix(path, prefix)
		date, suffix, _ := strings.Cut(rest, ".")
		switch _, dateError := time.Parse(time.DateOnly, date); {
		case !hasPrefix || dateError != nil:
		case suffix == "db":
			finished = append(finished, path)
		case strings.Contains(suffix, dbfile.PartialSuffix):
			partial = append(partial, path)
		}
	}
	return finished, partial, err
}

func removeAll(paths []string) (err error) {
	for _, path := range paths {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}
