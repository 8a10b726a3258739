package dbfile

import (
	"errors"
	"os"
	"slices"
	"syscall"

	"github.com/mattn/go-sqlite3"
)

// IsDiskFull reports whether err is caused by a full disk, an exhausted quota or a limit on a file's size.
func IsDiskFull(err error) bool {
	sqliteError, _ := errors.AsType[sqlite3.Error](err)
	causes := []syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}
	return sqliteError.Code == sqlite3.ErrFull ||
		slices.ContainsFunc(causes, func(cause syscall.Errno) bool {
			return sqliteError.SystemErrno == cause || errors.Is(err, cause)
		})
}

// minFreeBytes is the free space below which a disk counts as full. It is enough for some dozens of actions.
const minFreeBytes = 1 << 20

// CheckDiskSpace writes a probe file beside path, which tests permissions and quotas as well as space.
func CheckDiskSpace(path string) error {
	probePath := path + "-probe"
	defer os.Remove(probePath)
	return os.WriteFile(probePath, make([]byte, minFreeBytes), PrivateFileMode)
}
