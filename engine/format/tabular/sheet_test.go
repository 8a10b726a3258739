package tabular_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/xuri/excelize/v2"

	"trackless/engine/format/tabular"
	"trackless/engine/model"
)

// readSheets parses data as the importers do.
func readSheets(data []byte) ([]tabular.Sheet, error) {
	if tabular.IsWorkbook(data) {
		return tabular.ReadWorkbook(data)
	}
	text, err := tabular.DecodeText(data)
	if err != nil {
		return nil, err
	}
	rows, err := tabular.ParseCSV(text)
	return []tabular.Sheet{{Rows: rows}}, err
}

func TestDecodeText(t *testing.T) {
	asciiPrefix := strings.Repeat("a", 5000)
	for data, expected := range map[string]string{
		"":                           "",
		"a\r\nb\rc\n":                "a\nb\nc\n",
		"Café":                       "Café",
		"\xef\xbb\xbfCafé":           "Café",
		"\xff\xfeC\x00\xe9\x00":      "Cé",
		"\xfe\xff\x00C\x00\xe9":      "Cé",
		asciiPrefix + "é":            asciiPrefix + "é",
		asciiPrefix + "\x93\xe9\x94": asciiPrefix + "“é”",
	} {
		if actual, err := tabular.DecodeText([]byte(data)); actual != expected || err != nil {
			t.Errorf("DecodeText(%.20q) = %.20q, %v", data, actual, err)
		}
	}
}

func TestCSVDialects(t *testing.T) {
	for text, expected := range map[string][][]string{
		"a,b\r\n1,\"x; y\"\r\n":             {{"a", "b"}, {"1", "x; y"}},
		"a;b\r1;x, y, z\r":                  {{"a", "b"}, {"1", "x, y, z"}},
		"a\tb\tc\n1\t\t\"Old\" Tom\n":       {{"a", "b", "c"}, {"1", "", `"Old" Tom`}},
		"sep=|\na|b,c\n":                    {{"a", "b,c"}},
		"Key, mine\n\n\na;b\n1;\"x\ny\"\n2": {{"Key, mine"}, nil, nil, {"a", "b"}, {"1", "x\ny"}, {"2"}},
		"a, \"b, c\", 6\" nail\n":           {{"a", "b, c", `6" nail`}},
	} {
		actual, err := readSheets([]byte(text))
		if diff := cmp.Diff([]tabular.Sheet{{Rows: expected}}, actual); diff != "" || err != nil {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}

func TestWorkbookCellsAreFormatted(t *testing.T) {
	workbook := excelize.NewFile()
	_, sheetErr := workbook.NewSheet("Key")
	paddedStyle, styleErr := workbook.NewStyle(&excelize.Style{CustomNumFmt: new("0000")})
	fillErr := errors.Join(workbook.SetSheetRow("Key", "A2", &[]any{101, "forest"}),
		workbook.SetCellStyle("Key", "A2", "A2", paddedStyle))
	file, err := workbook.WriteToBuffer()
	if err := errors.Join(sheetErr, styleErr, fillErr, err); err != nil {
		t.Fatal(err)
	}
	actual, err := readSheets(file.Bytes())
	expected := []tabular.Sheet{{Name: "Key", Rows: [][]string{nil, {"0101", "forest"}}}}
	if diff := cmp.Diff(expected, actual, cmpopts.EquateEmpty()); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestErrorCodesIdentifyTheCause(t *testing.T) {
	for data, expected := range map[string]error{
		"a,b\n\n1,\"open\n2,x\n": model.ErrUnclosedQuote,
		"\x00\x01\x02":           model.ErrNotText,
		"PK\x03\x04broken":       model.ErrNotAWorkbook,
		"\xd0\xcf\x11\xe0":       model.ErrLegacyWorkbook,
		strings.Repeat("\n", tabular.MaxRows+1) + "a,": model.ErrSheetTooLarge,
	} {
		if _, err := readSheets([]byte(data)); !errors.Is(err, expected) {
			t.Errorf("%.20q: err = %v, expected %v", data, err, expected)
		}
	}
}

func TestUnclosedQuoteErrorHasTheRowNumber(t *testing.T) {
	_, err := tabular.ParseCSV("a,b\n\n1,\"open\n2,x\n")
	if diff := cmp.Diff(model.ErrUnclosedQuote.With(3), err); diff != "" {
		t.Error(diff)
	}
}

func TestParseMarkdownTables(t *testing.T) {
	actual := tabular.ParseMarkdownTables("This | is prose.\n\n" +
		"| d6 | Who |\r\n|:--|--:|\n| 1-4 | a \\| b |\n| 5 | |\n\nx | y\n--- | ---\n1 | 2")
	expected := [][][]string{{{"d6", "Who"}, {"1-4", "a | b"}, {"5", ""}}, {{"x", "y"}, {"1", "2"}}}
	if diff := cmp.Diff(expected, actual); diff != "" {
		t.Error(diff)
	}
}

func FuzzReadSheets(f *testing.F) {
	f.Add([]byte("sep=;\na;\"b\nc\"\n\n1;6\" nail"))
	f.Add([]byte("| a | b |\n|-|-|\n| 1 | \\| |"))
	f.Fuzz(func(t *testing.T, data []byte) {
		tabular.ParseMarkdownTables(string(data))
		if _, err := readSheets(data); err != nil && !errors.As(err, new(model.ErrorCode)) {
			t.Errorf("err = %v, expected an error code", err)
		}
	})
}
