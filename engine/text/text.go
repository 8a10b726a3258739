// Package text normalizes and truncates the text that users supply.
package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	zeroWidthNonJoiner = '\u200C'
	zeroWidthJoiner    = '\u200D'
	brailleBlank       = '\u2800'
	firstTag, lastTag  = '\U000E0020', '\U000E007F'
)

// NormalizeLine returns value as one line of valid UTF-8, with single spaces and no invisible formatting characters.
// It returns "" if value has no visible character.
func NormalizeLine(value string) string {
	line := strings.Join(strings.Fields(strings.Map(normalizeRune, strings.ToValidUTF8(value, "\uFFFD"))), " ")
	if !strings.ContainsFunc(line, isVisible) {
		return ""
	}
	return line
}

// NormalizeLines applies NormalizeLine to each line of value, and removes leading and trailing empty lines.
func NormalizeLines(value string) string {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(value), "\n")
	for i, line := range lines {
		lines[i] = NormalizeLine(line)
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

// RemoveBidiControls removes the characters that reorder the surrounding text, such as U+202E.
func RemoveBidiControls(value string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, value)
}

// Truncate limits value to maxRunes characters. A truncated value ends in an ellipsis, and never in a backslash,
// which would escape the ellipsis in Markdown.
func Truncate(value string, maxRunes int) string {
	if len(value) <= maxRunes || utf8.RuneCountInString(value) <= maxRunes {
		return value
	}
	end := 0
	for range maxRunes - 1 {
		_, size := utf8.DecodeRuneInString(value[end:])
		end += size
	}
	return strings.TrimRight(value[:end], "\\ \n") + "…"
}

// normalizeRune is a strings.Map function: blank characters become spaces, and formatting characters are removed.
func normalizeRune(r rune) rune {
	switch {
	case unicode.IsControl(r):
		return ' '
	case r <= unicode.MaxASCII:
		return r
	case r == zeroWidthJoiner || r == zeroWidthNonJoiner || firstTag <= r && r <= lastTag:
		return r // Emoji sequences, Persian and the Indic scripts need these.
	case unicode.Is(unicode.Cf, r):
		return -1
	case r == brailleBlank || unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r):
		return ' '
	default:
		return r
	}
}

func isVisible(r rune) bool { return r != ' ' && !unicode.In(r, unicode.Cf, unicode.Mn, unicode.Me) }
