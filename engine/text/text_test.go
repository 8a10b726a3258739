package text

import (
	"testing"
	"unicode/utf8"
)

func TestNormalizeLine(t *testing.T) {
	for _, test := range []struct{ name, input, expected string }{
		{"white space", " Old\t Mill\n", "Old Mill"},
		{"right-to-left override", "Mira\u202Eeman", "Miraeman"},
		{"isolates", "\u2066Mira\u2069", "Mira"},
		{"zero-width space", "Mi\u200Bra", "Mira"},
		{"Hangul filler only", "\u3164\uFFA0", ""},
		{"Braille blank only", "\u2800", ""},
		{"joiners only", "\u200D \u200C", ""},
		{"variation selector only", "\uFE0F", ""},
		{"emoji sequence", "🧙\u200D♀\uFE0F", "🧙\u200D♀\uFE0F"},
		{"Persian", "می\u200Cرود", "می\u200Cرود"},
		{"invalid UTF-8", "a\xffb", "a\uFFFDb"},
	} {
		if actual := NormalizeLine(test.input); actual != test.expected {
			t.Errorf("%s: NormalizeLine(%q) = %q, expected %q", test.name, test.input, actual, test.expected)
		}
	}
}

func TestNormalizeLinesKeepsInnerLineBreaks(t *testing.T) {
	if actual, expected := NormalizeLines("\r\n a \r\n\r\nb\u202E\r"), "a\n\nb"; actual != expected {
		t.Errorf("NormalizeLines = %q, expected %q", actual, expected)
	}
}

func TestTruncate(t *testing.T) {
	for _, test := range []struct {
		input    string
		maxRunes int
		expected string
	}{{"山山山", 3, "山山山"}, {"山山山山", 3, "山山…"}, {`ab\*c`, 4, "ab…"}, {"abc", 0, "…"}} {
		if actual := Truncate(test.input, test.maxRunes); actual != test.expected {
			t.Errorf("Truncate(%q, %d) = %q, expected %q", test.input, test.maxRunes, actual, test.expected)
		}
	}
}

func FuzzNormalizeLine(f *testing.F) {
	f.Add("a\u202E \u200D\xff")
	f.Fuzz(func(t *testing.T, input string) {
		line := NormalizeLine(input)
		if !utf8.ValidString(line) || NormalizeLine(line) != line || RemoveBidiControls(line) != line {
			t.Errorf("NormalizeLine(%q) = %q, which is not normalized", input, line)
		}
	})
}
