package store

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"trackless/engine"
	"trackless/engine/dice"
	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/engine/ruleset"
)

const (
	// maxCounter is beyond any game's reach, and far enough from the integer limit that counting on cannot overflow.
	maxCounter = 1_000_000_000
	// maxStoredCoordinate has a margin, because release 1.0.0 could paint and chart a little past hex 999,999.
	maxStoredCoordinate = 1_001_000
	maxCharacterName    = 32
	maxPartyName        = 60
	maxUserID           = 100
	// maxProgress is half of the largest hex.
	maxProgress = int(50 * model.Mile)
)

// columnRule is what an imported column's values must satisfy. Exactly one field is set.
type columnRule struct {
	// condition is SQL that follows the column's name.
	condition string
	isValid   func(value string) bool
	// isFoldedName requires the value to be view.Fold of the row's name.
	isFoldedName bool
}

type columnRules map[string]columnRule

// buildColumnRules returns a rule for every column that a campaign carries, by table. A test fails if one is missing.
func buildColumnRules() map[string]columnRules {
	var (
		boolean     = requireRange(0, 1)
		counter     = requireRange(0, maxCounter)
		ordinal     = requireRange(1, maxCounter)
		coordinate  = requireRange(-maxStoredCoordinate, maxStoredCoordinate)
		faces       = requireRange(0, int(hex.AllFaces))
		atMostOne   = columnRule{condition: "IN (0, 1, 2, 4, 8, 16, 32)"}
		skillTotal  = requireRange(-10, 30)
		veer        = requireRange(-gmview.MaxVeer, gmview.MaxVeer)
		progress    = requireRange(-maxProgress, maxProgress)
		face        = requireRange(0, 5)
		timeOfDay   = requireChoice[model.TimeOfDay]()
		route       = requireChoice(model.CrossCountry)
		name        = requireLine(1, model.MaxNameLength)
		folded      = columnRule{isFoldedName: true}
		wording     = requireLine(0, model.MaxTerrainLabelLength)
		description = requireText(model.MaxDescriptionLength)
		frame       = columnRule{isValid: isValidFrame}
		journalText = columnRule{isValid: utf8.ValidString}
	)
	return map[string]columnRules{
		"world": {
			"name": name, "layout": requireChoice[hex.Layout](), "beyond": requireChoice[engine.MissingTilePolicy](),
			"start_col": coordinate, "start_row": coordinate, "shared": boolean, "last_place": counter,
			"rules": requireJSON(ruleset.DefaultRules, engine.AreValidRules),
			"hexes": requireRange(0, model.MaxHexes), "places": requireRange(0, model.MaxLocations),
		},
		"encounter_table": {
			"name": requireLine(0, model.MaxTableNameLength), "folded": folded, "terrain": requireChoice(model.TerrainUnset),
			"time": requireChoice[model.TimeFilter](), "dice": {isValid: isValidDice},
			"entries": requireJSON(nil, model.AreValidEntries),
		},
		"tile": {
			"col": coordinate, "row": coordinate, "terrain": requireChoice(model.TerrainUnset), "wording": wording,
			"road": faces, "track": faces, "trail": faces, "river": faces,
		},
		"place": {
			"n": ordinal, "name": name, "folded": folded, "col": coordinate, "row": coordinate,
			"kind": requireChoice[model.LocationKind](), "visibility": requireChoice[model.Visibility](),
			"range": requireRange(0, model.MaxRange), "description": description, "notes": requireText(model.MaxNotesLength),
		},
		"party": {
			"name": requireLine(1, maxPartyName), "seed": requirePattern(`^([A-Z2-7]{26,64}|-?\d{1,19})$`),
			"watch": counter, "day": ordinal, "time": timeOfDay, "weather": requireChoice[model.Weather](),
			"marched": counter, "this_watch": requireJSON(nil, engine.WatchState.IsValid), "lost": boolean, "doubt": boolean,
			"col": coordinate, "row": coordinate, "believed_col": coordinate, "believed_row": coordinate,
			"progress": progress, "veer": veer, "drift": face, "facing": face, "behind": atMostOne, "via": route,
			"frame": frame, "rechecked": boolean, "roadside": boolean, "pace": requireChoice[model.Pace](),
			"course": requireChoice[playerview.CourseKind](), "heading": requireChoice(hex.Direction("")), "taken": counter,
			"aimed": boolean, "goal_col": coordinate, "goal_row": coordinate, "goal_name": requireLine(0, model.MaxNameLength),
			"way": requirePattern(`^[0-5a-f]*$`), "route": route, "exit": atMostOne, "backtracking": boolean,
			"tracker": counter, "waived": boolean, "map_quality": requireChoice[model.MapQuality](), "compass": boolean,
			"boat": boolean, "rations": counter, "counted": boolean, "legs": counter, "spells": counter, "top": counter,
		},
		"member": {
			"n": ordinal, "name": requireLine(1, maxCharacterName), "player": {isValid: isValidPlayer},
			"survival": skillTotal, "nature": skillTotal, "investigation": skillTotal, "perception": skillTotal,
			"history": skillTotal, "proficiency": requireRange(0, 10), "training": requireChoice[model.Training](),
			"favoured": requireWords[model.Terrain](), "reliable": requireWords[model.Skill](),
			"roles": requireWords(model.NoRole),
		},
		"chart": {
			"layer": requireChoice[engine.ChartLayer](), "col": coordinate, "row": coordinate,
			"terrain": requireChoice(model.TerrainOffMap), "wording": wording, "road": faces, "track": faces, "trail": faces,
			"river": faces, "true_col": coordinate, "true_row": coordinate, "true_road": faces, "true_track": faces,
			"true_trail": faces, "true_river": faces, "revealed": boolean,
		},
		"known": {
			"n": ordinal, "name": name, "folded": folded, "kind": requireChoice(model.LocationKind("")),
			"description": description, "charted": boolean, "col": coordinate, "row": coordinate, "astray": boolean,
			"true_col": coordinate, "true_row": coordinate, "directions": boolean, "familiar": boolean,
			"divined": boolean, "found": boolean, "sight_range": requireRange(0, model.MaxRange),
		},
		"leg": {
			"n": ordinal, "day": ordinal, "time": timeOfDay, "col": coordinate, "row": coordinate,
			"believed_col": coordinate, "believed_row": coordinate, "progress": progress, "veer": veer, "drift": face,
			"facing": face, "behind": atMostOne, "via": route, "frame": frame, "below": counter,
			"steps": requireJSON(nil, areValidSteps), "rolls": requireJSON(nil, areValidRolls),
		},
		"spell": {
			"n": ordinal, "first_leg": ordinal, "last_leg": counter, "began_day": ordinal, "began_time": timeOfDay,
			"ended_day": ordinal, "ended_time": timeOfDay, "watches": counter, "is_over": boolean,
		},
		"day_record": {
			"n": ordinal, "weather": requireChoice[model.Weather](), "marched": counter, "dawn_skipped": boolean,
		},
		"held_disclosure": {
			"n": ordinal, "location": counter, "col": coordinate, "row": coordinate, "radius": requireRange(0, 20),
			"lore": requireChoice[playerview.KnowledgeLevel]("", playerview.Divined),
		},
		"journal": {"day": ordinal, "time": timeOfDay, "public": journalText, "secret": journalText, "unread": boolean},
	}
}

func requireRange(minimum, maximum int) columnRule {
	return columnRule{condition: fmt.Sprintf("BETWEEN %d AND %d", minimum, maximum)}
}

type enumeration[T any] interface {
	~string
	Choices() []T
}

// requireChoice allows the choices of T, and extra.
func requireChoice[T enumeration[T]](extra ...T) columnRule {
	var literals []string
	for _, choice := range append(T("").Choices(), extra...) {
		literals = append(literals, "'"+string(choice)+"'")
	}
	return columnRule{condition: "IN (" + strings.Join(literals, ", ") + ")"}
}

// requireWords allows a space-separated set of the choices of T, apart from excluded.
func requireWords[T enumeration[T]](excluded ...T) columnRule {
	allowed := slices.DeleteFunc(T("").Choices(), func(choice T) bool { return slices.Contains(excluded, choice) })
	return columnRule{isValid: func(value string) bool {
		var words []T
		return wordsField[T]{&words}.Scan(value) == nil && engine.IsSubset(words, allowed)
	}}
}

func requirePattern(pattern string) columnRule {
	return columnRule{isValid: regexp.MustCompile(pattern).MatchString}
}

func requireText(maxRunes int) columnRule {
	return columnRule{isValid: func(value string) bool { return isValidText(value, maxRunes) }}
}

func requireLine(minRunes, maxRunes int) columnRule {
	return columnRule{isValid: func(value string) bool {
		return utf8.RuneCountInString(value) >= minRunes && isValidLine(value, maxRunes)
	}}
}

// requireJSON allows JSON that has no unknown key and passes isValid. It is decoded over getDefault(), if that is set.
func requireJSON[T any](getDefault func() T, isValid func(T) bool) columnRule {
	return columnRule{isValid: func(value string) bool {
		var decoded T
		if getDefault != nil {
			decoded = getDefault()
		}
		decoder := json.NewDecoder(strings.NewReader(value))
		decoder.DisallowUnknownFields()
		return json.Valid([]byte(value)) && decoder.Decode(&decoded) == nil && isValid(decoded)
	}}
}

func isValidText(value string, maxRunes int) bool {
	return utf8.ValidString(value) && utf8.RuneCountInString(value) <= maxRunes
}

// isValidLine allows invisible formatting characters, because release 1.0.0 stored them.
func isValidLine(value string, maxRunes int) bool {
	return isValidText(value, maxRunes) && !strings.ContainsFunc(value, unicode.IsControl)
}

// isValidPlayer allows a Discord id, the lower-case name of a terminal seat, or "" for a hireling.
func isValidPlayer(value string) bool {
	return isValidLine(value, maxUserID) && value == strings.ToLower(strings.TrimLeft(value, " @#")) &&
		!strings.ContainsAny(value, "<>")
}

func isValidFrame(value string) bool {
	var frame engine.FaceMapping
	return frame.UnmarshalText([]byte(value)) == nil && frame.IsValid()
}

func isValidDice(value string) bool {
	_, err := dice.ParseExpression(value)
	return err == nil
}

func areValidSteps(steps []engine.TravelStep) bool {
	bounds := hex.Bounds{}.AddPadding(maxStoredCoordinate)
	return !slices.ContainsFunc(steps, func(step engine.TravelStep) bool {
		return !bounds.Contains(step.True) || !bounds.Contains(step.Believed)
	})
}

func areValidRolls(rolls []gmview.SecretRoll) bool {
	isValidLabel := func(label string) bool { return isValidLine(label, model.MaxNameLength) }
	return !slices.ContainsFunc(rolls, func(roll gmview.SecretRoll) bool {
		return !engine.IsValidSegmentRoll(roll, isValidLabel)
	})
}
