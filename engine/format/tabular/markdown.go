package tabular

import (
	"regexp"
	"strings"
)

var (
	delimiterRowPattern = regexp.MustCompile(`^\s*\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?\s*$`)
	// pipeCellPattern matches the text up to the next unescaped pipe.
	pipeCellPattern = regexp.MustCompile(`((?:\\.|[^|])*)\|`)
)

// ParseMarkdownTables returns the pipe tables in text, each with its header as its first row. Cells are trimmed, and
// keep their emphasis and links. It returns nil if text exceeds MaxCells or MaxRowBytes.
func ParseMarkdownTables(text string) [][][]string {
	var tables [][][]string
	var previousLine string
	inTable := false
	remainingCells := MaxCells
	for line := range strings.Lines(text) {
		pipeCount := strings.Count(line, "|")
		switch remainingCells -= pipeCount; {
		case remainingCells < 0 || pipeCount > 0 && len(line) > MaxRowBytes:
			return nil
		case pipeCount == 0:
			inTable = false
		case inTable:
			tables[len(tables)-1] = append(tables[len(tables)-1], parsePipeRow(line))
		case strings.Contains(previousLine, "|") && delimiterRowPattern.MatchString(line):
			tables = append(tables, [][]string{parsePipeRow(previousLine)})
			inTable = true
		}
		previousLine = line
	}
	return tables
}

func parsePipeRow(line string) []string {
	line = strings.TrimPrefix(strings.TrimSpace(line), "|")
	if !strings.HasSuffix(line, "|") || strings.HasSuffix(line, `\|`) {
		line += " |"
	}
	var row []string
	for _, match := range pipeCellPattern.FindAllStringSubmatch(line, -1) {
		row = append(row, strings.TrimSpace(strings.ReplaceAll(match[1], `\|`, "|")))
	}
	return row
}
