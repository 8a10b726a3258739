package tabular

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"trackless/engine/model"
)

// The signatures of an XLSX workbook, and of an XLS or encrypted one.
const (
	zipSignature          = "PK\x03\x04"
	compoundFileSignature = "\xd0\xcf\x11\xe0"
)

// IsWorkbook reports whether data starts with the signature of an XLSX or XLS file.
func IsWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte(zipSignature)) || bytes.HasPrefix(data, []byte(compoundFileSignature))
}

// ReadWorkbook returns the visible, non-blank sheets of an XLSX file. Cell values are formatted, so that 101 with the
// number format 0000 keeps its leading zero.
func ReadWorkbook(data []byte) (sheets []Sheet, err error) {
	// excelize panics on some corrupt files.
	defer func() {
		if recover() != nil {
			err = model.ErrNotAWorkbook
			sheets = nil
		}
	}()
	if bytes.HasPrefix(data, []byte(compoundFileSignature)) {
		return nil, model.ErrLegacyWorkbook
	}
	// With equal limits, excelize extracts nothing to disk.
	limits := excelize.Options{UnzipSizeLimit: MaxDecompressedBytes, UnzipXMLSizeLimit: MaxDecompressedBytes}
	workbook, err := excelize.OpenReader(bytes.NewReader(data), limits)
	if err != nil {
		if strings.Contains(err.Error(), "unzip size exceeds") { // The library has no error value for it.
			return nil, model.ErrWorkbookTooLarge.With(MaxDecompressedBytes >> 20)
		}
		return nil, model.ErrNotAWorkbook
	}
	defer workbook.Close()
	if workbook.SheetCount == 0 {
		return nil, model.ErrNotAWorkbook
	}
	remainingCells := MaxCells
	for _, name := range workbook.GetSheetList() {
		if visible, _ := workbook.GetSheetVisible(name); !visible {
			continue
		}
		rows, err := readSheet(workbook, name, &remainingCells)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(rows, func(row []string) bool { return !IsBlankRow(row) }) {
			sheets = append(sheets, Sheet{name, rows})
		}
	}
	return sheets, nil
}

// readSheet returns the rows of the sheet called name, and subtracts their cell count from remainingCells.
func readSheet(workbook *excelize.File, name string, remainingCells *int) ([][]string, error) {
	cursor, err := workbook.Rows(name)
	if err != nil {
		return nil, model.ErrNotAWorkbook
	}
	defer cursor.Close()
	var rows [][]string
	for cursor.Next() {
		row, err := cursor.Columns()
		*remainingCells -= max(len(row), 1)
		if *remainingCells < 0 || len(rows) == MaxRows || errors.Is(err, excelize.ErrMaxRows) {
			return nil, model.ErrSheetTooLarge
		}
		if err != nil {
			return nil, model.ErrNotAWorkbook
		}
		rows = append(rows, row)
	}
	if cursor.Error() != nil {
		return nil, model.ErrNotAWorkbook
	}
	return rows, nil
}
