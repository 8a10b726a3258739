package tablefile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"trackless/engine/dice"
	"trackless/engine/model"
)

// maxSides is the largest die that dice.ParseExpression accepts, and so the largest that can be stored.
const maxSides = 1000

// buildRangeEntries parses each entry's roll range, determines the dice, and validates the ranges against them.
func (r *fileReader) buildRangeEntries(raw rawTable) (dice.Expression, []model.EncounterEntry, error) {
	var entries []model.EncounterEntry
	openEndedIndex := -1
	for _, entry := range raw.entries {
		rolls, ok := parseRollRange(entry.odds)
		switch {
		case ok:
			if rolls.isOpenEnded {
				openEndedIndex = len(entries)
			}
			entries = append(entries, model.EncounterEntry{Low: rolls.low, High: rolls.high, Text: entry.text})
		case datePattern.MatchString(entry.odds):
			return nil, nil, model.ErrRollIsDate.With(entry.rowNumber, raw.getDisplayName(), quoteExcerpt(entry.odds))
		case raw.isSubset:
		case isEmptyCell(entry.odds):
			r.warnings.Addf("%s: row %d has no roll, and was skipped.", raw.getDisplayName(), entry.rowNumber)
		default:
			r.warnings.Addf("%s: row %d was skipped, as %s is not a roll or a range.", raw.getDisplayName(), entry.rowNumber,
				quoteExcerpt(entry.odds))
		}
	}
	if len(entries) == 0 {
		return nil, nil, nil
	}
	convertZeroToMaxRoll(entries, raw.dice)
	expression, err := r.inferDice(raw, entries)
	if err != nil {
		return nil, nil, err
	}
	if openEndedIndex >= 0 {
		_, maxRoll := expression.GetRange()
		entries[openEndedIndex].High = max(entries[openEndedIndex].High, maxRoll)
	}
	if !raw.isSubset {
		r.checkRanges(raw.getDisplayName(), expression, entries)
	}
	return expression, entries, nil
}

func findRollBounds(entries []model.EncounterEntry) (minListed, maxListed int) {
	minListed, maxListed = entries[0].Low, entries[0].High
	for _, entry := range entries {
		minListed, maxListed = min(minListed, entry.Low), max(maxListed, entry.High)
	}
	return minListed, maxListed
}

// convertZeroToMaxRoll reads a single 0 or 00 as the maximum of a d10 or d100, unless the table is zero-based.
func convertZeroToMaxRoll(entries []model.EncounterEntry, expression dice.Expression) {
	i := slices.IndexFunc(entries, func(entry model.EncounterEntry) bool { return entry.Low == 0 && entry.High == 0 })
	_, maxListed := findRollBounds(entries)
	switch minRoll, _ := expression.GetRange(); {
	case i < 0 || expression != nil && minRoll < 1:
	case i > 0 && maxListed == 9:
		entries[i].Low, entries[i].High = 10, 10
	case maxListed > 20 && maxListed < 100 && (i > 0 || entries[1].Low != 1):
		entries[i].Low, entries[i].High = 100, 100
	}
}

// inferDice returns the dice of raw or, if it specifies none, dice that cover the rolls of entries.
func (r *fileReader) inferDice(raw rawTable, entries []model.EncounterEntry) (dice.Expression, error) {
	minListed, maxListed := findRollBounds(entries)
	switch {
	case len(raw.dice) == 1 && raw.dice[0].Count == 1 && minListed == 0 && maxListed < raw.dice[0].Sides:
		return dice.Expression{raw.dice[0], {Count: -1, Sides: 1}}, nil
	case raw.dice != nil:
		return raw.dice, nil
	case minListed < -maxSides || maxListed-min(minListed, 1) >= maxSides:
		return nil, model.ErrDieTooLarge.With(raw.getDisplayName(), maxSides)
	case minListed < 1:
		return append(newDie(maxListed-minListed+1), dice.Term{Count: minListed - 1, Sides: 1}), nil
	}
	expression := newDie(maxListed)
	if sides := maxListed / minListed; minListed > 1 && minListed <= 4 && maxListed%minListed == 0 &&
		slices.Contains([]int{4, 6, 8, 10, 12}, sides) {
		expression = dice.Expression{{Count: minListed, Sides: sides}}
		r.warnings.Addf("%s names no dice and runs from %d to %d, so it is rolled on %s.", raw.getDisplayName(), minListed,
			maxListed, expression)
	}
	return expression, nil
}

// checkRanges adds warnings for gaps, overlaps, and ranges that expression cannot roll.
func (r *fileReader) checkRanges(table string, expression dice.Expression, entries []model.EncounterEntry) {
	minRoll, maxRoll := expression.GetRange()
	var gaps, overlaps, unreachable []rollRange
	next := minRoll
	compareEntries := func(a, b model.EncounterEntry) int { return cmp.Compare(a.Low, b.Low) }
	for _, entry := range slices.SortedFunc(slices.Values(entries), compareEntries) {
		unreachable = appendRange(unreachable, entry.Low, min(entry.High, minRoll-1))
		unreachable = appendRange(unreachable, max(entry.Low, maxRoll+1), entry.High)
		gaps = appendRange(gaps, next, min(entry.Low-1, maxRoll))
		overlaps = appendRange(overlaps, max(entry.Low, minRoll), min(entry.High, next-1, maxRoll))
		next = max(next, entry.High+1)
	}
	if gaps = appendRange(gaps, next, maxRoll); gaps != nil {
		r.warnings.Addf("%s has a gap at %s on %s. A roll there is made again.", table, formatRanges(gaps), expression)
	}
	if overlaps != nil {
		r.warnings.Addf("%s has an overlap at %s. The entry listed first is used.", table, formatRanges(overlaps))
	}
	if unreachable != nil {
		r.warnings.Addf("%s lists %s, which %s cannot roll.", table, formatRanges(unreachable), expression)
	}
}

func newDie(sides int) dice.Expression { return dice.Expression{{Count: 1, Sides: sides}} }

// appendRange adds low to high, unless it is empty, to the sorted ranges. It merges adjacent and overlapping ranges.
func appendRange(ranges []rollRange, low, high int) []rollRange {
	last := len(ranges) - 1
	switch {
	case low > high:
	case last >= 0 && low <= ranges[last].high+1:
		ranges[last].high = max(ranges[last].high, high)
	default:
		ranges = append(ranges, rollRange{low: low, high: high})
	}
	return ranges
}

// formatRanges formats the first ranges, and counts the rest.
func formatRanges(ranges []rollRange) string {
	const maxListedRanges = 6
	var formatted []string
	for _, rolls := range ranges[:min(len(ranges), maxListedRanges)] {
		text := strconv.Itoa(rolls.low)
		if rolls.high > rolls.low {
			text += "-" + strconv.Itoa(rolls.high)
		}
		formatted = append(formatted, text)
	}
	if len(ranges) > maxListedRanges {
		return fmt.Sprintf("%s and %d more", strings.Join(formatted, ", "), len(ranges)-maxListedRanges)
	}
	return strings.Join(formatted, ", ")
}
