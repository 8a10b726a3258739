// Package warning collects the warnings of one import, in space that does not grow with the size of the file.
package warning

import (
	"fmt"
	"slices"
	"strings"

	usertext "trackless/engine/text"
)

const (
	// MaxMessages limits the messages that Addf keeps, so that they fit in one reply.
	MaxMessages      = 10
	maxExamples      = 4
	maxExcerptLength = 40
)

// List is the warnings of one import. The zero value is an empty list.
type List struct {
	messages     []string
	omittedCount int
	groups       []*group
}

// group counts the occurrences of one kind of warning.
type group struct {
	summary         string
	count           int
	examples        []string
	hasMoreExamples bool
}

// Addf adds a message, unless it is a duplicate. Messages after the first MaxMessages are only counted.
func (l *List) Addf(format string, args ...any) {
	switch message := fmt.Sprintf(format, args...); {
	case slices.Contains(l.messages, message):
	case len(l.messages) < MaxMessages:
		l.messages = append(l.messages, message)
	default:
		l.omittedCount++
	}
}

// AddCount adds count occurrences to the group for summary, which must be a constant: groups are not limited.
func (l *List) AddCount(summary string, count int) { l.findOrCreateGroup(summary).count += count }

// AddExample adds one occurrence to the group for summary, which keeps excerpts of its first distinct examples.
func (l *List) AddExample(summary, example string) {
	g := l.findOrCreateGroup(summary)
	g.count++
	if g.hasMoreExamples {
		return
	}
	switch excerpt := FormatExcerpt(example); {
	case excerpt == "" || slices.Contains(g.examples, excerpt):
	case len(g.examples) < maxExamples:
		g.examples = append(g.examples, excerpt)
	default:
		g.examples = append(g.examples, "…")
		g.hasMoreExamples = true
	}
}

func (l *List) findOrCreateGroup(summary string) *group {
	if i := slices.IndexFunc(l.groups, func(g *group) bool { return g.summary == summary }); i >= 0 {
		return l.groups[i]
	}
	l.groups = append(l.groups, &group{summary: summary})
	return l.groups[len(l.groups)-1]
}

// FormatMessages returns the messages and then the non-empty groups, each in order of first occurrence.
func (l *List) FormatMessages() []string {
	messages := slices.Clone(l.messages)
	if l.omittedCount > 0 {
		messages = append(messages, fmt.Sprintf("Remarks not shown: %d.", l.omittedCount))
	}
	for _, g := range l.groups {
		if len(g.examples) > 0 {
			messages = append(messages, fmt.Sprintf("%s: %d (%s).", g.summary, g.count, strings.Join(g.examples, "; ")))
		} else if g.count > 0 {
			messages = append(messages, fmt.Sprintf("%s: %d.", g.summary, g.count))
		}
	}
	return messages
}

// FormatExcerpt returns the start of text as one line, for quoting in a warning or an error.
func FormatExcerpt(text string) string {
	return usertext.Truncate(usertext.NormalizeLine(text), maxExcerptLength)
}
