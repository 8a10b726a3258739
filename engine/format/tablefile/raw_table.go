package tablefile

import (
	"cmp"
	"slices"

	"trackless/engine/dice"
	"trackless/engine/model"
	usertext "trackless/engine/text"
)

// oddsKind is how a table specifies the probabilities of its entries.
type oddsKind int

const (
	oddsUniform oddsKind = iota
	oddsByRoll
	oddsByWeight
	// oddsAmbiguous means numbers with no header, which can be rolls or weights.
	oddsAmbiguous
)

// rawTable is a format-independent table whose odds are not yet parsed.
type rawTable struct {
	scope
	oddsKind oddsKind
	dice     dice.Expression
	entries  []rawEntry
	// isSubset marks a subset of a table that has already been validated. Its gaps give no warnings.
	isSubset bool
}

// rawEntry is an entry whose odds are not yet parsed.
type rawEntry struct {
	rowNumber  int
	odds, text string
}

// addTable builds raw and adds it to the result, unless it has no entries.
func (r *fileReader) addTable(raw rawTable) error {
	t, err := r.buildTable(raw)
	switch {
	case err != nil:
		return err
	case len(t.Entries) == 0:
		r.warnings.Addf("%s has no entries, and was skipped.", raw.getDisplayName())
		return nil
	}
	return r.appendTable(t)
}

func (r *fileReader) buildTable(raw rawTable) (t model.EncounterTable, err error) {
	if len(raw.entries) > model.MaxEncounterEntries {
		return t, model.ErrTableEntryLimit.With(raw.getDisplayName(), model.MaxEncounterEntries)
	}
	t = model.EncounterTable{Name: raw.name, Terrain: raw.terrain, TimeFilter: cmp.Or(raw.timeFilter, model.AnyTime)}
	if raw.entries = r.filterEntries(raw); len(raw.entries) == 0 {
		return t, nil
	}
	if raw.oddsKind == oddsAmbiguous {
		raw.oddsKind = r.inferOddsKind(raw)
	}
	if raw.oddsKind == oddsByRoll {
		t.Dice, t.Entries, err = r.buildRangeEntries(raw)
	} else {
		t.Dice, t.Entries = r.buildWeightedEntries(raw)
	}
	return t, err
}

// filterEntries returns the entries of raw that have text, truncated to model.MaxEncounterTextLength.
func (r *fileReader) filterEntries(raw rawTable) []rawEntry {
	var result []rawEntry
	for _, entry := range raw.entries {
		if isEmptyCell(entry.text) {
			r.warnings.Addf("%s: row %d has no text, and was skipped.", raw.getDisplayName(), entry.rowNumber)
			continue
		}
		if truncated := usertext.Truncate(entry.text, model.MaxEncounterTextLength); truncated != entry.text {
			r.warnings.Addf("%s: row %d was cut to %d characters.", raw.getDisplayName(), entry.rowNumber,
				model.MaxEncounterTextLength)
			entry.text = truncated
		}
		result = append(result, entry)
	}
	return result
}

// inferOddsKind reads the numbers as rolls if any is a range, or if they are ascending or contiguous.
func (r *fileReader) inferOddsKind(raw rawTable) oddsKind {
	if raw.isSubset || slices.ContainsFunc(raw.entries, rawEntry.hasMultiRollRange) || isAscending(raw.entries) ||
		isContiguous(raw.entries) {
		return oddsByRoll
	}
	r.warnings.Addf("%s: the numbers were read as weights. Head their column Roll or Number if they are not.",
		raw.getDisplayName())
	return oddsByWeight
}

// quoteExcerpt returns the start of text in quotation marks, for a warning or an error.
func quoteExcerpt(text string) string { return "“" + usertext.Truncate(text, 30) + "”" }
