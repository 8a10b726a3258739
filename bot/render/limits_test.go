package render

import (
	"strings"
	"testing"
	"unicode/utf8"

	"trackless/bot/message"
	"trackless/engine/model"
)

// listExceededLimits returns the names of the embed limits that m exceeds, as Discord documents them.
func listExceededLimits(m message.Message) (names []string) {
	totalLength := 0
	checkLength := func(name, text string, limit int) {
		totalLength += utf8.RuneCountInString(text)
		if utf8.RuneCountInString(text) > limit {
			names = append(names, name)
		}
	}
	checkLength("title", m.Title, 256)
	checkLength("description", m.Text, 4096)
	checkLength("footer", m.Footer, 2048)
	for _, field := range m.Fields {
		checkLength("field name", field.Name, 256)
		checkLength("field "+field.Name, field.Value, 1024)
	}
	if totalLength > 6000 {
		names = append(names, "total")
	}
	return names
}

func repeatCharacter(character string) textSource {
	return func(maxLength int) string { return strings.Repeat(character, maxLength) }
}

func TestLongestTextFitsWithoutFinalTruncation(t *testing.T) {
	for _, itemCount := range []int{2, 3, 10, 42} {
		for name, m := range buildMessages(repeatCharacter("é"), itemCount) {
			// The journal stores this report's text whole, so only TruncateToLimits shortens it.
			if name == "GM report" {
				continue
			}
			if exceeded := listExceededLimits(m); exceeded != nil {
				t.Errorf("%s with %d items exceeds %q", name, itemCount, exceeded)
			}
		}
	}
}

// Escaping doubles an asterisk, and a block quote triples a newline.
func TestExpandedTextFitsAfterFinalTruncation(t *testing.T) {
	for _, character := range []string{"*", "\n"} {
		for name, m := range buildMessages(repeatCharacter(character), 20) {
			m.TruncateToLimits()
			if exceeded := listExceededLimits(m); exceeded != nil {
				t.Errorf("%s of %q exceeds %q", name, character, exceeded)
			}
		}
	}
}

func TestJoinTruncated(t *testing.T) {
	line := strings.Repeat("é", 20)
	lines := Lines{line, line, line}
	assertTexts(t, []textCase{
		{lines.JoinTruncated(62, ""), lines.String()},
		{lines.JoinTruncated(61, ""), line + "\n" + line + "\n…and 1 more."},
		{lines.JoinTruncated(61, " in the log"), line + "\n…and 2 more in the log."},
		{Lines{}.JoinTruncated(0, ""), ""},
	})
	for limit := 40; limit < 200; limit++ {
		for count := range 12 {
			text := Lines(repeatItem(line, count)).JoinTruncated(limit, " in the log")
			if length := utf8.RuneCountInString(text); length > limit {
				t.Errorf("%d lines have %d characters, expected at most %d", count, length, limit)
			}
		}
	}
}

func TestTruncatedNotesAreAttached(t *testing.T) {
	for name, c := range map[string]struct {
		description, notes string
		expected           bool
	}{
		"at the limit":         {"", strings.Repeat("é", 1500), false},
		"over the limit":       {"", strings.Repeat("é", 1501), true},
		"long after expansion": {strings.Repeat("*", 1000), strings.Repeat("a\n", 700), true},
	} {
		files := FormatLocation("", model.Location{Description: c.description, Notes: c.notes}).Files
		if actual := len(files) == 1 && string(files[0].Data) == c.notes; actual != c.expected {
			t.Errorf("%s: notes attached = %t, expected %t", name, actual, c.expected)
		}
	}
}
