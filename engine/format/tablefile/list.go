package tablefile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"trackless/engine/dice"
	"trackless/engine/format/tabular"
	usertext "trackless/engine/text"
)

var (
	bulletPattern       = regexp.MustCompile(`^\s*[-*+•] +`)
	numberedLinePattern = regexp.MustCompile(
		`^(\d+(?:(?: ?` + dashExpression + ` ?| to )\d+|\+)?)([.):] +|:| ` + dashExpression + ` | +)(\S.*)$`)
	nonBlankLinePattern = regexp.MustCompile(`\S.*`)
	headingPattern      = regexp.MustCompile(`(?m)^#{1,6} +(.*)\n?`)
)

// splitLines returns the non-blank lines of text as single-cell rows. It stops after maxRows+1 rows.
func splitLines(text string, firstLineNumber int) []row {
	var rows []row
	for i, line := range strings.Split(text, "\n") {
		if line = removeMarkup(bulletPattern.ReplaceAllString(line, "")); line != "" {
			rows = append(rows, row{firstLineNumber + i, []string{line}})
		}
		if len(rows) > maxRows {
			break
		}
	}
	return rows
}

// readList reads an entry from each single-cell row. Rows can start with rolls, after a line that specifies the dice.
func (r *fileReader) readList(s scope, rows []row) error {
	raw := rawTable{scope: s, oddsKind: oddsByRoll}
	punctuatedCount := 0
	for _, line := range rows {
		entry := rawEntry{rowNumber: line.number, text: line.getCell(0)}
		if match := numberedLinePattern.FindStringSubmatch(entry.text); match != nil {
			entry.odds, entry.text = match[1], match[3]
			if strings.TrimSpace(match[2]) != "" {
				punctuatedCount++
			}
		}
		raw.entries = append(raw.entries, entry)
	}
	if first := slices.IndexFunc(raw.entries, func(entry rawEntry) bool { return entry.odds != "" }); first > 0 {
		if raw.dice = parseListDice(raw.entries[first-1].text); raw.dice != nil {
			raw.entries = slices.Delete(raw.entries, first-1, first)
		}
	}
	switch {
	case punctuatedCount*2 > len(raw.entries):
		if !isAscending(raw.entries) && !slices.ContainsFunc(raw.entries, rawEntry.hasMultiRollRange) {
			raw.oddsKind = oddsUniform // In a Markdown list, every item can have the number 1.
		}
	case !hasRollPrefixes(raw):
		raw = newUniformTable(s, rows)
	case raw.dice == nil:
		r.warnings.Addf("%s: the numbers that open the lines were read as rolls.", s.getDisplayName())
	}
	return r.addTable(raw)
}

// parseListDice returns the dice in a line such as "Roll 2d6:" or "d8 Encounter", but not in "2d4 wolves".
func parseListDice(line string) dice.Expression {
	firstWord, rest, hasRest := strings.Cut(line, " ")
	if hasRest && isDice(firstWord) && !isDice(line) && classifyHeader(rest, false) == columnOther {
		return nil
	}
	return findDice(line)
}

// hasRollPrefixes distinguishes the rolls in "1-2 Wolves, 3 Bear" from the quantities in "1-4 wolves, 2-8 goblins".
func hasRollPrefixes(raw rawTable) bool {
	ranges := parseRollRanges(raw.entries)
	if len(ranges) < 2 || len(ranges)*2 <= len(raw.entries) || !isAscending(raw.entries) {
		return false
	}
	if isContiguous(raw.entries) {
		return raw.dice != nil || ranges[0].low <= 1 || len(ranges) > 2
	}
	return raw.dice != nil || ranges[0].low <= 1 && slices.ContainsFunc(raw.entries, rawEntry.hasMultiRollRange)
}

func newUniformTable(s scope, rows []row) rawTable {
	raw := rawTable{scope: s}
	for _, line := range rows {
		raw.entries = append(raw.entries, rawEntry{rowNumber: line.number, text: line.getCell(0)})
	}
	return raw
}

// section is the text under one heading of a Markdown document.
type section struct {
	title      string
	lineNumber int
	text       string
}

func splitSections(text string) []section {
	titles := headingPattern.FindAllStringSubmatch(text, -1)
	var sections []section
	lineNumber := 1
	for i, body := range headingPattern.Split(text, -1) {
		s := section{lineNumber: lineNumber, text: body}
		if i > 0 {
			s.title = usertext.Truncate(removeMarkup(titles[i-1][1]), maxHeaderLength)
		}
		lineNumber += strings.Count(body, "\n") + 1
		if strings.TrimSpace(body) != "" {
			sections = append(sections, s)
		}
	}
	return sections
}

// readMarkdown reads a document's tables or, if it has none, the list under each heading.
func (r *fileReader) readMarkdown(parent scope, text string) error {
	sections := splitSections(text)
	tableCount := len(tabular.ParseMarkdownTables(text))
	for _, section := range sections {
		s := parent.newSectionScope(section.title, cmp.Or(tableCount, len(sections)))
		s.name = cmp.Or(section.title, s.name)
		var err error
		if tableCount == 0 {
			err = r.readList(s, splitLines(section.text, section.lineNumber))
		} else {
			err = r.readPipeTables(s, section.text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *fileReader) readPipeTables(s scope, text string) error {
	proseLineCount := len(nonBlankLinePattern.FindAllStringIndex(text, -1))
	for _, cells := range tabular.ParseMarkdownTables(text) {
		proseLineCount -= len(cells) + 1
		rows := normalizeRows(cells)
		if err := checkSize(s, rows); err != nil {
			return err
		}
		// Markdown requires a header row, so in a headerless table that row is blank or contains data.
		readTable := r.readGridWithHeader
		if len(rows) == 0 || tabular.IsBlankRow(cells[0]) || slices.ContainsFunc(rows[0].cells, isRoll) {
			readTable = r.readGrid
		}
		if err := readTable(s, rows); err != nil {
			return err
		}
	}
	if proseLineCount > 0 {
		r.warnings.Addf("The text outside the tables was left out.")
	}
	return nil
}
