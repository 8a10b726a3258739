package tablefile

import (
	"regexp"
	"slices"
	"strings"
)

var totalLabelPattern = regexp.MustCompile(`(?i)^(?:grand )?(?:totals?|sum):?$`)

// readBody builds tables from the rows under a header: one table, or one for each habitat and time.
func (r *fileReader) readBody(s scope, c columnLayout, rows []row) error {
	if last := len(rows) - 1; last > 0 && slices.ContainsFunc(rows[last].cells, totalLabelPattern.MatchString) {
		r.warnings.Addf("%s: row %d is a total, and was skipped.", s.getDisplayName(), rows[last].number)
		rows = rows[:last]
	}
	if c.hasColumn(columnVariant) {
		return r.splitByColumn(s, c, rows)
	}
	parent := c.newRawTable(s)
	for _, line := range rows {
		parent.entries = append(parent.entries, c.parseEntry(line, ""))
	}
	if c.hasColumn(columnHabitat) || c.hasColumn(columnTime) {
		return r.splitByCondition(parent, c, rows)
	}
	return r.addTable(parent)
}

// splitByColumn builds a table from each columnVariant. Its cells are either the entries for each row's roll, or the
// rolls or check marks for each row's entry.
func (r *fileReader) splitByColumn(s scope, c columnLayout, rows []row) error {
	for _, column := range findColumns(c.kinds, columnVariant) {
		raw := c.newRawTable(r.applyHabitat(s, c.header.getCell(column)))
		isNumeric, hasCheckMarks := isMajority(rows, column, isRoll), isMajority(rows, column, isCheckMark)
		if isNumeric {
			raw.oddsKind = oddsAmbiguous
		}
		for _, line := range rows {
			switch cell := line.getCell(column); {
			case isEmptyCell(cell):
			case isNumeric:
				raw.entries = append(raw.entries, rawEntry{line.number, cell, c.parseEntry(line, "").text})
			case hasCheckMarks && isCheckMark(cell):
				raw.entries = append(raw.entries, c.parseEntry(line, ""))
			default:
				raw.entries = append(raw.entries, c.parseEntry(line, cell))
			}
		}
		if err := r.addTable(raw); err != nil {
			return err
		}
	}
	return nil
}

func isCheckMark(cell string) bool {
	return slices.Contains([]string{"x", "y", "yes", "true", "✓", "✔", "•"}, strings.ToLower(cell))
}

// applyHabitat restricts s to the terrain and time in title, a header or a cell.
func (r *fileReader) applyHabitat(s scope, title string) scope {
	found, _ := parseScope(title)
	if title != "" && found.terrain == "" && found.timeFilter == "" {
		r.warnings.Addf("%s names no terrain or time that Trackless knows, so its table is not tied to one.",
			quoteExcerpt(title))
	}
	return s.restrictTo(found)
}

// condition is a habitat and a time, in lower case. An empty value matches any.
type condition struct{ habitat, time string }

var listSeparatorPattern = regexp.MustCompile(` *[,;/&|] *| and | or `)

var wildcardValues = []string{"any", "all", "both", "anywhere", "always", "either"}

func (c columnLayout) parseConditions(r row) []condition {
	splitValues := func(kind columnKind, maxCount int) []string {
		names := listSeparatorPattern.Split(strings.ToLower(r.getCell(c.findColumn(kind))), maxCount)
		if slices.Contains(wildcardValues, names[0]) || isEmptyCell(names[0]) {
			return []string{""}
		}
		return slices.DeleteFunc(names, isEmptyCell)
	}
	var conditions []condition
	for _, time := range splitValues(columnTime, 2) {
		for _, habitat := range splitValues(columnHabitat, MaxTables) {
			conditions = append(conditions, condition{habitat, time})
		}
	}
	return conditions
}

// includesCondition reports whether an entry with condition c also applies under other.
func (c condition) includesCondition(other condition) bool {
	return (c.habitat == "" || c.habitat == other.habitat) && (c.time == "" || c.time == other.time)
}

// splitByCondition builds a table for each habitat and time in rows. Unless their rolls overlap, the rows are first
// validated as one table, and those with no habitat are included in every table.
func (r *fileReader) splitByCondition(parent rawTable, c columnLayout, rows []row) error {
	isOneTable := parent.oddsKind == oddsUniform || parent.oddsKind == oddsByWeight || !hasOverlap(parent.entries)
	if isOneTable && (parent.oddsKind == oddsByRoll || parent.oddsKind == oddsAmbiguous) {
		checked, err := r.buildTable(parent)
		if err != nil {
			return err
		}
		parent.dice = checked.Dice
		parent.isSubset = true
	}
	var distinct []condition
	conditions := make([][]condition, len(rows))
	for i, line := range rows {
		conditions[i] = c.parseConditions(line)
		for _, candidate := range conditions[i] {
			if len(distinct) <= MaxTables && !slices.Contains(distinct, candidate) {
				distinct = append(distinct, candidate)
			}
		}
	}
	for _, target := range distinct {
		raw := parent
		raw.scope = r.applyHabitat(parent.scope, strings.TrimSpace(target.habitat+" "+target.time))
		raw.entries = nil
		matchesTarget := func(own condition) bool { return own == target || isOneTable && own.includesCondition(target) }
		for i, entry := range parent.entries {
			if slices.ContainsFunc(conditions[i], matchesTarget) {
				raw.entries = append(raw.entries, entry)
			}
		}
		if err := r.addTable(raw); err != nil {
			return err
		}
	}
	return nil
}
