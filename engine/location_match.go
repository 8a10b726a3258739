package engine

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"

	"trackless/engine/hex"
	"trackless/engine/model"
)

// minCorrectableRunes is the shortest word in which a changed letter is a typo. "Camp A" and "Camp B" are distinct.
const minCorrectableRunes = 3

// maxCorrectionCandidates is the largest number of unmatched locations in one hex that are searched for a corrected
// name. Each name is compared with each candidate, so without a limit the cost would be quadratic.
const maxCorrectionCandidates = 50

// locationName identifies a location on a map.
type locationName struct {
	hex        hex.Hex
	normalized string
}

func getLocationName(location model.Location) locationName {
	return locationName{location.Hex, model.NormalizeName(location.Name)}
}

// indexByName maps each name to the first of rows that has it.
func indexByName(rows []LocationRow) map[locationName]LocationRow {
	index := make(map[locationName]LocationRow, len(rows))
	for _, row := range slices.Backward(rows) {
		index[getLocationName(row.Value)] = row
	}
	return index
}

// groupUnmatchedByHex groups the rows whose names are not in matchedNames.
func groupUnmatchedByHex(rows []LocationRow, matchedNames map[locationName]bool) map[hex.Hex][]LocationRow {
	groups := map[hex.Hex][]LocationRow{}
	for _, row := range rows {
		if !matchedNames[getLocationName(row.Value)] {
			groups[row.Value.Hex] = append(groups[row.Value.Hex], row)
		}
	}
	return groups
}

// findCorrection returns the candidate for which isMatch is true. It returns false unless there is exactly one.
func findCorrection(candidates []LocationRow, isMatch func(model.Location) bool) (LocationRow, bool) {
	if len(candidates) > maxCorrectionCandidates {
		return LocationRow{}, false
	}
	matches := slices.DeleteFunc(slices.Clone(candidates), func(row LocationRow) bool { return !isMatch(row.Value) })
	if len(matches) != 1 {
		return LocationRow{}, false
	}
	return matches[0], true
}

// newLocationMatcher returns a function that finds the row of newRows for an id in oldRows: by name in the same hex,
// then by a corrected name in the same hex, then by name in any hex. An ambiguous match is rejected, because a wrong
// one would disclose a secret name to players.
func newLocationMatcher(oldRows, newRows []LocationRow) func(oldID LocationID) (LocationRow, bool) {
	oldByID := make(map[LocationID]model.Location, len(oldRows))
	for _, row := range oldRows {
		oldByID[row.Key] = row.Value
	}
	inSameHex := indexByName(newRows)
	candidates := groupUnmatchedByHex(newRows, newSet(listValues(oldRows), getLocationName))
	inAnyHex := map[string][]LocationRow{}
	for _, row := range newRows {
		normalized := model.NormalizeName(row.Value.Name)
		inAnyHex[normalized] = append(inAnyHex[normalized], row)
	}
	return func(oldID LocationID) (LocationRow, bool) {
		old, exists := oldByID[oldID]
		if !exists {
			return LocationRow{}, false
		}
		name := getLocationName(old)
		row, found := inSameHex[name]
		if !found {
			row, found = findCorrection(candidates[old.Hex],
				func(revised model.Location) bool { return isRevision(old, revised) })
		}
		if rows := inAnyHex[name.normalized]; !found && len(rows) == 1 {
			return rows[0], true
		}
		return row, found
	}
}

// isRevision reports whether revised is old with another name.
func isRevision(old, revised model.Location) bool {
	sameText := old.Description+old.Notes != "" && old.Description == revised.Description && old.Notes == revised.Notes
	return sameText || isTypo(old.Name, revised.Name, 2)
}

// isTypo reports whether a and b differ by at most maxEdits letters, with at most one edit in a short word and none
// in a number or an initial.
func isTypo(a, b string, maxEdits int) bool {
	wordsA, wordsB := strings.Fields(a), strings.Fields(b)
	if len(wordsA) != len(wordsB) {
		return false
	}
	for i := range wordsA {
		wordA, wordB := model.NormalizeName(wordsA[i]), model.NormalizeName(wordsB[i])
		if wordA == wordB {
			continue
		}
		length := min(utf8.RuneCountInString(wordA), utf8.RuneCountInString(wordB))
		edits := edlib.OSADamerauLevenshteinDistance(wordA, wordB)
		if edits > length/minCorrectableRunes || strings.ContainsFunc(wordA+wordB, unicode.IsDigit) {
			return false
		}
		maxEdits -= edits
	}
	return maxEdits >= 0
}
