package tablefile

import (
	"fmt"
	"slices"
	"strings"

	"trackless/engine/format/tabular"
	"trackless/engine/model"
)

// The limits of one sheet, which can contain several tables.
const (
	maxColumns = 100
	maxRows    = 10_000
	// maxHeaderLength limits a column header or section title, which is copied for each row or table under it.
	// No result depends on the remainder, because entries and table names are truncated too.
	maxHeaderLength = model.MaxEncounterTextLength
)

// row is a non-blank row with its 1-based number in the file.
type row struct {
	number int
	cells  []string
}

func (r row) getCell(column int) string { return tabular.GetCell(r.cells, column) }

// normalizeRows removes markup, blank rows, and leading and trailing blank columns. It stops after maxRows+1 rows.
func normalizeRows(cells [][]string) []row {
	var rows []row
	margin := maxColumns
	for i, line := range cells {
		var result []string
		for column, cell := range line {
			if cell = removeMarkup(cell); cell != "" {
				result = append(append(result, make([]string, column-len(result))...), cell)
				margin = min(margin, column)
			}
		}
		if result != nil {
			rows = append(rows, row{i + 1, result})
		}
		if len(rows) > maxRows {
			break
		}
	}
	for i := range rows {
		rows[i].cells = rows[i].cells[margin:]
	}
	return rows
}

func countColumns(rows []row) int {
	columnCount := 0
	for _, r := range rows {
		columnCount = max(columnCount, len(r.cells))
	}
	return columnCount
}

// isMajority reports whether more than half of the non-empty cells in column satisfy predicate.
func isMajority(rows []row, column int, predicate func(string) bool) bool {
	balance := 0
	for _, r := range rows {
		switch cell := r.getCell(column); {
		case isEmptyCell(cell):
		case predicate(cell):
			balance++
		default:
			balance--
		}
	}
	return balance > 0
}

// isEmptyCell reports whether cell is empty or contains only dashes.
func isEmptyCell(cell string) bool { return strings.Trim(cell, "-–—−") == "" }

// isTabular reports whether rows are a table, as opposed to a list whose items contain commas.
func isTabular(rows []row) bool {
	return countColumns(rows) > 1 && (findHeaderRow(rows) >= 0 || isMajority(rows, 0, isRoll))
}

// readGrid reads a sheet, with or without a header row.
func (r *fileReader) readGrid(s scope, rows []row) error {
	if err := checkSize(s, rows); err != nil {
		return err
	}
	headerIndex := findHeaderRow(rows)
	if headerIndex < 0 {
		return r.readHeaderlessGrid(s, rows)
	}
	for _, preambleRow := range rows[:headerIndex] {
		r.warnings.Addf("%s: row %d, above the headings, was skipped.", s.getDisplayName(), preambleRow.number)
	}
	return r.readGridWithHeader(s, rows[headerIndex:])
}

func checkSize(s scope, rows []row) error {
	if len(rows) > maxRows {
		return model.ErrTableRowLimit.With(s.getDisplayName(), maxRows)
	}
	if countColumns(rows) > maxColumns {
		return model.ErrTableColumnLimit.With(s.getDisplayName(), maxColumns)
	}
	return nil
}

// readHeaderlessGrid infers the layout from content: numeric columns are the odds, and the others are text.
func (r *fileReader) readHeaderlessGrid(s scope, rows []row) error {
	columnCount := countColumns(rows)
	layout := columnLayout{header: row{cells: make([]string, columnCount)}, kinds: make([]columnKind, columnCount)}
	for i := range layout.kinds {
		switch {
		case isMajority(rows, i, isRoll):
			layout.kinds[i] = columnVariant
		case isMajority(rows, i, isDice):
			layout.kinds[i] = columnQuantity
		default:
			layout.kinds[i] = columnText
		}
	}
	numeric := findColumns(layout.kinds, columnVariant)
	switch {
	case len(numeric) == 0 && !slices.Contains(layout.kinds, columnQuantity):
		return r.readList(s, joinRowCells(rows))
	case len(numeric) == 0:
	case slices.Equal(numeric, []int{0, 1}) && hasRangeColumns(rows):
		layout.kinds[0], layout.kinds[1] = columnMinRoll, columnMaxRoll
	case len(numeric) == 1 || numeric[0] == 0:
		for _, i := range numeric {
			layout.kinds[i] = columnQuantity
		}
		layout.kinds[numeric[0]] = columnRoll
		layout.hasAmbiguousOdds = true
	default:
		for _, i := range numeric {
			layout.header.cells[i] = fmt.Sprintf("column %d", i+1)
		}
	}
	return r.readBody(s, layout, rows)
}

// hasRangeColumns reports whether the first two columns are the bounds of disjoint ranges.
func hasRangeColumns(rows []row) bool {
	entries := make([]rawEntry, len(rows))
	for i, r := range rows {
		entries[i].odds = r.getCell(0) + "-" + r.getCell(1)
	}
	return len(parseRollRanges(entries)) == len(rows) && !hasOverlap(entries)
}

// joinRowCells converts each row to one cell. If every row is a name and a text, it joins them with joinParts.
// Otherwise the separators were the commas of a sentence, and it restores them.
func joinRowCells(rows []row) []row {
	hasNames := isMajority(rows, 0, func(cell string) bool { return len(cell) <= model.MaxTableNameLength }) &&
		!slices.ContainsFunc(rows, func(r row) bool { return len(r.cells) != 2 })
	lines := make([]row, len(rows))
	for i, r := range rows {
		text := strings.Join(slices.DeleteFunc(slices.Clone(r.cells), isEmptyCell), ", ")
		if hasNames {
			text = joinParts(r.cells...)
		}
		lines[i] = row{r.number, []string{bulletPattern.ReplaceAllString(text, "")}}
	}
	return lines
}

// joinParts joins the non-empty parts with a colon, or with a space after punctuation.
func joinParts(parts ...string) string {
	text := ""
	for _, part := range parts {
		switch {
		case isEmptyCell(part) || part == text:
		case text == "":
			text = part
		case strings.ContainsAny(text[len(text)-1:], ".!?:"):
			text += " " + part
		default:
			text += ": " + part
		}
	}
	return text
}

// readGridWithHeader reads rows whose first is a header. They can contain several tables, stacked or adjacent.
func (r *fileReader) readGridWithHeader(s scope, rows []row) error {
	for rows = stackColumnGroups(rows); len(rows) > 1; {
		layout := detectLayout(rows)
		var body []row
		body, rows = layout.cutFirstTable(rows[1:])
		if err := r.readBody(s, layout, body); err != nil {
			return err
		}
	}
	return nil
}

// stackColumnGroups converts a table that is wrapped into several groups of columns to a single group.
func stackColumnGroups(rows []row) []row {
	starts := slices.DeleteFunc(findColumns(classifyColumns(rows), columnRoll), func(i int) bool {
		return findDice(rows[0].getCell(i)) == nil && rows[0].getCell(i) != rows[0].getCell(0)
	})
	if len(starts) < 2 || starts[0] != 0 || starts[1] == 1 {
		return rows
	}
	starts = append(starts, countColumns(rows))
	var stacked []row
	for i, start := range starts[:len(starts)-1] {
		for _, r := range rows {
			cells := r.cells[min(start, len(r.cells)):min(starts[i+1], len(r.cells))]
			if strings.Join(cells, "") != "" {
				stacked = append(stacked, row{r.number, cells})
			}
		}
	}
	return stacked
}
