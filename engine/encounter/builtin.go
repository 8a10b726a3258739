// Package encounter holds the built-in encounter tables, and rolls for encounter distance and reaction.
package encounter

import (
	_ "embed"
	"fmt"
	"strings"

	"trackless/engine/dice"
	"trackless/engine/model"
)

// builtinTablesText has one paragraph for each table: its name, then one entry on each line.
//
//go:embed builtin.txt
var builtinTablesText string

// GetBuiltinTable returns the built-in table for terrain and isNight. A terrain without a table uses that of plains.
func GetBuiltinTable(terrain model.Terrain, isNight bool) model.EncounterTable {
	timeFilter := model.SelectTimeFilter(isNight)
	name := fmt.Sprintf("%s by %s", terrain, timeFilter)
	_, rest, found := strings.Cut(builtinTablesText, "["+name+"]\n")
	if !found {
		return GetBuiltinTable(model.Plains, isNight)
	}
	paragraph, _, _ := strings.Cut(rest, "\n\n")
	table := model.EncounterTable{Name: strings.ToUpper(name[:1]) + name[1:], Terrain: terrain, TimeFilter: timeFilter}
	for line := range strings.Lines(paragraph) {
		roll := len(table.Entries) + 1
		table.Entries = append(table.Entries, model.EncounterEntry{Low: roll, High: roll, Text: strings.TrimSpace(line)})
	}
	table.Dice = dice.Expression{{Count: 1, Sides: len(table.Entries)}}
	return table
}
