package tablefile

import (
	"slices"
	"strings"

	"trackless/engine/dice"
	usertext "trackless/engine/text"
)

// columnLayout is the header and the column kinds of a table.
type columnLayout struct {
	header row
	kinds  []columnKind
	// hasAmbiguousOdds is set if columnRoll was inferred from content, so its numbers can also be weights.
	hasAmbiguousOdds bool
}

// detectLayout classifies the columns by the header in rows[0], and resolves ambiguities from the other rows.
func detectLayout(rows []row) columnLayout {
	c := columnLayout{kinds: classifyColumns(rows)}
	for _, cell := range rows[0].cells {
		c.header.cells = append(c.header.cells, usertext.Truncate(cell, maxHeaderLength))
	}
	sample := sampleBodyRows(rows)
	for i, kind := range c.kinds {
		switch {
		case kind == columnRoll && isMajority(sample, i, isDice):
			c.kinds[i] = columnQuantity
		case kind == columnWeight && isMajority(sample, i, isMultiRollRange):
			c.kinds[i] = columnRoll
		case kind == columnOther && c.isUnknownHabitat(sample, i):
			c.kinds[i] = columnVariant
		}
	}
	c.selectOddsColumns(sample)
	// If no header names the text column, it is the first unclassified column that is not numeric.
	if first := c.findColumn(columnOther); first >= 0 && !c.hasColumn(columnText) && !isMajority(sample, first, isRoll) &&
		(!c.hasColumn(columnVariant) || !c.hasColumn(columnRoll)) {
		c.kinds[first] = columnText
	}
	return c
}

// isUnknownHabitat reports whether column, such as Urban, follows a columnVariant and has the same kind of content.
func (c columnLayout) isUnknownHabitat(sample []row, column int) bool {
	known := slices.Index(c.kinds[:column], columnVariant)
	return known >= 0 && c.header.getCell(column) != "" &&
		isMajority(sample, column, isRoll) == isMajority(sample, known, isRoll) &&
		isMajority(sample, column, isCheckMark) == isMajority(sample, known, isCheckMark)
}

// selectOddsColumns keeps at most one source of odds. The others become columnOther, and so part of the entry's text.
func (c *columnLayout) selectOddsColumns(sample []row) {
	hasOdds := c.hasColumn(columnRoll) || c.hasColumn(columnWeight) ||
		c.hasColumn(columnMinRoll) && c.hasColumn(columnMaxRoll) || c.hasColumn(columnVariant)
	if !hasOdds && c.kinds[0] != columnQuantity && isMajority(sample, 0, isRoll) {
		c.kinds[0] = columnRoll
		c.hasAmbiguousOdds = true
	}
	selected := []int{c.findColumn(columnRoll)}
	switch {
	case c.hasColumn(columnRoll):
	case c.hasColumn(columnWeight):
		selected = []int{c.findColumn(columnWeight)}
	case c.hasColumn(columnMinRoll) && c.hasColumn(columnMaxRoll):
		selected = []int{c.findColumn(columnMinRoll), c.findColumn(columnMaxRoll)}
	}
	for i, kind := range c.kinds {
		if slices.Contains([]columnKind{columnRoll, columnWeight, columnMinRoll, columnMaxRoll}, kind) &&
			!slices.Contains(selected, i) {
			c.kinds[i] = columnOther
		}
	}
}

func (c columnLayout) findColumn(kind columnKind) int { return slices.Index(c.kinds, kind) }
func (c columnLayout) hasColumn(kind columnKind) bool { return c.findColumn(kind) >= 0 }
func (c columnLayout) getDice() dice.Expression {
	return findDice(c.header.getCell(c.findColumn(columnRoll)))
}

// cutFirstTable splits rows at the header of the next table. A repeated header after which the rolls continue is a page
// break, and is skipped.
func (c columnLayout) cutFirstTable(rows []row) (table, rest []row) {
	rollColumn := c.findColumn(columnRoll)
	maxRoll := -1
	for i, r := range rows {
		next := rows[min(i+1, len(rows)-1)].getCell(rollColumn)
		isRepeatedHeader := slices.Equal(r.cells, c.header.cells)
		if rolls, ok := parseRollRange(next); isRepeatedHeader && (!ok || rolls.low > maxRoll) {
			continue
		}
		if isRepeatedHeader || findDice(r.getCell(rollColumn)) != nil && isRoll(next) {
			return table, rows[i:]
		}
		if rolls, ok := parseRollRange(r.getCell(rollColumn)); ok {
			maxRoll = max(maxRoll, rolls.high)
		}
		table = append(table, r)
	}
	return table, nil
}

// newRawTable returns an empty table with the dice and the odds kind of c.
func (c columnLayout) newRawTable(s scope) rawTable {
	raw := rawTable{scope: s, dice: c.getDice()}
	switch {
	case c.hasAmbiguousOdds:
		raw.oddsKind = oddsAmbiguous
	case c.hasColumn(columnRoll) || c.hasColumn(columnMinRoll):
		raw.oddsKind = oddsByRoll
	case c.hasColumn(columnWeight):
		raw.oddsKind = oddsByWeight
	}
	return raw
}

// parseEntry converts r to an entry. Its text is the quantity, prefix, the text columns, the details, and then the
// other columns with their headers.
func (c columnLayout) parseEntry(r row, prefix string) rawEntry {
	oddsColumn := max(c.findColumn(columnRoll), c.findColumn(columnWeight), c.findColumn(columnMinRoll))
	entry := rawEntry{rowNumber: r.number, odds: r.getCell(oddsColumn)}
	if high := r.getCell(c.findColumn(columnMaxRoll)); high != "" {
		entry.odds += "-" + high
	}
	parts := []string{prefix}
	var quantity string
	var details, notes []string
	for i, cell := range r.cells {
		switch {
		case isEmptyCell(cell):
		case i >= len(c.kinds) || c.kinds[i] == columnDetails || c.kinds[i] == columnOther && c.header.getCell(i) == "":
			details = append(details, cell)
		case c.kinds[i] == columnText:
			parts = append(parts, cell)
		case c.kinds[i] == columnQuantity && quantity == "":
			quantity = cell + " "
		case c.kinds[i] == columnOther || c.kinds[i] == columnQuantity:
			notes = append(notes, joinParts(c.header.getCell(i), cell))
		}
	}
	if entry.text = joinParts(append(parts, details...)...); entry.text != "" {
		entry.text = quantity + entry.text
	}
	if len(notes) > 0 {
		entry.text = strings.TrimSpace(entry.text + " (" + strings.Join(notes, "; ") + ")")
	}
	return entry
}
