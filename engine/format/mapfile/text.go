package mapfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"trackless/engine/hex"
	usertext "trackless/engine/text"
)

// normalizeCase returns text in NFKC and lower case, so full-width letters and digits become ASCII.
func normalizeCase(text string) string { return strings.ToLower(norm.NFKC.String(text)) }

// splitWords returns the words and numbers of text, in lower case.
func splitWords(text string) []string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(normalizeCase(text), isSeparator)
}

// normalizeWords returns the words of text joined by spaces, for comparisons that ignore case and punctuation.
func normalizeWords(text string) string { return strings.Join(splitWords(text), " ") }

// isInList reports whether word is an element of the comma-separated list.
func isInList(word, list string) bool {
	for item := range strings.SplitSeq(list, ",") {
		if item == word {
			return true
		}
	}
	return false
}

// containsAnyWord reports whether any word of text is an element of the comma-separated list.
func containsAnyWord(text, list string) bool {
	return slices.ContainsFunc(splitWords(text), func(word string) bool { return isInList(word, list) })
}

// hasSecretKeyword reports whether text contains one of secretKeywords.
func hasSecretKeyword(text string) bool {
	return containsAnyWord(usertext.NormalizeLine(text), secretKeywords)
}

const secretKeywords = "secret,secrets,secretly,hidden,hide,concealed,gm,dm,gmonly,dmonly,spoiler,spoilers,referee," +
	"private,invisible,illusory,illusion,disguised,undiscovered,unrevealed," +
	"geheim,versteckt,verborgen,secreto,secreta,oculto,oculta,caché,cachée,secrète,segreto,nascosto"

const placeholderValues = "none,null,nothing,n a,na,no,false,unnamed,unexplored,unknown,unpainted,blank,empty,tbd," +
	"border only"

// isPlaceholder reports whether text, a cell or a tile name, represents an absent value.
func isPlaceholder(text string) bool {
	return strings.Trim(text, " \t\n-–—?.") == "" || len(text) < 20 && isInList(normalizeWords(text), placeholderValues)
}

// joinParagraphs joins the non-empty paragraphs with blank lines.
func joinParagraphs(paragraphs ...string) string {
	isEmpty := func(text string) bool { return text == "" }
	return strings.Join(slices.DeleteFunc(slices.Clone(paragraphs), isEmpty), "\n\n")
}

var (
	digitsPattern = regexp.MustCompile(`\d+`)
	// hexNumberPrefixPattern matches the end of the text before a hex number, such as "at hex #".
	hexNumberPrefixPattern     = regexp.MustCompile(`(?i)(\b(?:(?:at|in|of) +)?hex *)?#?$`)
	coordinateSeparatorPattern = regexp.MustCompile(`^[-.,/x: ]{1,3}$`)
	repeatedSpacesPattern      = regexp.MustCompile(`  +`)
	emptyBracketsPattern       = regexp.MustCompile(`[(\[]+[ -]*[)\]]+`)
)

// removeHexNumber removes the number of h, in any notation, from text that a lost party could read.
func removeHexNumber(text string, h hex.Hex) string {
	col, row := max(h.Col, -h.Col), max(h.Row, -h.Row)
	digitRuns := digitsPattern.FindAllStringIndex(text, -1)
	parseRun := func(i int) int {
		n, _ := strconv.Atoi(text[digitRuns[i][0]:digitRuns[i][1]])
		return n
	}
	var result strings.Builder
	copiedEnd := 0
	for i := 0; i < len(digitRuns); i++ {
		start, end := digitRuns[i][0], digitRuns[i][1]
		switch {
		case i+1 < len(digitRuns) && parseRun(i) == col && parseRun(i+1) == row &&
			coordinateSeparatorPattern.MatchString(text[end:digitRuns[i+1][0]]):
			i++
		case end-start >= 3 && parseRun(i) == col*100+row, end-start == 6 && parseRun(i) == col*1000+row,
			strings.Contains(text[start:end], h.String()):
		default:
			continue
		}
		result.WriteString(hexNumberPrefixPattern.ReplaceAllString(text[copiedEnd:start], ""))
		copiedEnd = digitRuns[i][1]
	}
	if copiedEnd == 0 {
		return text
	}
	rest := emptyBracketsPattern.ReplaceAllString(result.String()+" "+text[copiedEnd:], "")
	const separators = " -–—:,_"
	return strings.TrimRight(strings.TrimLeft(repeatedSpacesPattern.ReplaceAllString(rest, " "), separators+"."),
		separators)
}
