package message

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"trackless/engine/text"
)

// Discord's limits on one embed, in characters.
const (
	MaxTextLength       = 4096
	MaxFieldValueLength = 1024
	maxTitleLength      = 256
	maxFooterLength     = 2048
	maxAltTextLength    = 1024
	maxLabelLength      = 80
	maxEmbedLength      = 6000
)

// MaxFileBytes is the most bytes that every server accepts in an attachment.
const MaxFileBytes = 10 << 20

var (
	inlineEscaper = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `_`, `\_`, `~`, `\~`, "`", "\\`", `|`, `\|`, `[`, `\[`, `]`,
		`\]`, `<`, `\<`)
	lineStart = regexp.MustCompile(`(?m)^(\s*)(?:([#>+-])|(\d+)([.)]\s))`)
)

// EscapeMarkdown makes users' text show as typed, rather than as Markdown or a mention.
// It also removes bidirectional controls, which text stored by release 1.0.0 may hold.
func EscapeMarkdown(value string) string {
	value = inlineEscaper.Replace(text.RemoveBidiControls(value))
	if !strings.ContainsAny(value, "#>+-.)") {
		return value
	}
	return lineStart.ReplaceAllString(value, `$1$3\$2$4`)
}

// TruncateToLimits truncates the message to Discord's limits, which only extreme user text exceeds.
func (m *Message) TruncateToLimits() {
	m.Title = text.Truncate(m.Title, maxTitleLength)
	m.Footer = text.Truncate(m.Footer, maxFooterLength)
	remaining := maxEmbedLength - utf8.RuneCountInString(m.Title) - utf8.RuneCountInString(m.Footer)
	for i := range m.Fields {
		field := &m.Fields[i]
		field.Name = text.Truncate(field.Name, maxTitleLength)
		remaining -= utf8.RuneCountInString(field.Name)
		// Each field reserves 100 characters for each later field and for the text.
		field.Value = text.Truncate(field.Value, min(MaxFieldValueLength, remaining-100*(len(m.Fields)-i)))
		remaining -= utf8.RuneCountInString(field.Value)
	}
	m.Text = text.Truncate(m.Text, min(MaxTextLength, remaining))
	if m.Image != nil {
		m.Image.AltText = text.Truncate(m.Image.AltText, maxAltTextLength)
	}
	for _, row := range m.Buttons {
		for i := range row {
			row[i].Label = text.Truncate(row[i].Label, maxLabelLength)
		}
	}
}
