package tablefile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"trackless/engine/format/synonym"
	"trackless/engine/model"
	usertext "trackless/engine/text"
)

// scope is a table's name and the terrain and time to which it applies. Zero values mean any terrain and any time.
type scope struct {
	name       string
	terrain    model.Terrain
	timeFilter model.TimeFilter
}

// getDisplayName returns the name for warnings and errors.
func (s scope) getDisplayName() string { return usertext.Truncate(s.name, model.MaxTableNameLength) }

// newSectionScope returns the scope of a titled section of a file. If there are several sections, title determines the
// terrain and time, because an import option would apply to all of them.
func (s scope) newSectionScope(title string, sectionCount int) scope {
	name := removeMarkup(title)
	if sectionCount == 1 || name == "" {
		return s
	}
	found, _ := parseScope(usertext.NormalizeLine(title))
	return scope{name, found.terrain, found.timeFilter}
}

// restrictTo returns the scope of the subset of a table that applies to the habitat or time in subset.
func (s scope) restrictTo(subset scope) scope {
	if subset.name == "" {
		return s
	}
	name := usertext.Truncate(s.name, model.MaxTableNameLength/2) + ": " + subset.name
	return scope{name, cmp.Or(subset.terrain, s.terrain), cmp.Or(subset.timeFilter, s.timeFilter)}
}

// parseScope returns the terrain and the time in title, each only if it is unique. isExact reports whether title
// contains a terrain or time and no other significant word.
func parseScope(title string) (found scope, isExact bool) {
	var terrains []model.Terrain
	var times []model.TimeFilter
	isExact = true
	for _, word := range splitWords(title) {
		switch terrain := synonym.MatchHabitat(word); {
		case terrain != "":
			terrains = append(terrains, terrain)
		case word == "day" || word == "daytime":
			times = append(times, model.Daytime)
		case word == "night" || word == "nighttime":
			times = append(times, model.Nighttime)
		case !slices.Contains([]string{"by", "at", "encounter", "encounters"}, word):
			isExact = false
		}
	}
	found = scope{title, getUniqueValue(terrains), getUniqueValue(times)}
	return found, isExact && (found.terrain != "" || found.timeFilter != "")
}

func getUniqueValue[T comparable](values []T) (value T) {
	if len(slices.Compact(values)) == 1 {
		return values[0]
	}
	return value
}

func splitWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}
