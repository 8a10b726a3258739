package render

import (
	"fmt"
	"strings"

	"trackless/bot/message"
	"trackless/engine/model"
	"trackless/engine/playerview"
	enginetext "trackless/engine/text"
)

// JournalEntry is one entry of the journal. Secret must be empty if the reader is a player.
type JournalEntry struct {
	Clock          model.GameTime
	Public, Secret string
}

// FormatJournalPage formats one page of the journal, oldest entry first.
func FormatJournalPage(entries []JournalEntry, page int) message.Message {
	result := message.Message{
		Title: "Journal", Footer: fmt.Sprintf("Page %d, counting back from the latest", page), Color: message.ColorDefault,
	}
	if len(entries) == 0 {
		result.Text = "Nothing is written this far back."
	}
	for _, entry := range entries {
		text := entry.Public
		if entry.Secret != "" {
			publicLimit := max(300, message.MaxFieldValueLength-len(entry.Secret)-16)
			text = JoinParagraphs(enginetext.Truncate(entry.Public, publicLimit), "**GM:** "+entry.Secret)
		}
		result.Fields = append(result.Fields, message.Field{Name: FormatClock(entry.Clock), Value: text})
	}
	return result
}

// FormatJournalDocument formats the whole journal as a Markdown document, oldest entry first.
func FormatJournalDocument(party playerview.Party, entries []JournalEntry) []byte {
	var document strings.Builder
	document.WriteString(FormatMarkdown("# %s: expedition report\n\n", party.Name))
	for _, c := range party.Members {
		document.WriteString("- " + formatMemberSummary(c) + "\n")
	}
	// Markdown joins lines unless they end in two spaces, and continues a block quote until a blank line.
	formatBlock := func(text, linePrefix string) string {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			lines[i] = linePrefix + line + "  "
			if strings.HasPrefix(line, "> ") {
				lines[i] += "\n" + strings.TrimSpace(linePrefix)
			}
		}
		return "\n" + strings.Join(lines, "\n") + "\n"
	}
	var previousClock model.GameTime
	for _, entry := range entries {
		if entry.Clock.Day != previousClock.Day {
			fmt.Fprintf(&document, "\n## Day %d\n", entry.Clock.Day)
		}
		if entry.Clock != previousClock {
			fmt.Fprintf(&document, "\n### %s\n", CapitalizeFirst(entry.Clock.Time))
		}
		previousClock = entry.Clock
		if entry.Public != "" {
			document.WriteString(formatBlock(entry.Public, ""))
		}
		if entry.Secret != "" {
			document.WriteString(formatBlock("**GM:** "+entry.Secret, "> "))
		}
	}
	return []byte(document.String())
}
