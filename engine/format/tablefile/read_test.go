package tablefile

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"github.com/xuri/excelize/v2"

	"trackless/engine/dice"
	"trackless/engine/format/warning"
	"trackless/engine/model"
)

func mustSucceed[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// formatReadResult returns the tables and warnings that Read gives for data, in the format of formats.txtar.
func formatReadResult(name string, data []byte) string {
	tables, warnings, err := ParseTables(name, data)
	if err != nil {
		return err.Error()
	}
	var text strings.Builder
	for _, t := range tables {
		fmt.Fprintf(&text, "%s [%s] %s\n", t.Name, strings.TrimSpace(string(t.Terrain)+" "+string(t.TimeFilter)), t.Dice)
		for _, e := range t.Entries {
			fmt.Fprintf(&text, "  %d-%d %s\n", e.Low, e.High, e.Text)
		}
	}
	for _, message := range warnings {
		fmt.Fprintln(&text, "!", message)
	}
	return text.String()
}

type formatCase struct {
	name           string
	data, expected []byte
}

func loadFormatCases() []formatCase {
	var cases []formatCase
	for pair := range slices.Chunk(mustSucceed(txtar.ParseFile("testdata/formats.txtar")).Files, 2) {
		f := formatCase{pair[0].Name, pair[0].Data, pair[1].Data}
		if len(f.data) == 0 {
			f.data = mustSucceed(os.ReadFile(filepath.Join("testdata", f.name)))
		}
		cases = append(cases, f)
	}
	return cases
}

func TestFormats(t *testing.T) {
	for _, f := range loadFormatCases() {
		t.Run(f.name, func(t *testing.T) {
			for variant, text := range map[string]string{
				"unchanged":            string(f.data),
				"with BOM and CRLF":    "\ufeff" + strings.ReplaceAll(string(f.data), "\n", "\r\n"),
				"with no-break spaces": strings.ReplaceAll(string(f.data), " ", "\u00a0"),
			} {
				if diff := cmp.Diff(string(f.expected), formatReadResult(f.name, []byte(text))); diff != "" {
					t.Errorf("%s (-expected +actual):\n%s", variant, diff)
				}
			}
		})
	}
}

func TestWorkbookSheetsAreTables(t *testing.T) {
	workbook := excelize.NewFile()
	mustSucceed(workbook.NewSheet("Swamp"))
	if err := errors.Join(
		workbook.SetSheetName("Sheet1", "Forest by day"),
		workbook.SetSheetRow("Forest by day", "B2", &[]any{"Weight", "Creature"}),
		workbook.SetSheetRow("Forest by day", "B3", &[]any{1.5, "Elk"}),
		workbook.SetSheetRow("Forest by day", "B4", &[]any{0.5, "Bear"}),
		workbook.SetSheetRow("Swamp", "A1", &[]any{"1-4", "Midges"}),
	); err != nil {
		t.Fatal(err)
	}
	expected := "Forest by day [forest day] 1d4\n  1-3 Elk\n  4-4 Bear\nSwamp [swamp any] 1d4\n  1-4 Midges\n"
	if actual := formatReadResult("wilds.xlsx", mustSucceed(workbook.WriteToBuffer()).Bytes()); actual != expected {
		t.Errorf("actual:\n%sexpected:\n%s", actual, expected)
	}
}

func TestWorkbookLimitAppliesToItsText(t *testing.T) {
	workbook := excelize.NewFile()
	cells := slices.Repeat([]string{strings.Repeat("a", MaxBytes/40)}, 41)
	if err := workbook.SetSheetCol("Sheet1", "A1", &cells); err != nil {
		t.Fatal(err)
	}
	_, _, err := ParseTables("small.xlsx", mustSucceed(workbook.WriteToBuffer()).Bytes())
	if !errors.Is(err, model.ErrTableWorkbookTooLarge) {
		t.Errorf("err = %v, expected %v", err, model.ErrTableWorkbookTooLarge)
	}
}

func TestErrorCodesIdentifyTheCause(t *testing.T) {
	for _, test := range []struct {
		name, data string
		expected   error
	}{
		{"empty.txt", " \n", model.ErrNoEncountersInFile},
		{"header.csv", "d6,Encounter\n", model.ErrNoEncountersInFile},
		{"rolls.csv", "d6,Encounter\n1-6,\n", model.ErrNoEncountersInFile.With(
			"rolls: row 2 has no text, and was skipped. rolls has no entries, and was skipped. ")},
		{"dates.csv", "d6,Encounter\n02-Jan,Wolves\n3,Bear\n", model.ErrRollIsDate.With(2, "dates", "“02-Jan”")},
		{"headerless dates.csv", "1/2/2027,Wolves\n3,Bear\n", model.ErrRollIsDate},
		{"image.png", "\x89PNG\x00\x00", model.ErrNotText},
		{"truncated.json", `{"results": [`, model.ErrInvalidFoundryJSON},
		{"actor.json", `{"name": "Wolf"}`, model.ErrNotARollTable},
		{"large.txt", strings.Repeat("a", MaxBytes+1), model.ErrTableFileTooLarge},
		{"long.txt", strings.Repeat("Wolves\n", 1001), model.ErrTableEntryLimit.With("long", 1000)},
		{"tall.csv", strings.Repeat("a\n", maxRows+1), model.ErrTableRowLimit.With("tall", 10_000)},
		{"wide.csv", strings.Repeat("a,", maxColumns+1), model.ErrTableColumnLimit.With("wide", 100)},
		{"many.md", strings.Repeat("# Hills\nGoats\n", MaxTables+1), model.ErrTableCountLimit.With(50)},
		{"die.csv", "1-1001,Wolves\n", model.ErrDieTooLarge.With("die", 1000)},
	} {
		_, _, err := ParseTables(test.name, []byte(test.data))
		expected, _ := model.AsUserError(test.expected)
		if !errors.Is(err, expected.Code) || expected.Args != nil && !cmp.Equal(err, test.expected) {
			t.Errorf("%s: err = %v, expected %v", test.name, err, test.expected)
		}
	}
}

func TestTruncationWarningsAreLimited(t *testing.T) {
	longLine := strings.Repeat("é", model.MaxEncounterTextLength+1) + "\n"
	tables, warnings, err := ParseTables(strings.Repeat("é", 70)+".txt", []byte(strings.Repeat(longLine, 15)))
	if err != nil {
		t.Fatal(err)
	}
	if tables[0].Name != strings.Repeat("é", model.MaxTableNameLength-1)+"…" ||
		tables[0].Entries[14].Text != strings.Repeat("é", model.MaxEncounterTextLength-1)+"…" {
		t.Errorf("the name or the last entry of %s is not truncated", tables[0].Name)
	}
	if !strings.HasSuffix(warnings[0], "row 1 was cut to 1000 characters.") ||
		warnings[warning.MaxMessages] != "Remarks not shown: 6." {
		t.Errorf("warnings = %q", warnings)
	}
}

func TestPublishedTables(t *testing.T) {
	const directory = "../../../../shared/maps/encounters"
	if _, err := os.Stat(directory); err != nil {
		t.Skip("the published samples are not available")
	}
	for name, expected := range map[string]string{
		"foundry-forest.json":              "100 on 1d101; .*gap at 101",
		"foundry-desert-invalid-json.json": "100 on 1d101; .*gap at 101",
		"habitat-percent.csv":              "3 on 1d100-1; 3 on 1d100-1; 1 on 1d100-1; .*row 1, above.*gap at 27 ",
		"plain-list.csv":                   "14 on 1d14; $",
		"wander-name-text.csv":             "92 on 1d92; $",
	} {
		tables, warnings, err := ParseTables(name, mustSucceed(os.ReadFile(filepath.Join(directory, name))))
		var actual strings.Builder
		for _, table := range tables {
			fmt.Fprintf(&actual, "%d on %s; ", len(table.Entries), table.Dice)
		}
		actual.WriteString(strings.Join(warnings, " "))
		if !regexp.MustCompile("^" + expected).MatchString(actual.String()) {
			t.Errorf("%s: %s, %v; expected %s", name, &actual, err, expected)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, sample := range loadFormatCases() {
		f.Add(filepath.Ext(sample.name), sample.data)
	}
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		tables, warnings, err := ParseTables(name, data)
		_, isUserError := model.AsUserError(err)
		if isUserError == (len(tables) > 0) || len(warnings) > warning.MaxMessages+1 {
			t.Fatalf("%d tables, %d warnings, error %v", len(tables), len(warnings), err)
		}
		names := map[string]bool{"": true}
		for _, table := range tables {
			var stored model.EncounterTable
			if err := json.Unmarshal(mustSucceed(json.Marshal(table)), &stored); err != nil ||
				!reflect.DeepEqual(stored.Entries, table.Entries) || stored.Dice.String() != table.Dice.String() {
				t.Fatalf("%+v is stored as %+v, %v", table, stored, err)
			}
			if names[table.Name] || utf8.RuneCountInString(table.Name) > model.MaxTableNameLength ||
				table.Roll(dice.Seed("test").NewRoller(0, "encounter", "")).Text == "" {
				t.Fatalf("invalid table %+v", table)
			}
			names[table.Name] = true
		}
	})
}
