package tablefile

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	usertext "trackless/engine/text"
)

// linkPatterns match links and inline rolls, and capture their visible text.
var linkPatterns = []*regexp.Regexp{
	// @UUID[Actor.x]{Wolf}
	regexp.MustCompile(`[@&]\w+\[[^\]]*\]\{([^}]*)\}`),
	// @Compendium[dnd5e.monsters.Wolf]
	regexp.MustCompile(`[@&]\w+\[(?:[^\]]*\.)?([^\]]*)\]`),
	// [[/r 1d4]]{1d4}
	regexp.MustCompile(`\[\[(?:/\w+ )?(\d*d\d[^\]#]*)[^\]]*\]\]\{\d*d\d[^ }]*\}`),
	// [[/r 1d4]]{wolves}, [[Page|alias]]
	regexp.MustCompile(`\[\[(?:/\w+ |[^\]|]*\|)?([^\]#]*)[^\]]*\]\](?:\{([^{}]*)\})?`),
	// {@creature wolf|MM}
	regexp.MustCompile(`\{@\w+ ([^|}]*)[^}]*\}`),
	// [Wolf](address)
	regexp.MustCompile(`!?\[([^\]]*)\]\([^ )]*\)`),
}

var (
	emphasisPattern = regexp.MustCompile(
		"\\B\\*{1,3}([^* ][^*]*)\\*{1,3}\\B|\\b_{1,3}([^_]+)_{1,3}\\b|`(?:dice: *)?([^`]+)`")
	// inlineTags are removed without inserting a space.
	inlineTags = []atom.Atom{
		atom.A, atom.B, atom.I, atom.U, atom.Em, atom.Strong, atom.Span, atom.Sup, atom.Sub, atom.Code,
	}
)

// removeMarkup converts HTML, Markdown and the links of Foundry and Obsidian to one line of text.
func removeMarkup(text string) string {
	if strings.ContainsAny(text, "<&") {
		text = removeHTML(text)
	}
	if strings.ContainsAny(text, "[{") {
		for _, pattern := range linkPatterns {
			text = pattern.ReplaceAllStringFunc(text, func(link string) string {
				return strings.TrimSpace(strings.Join(pattern.FindStringSubmatch(link)[1:], " "))
			})
		}
	}
	if strings.ContainsAny(text, "*_`") {
		text = emphasisPattern.ReplaceAllString(text, "$1$2$3")
	}
	return usertext.NormalizeLine(text)
}

// removeHTML removes tags and decodes entities. It keeps text such as <villain>, which is not an HTML tag.
func removeHTML(text string) string {
	var result strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(text)); ; {
		tokenType := tokens.Next()
		raw := string(tokens.Raw())
		switch token := tokens.Token(); {
		case tokenType == html.ErrorToken:
			return result.String() + raw
		case tokenType == html.TextToken:
			result.WriteString(token.Data)
		case token.DataAtom == 0 && tokenType != html.CommentToken, token.DataAtom == atom.Name:
			result.WriteString(raw)
		case !slices.Contains(inlineTags, token.DataAtom):
			result.WriteByte(' ')
		}
	}
}
