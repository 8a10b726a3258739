package render

import (
	"errors"
	"strings"
	"testing"

	"trackless/bot/message"
	"trackless/bot/render/mapimage"
	"trackless/engine/dice"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestUserTextIsEscaped(t *testing.T) {
	const userText, escapedText = "@@*x*<@1>", `@@\*x\*\<@1>`
	getText := func(int) string { return userText }
	messages := buildMessages(getText, 2)
	messages["journal document"] = message.Message{Text: string(FormatJournalDocument(buildParty(getText, 2), nil))}
	messages["nested error"] = message.Message(*FormatUserError(&model.UserError{
		Code: model.ErrDidYouMean, Args: []any{model.ErrUnknownLocation.With(userText), userText},
	}))
	// An imported campaign can have any text in the reasons of a stored roll.
	roll := buildRoll(getText)
	roll.Check = dice.Check{
		Modifiers: []dice.Modifier{{Reason: userText}},
		Advantage: []dice.Reason{userText}, Disadvantage: []dice.Reason{userText},
	}
	messages["roll reasons"] = message.Message{Text: FormatRoll(roll)}

	for name, m := range messages {
		text := joinMarkdown(m)
		// Escaping leaves "@@" unchanged, so it also counts the occurrences that are escaped twice or not at all.
		totalCount := strings.Count(text, "@@")
		if escapedCount := strings.Count(text, escapedText); totalCount == 0 || escapedCount != totalCount {
			t.Errorf("%s: %d of %d occurrences are escaped exactly once in:\n%s", name, escapedCount, totalCount, text)
		}
	}
}

func TestFormatMarkdown(t *testing.T) {
	assertTexts(t, []textCase{
		{FormatMarkdown("**%s**", "a_b"), `**a\_b**`},
		{FormatMarkdown("%s", Markdown("**a**")), "**a**"},
		{FormatMarkdown("%d", -1), "-1"},
		{FormatMarkdown("%v", errors.New("`a`")), "\\`a\\`"},
		{FormatMarkdown("%q", "*"), `"\*"`},
		{FormatMarkdown("%s", model.Terrain("[a](b)")), `\[a\](b)`},
		{formatQuote("a\n# b", 10), "> a\n> \\# b"},
		{formatQuote("*****", 3), `> \*\*…`},
		{formatQuote("", 10), ""},
	})
}

func TestPlainTextIsNotEscaped(t *testing.T) {
	var m message.Message
	AttachImage(&m, playerview.Scene{Locations: []playerview.LocationMarker{{Name: "a_b"}}}, mapimage.Image{})
	assertTexts(t, []textCase{
		{m.Image.AltText, "Hex map from 0000 to 0000. a_b is in 0000."},
		{
			FormatPosition(playerview.Party{TerrainName: "a_b", Clock: model.GameTime{Day: 1, Time: model.Dawn}}),
			"0000, a_b · now Day 1, Dawn",
		},
	})
}
