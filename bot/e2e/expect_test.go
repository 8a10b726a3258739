package e2e

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode"

	"trackless/bot/discord/discordtest"
	"trackless/bot/message"
)

// checkExpectations checks the output of a step against its expectations.
func (runner *sceneRunner) checkExpectations(s step) {
	if testing.Verbose() {
		runner.t.Logf("%s\n%s", s.text, runner.formatMessages(runner.messages))
	}
	expectsRejection := false
	for _, e := range s.expectations {
		scope, items, _ := strings.Cut(e.text, " ")
		expectsRejection = expectsRejection || scope == "refused" || scope == "asked"
		text, exact := runner.getOutput(scope)
		for item := range strings.SplitSeq(items, " | ") {
			if label, isLabel := strings.CutPrefix(item, "="); isLabel {
				runner.compareLabeledOutput(e, label, exact)
			} else if !matchesItem(text, item) {
				runner.t.Errorf("%s:%d: %s\nexpected %s %s, in:\n%s", runner.transcript, e.number, s.text, scope, item, text)
			}
		}
	}
	if wasRejected := isRejection(runner.messages); wasRejected != expectsRejection {
		runner.t.Fatalf("%s:%d: %s\nrefused: %t, expected %t, in:\n%s", runner.transcript, s.number, s.text, wasRejected,
			expectsRejection, runner.formatMessages(runner.messages))
	}
}

// isRejection reports whether messages is one private message in the colour of rejections and prompts.
func isRejection(messages []discordtest.Message) bool {
	return len(messages) == 1 && messages[0].IsEphemeral() && messages[0].Embeds[0].Color == int(message.ColorNotice)
}

func (runner *sceneRunner) compareLabeledOutput(e line, label, exact string) {
	first, seen := runner.labeledOutputs[label]
	if !seen {
		runner.labeledOutputs[label] = exact
	}
	if exact == "" || seen && first != exact {
		runner.t.Errorf("%s:%d: want the same as at the first =%s:\n%s\ngot:\n%s", runner.transcript, e.number, label, first,
			exact)
	}
}

// getOutput returns what there is to read in one place, and the same with the parts that a reader would not notice.
func (runner *sceneRunner) getOutput(scope string) (text, exact string) {
	var isInScope func(discordtest.Message) bool
	switch scope {
	case "file":
		return stripMarkdown(string(runner.getAttachment())), string(runner.getAttachment())
	case "suggested":
		for _, choice := range runner.choices {
			text += choice.Name + "\n"
		}
		return text, fmt.Sprint(runner.choices)
	case "private", "refused", "asked":
		isInScope = discordtest.Message.IsEphemeral
	case "public":
		isInScope = func(m discordtest.Message) bool { return !m.IsEphemeral() && m.Channel == runner.currentChannel }
	default:
		if runner.channels[scope] == nil {
			runner.t.Fatalf("%s: there is nowhere called %s", runner.transcript, scope)
		}
		isInScope = func(m discordtest.Message) bool { return !m.IsEphemeral() && m.Channel == runner.channels[scope] }
	}
	messages := slices.DeleteFunc(slices.Clone(runner.messages), func(m discordtest.Message) bool { return !isInScope(m) })
	text = runner.formatMessages(messages)
	exact = text
	for _, m := range messages {
		exact += undoCounters.ReplaceAllString(fmt.Sprintln(m.Embeds[0].Color, m.ListControls()), "$1$2")
		for _, file := range m.Files {
			exact += fmt.Sprintf("%x\n", sha256.Sum256(file.Data))
		}
	}
	return text, exact
}

// undoCounters matches the parts of a custom id that an undo changes on purpose: the epoch and the revision.
var undoCounters = regexp.MustCompile(`(\|\d+)\.\d+(\.\d+)(?:\|\d+ Undo)?`)

// getAttachment is the latest step's attachment, other than an image.
func (runner *sceneRunner) getAttachment() []byte {
	for _, m := range runner.messages {
		for _, file := range m.Files {
			if !strings.HasSuffix(file.Name, ".png") {
				return file.Data
			}
		}
	}
	return nil
}

var timestamp = regexp.MustCompile(`<t:(\d+):\w>`)

// formatMessages writes out messages as their readers see them.
func (runner *sceneRunner) formatMessages(messages []discordtest.Message) string {
	var text strings.Builder
	for _, m := range messages {
		if m.Command != "" && !m.IsEphemeral() {
			fmt.Fprintf(&text, "used /%s %v\n", m.Command, m.Options)
		}
		fmt.Fprintln(&text, m.GetText())
		for _, c := range m.ListControls() {
			fmt.Fprintf(&text, "[%s%s] ", c.Label, c.Placeholder)
		}
		for _, file := range m.Files {
			fmt.Fprintf(&text, "\n<%s> %s", file.Name, file.Alt)
		}
		for _, user := range m.Pinged {
			fmt.Fprintf(&text, "\npings %s", user.Name)
		}
		text.WriteString("\n\n")
	}
	var names []string
	for name, user := range runner.users {
		names = append(names, "<@"+user.ID+">", "@"+name)
	}
	for name, channel := range runner.channels {
		names = append(names, "<#"+channel.ID+">", name)
	}
	return stripMarkdown(timestamp.ReplaceAllStringFunc(strings.NewReplacer(names...).Replace(text.String()),
		func(stamp string) string {
			unix, _ := strconv.ParseInt(timestamp.FindStringSubmatch(stamp)[1], 10, 64)
			return fmt.Sprint("hour ", time.Unix(unix, 0).Sub(runner.startTime).Hours())
		}))
}

func stripMarkdown(markdown string) string {
	return strings.NewReplacer("**", "", "`", "", `\`, "").Replace(markdown)
}

// matchesItem reports whether some text meets one item of an expectation.
func matchesItem(text, item string) bool {
	if absent, negated := strings.CutPrefix(item, "!"); negated {
		// A negation needs some output. No output is written as "nothing".
		return text != "" && !matchesItem(text, absent)
	}
	if item == "nothing" {
		return text == ""
	}
	pattern, regular := strings.CutPrefix(item, "~")
	if !regular {
		var phrases []string
		for phrase := range strings.SplitSeq(item, " ... ") {
			phrases = append(phrases, getWordBoundary(phrase[0])+regexp.QuoteMeta(phrase)+getWordBoundary(phrase[len(phrase)-1]))
		}
		pattern = "(?i)" + strings.Join(phrases, ".*")
	}
	return regexp.MustCompile(pattern).MatchString(text)
}

// getWordBoundary keeps a phrase from matching part of a word or number.
func getWordBoundary(end byte) string {
	if r := rune(end); r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		return `\b`
	}
	return ""
}

func TestItems(t *testing.T) {
	const text = "Watch: 12 · Day 3\nVeer: 1 left\n[Undo]"
	for item, expected := range map[string]bool{
		"watch: 12": true, "Watch: 1": false, "2 · Day": false, "Watch ... Day 3": true, "Watch ... left": false,
		"[Undo]": true, "![Undo]": false, "!right": true, `~Day \d`: true, `!~Day \d`: false, "nothing": false,
	} {
		if actual := matchesItem(text, item); actual != expected {
			t.Errorf("%s: got %t, expected %t", item, actual, expected)
		}
	}
	if !matchesItem("", "nothing") || matchesItem("", "!left") {
		t.Error("no message should meet only the item nothing")
	}
}
