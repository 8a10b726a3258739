//go:build !cgo

package dbfile

// Without cgo the SQLite driver is a stub. This stops the build with a line that says what to do.
const _ int = "Trackless needs cgo: install gcc or clang and set CGO_ENABLED=1"
