package mapfile

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"trackless/engine/hex"
	"trackless/engine/model"
	usertext "trackless/engine/text"
)

type wxxPosition struct {
	Level string `xml:"viewLevel,attr"`
	X     string `xml:"x,attr"`
	Y     string `xml:"y,attr"`
}

type wxxFeature struct {
	wxxObject
	Type     string      `xml:"type,attr"`
	ID       string      `xml:"uuid,attr"`
	Position wxxPosition `xml:"location"`
	Label    wxxLabel    `xml:"label"`
}

type wxxLabel struct {
	wxxObject
	Style    string      `xml:"style,attr"`
	Position wxxPosition `xml:"location"`
	Text     string      `xml:",chardata"`
}

type wxxNote struct {
	// Classic files give the position in attributes, newer ones in a child, and some only in the key.
	wxxPosition
	Position wxxPosition `xml:"location"`
	Key      string      `xml:"key,attr"`
	Parent   string      `xml:"parent,attr"`
	Title    string      `xml:"title,attr"`
	HTML     string      `xml:"notetext"`
}

func (note wxxNote) getPosition() wxxPosition {
	key := strings.SplitN(note.Key+",,", ",", 4)
	return wxxPosition{
		cmp.Or(note.Position.Level, note.Level, key[0]),
		cmp.Or(note.Position.X, note.X, key[1]),
		cmp.Or(note.Position.Y, note.Y, key[2]),
	}
}

// wxxLocationIndex holds indexes into mapBuilder.Locations, for matching labels and notes to locations.
type wxxLocationIndex struct {
	byID                     map[string]int
	firstByHex, unnamedByHex map[hex.Hex]int
	notes                    map[int][]string
}

func (w *worldographerReader) readLocations() error {
	index := wxxLocationIndex{map[string]int{}, map[hex.Hex]int{}, map[hex.Hex]int{}, map[int][]string{}}
	hasNote := map[string]bool{}
	for _, note := range w.file.Notes {
		hasNote[note.Parent] = note.Parent != ""
	}
	for _, feature := range w.file.Features {
		if err := w.addFeature(index, feature, hasNote[feature.ID]); err != nil {
			return err
		}
	}
	for _, label := range w.file.Labels {
		if err := w.addLabel(index, label); err != nil {
			return err
		}
	}
	for _, note := range w.file.Notes {
		if err := w.addNote(index, note); err != nil {
			return err
		}
	}
	for i, notes := range index.notes {
		w.Locations[i].Notes = joinParagraphs(w.Locations[i].Notes, joinParagraphs(notes...))
	}
	return nil
}

// resolvePosition returns the hex of a feature, label or note, or adds a warning and returns false.
func (w *worldographerReader) resolvePosition(position wxxPosition, description string) (hex.Hex, bool) {
	if w.isOtherLevel(position.Level) {
		w.warnings.AddExample("Things drawn at another zoom level, left out", description)
		return hex.Hex{}, false
	}
	h, onMap := w.findHexAt(parsePoint(position.X, position.Y))
	if !onMap {
		w.warnings.AddExample("Symbols, labels and notes off the edge of the grid, left out", description)
	}
	return h, onMap
}

func (w *worldographerReader) isOtherLevel(level string) bool {
	return level != "" && level != "null" && level != w.grid.Level
}

// addIndexedLocation adds a location and returns its index.
func (w *worldographerReader) addIndexedLocation(
	index wxxLocationIndex, h hex.Hex, typeInfo locationType, name string, isSecret bool,
) (int, error) {
	i := len(w.Locations)
	if _, ok := index.firstByHex[h]; !ok {
		index.firstByHex[h] = i
	}
	return i, w.addLocation(w.newLabelledLocation(h, typeInfo, name, isSecret || w.secretTiles[h]))
}

func (w *worldographerReader) addFeature(index wxxLocationIndex, feature wxxFeature, hasNote bool) error {
	symbol, name := trimTileSet(feature.Type), usertext.NormalizeLine(feature.Label.Text)
	typeInfo, isKnown := parseLocationType(symbol)
	_, isTerrainSymbol := matchTerrain(splitWords(symbol))
	if !isKnown && name == "" && !hasNote &&
		(isTerrainSymbol || containsAnyWord(feature.Type, "coast,coasts") || len(findRouteKinds(symbol)) > 0) {
		w.warnings.AddCount("Symbols for shores and scenery, left out", 1)
		return nil
	}
	h, ok := w.resolvePosition(feature.Position, cmp.Or(name, symbol))
	if !ok {
		return nil
	}
	isSecret := w.isSecret(feature.wxxObject) || hasSecretKeyword(feature.Type)
	var notes []string
	if isSecret {
		w.warnings.AddExample("GM-only features, made hidden places", cmp.Or(name, symbol))
	} else if name != "" && w.isSecret(feature.Label.wxxObject) {
		w.warnings.AddExample(secretLabelWarning, name)
		notes = []string{name}
		name = ""
	}
	if !isKnown {
		notes = append(notes, "Map symbol: "+symbol)
	}
	i, err := w.addIndexedLocation(index, h, typeInfo, name, isSecret)
	index.byID[feature.ID] = i
	index.notes[i] = notes
	if name == "" && !isSecret {
		index.unnamedByHex[h] = i
	}
	return err
}

const secretLabelWarning = "GM-only labels, kept as notes"

func (w *worldographerReader) addLabel(index wxxLocationIndex, label wxxLabel) error {
	text := usertext.NormalizeLine(label.Text)
	if text == "" {
		return nil
	}
	h, ok := w.resolvePosition(label.Position, text)
	if !ok {
		return nil
	}
	name := parseName(text)
	hiddenType, suggestsHidden := findHiddenType(name.public + " " + label.Style)
	switch i, hasUnnamed := index.unnamedByHex[h]; {
	case w.isSecret(label.wxxObject) || hasSecretKeyword(label.Style):
		w.warnings.AddExample(secretLabelWarning, text)
		return w.appendHexNote(index, h, text)
	case containsAnyWord(label.Style, "nation,province,geography,region"):
		w.warnings.AddExample("Labels of regions, left out", text)
	case name.isUncertain():
		w.warnings.AddExample("Labels that are prose or are marked secret, kept as notes", text)
		return w.appendHexNote(index, h, text)
	case suggestsHidden && (!hasUnnamed || w.Locations[i].Visibility == model.Prominent):
		w.warnings.AddExample("Labels that suggest a hidden place, each made one", text)
		_, err := w.addIndexedLocation(index, h, hiddenType, text, hiddenType.kind != model.Inn)
		return err
	case hasUnnamed:
		w.readName(text, h.String())
		w.Locations[i].Name = cmp.Or(usertext.NormalizeLine(w.redactHexNumber(name.public, h)), w.Locations[i].Name)
		index.notes[i] = append(index.notes[i], name.source)
		delete(index.unnamedByHex, h)
	default:
		typeInfo, _ := parseLocationType(label.Style)
		_, err := w.addIndexedLocation(index, h, typeInfo, text, false)
		return err
	}
	return nil
}

func (w *worldographerReader) addNote(index wxxLocationIndex, note wxxNote) error {
	text := convertHTMLToText(note.HTML)
	if !strings.HasPrefix(text, note.Title) {
		text = joinParagraphs(note.Title, text)
	}
	if i, ok := index.byID[note.Parent]; ok && note.Parent != "" && note.Parent != "null" {
		index.notes[i] = append(index.notes[i], text)
		return nil
	}
	if h, ok := w.resolvePosition(note.getPosition(), note.Title); ok && text != "" {
		return w.appendHexNote(index, h, text)
	}
	return nil
}

// appendHexNote adds text to the notes of the first location in h, and creates a hidden location if h has none.
func (w *worldographerReader) appendHexNote(index wxxLocationIndex, h hex.Hex, text string) (err error) {
	i, ok := index.firstByHex[h]
	if !ok {
		defaultType, _ := parseLocationType("")
		i, err = w.addIndexedLocation(index, h, defaultType, "", true)
	}
	index.notes[i] = append(index.notes[i], text)
	return err
}

var whitespacePattern = regexp.MustCompile(`\s+`)

// convertHTMLToText returns the text of markup, with a line for each paragraph, list item or table row.
func convertHTMLToText(markup string) string {
	var text strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for inCodeElement := false; tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken && !inCodeElement:
			text.WriteString(whitespacePattern.ReplaceAllString(token.Data, " "))
		case token.Type == html.TextToken:
		case isInList(token.Data, "style,script"):
			inCodeElement = token.Type == html.StartTagToken
		case isInList(token.Data, "p,div,br,hr,li,tr,h1,h2,h3,h4,h5,h6,blockquote,pre"):
			text.WriteString("\n")
		case isInList(token.Data, "td,th") && token.Type == html.EndTagToken:
			text.WriteString(" | ")
		}
	}
	var lines []string
	for line := range strings.Lines(text.String()) {
		if line = strings.TrimSuffix(usertext.NormalizeLine(line), " |"); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}
