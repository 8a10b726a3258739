// Package synonym maps the words that imported files use to table entries, and holds the table of terrain synonyms.
package synonym

import (
	"slices"
	"strings"
)

// Index finds the entries of a table by keyword. An earlier entry takes precedence.
type Index[Entry any] struct {
	table          []Entry
	indexByKeyword map[string]int
}

// NewIndex indexes table by the comma-separated keywords that getKeywords returns, and by their plurals.
func NewIndex[Entry any](table []Entry, getKeywords func(Entry) string) Index[Entry] {
	index := Index[Entry]{table, map[string]int{}}
	for i, entry := range slices.Backward(table) {
		for keyword := range strings.FieldsFuncSeq(getKeywords(entry), func(r rune) bool { return r == ',' }) {
			index.indexByKeyword[keyword], index.indexByKeyword[keyword+"s"] = i, i
		}
	}
	return index
}

// FindEntry returns the earliest entry that has one of words as a keyword.
func (index Index[Entry]) FindEntry(words ...string) (entry Entry, found bool) {
	minIndex := len(index.table)
	for _, word := range words {
		if i, ok := index.indexByKeyword[word]; ok {
			minIndex = min(minIndex, i)
		}
	}
	if minIndex == len(index.table) {
		return entry, false
	}
	return index.table[minIndex], true
}
