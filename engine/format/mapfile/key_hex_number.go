package mapfile

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"trackless/engine/format/warning"
	"trackless/engine/hex"
	"trackless/engine/model"
	usertext "trackless/engine/text"
)

var (
	numericPrefixPattern = regexp.MustCompile(`^\D{0,6}\d`)
	digitsOnlyPattern    = regexp.MustCompile(`^\d+$`)
	separatedPairPattern = regexp.MustCompile(`^(-?\d+) *([.,;:/ x-]) *(-?\d+)$`)
	letterColumnPattern  = regexp.MustCompile(`^([a-z]{1,2})[ -]?(\d{1,4})$`)
	datePattern          = regexp.MustCompile(
		`^\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b|^(\d\d?[-/. ]+)?` + monthExpression + `[a-z]*([-/., ]+\d+)*$`)
	// thousandsSuffixPattern matches a number such as 1.000, which is 1 or 1000 depending on the locale.
	thousandsSuffixPattern = regexp.MustCompile(`[.,]000$`)
	// formattedIntegerPattern matches an integer with zero decimals or a thousands separator.
	formattedIntegerPattern = regexp.MustCompile(`^(\d+)[.,]00?$|^(\d)[., ](\d{3})(?:[.,]00?)?$`)
)

const monthExpression = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`

// normalizeHexNumber removes the prefix and punctuation around a hex number, as in "Hex #0304" and ="0304".
func normalizeHexNumber(cell string) string {
	if len(cell) > 60 {
		return ""
	}
	cell = strings.ReplaceAll(normalizeCase(usertext.NormalizeLine(cell)), "−", "-")
	return strings.Trim(strings.TrimPrefix(cell, "hex"), ` #'="[]()*`)
}

// isHexNumber reports whether cell is a hex number in standard notation.
func isHexNumber(cell string) bool {
	_, err := hex.Parse(normalizeHexNumber(cell))
	return err == nil
}

// hexNumberFormat is a column's notation. A single cell is ambiguous: 1.1 is 01.10 if other cells are like 1.01.
type hexNumberFormat struct {
	// minDigits and maxDigits bound the lengths of the numbers that have no separator, such as 101.
	minDigits, maxDigits int
	// isFormattedInteger is set if the separators are number formatting, as in 101.0 and 1,001.
	isFormattedInteger bool
	// rowDigits is the width of the row part before a spreadsheet removed trailing zeros, or 0.
	rowDigits int
	// ambiguousNumber is a number that may have lost a trailing zero.
	ambiguousNumber string
	// mayLackTrailingZero is set if a spreadsheet could have removed trailing zeros undetectably.
	mayLackTrailingZero bool
}

func detectHexNumberFormat(cells []string) hexNumberFormat {
	format := hexNumberFormat{minDigits: math.MaxInt}
	var pairs [][]string
	formattedCount := 0
	for _, cell := range cells {
		if digitsOnlyPattern.MatchString(cell) {
			format.minDigits, format.maxDigits = min(format.minDigits, len(cell)), max(format.maxDigits, len(cell))
		} else if pair := separatedPairPattern.FindStringSubmatch(cell); pair != nil {
			pairs = append(pairs, pair)
			if match := formattedIntegerPattern.FindStringSubmatch(cell); match != nil {
				formattedCount++
				format.maxDigits = max(format.maxDigits, len(match[1]))
			}
		}
	}
	if format.isFormattedInteger = formattedCount == len(pairs) && format.maxDigits >= 3; !format.isFormattedInteger {
		format.detectLostZeros(pairs)
	}
	return format
}

// detectLostZeros checks whether a spreadsheet has converted numbers such as 01.10 to decimals.
func (f *hexNumberFormat) detectLostZeros(pairs [][]string) {
	var hasMultiDigitRow, followsRowNine bool
	var paddedRowDigits int
	var rowOneNumber string
	rowOneCounts := map[string]int{}
	for i, match := range pairs {
		col, separator, row := match[1], match[2], match[3]
		if separator != "." && separator != "," || len(col) > 1 && col[0] == '0' || strings.HasSuffix(row, "0") ||
			strings.ContainsAny(match[0][1:], " -") {
			return // A spreadsheet does not format a decimal this way.
		}
		switch {
		case row[0] == '0':
			paddedRowDigits = max(paddedRowDigits, len(row))
		case len(row) > 1:
			hasMultiDigitRow = true
		case row == "1":
			rowOneNumber = match[0]
			rowOneCounts[rowOneNumber]++
			followsRowNine = followsRowNine || i > 0 && pairs[i-1][1] == col && pairs[i-1][3] == "9"
		}
	}
	f.rowDigits = paddedRowDigits
	if paddedRowDigits == 0 && (hasMultiDigitRow && rowOneCounts[rowOneNumber] > 1 || followsRowNine) {
		f.ambiguousNumber = rowOneNumber
	}
	f.mayLackTrailingZero = paddedRowDigits == 0 && hasMultiDigitRow
}

// parseHexNumber parses a normalized cell. It returns false if cell is not a hex number.
// An ambiguous number is an error.
func (k *keyReader) parseHexNumber(cell string) (hex.Hex, bool, error) {
	if k.hexFormat.isFormattedInteger {
		cell = formattedIntegerPattern.ReplaceAllString(cell, "$1$2$3")
	}
	if digitsOnlyPattern.MatchString(cell) {
		return k.parseUnseparatedNumber(cell)
	}
	if match := separatedPairPattern.FindStringSubmatch(cell); match != nil {
		row := match[3]
		switch {
		case cell == k.hexFormat.ambiguousNumber:
			return hex.Hex{}, false, model.ErrHexLostTrailingZero.With(k.rowNumber, cell)
		case len(row) < k.hexFormat.rowDigits:
			row += strings.Repeat("0", k.hexFormat.rowDigits-len(row))
			k.warnings.AddExample("Hex numbers given back the last nought that a spreadsheet dropped",
				cell+" as "+match[1]+match[2]+row)
		case k.hexFormat.mayLackTrailingZero && len(row) == 1:
			k.warnings.Addf("Numbers such as 3.1 were read as row 1. If a spreadsheet made them from 3.10, write them as 0310.")
		case match[2] == "-" || match[2] == "/":
			k.warnings.Addf("Numbers such as 12-7 were read as column and row. " +
				"Check that a spreadsheet has not made dates of any.")
		}
		return parseCoordinates(match[1], row), true, nil
	}
	if match := letterColumnPattern.FindStringSubmatch(cell); match != nil {
		k.warnings.Addf("In hex numbers such as B7, the letter was read as the column, with A as 01.")
		col := 0
		for _, letter := range match[1] {
			col = col*26 + int(letter-'a') + 1
		}
		return parseCoordinates(strconv.Itoa(col), match[2]), true, nil
	}
	if datePattern.MatchString(cell) && digitsPattern.MatchString(cell) {
		return hex.Hex{}, false, model.ErrHexIsDate.With(k.rowNumber, warning.FormatExcerpt(cell))
	}
	return hex.Hex{}, false, nil
}

func (k *keyReader) parseUnseparatedNumber(cell string) (hex.Hex, bool, error) {
	switch format := k.hexFormat; {
	case format.rowDigits > 0 && len(cell) <= format.rowDigits:
		return parseCoordinates(cell, "0"), true, nil
	case len(cell) == 6 && format.minDigits == 6:
		return parseCoordinates(cell[:3], cell[3:]), true, nil
	case len(cell) > 4 || format.maxDigits < 3 && !k.isExport:
		return hex.Hex{}, false, model.ErrAmbiguousHex.With(k.rowNumber, warning.FormatExcerpt(cell))
	}
	cell = strings.Repeat("0", 4-len(cell)) + cell
	return parseCoordinates(cell[:2], cell[2:]), true, nil
}

// parseCoordinates parses two decimal integers. On overflow a value saturates, and then fails isInCoordinateRange.
func parseCoordinates(colText, rowText string) hex.Hex {
	col, _ := strconv.Atoi(colText)
	row, _ := strconv.Atoi(rowText)
	return hex.Hex{Col: col, Row: row}
}

// parseInteger parses an integer in any spreadsheet format, such as 3, 3.0, 3,00 or 3E+00.
func parseInteger(cell string) (int, bool) {
	n := parseFloatOrNaN(strings.Replace(normalizeHexNumber(cell), ",", ".", 1))
	if n != math.Trunc(n) || math.IsInf(n, 0) || thousandsSuffixPattern.MatchString(cell) {
		return 0, false
	}
	return int(min(max(n, math.MinInt32), math.MaxInt32)), true
}

// readRowHex returns the hex of the current row, from its hex number or else from its coordinates.
func (k *keyReader) readRowHex() (hex.Hex, bool, error) {
	col, hasCol := parseInteger(k.getCell(columnX))
	row, hasRow := parseInteger(k.getCell(columnY))
	coordinates := hex.Hex{Col: col, Row: row}
	h, found, err := k.readHexColumn()
	switch {
	case hasCol && hasRow && !found:
		h = coordinates
		found = true
	case err != nil:
		return h, false, err
	case hasCol && hasRow && h != coordinates:
		k.warnings.AddExample("Rows whose hex number and coordinates disagree; the hex number was used", k.formatRowNumber())
	}
	if found && !isInCoordinateRange(h) {
		return h, false, newOutOfRangeError(h)
	}
	return h, found, nil
}

func (k *keyReader) readHexColumn() (hex.Hex, bool, error) {
	cell := normalizeHexNumber(k.getCell(columnHex))
	if h, err := hex.Parse(cell); k.isExport && err == nil {
		return h, true, nil
	}
	return k.parseHexNumber(cell)
}
