// Package backup makes, lists and restores verified copies of the database.
package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"trackless/migrations"
	"trackless/store/dbfile"
)

// Paths is where a database and its backups are kept.
type Paths struct {
	Database, Backups string
}

// GetCopyPath returns the path in a directory for a copy of the database. It begins with the database's own name, so
// that
// several can share a directory.
func (p Paths) GetCopyPath(directory, label string) string {
	name := filepath.Base(p.Database)
	return filepath.Join(directory, strings.TrimSuffix(name, ".db")+"-"+label+".db")
}

// getTimestampedPath returns a path for a copy made now, which no file has.
func (p Paths) getTimestampedPath(directory, label string) string {
	for timestamp := time.Now().UTC(); ; timestamp = timestamp.Add(time.Second) {
		if path := p.GetCopyPath(directory, label+timestamp.Format("-2006-01-02-150405")); !dbfile.Exists(path) {
			return path
		}
	}
}

// CreateBackup makes a verified copy of the database, which may be in use, and returns its path. The target is a new
// file, a directory, or "" for the directory of backups.
func (p Paths) CreateBackup(ctx context.Context, target string) (string, error) {
	if info, err := os.Stat(target); target == "" {
		target = p.getTimestampedPath(p.Backups, "manual")
	} else if err == nil && info.IsDir() || os.IsPathSeparator(target[len(target)-1]) {
		target = p.getTimestampedPath(target, "manual")
	} else if err == nil {
		return "", fmt.Errorf("%s exists already, and a backup replaces nothing", target)
	}
	if err := dbfile.Check(ctx, p.Database); err != nil {
		return "", err
	}
	return target, dbfile.Copy(ctx, p.Database, target, migrations.Files, nil)
}

// Restore puts a copy of a backup in the database's place. It returns where the database that it replaced now is,
// or "" if there was none. It fails with ErrInUse while the database is open.
func (p Paths) Restore(ctx context.Context, backup string) (replacedPath string, err error) {
	if err := dbfile.Check(ctx, backup); err != nil {
		return "", err
	}
	path, lock, err := dbfile.Lock(p.Database)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	err = dbfile.Copy(ctx, backup, path, migrations.Files, func() error {
		if info, err := os.Stat(path); err != nil || info.Size() == 0 && !dbfile.Exists(path+"-wal") {
			return err
		}
		// The files are moved rather than copied, since they may be too damaged to read. The log holds the latest
		// actions, and would corrupt the backup if it stayed.
		replacedPath = p.getTimestampedPath(filepath.Dir(path), "replaced")
		for i, file := range dbfile.ListFiles(path) {
			if err := os.Rename(file, dbfile.ListFiles(replacedPath)[i]); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		return nil
	})
	return replacedPath, err
}
