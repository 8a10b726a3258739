package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"trackless/migrations"
	"trackless/store/dbfile"
)

// File is a backup file.
type File struct {
	Path    string
	ModTime time.Time
}

// FindLatestBackup returns the newest daily, manual or pre-migration backup. Its Path is empty if there is none.
func (p Paths) FindLatestBackup() (latest File, _ error) {
	entries, err := os.ReadDir(p.Backups)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		return latest, fmt.Errorf("cannot look for backups in BACKUP_DIR: %w", err)
	}
	for _, entry := range entries {
		path := filepath.Join(p.Backups, entry.Name())
		for _, kind := range []string{"daily-", "manual-", "schema-"} {
			prefix := strings.TrimSuffix(p.GetCopyPath(p.Backups, kind), ".db")
			if !strings.HasPrefix(path, prefix) || filepath.Ext(path) != ".db" {
				continue
			}
			if info, err := entry.Info(); err == nil && !info.ModTime().Before(latest.ModTime) {
				latest = File{path, info.ModTime()}
			}
		}
	}
	return latest, nil
}

// CheckNotMissing fails with ErrMissing if opening would start an empty database, whose daily backups would then
// replace the good ones.
func (p Paths) CheckNotMissing(ctx context.Context) error {
	version, err := dbfile.CheckSchema(ctx, p.Database, migrations.Files, dbfile.HeaderCheck)
	if isMissing := errors.Is(err, fs.ErrNotExist) || err == nil && version == 0; !isMissing {
		return nil
	}
	latest, err := p.FindLatestBackup()
	if latest.Path == "" {
		return err
	}
	return fmt.Errorf("%s %w\nRestore the latest with: trackless restore %s\n"+
		"To start with no games instead, move the backups out of %s", p.Database, dbfile.ErrMissing, latest.Path, p.Backups)
}

// getBackupErrorPath is beside the database, where the bot can write even if it cannot write a backup.
func (p Paths) getBackupErrorPath() string { return p.Database + "-backup-error" }

// recordBackupResult keeps err for GetLastBackupError, since doctor runs in another process with other permissions.
func (p Paths) recordBackupResult(err error) {
	if err == nil {
		_ = os.Remove(p.getBackupErrorPath())
		return
	}
	// The caller logs err as well, so a failed write loses nothing.
	_ = os.WriteFile(p.getBackupErrorPath(), fmt.Appendf(nil, "%s: %v", time.Now().UTC().Format(time.RFC3339), err),
		dbfile.PrivateFileMode)
}

// GetLastBackupError returns the time and error of the last daily backup if it failed, and otherwise "".
func (p Paths) GetLastBackupError() string {
	content, _ := os.ReadFile(p.getBackupErrorPath())
	return string(content)
}
