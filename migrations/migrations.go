// Package migrations holds the database's schema, as numbered SQL files that goose applies in order.
package migrations

import "embed"

// Files are the migrations.
//
//go:embed *.sql
var Files embed.FS
