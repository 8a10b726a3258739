package mapfile

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	usertext "trackless/engine/text"
)

// In each pattern, a construct either matches without its closing delimiter or ends at the next opening one.
// Otherwise every match could scan to the end of the text first, which takes quadratic time.
var (
	// concealedMarkupPattern matches comments, spoilers, deletions, footnotes and embeds. An unclosed one runs to the end.
	concealedMarkupPattern = regexp.MustCompile(`(?s)<!--.*?(?:-->|$)|%%.*?(?:%%|$)|\|\|.*?(?:\|\||$)|~~.*?(?:~~|$)|` +
		`\^\[[^\]]*\]?|\[\^[^\]]*\]?|!\[\[.*?(?:\]\]|$)|!\[[^\[\]]*\]\([^)]*\)?|` +
		`<(?:del|s|details)>.*?(?:</(?:del|s|details)>|$)`)
	wikiLinkPattern = regexp.MustCompile(`\[\[([^\[\]]*)\]\]`)
	// labelledLinkPattern captures the label of a Markdown link, a Foundry link or a spreadsheet's HYPERLINK formula.
	labelledLinkPattern = regexp.MustCompile(`@\w+\[[^\]]*\](?:\{([^{}]*)\})?|` +
		`\[([^\[\]]*)\](?:\((?:[^()]|\([^()]*\))*\)?|\[[^\]]*\])|(?i:^=HYPERLINK)\("[^"]*"(?:[,;] *"([^"]*)")?\)`)
	// linkRemainderPattern matches an unclosed wiki link, an HTML tag (closed or not) or a URL.
	linkRemainderPattern = regexp.MustCompile(`(?s)\[\[.*|</?[a-zA-Z][^>]*>?|\b[a-z]+://\S*`)
	lineBreakTagPattern  = regexp.MustCompile(`(?i)<br */?>`)
	// annotationStartPattern matches the start of an annotation after a name, as in "Oakvale (a front for the cult)".
	annotationStartPattern = regexp.MustCompile(`[(\[{<;—→]|[:,.!?]\s|\s[-–/=~#]|--|->|//`)
	// abbreviationPattern matches the end of a text whose next period does not end a sentence.
	abbreviationPattern = regexp.MustCompile(`(?:^|[\s.])(?:\p{Lu}|St|Ste|Mt|Ft|Pt|Dr|Mr|Mrs|No)$`)
	// gmAnnotationPattern matches a bracketed passage, or a label such as "GM:" with all the text after it.
	gmAnnotationPattern = regexp.MustCompile(
		`(?is)\([^)]*\)?|\[[^\]]*\]?|\{[^}]*\}?|\b(?:[gd]m(?: \w+)?|secrets?|hidden):.*`)
)

const (
	// clauseWords occur in sentences and not in names.
	clauseWords = "is,are,was,were,has,have,had,here,who,which,that,where,but,not,actually,really,secretly,lives,hides"
	// connectives are the words that a name in title case leaves in lower case.
	connectives  = "a,an,the,of,and,in,on,at,by,to,for,under,upon,over,de,la,le,du,del,von,der,am"
	maxNameWords = 6
)

// removeMarkup returns what a reader of the rendered value sees: link labels, without targets or comments.
func removeMarkup(value string) string {
	if !strings.ContainsAny(value, "<%|~[=:") {
		return value
	}
	value = concealedMarkupPattern.ReplaceAllString(lineBreakTagPattern.ReplaceAllString(value, "\n"), "")
	value = wikiLinkPattern.ReplaceAllStringFunc(value, func(link string) string {
		target, label, hasLabel := strings.Cut(strings.Trim(link, "[]"), "|")
		if hasLabel {
			return label
		}
		note, _, _ := strings.Cut(strings.ReplaceAll(target, "^", "#"), "#")
		_, title := path.Split(note)
		return title
	})
	return linkRemainderPattern.ReplaceAllString(labelledLinkPattern.ReplaceAllString(value, "$1$2$3"), "")
}

// splitAnnotation splits line into a name and the annotation after it.
func splitAnnotation(line string) (name, annotation string) {
	for _, match := range annotationStartPattern.FindAllStringIndex(line, maxNameWords) {
		if start := match[0]; line[start] != '.' || !abbreviationPattern.MatchString(line[:start]) {
			return strings.TrimSpace(line[:start]), line[start:]
		}
	}
	return line, ""
}

// isProse reports whether line is a sentence or a description, as opposed to a name.
func isProse(line string) bool {
	words := strings.Fields(line)
	isLowerCase := func(word string) bool { return unicode.IsLower([]rune(word)[0]) && !isInList(word, connectives) }
	switch {
	case len(words) <= 2:
		return strings.ContainsAny(line, "。，；：")
	case len(words) > 2*maxNameWords || strings.ContainsAny(line[len(line)-1:], ".!?") ||
		containsAnyWord(line, clauseWords):
		return true
	default:
		return len(words) > maxNameWords-2 && slices.ContainsFunc(words, isLowerCase)
	}
}

// parsedName is a cell or label, split by who may read it.
type parsedName struct {
	// public is the part that players may read. It is empty if no part is certain to be a name.
	public string
	// annotation is the text after the name.
	annotation string
	// source is the whole value if public omits some of it, and otherwise empty.
	source string
}

// parseName extracts the name from value. Only the first line can be a name.
func parseName(value string) parsedName {
	firstLine, otherLines, _ := strings.Cut(usertext.NormalizeLines(removeMarkup(value)), "\n")
	public, annotation := splitAnnotation(firstLine)
	// Either side of a pipe could be the link target.
	if isProse(public) || strings.Contains(public, "|") {
		public = ""
	}
	name := parsedName{public: usertext.NormalizeLine(public), annotation: annotation + otherLines}
	if name.public != usertext.NormalizeLine(value) {
		name.source = strings.TrimSpace(value)
	}
	return name
}

// isUncertain reports whether the value was marked secret or had no usable name.
func (n parsedName) isUncertain() bool {
	return hasSecretKeyword(cmp.Or(n.source, n.public)) || n.public == "" && n.source != ""
}

// readName is parseName with a warning that quotes position, if any of value is withheld from players.
func (b *mapBuilder) readName(value, position string) parsedName {
	name := parseName(value)
	if name.source != "" {
		b.warnings.AddExample("Names with a link, an annotation or prose, which was moved to the notes", position)
	}
	return name
}

// removeGMText returns readAloud without markup, and without annotations that are marked as secret.
func removeGMText(readAloud string) string {
	public := gmAnnotationPattern.ReplaceAllStringFunc(removeMarkup(readAloud), func(annotation string) string {
		if hasSecretKeyword(annotation) || containsAnyWord(annotation, "dc,actually,really") {
			return ""
		}
		return annotation
	})
	return strings.TrimSpace(public)
}
