package tablefile

import (
	"regexp"
	"slices"
	"strings"

	"trackless/engine/dice"
	"trackless/engine/model"
)

// columnKind is the meaning of a column.
type columnKind int

const (
	columnOther columnKind = iota
	columnRoll
	columnMinRoll
	columnMaxRoll
	columnWeight
	columnQuantity
	columnText
	columnDetails
	columnHabitat
	columnTime
	// columnVariant is a column such as Forest or Night, which defines a table of its own.
	columnVariant
)

// headersByKind lists the recognized headers of each kind, as lower-case words. No header has two kinds.
var headersByKind = map[columnKind][]string{
	columnRoll:    {"roll", "rolls", "range", "die", "dice", "die roll", "dice roll", "roll range"},
	columnMinRoll: {"low", "min", "from", "min roll", "range low", "range min"},
	columnMaxRoll: {"high", "max", "to", "max roll", "range high", "range max"},
	columnWeight:  {"weight", "weights", "weighting", "chance", "odds", "probability", "frequency", "rarity", "percent"},
	columnQuantity: {
		"number", "no", "count", "qty", "quantity", "amount", "number appearing", "no appearing", "appearing",
	},
	columnText: {
		"encounter", "encounters", "result", "results", "monster", "monsters", "creature", "creatures", "name",
		"title", "event", "entry",
	},
	columnDetails: {"text", "description", "note", "notes", "details"},
	columnHabitat: {"habitat", "habitats", "terrain", "terrains", "biome", "environment"},
	columnTime:    {"time", "when", "time of day"},
}

var headerDicePattern = regexp.MustCompile(`(?i)(?:^|[ (])(\d*d(?:\d+|%)(?: ?[+-] ?\d*d?\d+)*)(?:$|[ ):])`)

// findDice returns the dice in a header such as "Roll (2d6)", or nil.
func findDice(header string) dice.Expression {
	match := headerDicePattern.FindStringSubmatch(header)
	if match == nil {
		return nil
	}
	expression, _ := dice.ParseExpression(match[1])
	return expression
}

// classifyHeader returns the kind of column that header names. Dice or "#" is a columnRoll only if hasRollsBelow.
func classifyHeader(header string, hasRollsBelow bool) columnKind {
	if len(header) > model.MaxTableNameLength {
		return columnOther
	}
	if hasRollsBelow && (findDice(header) != nil || header == "#") {
		return columnRoll
	}
	words := strings.Join(splitWords(header), " ")
	for kind, headers := range headersByKind {
		if slices.Contains(headers, words) {
			return kind
		}
	}
	if _, isExact := parseScope(header); isExact {
		return columnVariant
	}
	if header == "%" {
		return columnWeight
	}
	return columnOther
}

// sampleBodyRows returns the rows after the header from which column kinds are inferred.
func sampleBodyRows(rows []row) []row { return rows[1:min(len(rows), 100)] }

// classifyColumns returns the kind of each column, with rows[0] as the header.
func classifyColumns(rows []row) []columnKind {
	sample := sampleBodyRows(rows)
	kinds := make([]columnKind, len(rows[0].cells))
	for i, header := range rows[0].cells {
		hasRollsBelow := isMajority(sample, i, isRoll) || len(sample) == 0 && i == 0 && strings.HasPrefix(header, "d")
		kinds[i] = classifyHeader(header, hasRollsBelow)
	}
	return kinds
}

// findHeaderRow returns the index, among the first 10 rows, of the row with the most recognized headers, or -1.
func findHeaderRow(rows []row) int {
	best, bestScore := -1, 0
	for i := range min(len(rows), 10) {
		if slices.ContainsFunc(rows[i].cells, isRoll) {
			continue
		}
		kinds := classifyColumns(rows[i:])
		score := len(kinds) - len(findColumns(kinds, columnOther))
		// A row with one recognized header can be an entry, such as "Wolves, forest", so it needs further evidence.
		isSingleTextColumn := len(kinds) == 1 && (kinds[0] == columnText || kinds[0] == columnDetails)
		isConclusive := slices.Contains(kinds, columnRoll) || slices.Contains(kinds, columnWeight) ||
			i == 0 && (slices.Contains(kinds, columnHabitat) || isSingleTextColumn)
		if score > bestScore && (score > 1 || isConclusive) {
			best = i
			bestScore = score
		}
	}
	return best
}

func findColumns(kinds []columnKind, requested columnKind) []int {
	var columns []int
	for i, kind := range kinds {
		if kind == requested {
			columns = append(columns, i)
		}
	}
	return columns
}
