// Package render formats views, events and error codes as text. Its strings are Discord's Markdown, with users' text
// escaped. A formatter for players takes no gmview type, so its output cannot contain a secret.
package render

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"trackless/bot/message"
	"trackless/engine/model"
	enginetext "trackless/engine/text"
)

// FormatMarkdown is fmt.Sprintf for a trusted Markdown format. It escapes each argument that is not of type Markdown.
func FormatMarkdown(format string, args ...any) string {
	escapedArgs := make([]any, len(args))
	for i, arg := range args {
		switch arg.(type) {
		case int, Markdown:
			escapedArgs[i] = arg
		default:
			escapedArgs[i] = escapedArgument{arg}
		}
	}
	return fmt.Sprintf(format, escapedArgs...)
}

// Markdown is text that needs no further escaping.
type Markdown string

type escapedArgument struct{ value any }

func (e escapedArgument) Format(f fmt.State, verb rune) {
	fmt.Fprint(f, message.EscapeMarkdown(fmt.Sprintf(fmt.FormatString(f, verb), e.value)))
}

// Lines accumulates the lines of a message.
type Lines []string

// Addf appends a line formatted by FormatMarkdown.
func (l *Lines) Addf(format string, args ...any) { l.Add(FormatMarkdown(format, args...)) }

// Add appends lines that are already Markdown, and skips empty ones.
func (l *Lines) Add(lines ...string) {
	for _, line := range lines {
		if line != "" {
			*l = append(*l, line)
		}
	}
}

func (l Lines) String() string { return strings.Join(l, "\n") }

// JoinTruncated joins as many lines as fit in limit characters. It replaces the others by their count and suffix,
// which may name a command that lists them.
func (l Lines) JoinTruncated(limit int, suffix string) string {
	if joined := l.String(); utf8.RuneCountInString(joined) <= limit {
		return joined
	}
	limit -= len("\n…and 99999 more.") + len(suffix)
	kept := Lines{enginetext.Truncate(l[0], limit)}
	for _, line := range l[1:] {
		limit -= utf8.RuneCountInString(kept[len(kept)-1]) + 1
		if limit < utf8.RuneCountInString(line) {
			kept.Add(fmt.Sprintf("…and %d more%s.", len(l)-len(kept), suffix))
			break
		}
		kept.Add(line)
	}
	return kept.String()
}

// JoinParagraphs joins the parts that are not empty.
func JoinParagraphs(parts ...string) string {
	var kept Lines
	kept.Add(parts...)
	return strings.Join(kept, "\n\n")
}

// FormatCount formats n with the singular or plural of noun: "1 hex", "2,500 hexes".
func FormatCount(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "x") || strings.HasSuffix(noun, "ch"):
		noun += "es"
	case strings.HasSuffix(noun, "ty") || strings.HasSuffix(noun, "ry"):
		noun = noun[:len(noun)-1] + "ies"
	default:
		noun += "s"
	}
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits + " " + noun
}

// FormatList joins items with commas and a conjunction: "a, b and c". It does not escape them.
func FormatList[T ~string](items []T) string {
	var text strings.Builder
	for i, item := range items {
		switch {
		case i == 0:
		case i == len(items)-1:
			text.WriteString(" and ")
		default:
			text.WriteString(", ")
		}
		text.WriteString(string(item))
	}
	return text.String()
}

// CapitalizeFirst converts the first letter of word to upper case.
func CapitalizeFirst[T ~string](word T) string {
	first, size := utf8.DecodeRuneInString(string(word))
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + string(word[size:])
}

// FormatClock formats a day and a watch: "Day 3, Morning".
func FormatClock(c model.GameTime) string {
	return "Day " + strconv.Itoa(c.Day) + ", " + CapitalizeFirst(c.Time)
}

func formatMiles(distance model.Feet) string {
	n := math.Round(float64(distance)/float64(model.Mile)*10) / 10
	if n == math.Trunc(n) {
		return FormatCount(int(n), "mile")
	}
	return strconv.FormatFloat(n, 'f', 1, 64) + " miles"
}

// formatPercent rounds to a tenth of a percent, but returns 0% or 100% only if probability is exactly 0 or 1.
func formatPercent(probability float64) string {
	switch tenths := math.Round(probability * 1000); {
	case tenths == 0 && probability > 0:
		return "under 0.1%"
	case tenths == 1000 && probability < 1:
		return "over 99.9%"
	default:
		return strconv.FormatFloat(tenths/10, 'f', -1, 64) + "%"
	}
}

// formatQuote returns text as an escaped block quote, truncated to limit characters before escaping.
func formatQuote(text string, limit int) string {
	if text == "" {
		return ""
	}
	return "> " + strings.ReplaceAll(message.EscapeMarkdown(enginetext.Truncate(text, limit)), "\n", "\n> ")
}
