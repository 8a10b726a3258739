package mapfile

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"trackless/engine/format/warning"
	"trackless/engine/model"
)

const (
	// functionWords occur in sentences and are never the id of a symbol.
	functionWords = clauseWords + ",a,an,the,of,in,on,at,by,to,from,with,under,no,it,its,their,there"
	colorWords    = "white,black,red,orange,yellow,green,blue,purple,pink,brown,grey,gray,amber"
	// maxUnknownWords is the maximum number of unrecognized words in a statement that is not prose.
	maxUnknownWords = 2
)

// sentencePunctuationPattern matches punctuation that no symbol id contains.
var sentencePunctuationPattern = regexp.MustCompile(`[,;:!?()\[\]"“”'’|*–—。，]|\.$|^-+$`)

// isUnknownWord reports whether token is a plain word that is not a known symbol. Ids such as cliff3 are not words.
func isUnknownWord(token string) bool {
	return !strings.ContainsFunc(token, func(r rune) bool { return !unicode.IsLetter(r) }) &&
		!isTerrainKeyword(token) && !isLocationKeyword(token) && terrainByColor[token] == "" &&
		!overlayPattern.MatchString(token) && findRouteKinds(token) == nil && !isInList(token, colorWords)
}

// isProseStatement reports whether the text of s, apart from labels and comments, is a sentence.
func isProseStatement(s statement) bool {
	tokens := parseAttributes(s.arguments).symbols
	return countUnknownWords(tokens) > maxUnknownWords || slices.ContainsFunc(tokens, func(token string) bool {
		return sentencePunctuationPattern.MatchString(token) || isInList(token, functionWords)
	})
}

func countUnknownWords(tokens []string) (count int) {
	for _, token := range tokens {
		if isUnknownWord(token) {
			count++
		}
	}
	return count
}

// rejectProse rejects a file in which any hex number is followed by prose, whose words would be read as symbols.
func (file textMapperFile) rejectProse() error {
	checked := map[string]bool{}
	for _, s := range slices.Concat(file.hexes, file.lines) {
		if !checked[s.arguments] && isProseStatement(s) {
			return model.ErrProseKey.With(s.points[0], warning.FormatExcerpt(s.arguments))
		}
		checked[s.arguments] = true
	}
	return nil
}
