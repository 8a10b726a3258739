package dbfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// The modes of files and directories that hold the games' secrets.
const (
	PrivateFileMode      = 0o600
	PrivateDirectoryMode = 0o700
)

// ErrInUse means that another process has the database open.
var ErrInUse = errors.New("is in use by another Trackless")

// Lock makes the database's file if there is none, and locks it. It returns the file's path without symbolic
// links, so that every name for the file meets the same lock. The system releases the lock if the process dies.
func Lock(path string) (string, *flock.Flock, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := createEmptyFile(path); err != nil {
			return "", nil, fmt.Errorf("cannot create the database: %w", err)
		}
	}
	path, err := resolvePath(path)
	if err != nil {
		return "", nil, err
	}
	lock := flock.New(path+".lock", flock.SetPermissions(PrivateFileMode))
	switch isLocked, err := lock.TryLock(); {
	case err != nil:
		return "", nil, fmt.Errorf("cannot lock the database: %w", err)
	case !isLocked:
		return "", nil, fmt.Errorf("%s %w", path, ErrInUse)
	}
	return path, lock, nil
}

// createEmptyFile sets the mode, which SQLite would leave readable by everyone and copy to its side files.
func createEmptyFile(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), PrivateDirectoryMode); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDONLY|os.O_CREATE, PrivateFileMode)
	if err != nil {
		return err
	}
	return file.Close()
}

// resolvePath returns the regular file that path names, without symbolic links.
func resolvePath(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s %w: it is not a file", path, ErrForeign)
	}
	return filepath.EvalSymlinks(path)
}

// ListFiles lists the files that make up a database in WAL mode.
func ListFiles(path string) []string { return []string{path + "-wal", path + "-shm", path} }

// RestrictMode makes a copied database private, if its file system has modes.
func RestrictMode(path string) {
	for _, file := range ListFiles(path) {
		if info, err := os.Stat(file); err == nil && info.Mode().Perm()&^PrivateDirectoryMode != 0 {
			_ = os.Chmod(file, info.Mode()&PrivateFileMode)
		}
	}
}

// IsSamePath reports whether two paths name the same file, which need not exist.
func IsSamePath(path, other string) bool {
	directory, err := os.Stat(filepath.Dir(path))
	otherDirectory, otherError := os.Stat(filepath.Dir(other))
	if err != nil || otherError != nil {
		return filepath.Clean(path) == filepath.Clean(other)
	}
	return os.SameFile(directory, otherDirectory) && filepath.Base(path) == filepath.Base(other)
}
