// Package hex is the geometry of the map: coordinates and their labels, faces, layouts and paths.
package hex

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
)

// Hex is a cell, numbered as on the GM's own map. Columns grow to the east and rows to the south.
type Hex struct{ Col, Row int }

// MaxCoordinate is the largest absolute value of a column or a row that a label can express.
const MaxCoordinate = 999_999

// ErrOutOfRange is wrapped by the error of Parse for a column or a row beyond MaxCoordinate.
var ErrOutOfRange = errors.New("columns and rows run from -999999 to 999999")

// Clamp returns h with its column and row limited to ±MaxCoordinate.
func (h Hex) Clamp() Hex {
	return Hex{min(max(h.Col, -MaxCoordinate), MaxCoordinate), min(max(h.Row, -MaxCoordinate), MaxCoordinate)}
}

// IsInRange reports whether the column and row of h are within ±MaxCoordinate.
func (h Hex) IsInRange() bool { return h == h.Clamp() }

// String returns the label: 0304, or 103.-4 beyond 00-99.
func (h Hex) String() string {
	if h.Col < 0 || h.Col > 99 || h.Row < 0 || h.Row > 99 {
		return strconv.Itoa(h.Col) + "." + strconv.Itoa(h.Row)
	}
	return strconv.Itoa(10000 + h.Col*100 + h.Row)[1:]
}

var labelPattern = regexp.MustCompile(`^(?:(\d\d?)(\d\d)|(-?\d+) *[., ] *(-?\d+))$`)

// groupedDigitsPattern matches a number with a thousands separator, as a spreadsheet may format the label 1009.
var groupedDigitsPattern = regexp.MustCompile(`^\d,\d{3}$`)

// Parse parses a hex label. 0304, 304, 3.4, 03.04 and 3,4 are the same hex.
func Parse(text string) (Hex, error) {
	match := labelPattern.FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return Hex{}, fmt.Errorf("%q is not a hex number; write the column and then the row, as 0304 or 3.4", text)
	}
	if groupedDigitsPattern.MatchString(match[0]) {
		return Hex{}, fmt.Errorf("%q could be one number or a column and a row; write it as 1009 or as 1.9", text)
	}
	// On overflow, Atoi returns the nearest int, which is out of range too.
	col, _ := strconv.Atoi(match[1] + match[3])
	row, _ := strconv.Atoi(match[2] + match[4])
	if !(Hex{col, row}).IsInRange() {
		return Hex{}, fmt.Errorf("%q is out of range: %w; write a hex as 0304 or 3.4", text, ErrOutOfRange)
	}
	return Hex{col, row}, nil
}

// MarshalText returns the label.
func (h Hex) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText parses a label.
func (h *Hex) UnmarshalText(text []byte) (err error) {
	*h, err = Parse(string(text))
	return err
}

// Compare orders hexes as a hex key lists them: by column, then by row.
func Compare(a, b Hex) int {
	return cmp.Or(cmp.Compare(a.Col, b.Col), cmp.Compare(a.Row, b.Row))
}

// Bounds is a rectangle of hexes, both corners included.
type Bounds struct{ Min, Max Hex }

// NewBoundsAround returns bounds of the given size centered on h. For an even size, h has the higher of the two middle
// indexes.
func NewBoundsAround(h Hex, columns, rows int) Bounds {
	first := Hex{h.Col - columns/2, h.Row - rows/2}
	return Bounds{first, Hex{first.Col + columns - 1, first.Row + rows - 1}}
}

// ColumnCount returns the width.
func (b Bounds) ColumnCount() int { return b.Max.Col - b.Min.Col + 1 }

// RowCount returns the height.
func (b Bounds) RowCount() int { return b.Max.Row - b.Min.Row + 1 }

// GetCenter returns the hex h for which BoundsAround(h, b.ColumnCount(), b.RowCount()) equals b.
func (b Bounds) GetCenter() Hex {
	return Hex{b.Min.Col + b.ColumnCount()/2, b.Min.Row + b.RowCount()/2}
}

// Contains reports whether h lies inside.
func (b Bounds) Contains(h Hex) bool { return b.ExpandToInclude(h) == b }

// ExpandToInclude returns the smallest bounds that contain b and h.
func (b Bounds) ExpandToInclude(h Hex) Bounds {
	return Bounds{
		Hex{min(b.Min.Col, h.Col), min(b.Min.Row, h.Row)},
		Hex{max(b.Max.Col, h.Col), max(b.Max.Row, h.Row)},
	}
}

// AddPadding returns b with n more hexes on every side.
func (b Bounds) AddPadding(n int) Bounds {
	return Bounds{Hex{b.Min.Col - n, b.Min.Row - n}, Hex{b.Max.Col + n, b.Max.Row + n}}
}

// Clamp returns b with both corners limited to the coordinate range.
func (b Bounds) Clamp() Bounds { return Bounds{b.Min.Clamp(), b.Max.Clamp()} }

// All yields the hexes inside, in the order of Compare.
func (b Bounds) All() iter.Seq[Hex] {
	return func(yield func(Hex) bool) {
		for col := b.Min.Col; col <= b.Max.Col; col++ {
			for row := b.Min.Row; row <= b.Max.Row; row++ {
				if !yield(Hex{col, row}) {
					return
				}
			}
		}
	}
}

// ComputeBounds returns the smallest bounds that contain hexes, or the zero Bounds if hexes is empty.
func ComputeBounds(hexes iter.Seq[Hex]) Bounds {
	var b Bounds
	first := true
	for h := range hexes {
		if first {
			b = Bounds{h, h}
			first = false
		}
		b = b.ExpandToInclude(h)
	}
	return b
}
