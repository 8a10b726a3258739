// Package tablefile imports encounter tables from lists, spreadsheets, Markdown documents and Foundry exports.
package tablefile

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	usertext "trackless/engine/text"

	"trackless/engine/format/tabular"
	"trackless/engine/format/warning"
	"trackless/engine/model"
)

// The maximum size of a file, and the maximum number of tables in it.
const (
	MaxBytes  = 1 << 20
	MaxTables = 50
)

// ParseTables parses the tables in data. The extension of fileName selects a format, and its stem is the default table
// name.
//
// The warnings list gaps, overlaps, and what was skipped, truncated or assumed. They are unescaped plain text that
// quotes data. Every error is a model.ErrorCode or wraps one.
func ParseTables(fileName string, data []byte) (tables []model.EncounterTable, warnings []string, err error) {
	if len(data) > MaxBytes {
		return nil, nil, model.ErrTableFileTooLarge
	}
	var r fileReader
	if err := r.readFile(fileName, data); err != nil {
		return nil, nil, err
	}
	warnings = r.warnings.FormatMessages()
	if len(r.tables) == 0 {
		causes := strings.Join(warnings[:min(len(warnings), 2)], " ")
		return nil, nil, model.ErrNoEncountersInFile.With(strings.TrimLeft(causes+" ", " "))
	}
	return r.tables, warnings, nil
}

// fileReader accumulates the tables and warnings of one file.
type fileReader struct {
	tables   []model.EncounterTable
	warnings warning.List
}

var (
	jsonPrefixPattern = regexp.MustCompile(`^\s*(?:\[\s*)?\{\s*"`)
	// codeFencePattern matches a Markdown code fence, which text copied from a chat or a wiki can include.
	codeFencePattern = regexp.MustCompile("(?m)^```\\w* *$")
)

func (r *fileReader) readFile(fileName string, data []byte) error {
	extension := path.Ext(fileName)
	stem := strings.ReplaceAll(strings.TrimSuffix(path.Base(fileName), extension), "_", " ")
	parent := scope{name: cmp.Or(removeMarkup(strings.Trim(stem, "./")), "Encounters")}
	extension = strings.ToLower(extension)
	if tabular.IsWorkbook(data) {
		return r.readWorkbook(parent, data)
	}
	text, err := tabular.DecodeText(data)
	if err != nil {
		return err
	}
	text = codeFencePattern.ReplaceAllString(strings.ReplaceAll(text, "\u00a0", " "), "")
	switch {
	case extension == ".json" || jsonPrefixPattern.MatchString(text):
		return r.readFoundry(parent, text)
	case extension == ".md" || len(tabular.ParseMarkdownTables(text)) > 0:
		return r.readMarkdown(parent, text)
	}
	cells, err := tabular.ParseCSV(text)
	if extension != ".csv" && extension != ".tsv" && (err != nil || !isTabular(normalizeRows(cells))) {
		return r.readList(parent, splitLines(text, 1))
	}
	if err != nil {
		return err
	}
	return r.readGrid(parent, normalizeRows(cells))
}

func (r *fileReader) readWorkbook(parent scope, data []byte) error {
	sheets, err := tabular.ReadWorkbook(data)
	if err != nil {
		return err
	}
	// A workbook is compressed and deduplicates strings, so its file size does not bound its text.
	textBytes := 0
	for _, s := range sheets {
		for _, cells := range s.Rows {
			for _, cell := range cells {
				textBytes += len(cell)
			}
		}
		if textBytes > MaxBytes {
			return model.ErrTableWorkbookTooLarge
		}
		if err := r.readGrid(parent.newSectionScope(s.Name, len(sheets)), normalizeRows(s.Rows)); err != nil {
			return err
		}
	}
	return nil
}

// appendTable adds t to the result, after truncating its name and making it unique.
func (r *fileReader) appendTable(t model.EncounterTable) error {
	if len(r.tables) == MaxTables {
		return model.ErrTableCountLimit.With(MaxTables)
	}
	requested := t.Name
	if t.Name = usertext.Truncate(requested, model.MaxTableNameLength); t.Name != requested {
		r.warnings.Addf("The name %s was cut to %d characters.", t.Name, model.MaxTableNameLength)
	}
	hasSameName := func(other model.EncounterTable) bool { return strings.EqualFold(other.Name, t.Name) }
	for n := 2; slices.ContainsFunc(r.tables, hasSameName); n++ {
		t.Name = fmt.Sprintf("%s %d", usertext.Truncate(requested, model.MaxTableNameLength-3), n)
	}
	r.tables = append(r.tables, t)
	return nil
}
