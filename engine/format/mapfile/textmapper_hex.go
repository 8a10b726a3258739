package mapfile

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"trackless/engine/hex"
	"trackless/engine/model"
	usertext "trackless/engine/text"
)

var (
	// labelPattern matches a label or a key="value" pair, with any size and transforms after it.
	labelPattern = regexp.MustCompile(`(?:([a-z]+)=)?["“]([^"”]*)["”](?:\s*\d+\b)?((?:\s*[a-zA-Z]+\([^()]*\),?)*)`)
	// beforeCommentPattern matches a statement up to a # that is outside quotation marks.
	beforeCommentPattern = regexp.MustCompile(`^(?:["“][^"”]*["”]|[^#])*`)
	// overlayPattern matches the symbols that are drawn over a hex and do not indicate terrain.
	overlayPattern = regexp.MustCompile(`^(empty|dry|zone|striped|shadow|red|secret|hidden|(arrow|height|wind)\d+)$`)
)

// hexAttributes is the parsed arguments of one or more statements for a hex.
type hexAttributes struct {
	symbols         []string
	name            string
	secondaryLabels []string
	comments        []string
}

// isMarkedSecret reports whether a symbol, a comment or a secondary label marks the hex as secret.
func (a hexAttributes) isMarkedSecret() bool {
	return slices.ContainsFunc(a.comments, hasSecretKeyword) || slices.ContainsFunc(a.symbols, hasSecretKeyword) ||
		slices.ContainsFunc(a.secondaryLabels, isSecretMarker)
}

func parseAttributes(text string) hexAttributes {
	var attributes hexAttributes
	// Text Mapper has no trailing comments, but users write them, and their words must not become locations or names.
	if strings.Contains(text, "#") {
		end := len(beforeCommentPattern.FindString(text))
		attributes.comments = []string{text[end:]}
		text = text[:end]
	}
	if strings.ContainsAny(text, `"“`) {
		for _, match := range labelPattern.FindAllStringSubmatch(text, -1) {
			key, label := match[1], html.UnescapeString(match[2])
			switch isTransformed := match[3] != ""; {
			case key == "name":
				attributes.secondaryLabels = append(attributes.secondaryLabels, attributes.name)
				attributes.name = label
			case key != "":
				attributes.secondaryLabels = append(attributes.secondaryLabels, key+": "+label)
			case attributes.name == "" && !isTransformed:
				attributes.name = label
			default:
				attributes.secondaryLabels = append(attributes.secondaryLabels, label)
			}
		}
		text = labelPattern.ReplaceAllString(text, " ")
	}
	attributes.symbols = strings.Fields(strings.ToLower(text))
	return attributes
}

// parsedHex is the interpretation of a hex's symbols.
type parsedHex struct {
	tile               model.Tile
	isTerrainFromColor bool
	locationTypes      []locationType
	unknownSymbols     []string
}

func parseSymbols(symbols []string) parsedHex {
	var parsed parsedHex
	var icons, colors []string
	for _, symbol := range symbols {
		words := splitWords(symbol)
		_, isTerrain := matchTerrain(words)
		symbolType, isLocation := parseLocationType(symbol)
		// A partial match is unreliable: water_1 is a decoration that can be drawn on a hill.
		isFullyRecognized := !slices.ContainsFunc(words, func(word string) bool {
			return !isTerrainKeyword(word) && !isLocationKeyword(word)
		})
		switch {
		case overlayPattern.MatchString(symbol):
		case terrainByColor[symbol] != "":
			colors = append(colors, symbol)
		case !isFullyRecognized || !isTerrain && !isLocation:
			parsed.unknownSymbols = append(parsed.unknownSymbols, symbol)
		case isTerrain:
			icons = append(icons, words...)
		}
		if isFullyRecognized && isLocation && !slices.Contains(parsed.locationTypes, symbolType) {
			parsed.locationTypes = append(parsed.locationTypes, symbolType)
		}
	}
	parsed.resolveTerrain(icons, colors)
	parsed.orderLocationTypes()
	return parsed
}

// resolveTerrain sets the tile from icons, or else from colors. A lake icon on a land color does not make a water tile.
func (parsed *parsedHex) resolveTerrain(icons, colors []string) {
	tile, isKnown := matchTerrain(icons)
	switch {
	case len(colors) > 0 && (!isKnown || tile.Label == "lake"):
		parsed.tile, _ = matchTerrain([]string{terrainByColor[colors[len(colors)-1]]})
		parsed.isTerrainFromColor = true
	case isKnown:
		parsed.tile = tile
	case countUnknownWords(parsed.unknownSymbols) > 1:
		// The words may be a note, which players must not read.
		parsed.tile = newUnknownTerrainTile("")
	default:
		// The last symbol is drawn on top, so it is more likely to be the icon than the background.
		for i, symbol := range slices.Backward(parsed.unknownSymbols) {
			if !strings.HasPrefix(symbol, "cliff") {
				parsed.tile = newUnknownTerrainTile(symbol)
				parsed.unknownSymbols = slices.Delete(parsed.unknownSymbols, i, i+1)
				break
			}
		}
	}
}

// orderLocationTypes moves a settlement, which the label most likely names, to the front.
// It removes a port or gate that accompanies another location.
func (parsed *parsedHex) orderLocationTypes() {
	isPortOrGate := func(t locationType) bool { return isInList(t.defaultName, "Port,Gate") }
	if others := slices.DeleteFunc(slices.Clone(parsed.locationTypes), isPortOrGate); len(others) > 0 {
		parsed.locationTypes = others
	}
	if i := slices.IndexFunc(parsed.locationTypes, locationType.isProminent); i > 0 {
		parsed.locationTypes[0], parsed.locationTypes[i] = parsed.locationTypes[i], parsed.locationTypes[0]
	}
}

// terrainByColor maps the background colors of the Gnomeyland generators to terrain keywords.
var terrainByColor = map[string]string{
	"light-green": "plains",
	"green":       "forest", "dark-green": "forest",
	"soil": "farmland", "light-soil": "farmland", "dark-soil": "farmland",
	"dust": "desert", "sand": "desert",
	"rock":       "barren",
	"light-grey": "hills",
	"grey":       "mountains",
	"dark-grey":  "swamp", "blue-green": "swamp", "poisoned": "swamp",
}

func (b *mapBuilder) addHexStatements(statements []statement) error {
	var order []hex.Hex
	texts := make(map[hex.Hex][]string, min(len(statements), model.MaxHexes))
	for _, s := range statements {
		h := s.points[0]
		if texts[h] = append(texts[h], s.arguments); len(texts[h]) == 1 {
			order = append(order, h)
		}
		if len(order) > model.MaxHexes {
			return model.ErrImportHexLimit
		}
	}
	b.warnings.AddCount("Repeated hexes, merged", len(statements)-len(order))
	// Large maps repeat a few lists of symbols.
	cache := map[string]parsedHex{}
	parseCached := func(symbols []string) parsedHex {
		key := strings.Join(symbols, " ")
		if _, ok := cache[key]; !ok {
			cache[key] = parseSymbols(symbols)
		}
		return cache[key]
	}
	for _, h := range order {
		if err := b.addHex(h, texts[h], parseCached); err != nil {
			return err
		}
	}
	return nil
}

func (b *mapBuilder) addHex(h hex.Hex, texts []string, parseCached func(symbols []string) parsedHex) error {
	var symbols []string
	for _, attributes := range mergeAttributes(texts) {
		symbols = append(symbols, attributes.symbols...)
		if err := b.addHexLocations(h, attributes, parseCached(attributes.symbols)); err != nil {
			return err
		}
	}
	parsed := parseCached(symbols)
	if parsed.isTerrainFromColor {
		b.warnings.AddCount("Hexes with no terrain icon, read by their colour", 1)
	}
	for _, symbol := range parsed.unknownSymbols {
		if symbol != "white" { // It means snow or no fill, depending on the map, and is always a background.
			b.warnings.AddExample("Symbols that Trackless does not know, left out", symbol)
		}
	}
	return b.setTile(h, parsed.tile)
}

// mergeAttributes merges the statements for one hex, except those that have different names.
func mergeAttributes(texts []string) []hexAttributes {
	merged := []hexAttributes{parseAttributes(texts[0])}
	for _, text := range texts[1:] {
		attributes := parseAttributes(text)
		last := &merged[len(merged)-1]
		if attributes.name != "" && last.name != "" && attributes.name != last.name {
			merged = append(merged, attributes)
			continue
		}
		last.name = cmp.Or(last.name, attributes.name)
		last.comments = append(last.comments, attributes.comments...)
		last.symbols = append(last.symbols, attributes.symbols...)
		last.secondaryLabels = append(last.secondaryLabels, attributes.secondaryLabels...)
	}
	return merged
}

func (b *mapBuilder) addHexLocations(h hex.Hex, attributes hexAttributes, parsed parsedHex) error {
	name, notes := attributes.name, joinParagraphs(attributes.secondaryLabels...)
	locationTypes := parsed.locationTypes
	if slices.Contains(attributes.symbols, name) {
		b.warnings.AddCount("Labels that only repeat a hex's type, as in a legend, left out", 1)
		name = ""
	}
	// Obsidian's Text Mapper writes a link as "target|label".
	target, label, isLink := strings.Cut(name, "|")
	if isLink && !strings.Contains(target, "[[") && !strings.HasPrefix(label, "|") {
		b.warnings.AddExample("Link targets in labels, moved to the notes", h.String())
		name = label
		notes = joinParagraphs(target, notes)
	}
	isSecret := false
	if len(locationTypes) == 0 && usertext.NormalizeLine(name+notes) != "" {
		// A label with no symbol can be a region or a rumour, so it may not be visible.
		named, _ := inferTypeFromName(parseName(name).public)
		locationTypes = []locationType{named}
		isSecret = true
	}
	// An unrecognized word may qualify the symbol, as in "sunken city".
	isRuined := slices.Contains(attributes.symbols, "ruined") || slices.Contains(attributes.symbols, "abandoned")
	isAmbiguous := len(locationTypes) > 0 &&
		(attributes.isMarkedSecret() || countUnknownWords(parsed.unknownSymbols) > 0 || isRuined)
	labelIndex := b.selectLabelledType(locationTypes, name)
	for i, symbolType := range locationTypes {
		location := b.newLocation(h, symbolType, "", isSecret)
		if i == labelIndex {
			location = b.newLabelledLocation(h, symbolType, name, isSecret)
			location.Notes = joinParagraphs(location.Notes, notes)
		}
		if isAmbiguous {
			b.hideAmbiguous(&location)
		}
		if err := b.addLocation(location); err != nil {
			return err
		}
	}
	return nil
}

// selectLabelledType returns the index of the type that label names. A settlement that shares its hex with a hidden
// location gets the label only if the label names a settlement.
func (b *mapBuilder) selectLabelledType(locationTypes []locationType, label string) int {
	hiddenIndex := slices.IndexFunc(locationTypes, func(s locationType) bool { return !s.isProminent() })
	if hiddenIndex <= 0 || label == "" {
		return 0
	}
	named, _ := inferTypeFromName(label)
	if _, suggestsHidden := findHiddenType(label); named.isProminent() && !suggestsHidden {
		return 0
	}
	b.warnings.AddExample("Labels of a hex with a settlement and a hidden place, given to the hidden place", label)
	return hiddenIndex
}
