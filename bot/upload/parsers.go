// Package upload parses uploaded files. Each is parsed in a child process of the same executable, under
// limits on memory and CPU time, so that no file in any format can stop the bot.
//
// To add a format, declare a Parser here and list it in init.
package upload

import (
	"os"

	"trackless/engine/format/mapfile"
	"trackless/engine/format/tablefile"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/store/campaignfile"
)

// EncounterTables is the content of an encounter table file.
type EncounterTables struct {
	Tables   []model.EncounterTable
	Warnings []string
}

// The parsers. The parameter of Map is the layout to assume, and that of Tables is the file name.
var (
	MapParser = Parser[*mapfile.ImportResult]{"map", func(data []byte, layout string) (*mapfile.ImportResult, error) {
		return mapfile.ParseMap(data, hex.Layout(layout))
	}}
	TableParser = Parser[EncounterTables]{"tables", func(data []byte, fileName string) (EncounterTables, error) {
		tables, warnings, err := tablefile.ParseTables(fileName, data)
		return EncounterTables{tables, warnings}, err
	}}
	CampaignParser = Parser[campaignfile.Campaign]{"campaign", func(data []byte, _ string) (campaignfile.Campaign, error) {
		return campaignfile.Decode(data)
	}}
)

// The child is recognized here, not in main, so that it also works when the executable is a test.
func init() {
	switch os.Getenv(parserEnvironmentVariable) {
	case MapParser.name:
		MapParser.runChild()
	case TableParser.name:
		TableParser.runChild()
	case CampaignParser.name:
		CampaignParser.runChild()
	}
}
