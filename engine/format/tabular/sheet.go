package tabular

import (
	"slices"
	"strings"
)

// The limits of one file.
const (
	MaxDecompressedBytes = 64 << 20
	MaxRows              = 1 << 20
	MaxRowBytes          = 256 << 10
	MaxCells             = 8_000_000
)

// Sheet is one table. Rows[i] is the row that a spreadsheet numbers i+1: blank rows are kept, and lengths vary.
type Sheet struct {
	// Name is empty for a text file.
	Name string
	Rows [][]string
}

// GetCell returns the trimmed cell of row at index column, or "" if column is out of range.
func GetCell(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return strings.TrimSpace(row[column])
}

// IsBlankRow reports whether row contains only whitespace.
func IsBlankRow(row []string) bool {
	return !slices.ContainsFunc(row, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}
