package dbfile

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// PartialSuffix ends the name of a copy that has yet to be verified.
const PartialSuffix = ".partial"

// Exists reports whether anything is at path.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Copy copies a snapshot of a database. The copy is renamed to target only once it has been verified, and
// beforeRename, unless it is nil, has succeeded.
func Copy(ctx context.Context, source, target string, schema fs.FS, beforeRename func() error) error {
	switch version, err := CheckSchema(ctx, source, schema, HeaderCheck); {
	case err != nil:
		return err
	case version == 0:
		return fmt.Errorf("%s %w: it is empty", source, ErrForeign)
	}
	directory := filepath.Dir(target)
	if err := os.MkdirAll(directory, PrivateDirectoryMode); err != nil {
		return err
	}
	file, err := os.CreateTemp(directory, filepath.Base(target)+".*"+PartialSuffix)
	if err != nil {
		return err
	}
	temporaryPath := file.Name()
	defer os.Remove(temporaryPath)
	if err := file.Close(); err != nil {
		return err
	}
	if err := copyAndVerify(ctx, temporaryPath, source, schema); err != nil {
		return err
	}
	if beforeRename != nil {
		if err := beforeRename(); err != nil {
			return err
		}
	}
	if err := os.Rename(temporaryPath, target); err != nil {
		return err
	}
	syncDirectory(directory)
	return nil
}

func copyAndVerify(ctx context.Context, temporaryPath, source string, schema fs.FS) error {
	absolute, err := filepath.Abs(temporaryPath) // A relative name could be read as a URI.
	if err != nil {
		return err
	}
	err = WithConnection(source, func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, "VACUUM INTO ?", absolute)
		return err
	})
	if err != nil {
		return err
	}
	if _, err = CheckSchema(ctx, temporaryPath, schema, FullCheck); IsUnusable(err) {
		// The fault may be in the disk that the copy is on, so the source is not reported as damaged.
		return fmt.Errorf("the copy of %s failed its check: %s", source, err.Error())
	}
	return err
}

// syncDirectory makes a rename durable, on the systems that support it.
func syncDirectory(path string) {
	if directory, err := os.Open(path); err == nil {
		_ = directory.Sync()
		directory.Close()
	}
}
