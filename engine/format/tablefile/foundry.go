package tablefile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"trackless/engine/dice"
	"trackless/engine/model"
	usertext "trackless/engine/text"
)

// foundryRollTable is a table as Foundry Virtual Tabletop exports it.
type foundryRollTable struct {
	Name    string
	Formula string
	Results []struct {
		// Later Foundry versions replace Text with Name and Description.
		Text, Name, Description string
		Range                   []json.Number
		Weight                  json.Number
	}
}

// readFoundry reads one exported table, or a list of them.
func (r *fileReader) readFoundry(parent scope, text string) error {
	// Published exports have raw control characters in their strings, which JSON forbids.
	text = strings.TrimSpace(strings.Map(func(r rune) rune { return max(r, ' ') }, text))
	if !strings.HasPrefix(text, "[") {
		text = "[" + text + "]"
	}
	var exported []foundryRollTable
	if err := json.Unmarshal([]byte(text), &exported); err != nil {
		return model.ErrInvalidFoundryJSON.With(usertext.Truncate(err.Error(), 200))
	}
	for _, t := range exported {
		if t.Results == nil {
			return model.ErrNotARollTable
		}
		s := parent.newSectionScope(t.Name, len(exported))
		s.name = cmp.Or(removeMarkup(t.Name), s.name)
		if err := r.addTable(r.convertFoundryTable(s, t)); err != nil {
			return err
		}
	}
	return nil
}

func (r *fileReader) convertFoundryTable(s scope, t foundryRollTable) rawTable {
	raw := rawTable{scope: s, oddsKind: oddsByWeight}
	var weighted []rawEntry
	for i, result := range t.Results {
		text := cmp.Or(removeMarkup(result.Text), joinParts(removeMarkup(result.Name), removeMarkup(result.Description)))
		weighted = append(weighted, rawEntry{i + 1, result.Weight.String(), text})
		raw.entries = append(raw.entries, rawEntry{i + 1, "", text})
		if len(result.Range) == 2 {
			raw.oddsKind = oddsByRoll
			raw.entries[i].odds = fmt.Sprintf("%s-%s", result.Range[0], result.Range[1])
		}
	}
	if raw.oddsKind == oddsByWeight {
		raw.entries = weighted
		return raw
	}
	var err error
	if raw.dice, err = dice.ParseExpression(t.Formula); err != nil && t.Formula != "" {
		r.warnings.Addf("%s: the formula %s is not plain dice, so the ranges chose the dice.", s.getDisplayName(),
			quoteExcerpt(t.Formula))
	}
	return raw
}
