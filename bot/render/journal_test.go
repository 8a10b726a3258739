package render

import (
	"strings"
	"testing"

	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestFormatJournal(t *testing.T) {
	entries := []JournalEntry{
		{Clock: buildClock(1, model.Dawn), Public: "a\n> b"},
		{Clock: buildClock(1, model.Dawn), Secret: "c"},
		{Clock: buildClock(1, model.Night), Public: "d", Secret: "e"},
	}
	longEntry := JournalEntry{Public: strings.Repeat("a", 1000), Secret: strings.Repeat("b", 500)}
	assertTexts(t, []textCase{
		{FormatJournalPage(nil, 1).Text, "Nothing is written this far back."},
		{
			formatFieldList(FormatJournalPage(entries, 1).Fields),
			"Day 1, Dawn: a\n> b\nDay 1, Dawn: **GM:** c\nDay 1, Night: d\n\n**GM:** e\n",
		},
		{
			FormatJournalPage([]JournalEntry{longEntry}, 1).Fields[0].Value,
			longEntry.Public[:507] + "…\n\n**GM:** " + longEntry.Secret,
		},
		{string(FormatJournalDocument(playerview.Party{Name: "Party"}, entries)), "# Party: expedition report\n\n" +
			"\n## Day 1\n\n### Dawn\n\na  \n> b  \n\n\n> **GM:** c  \n\n### Night\n\nd  \n\n> **GM:** e  \n"},
	})
}
