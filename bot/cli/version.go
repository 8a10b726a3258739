package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/mattn/go-sqlite3"
)

type versionCommand struct{}

func (versionCommand) Run() error {
	_, err := fmt.Println(formatVersion())
	return err
}

// formatVersion names the binary by the tag or commit that Go stamped into it.
func formatVersion() string {
	name := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		name = info.Main.Version
	}
	sqlite, _, _ := sqlite3.Version()
	return fmt.Sprintf("trackless %s, %s %s/%s, SQLite %s", name, runtime.Version(), runtime.GOOS, runtime.GOARCH, sqlite)
}
