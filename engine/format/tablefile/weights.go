package tablefile

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"trackless/engine/dice"
	"trackless/engine/model"
)

// weightScale is the fixed-point representation of a weight of 1.
const weightScale = 10_000

var (
	weightPattern    = regexp.MustCompile(`^(?:\d{1,7}(?:\.\d+)?|\d(?:\.\d+)?e[+-]?0?[0-6])$`)
	thousandsPattern = regexp.MustCompile(`^[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$`)
)

// parseWeight parses 3, 12.5%, 0,25 or a rarity, and returns it multiplied by weightScale.
func parseWeight(text string) (int, bool) {
	text = strings.ToLower(strings.TrimRight(text, " %"))
	if rarity, ok := map[string]int{"very rare": 1, "rare": 2, "uncommon": 4, "common": 8}[text]; ok {
		return rarity * weightScale, true
	}
	commaReplacement := "."
	if thousandsPattern.MatchString(text) {
		commaReplacement = ""
	}
	if text = strings.ReplaceAll(text, ",", commaReplacement); !weightPattern.MatchString(text) {
		return 0, false
	}
	weight, _ := strconv.ParseFloat(text, 64)
	return int(math.Round(weight * weightScale)), true
}

// buildWeightedEntries gives each entry a range of one die, proportional to its weight.
func (r *fileReader) buildWeightedEntries(raw rawTable) (dice.Expression, []model.EncounterEntry) {
	var entries []model.EncounterEntry
	var weights []int
	for _, entry := range raw.entries {
		weight, ok := parseWeight(entry.odds)
		switch {
		case raw.oddsKind == oddsUniform:
			weight = weightScale
		case !ok:
			r.warnings.Addf("%s: row %d has no weight that Trackless can read, so it counts as 1.", raw.getDisplayName(),
				entry.rowNumber)
			weight = weightScale
		case weight == 0:
			r.warnings.Addf("%s: row %d has a weight of 0, and was skipped.", raw.getDisplayName(), entry.rowNumber)
			continue
		}
		entries = append(entries, model.EncounterEntry{Text: entry.text})
		weights = append(weights, weight)
	}
	if !scaleWeights(weights) {
		r.warnings.Addf("%s: the weights were rounded to fit a die of at most %d sides.", raw.getDisplayName(), maxSides)
	}
	sides := 0
	for i, faceCount := range weights {
		entries[i].Low, entries[i].High = sides+1, sides+faceCount
		sides += faceCount
	}
	return newDie(sides), entries
}

// scaleWeights converts weights in place to face counts of at least 1, and reports whether the proportions are exact.
// It does not reduce integer weights whose sum is at most maxSides.
func scaleWeights(weights []int) (isExact bool) {
	total, divisor := 0, 0
	for _, weight := range weights {
		total += weight
		divisor = computeGCD(divisor, weight)
	}
	if divisor%weightScale == 0 && total/weightScale <= maxSides {
		divisor = weightScale
	}
	isExact = total/divisor <= maxSides
	for i, weight := range weights {
		if isExact {
			weights[i] = weight / divisor
		} else {
			weights[i] = 1 + weight*(maxSides-len(weights))/total
		}
	}
	return isExact
}

func computeGCD(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
