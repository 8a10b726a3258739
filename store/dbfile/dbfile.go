// Package dbfile handles a SQLite database as a file: connecting, locking, checking and copying.
package dbfile

import (
	"database/sql"
	"strings"

	_ "github.com/mattn/go-sqlite3" // The driver.
)

// BusyTimeoutMillis is how long a connection waits for another's lock. It is below Discord's three seconds.
const BusyTimeoutMillis = "2000"

// Connect returns a pool of connectionCount connections to path, with the driver's parameters. It opens none yet.
func Connect(path, parameters string, connectionCount int) *sql.DB {
	escaped := strings.NewReplacer("%", "%25", "#", "%23", "?", "%3f").Replace(path)
	// Open fails only for an unknown driver.
	db, _ := sql.Open("sqlite3",
		"file:"+escaped+"?_busy_timeout="+BusyTimeoutMillis+"&_stmt_cache_size=128&_mutex=no&"+parameters)
	db.SetMaxOpenConns(connectionCount)
	db.SetMaxIdleConns(connectionCount)
	return db
}
