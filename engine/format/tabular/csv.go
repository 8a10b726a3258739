package tabular

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"

	"trackless/engine/model"
)

var separatorLinePattern = regexp.MustCompile(`^"?(?i:sep)=([,;|\t])"?[,;\t]*\n`)

// ParseCSV returns the rows of CSV or TSV text from DecodeText, indexed as in Sheet.Rows. The separator is a comma,
// semicolon or tab, or the one that an initial "sep=" line specifies.
func ParseCSV(text string) ([][]string, error) {
	var separator rune
	if match := separatorLinePattern.FindStringSubmatch(text); match != nil {
		separator = rune(match[1][0])
		text = text[len(match[0]):]
	} else {
		separator = detectSeparator(text)
	}
	if strings.Count(text, string(separator)) > MaxCells {
		return nil, model.ErrSheetTooLarge
	}
	// encoding/csv has no limit on line length, and would allocate every cell of an oversized line.
	if lineNumber := findOversizedLine(text); lineNumber > 0 {
		return nil, newRowTooLongError(lineNumber)
	}
	var rows [][]string
	for reader := newCSVReader(text, separator); len(rows) <= MaxRows; {
		start := reader.InputOffset()
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		raw := text[start:reader.InputOffset()]
		record := strings.TrimLeft(raw, "\n")
		rows = append(rows, make([][]string, min(len(raw)-len(record), MaxRows))...)
		if err == nil && len(record) > MaxRowBytes {
			return nil, newRowTooLongError(len(rows) + 1)
		}
		if err != nil {
			if row = parseRowWithLiteralQuotes(record, separator, err); row == nil {
				return nil, model.ErrUnclosedQuote.With(len(rows) + 1)
			}
		}
		rows = append(rows, row)
	}
	return nil, model.ErrSheetTooLarge
}

func findOversizedLine(text string) int {
	lineNumber := 0
	for line := range strings.Lines(text) {
		lineNumber++
		if len(line) > MaxRowBytes {
			return lineNumber
		}
	}
	return 0
}

func newRowTooLongError(rowNumber int) error {
	return model.ErrRowTooLong.With(rowNumber, MaxRowBytes>>10)
}

func newCSVReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// parseRowWithLiteralQuotes parses a record whose quotation marks are text, as in a 6" nail. It returns nil for a
// multi-line record, because lenient parsing would merge the following rows into it.
func parseRowWithLiteralQuotes(record string, separator rune, parseErr error) []string {
	record = strings.TrimSuffix(record, "\n")
	if strings.Contains(record, "\n") {
		return nil
	}
	if errors.Is(parseErr, csv.ErrQuote) {
		return strings.Split(record, string(separator))
	}
	reader := newCSVReader(record, separator)
	reader.LazyQuotes = true
	row, _ := reader.Read()
	return row
}

// detectSeparator returns the separator with the highest score. A tie goes to the one that is least common in prose.
func detectSeparator(text string) rune {
	best := ','
	bestScore := 0.0
	for _, separator := range "\t;," {
		if score := scoreSeparator(text[:min(len(text), 1<<18)], separator); score > bestScore {
			best = separator
			bestScore = score
		}
	}
	return best
}

// scoreSeparator returns the fraction of sampled rows that separator splits, plus the fraction with the modal width.
func scoreSeparator(text string, separator rune) float64 {
	reader := newCSVReader(text, separator)
	rowCountByWidth := map[int]int{}
	var rowCount, splitRowCount, modalRowCount int
	for ; rowCount < 200; rowCount++ {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if len(row) > 1 && !errors.Is(err, csv.ErrQuote) {
			rowCountByWidth[len(row)]++
			splitRowCount++
			modalRowCount = max(modalRowCount, rowCountByWidth[len(row)])
		}
	}
	return float64(splitRowCount+modalRowCount) / float64(max(rowCount, 1))
}
