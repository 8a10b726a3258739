package terminal

import (
	"regexp"
	"strconv"
	"time"
)

// markupPattern matches the parts of Discord's Markdown that the bot writes: an escape, bold, code, a mention and a
// time.
var markupPattern = regexp.MustCompile("\\\\(.)|\\*\\*|`|<([@#][^>]*)>|<t:(\\d+):f> \\(<t:\\d+:R>\\)")

// stripMarkdown turns a message's Markdown into text for a terminal, keeping the bold if asked.
func stripMarkdown(markdown string, useBold bool) string {
	inBold := false
	return markupPattern.ReplaceAllStringFunc(markdown, func(match string) string {
		parts := markupPattern.FindStringSubmatch(match)
		if seconds, err := strconv.ParseInt(parts[3], 10, 64); err == nil {
			return time.Unix(seconds, 0).Format("Mon 2 Jan 15:04")
		}
		if match != "**" || !useBold {
			return parts[1] + parts[2]
		}
		inBold = !inBold
		if inBold {
			return "\x1b[1m"
		}
		return "\x1b[0m"
	})
}
