package worldgen

import (
	_ "embed"
	"math/rand/v2"
	"strings"

	"trackless/engine/hex"
	"trackless/engine/model"
)

// wordLists holds paragraphs that consist of a [name] and its words, separated by "|" or newlines.
//
//go:embed words.txt
var wordLists string

// templateExpander expands placeholders: {a|b} to a or b, {name} to a word from that list, and {home} to the name of
// the nearest settlement.
type templateExpander struct {
	random    *rand.Rand
	lists     map[string][]string
	usedNames map[string]bool
}

func newTemplateExpander(random *rand.Rand) *templateExpander {
	t := &templateExpander{random, map[string][]string{}, map[string]bool{}}
	for paragraph := range strings.SplitSeq(wordLists, "\n\n") {
		parts := strings.FieldsFunc(paragraph, func(r rune) bool { return r == '\n' || r == '|' })
		t.lists[strings.Trim(parts[0], "[]")] = shuffleSlice(random, parts[1:])
	}
	return t
}

func (t *templateExpander) expandTemplate(template, home string) string {
	before, rest, found := strings.Cut(template, "{")
	if !found {
		return template
	}
	key, after, _ := strings.Cut(rest, "}")
	word := home
	if key != "home" {
		word = t.chooseWord(key)
	}
	return before + t.expandTemplate(word+after, home)
}

// chooseWord picks a random word from the first half of a list and moves it to the end, to minimize repetition.
func (t *templateExpander) chooseWord(key string) string {
	if t.lists[key] == nil {
		t.lists[key] = shuffleSlice(t.random, strings.Split(key, "|"))
	}
	return moveToEnd(t.lists[key], t.random.IntN(len(t.lists[key])/2+1))
}

// generateUniqueName returns an unused name. After 4 collisions, it adds a qualifier to nameTemplate.
func (t *templateExpander) generateUniqueName(nameTemplate string) string {
	for attempt := 0; ; attempt++ {
		template := nameTemplate
		switch {
		case attempt < 4:
		case strings.HasPrefix(template, "{root}"):
			template = "{qualifier} " + template
		default:
			template += " at {root}{ending}"
		}
		if name := t.expandTemplate(template, ""); !t.usedNames[name] {
			t.usedNames[name] = true
			return name
		}
	}
}

func (t *templateExpander) newLocation(template locationTemplate, h hex.Hex, home string) model.Location {
	location := model.Location{
		Name: t.generateUniqueName(template.name), Hex: h, Kind: template.kind, Visibility: template.visibility,
		Description: t.expandTemplate(template.description, home), Notes: t.expandTemplate(template.notes, home),
	}
	if template.visibility == model.Landmark {
		location.Range = 2 + t.random.IntN(2)
	}
	return location
}
