package mapfile

import (
	"cmp"
	"slices"
	"strings"

	"trackless/engine/format/synonym"
	"trackless/engine/model"
	usertext "trackless/engine/text"
)

// labelModifier replaces the label of a terrain if one of its comma-separated keywords occurs in the terrain's name.
type labelModifier struct {
	terrain  model.Terrain
	label    string
	keywords string
}

// labelModifiers is in order of precedence.
var labelModifiers = []labelModifier{
	{model.Mountains, "snowy mountains", "snowcapped,snowy,snow,glacier"},
	{model.Mountains, "jungle mountains", "jungle"},
	{model.Mountains, "wooded mountains", woodedKeywords},
	{model.Hills, "jungle hills", "jungle"},
	{model.Hills, "wooded hills", woodedKeywords},
	{model.Hills, "scrubby hills", "shrubland,scrub,bush,bushes"},
	{model.Hills, "grassy hills", "grass,grassland,grassy,green"},
	{model.Swamp, "jungle swamp", "jungle"},
	{model.Swamp, "wooded swamp", woodedKeywords},
	{model.Jungle, "dense jungle", "heavy,dense"},
	{model.Forest, "dead forest", "dead"},
	{model.Forest, "fungal forest", "fungal,mushroom"},
	{model.Forest, "fir forest", "fir"},
	{model.Forest, "pine forest", "pine"},
	{model.Forest, "dense forest", "heavy,dense,deep"},
	{model.Forest, "evergreen forest", "evergreen,conifer,coniferous"},
	{model.Forest, "light woods", "light,sparse"},
	{model.Desert, "rocky desert", "rocky"},
	{model.Desert, "sandy desert", "sandy"},
	{model.Desert, "cold desert", "cold"},
	{model.Desert, "cactus desert", "cactus"},
}

const (
	woodedKeywords = "forest,forested,wooded,wood,woodland,tree,fir,pine,evergreen"
	// stopWords are recognized in a terrain name and have no effect.
	stopWords = "flat,other,underdark,land,soil,bed,ridge,open,deciduous,mixed,varied,poor,coastal,hard,clay,cooled," +
		"dormant,extinct,inactive,named,high,low,rolling,large,small,scale,and,with,of,the"
)

var modifierIndex = synonym.NewIndex(append([]labelModifier{{keywords: stopWords}}, labelModifiers...),
	func(modifier labelModifier) string { return modifier.keywords })

// isTerrainKeyword reports whether word is a terrain synonym, a modifier or a stop word.
func isTerrainKeyword(word string) bool {
	_, isSynonym := synonym.MatchMapTerrain(word)
	_, isModifier := modifierIndex.FindEntry(word)
	return isSynonym || isModifier
}

// matchTerrain returns the tile that words describe. Its label is always a constant, so words cannot leak to players.
func matchTerrain(words []string) (model.Tile, bool) {
	tile, found := synonym.MatchMapTerrain(words...)
	if !found {
		if slices.Contains(words, "dead") && containsAnyWord(strings.Join(words, " "), "land,lands,soil") {
			return model.Tile{Terrain: model.Badlands, Label: "dead ground"}, true
		}
		return model.Tile{}, false
	}
	for _, modifier := range labelModifiers {
		isKeyword := func(word string) bool {
			return isInList(word, modifier.keywords) || isInList(strings.TrimSuffix(word, "s"), modifier.keywords)
		}
		if modifier.terrain == tile.Terrain && slices.ContainsFunc(words, isKeyword) {
			tile.Label = modifier.label
			break
		}
	}
	return tile, true
}

// maxTerrainWords is the maximum word count of an unrecognized terrain name. Longer text may be a note.
const maxTerrainWords = 3

// newUnknownTerrainTile returns the tile for unrecognized terrain. Players can read its label, so it omits annotations.
func newUnknownTerrainTile(text string) model.Tile {
	label, _, _ := strings.Cut(parseName(strings.ReplaceAll(text, "_", " ")).public, ",")
	label, _, _ = strings.Cut(label, "/")
	label = usertext.NormalizeLine(normalizeCase(label))
	if hasSecretKeyword(label) || len(strings.Fields(label)) > maxTerrainWords {
		label = ""
	}
	return model.Tile{Label: usertext.Truncate(cmp.Or(label, "unknown ground"), model.MaxTerrainLabelLength)}
}

// parsedTerrain is the result of parsing a terrain name.
type parsedTerrain struct {
	model.Tile
	// partialMatch describes the interpretation, for a warning, if the name had unrecognized words.
	partialMatch string
}

// parseTerrain parses a name such as "Hills Forest Evergreen" or "Spiral Sands".
func parseTerrain(name string) parsedTerrain {
	if isPlaceholder(name) {
		return parsedTerrain{}
	}
	before, _, _ := strings.Cut(removeMarkup(name), "(")
	tile, known := matchTerrain(splitWords(before))
	if !known {
		tile = newUnknownTerrainTile(name)
	}
	isUnrecognized := func(word string) bool {
		return len(word) > 1 && !isTerrainKeyword(word) && parseRouteKind(word) == model.CrossCountry
	}
	if slices.ContainsFunc(splitWords(name), isUnrecognized) &&
		(known || normalizeWords(tile.Label) != normalizeWords(name)) {
		shortName := usertext.Truncate(usertext.NormalizeLine(name), 24)
		return parsedTerrain{tile, shortName + " as " + cmp.Or(string(tile.Terrain), tile.Label)}
	}
	return parsedTerrain{Tile: tile}
}

// resolveTile returns the tile of terrain, and adds a warning if it is a partial match.
func (b *mapBuilder) resolveTile(terrain parsedTerrain) model.Tile {
	if terrain.partialMatch != "" {
		b.warnings.AddExample("Hexes whose terrain was read from part of its name", terrain.partialMatch)
	}
	return terrain.Tile
}

var routeKindByKeyword = map[string]model.Route{
	"road": model.Road, "highway": model.Road,
	"track": model.Track,
	"trail": model.Trail, "path": model.Trail, "footpath": model.Trail,
	"river": model.River, "stream": model.River, "creek": model.River, "canal": model.River,
}

// parseRouteKind returns the route kind that word names, or CrossCountry.
func parseRouteKind(word string) model.Route {
	return routeKindByKeyword[strings.TrimSuffix(word, "s")]
}

// findRouteKinds returns the distinct route kinds that text names, in order of first occurrence.
func findRouteKinds(text string) []model.Route {
	var routes []model.Route
	for _, word := range splitWords(text) {
		if kind := parseRouteKind(word); kind != model.CrossCountry && !slices.Contains(routes, kind) {
			routes = append(routes, kind)
		}
	}
	return routes
}

// classifyLine returns the last route kind in a line's tags, so "river road" is a road.
// If the line is secret or names no route kind, it adds a warning and returns false.
func (b *mapBuilder) classifyLine(tags string, isGMOnly bool) (model.Route, bool) {
	switch routes := findRouteKinds(tags); {
	case isGMOnly || hasSecretKeyword(tags):
		b.warnings.AddExample("GM-only lines, left out because players would see them", tags)
	case len(routes) == 0:
		b.warnings.AddExample("Lines left out because they are not marked as road, track, trail or river",
			cmp.Or(tags, "no tag"))
	default:
		return routes[len(routes)-1], true
	}
	return model.CrossCountry, false
}
