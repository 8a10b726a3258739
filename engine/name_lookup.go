package engine

import (
	"regexp"
	"strings"

	"trackless/engine/hex"
	"trackless/engine/model"
)

// filterByName returns the items called name or, if there are none, those whose names start with name.
func filterByName[T any](items []T, name string, getName func(T) string) []T {
	var exact, prefixMatches []T
	query := model.NormalizeName(name)
	for _, item := range items {
		if normalized := model.NormalizeName(getName(item)); normalized == query {
			exact = append(exact, item)
		} else if strings.HasPrefix(normalized, query) {
			prefixMatches = append(prefixMatches, item)
		}
	}
	if exact != nil {
		return exact
	}
	return prefixMatches
}

// maxSuggestedNames is the maximum number of names in an ErrAmbiguousName.
const maxSuggestedNames = 8

// FindByName returns the one item that matches name exactly or by prefix. If none does, it fails with notFoundCode.
func FindByName[T any](items []T, name string, getName func(T) string, notFoundCode model.ErrorCode) (T, error) {
	var none T
	switch found := filterByName(items, name, getName); len(found) {
	case 1:
		return found[0], nil
	case 0:
		return none, notFoundCode.With(name)
	default:
		names := mapSlice(found[:min(len(found), maxSuggestedNames)], getName)
		return none, model.ErrAmbiguousName.With(name, strings.Join(names, " or "))
	}
}

// autocompleteLabel matches "Old Mill (0304)" and "Old Mill (a rumour)", which Discord may submit as the value.
var autocompleteLabel = regexp.MustCompile(`^(.+) \((a rumour|-?\d+\.-?\d+|\d{4})\)$`)

// findLocationByName is FindByName for locations, whose names need not be unique. A suffix selects the hex, as in "Old
// Mill @0304".
func findLocationByName[V any](
	rows Table[LocationID, V], text string, getNameAndHex func(V) (string, hex.Hex), notFoundCode model.ErrorCode,
) (Row[LocationID, V], error) {
	getName := func(row Row[LocationID, V]) string {
		name, _ := getNameAndHex(row.Value)
		return name
	}
	if index := strings.LastIndex(text, "@"); index >= 0 {
		if h, err := hex.Parse(text[index+1:]); err == nil {
			if found := filterByName(rows.ListWithin(newHexBounds(h)), text[:index], getName); found != nil {
				return found[0], nil
			}
		}
	}
	if match := autocompleteLabel.FindStringSubmatch(text); match != nil {
		if h, err := hex.Parse(match[2]); err != nil {
			text = match[1]
		} else if found := filterByName(rows.ListWithin(newHexBounds(h)), match[1], getName); found != nil {
			return found[0], nil
		}
	}
	// Exact matches sort first, so a few rows distinguish one match from several.
	found := filterByName(rows.ListByPrefix(model.NormalizeName(text), 0, maxSuggestedNames), text, getName)
	if found == nil {
		if similar := rows.ListBySubsequence(model.NormalizeName(text), 2); len(similar) == 1 {
			return Row[LocationID, V]{}, model.ErrDidYouMean.With(notFoundCode.With(text), getName(similar[0]))
		}
	}
	if len(found) > 1 && model.NormalizeName(getName(found[0])) == model.NormalizeName(getName(found[1])) {
		name, h := getNameAndHex(found[0].Value)
		return Row[LocationID, V]{}, model.ErrAmbiguousLocation.With(name, name, h)
	}
	return FindByName(found, text, getName, notFoundCode)
}
