package tablefile

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"trackless/engine/dice"
)

// dashExpression matches a hyphen, a Unicode dash or a minus sign.
const dashExpression = `[-‐‑‒–—−]`

var (
	rollRangePattern = regexp.MustCompile(
		`^(-?\d{1,6})(?:\.0*)?(?: ?(?:(` + dashExpression + `+|to|\.\.)|,|or|&) ?(-?\d{1,6})(?:\.0*)?|(\+| or more))?$`)
	// datePattern matches the dates to which a spreadsheet converts a range such as 1-2.
	datePattern = regexp.MustCompile(`^(?:\d+[-/. ]+\pL{3,4}\.?(?:[-/ ]\d+)?|\pL{3}[-/]\d+|\d+[-/.]\d+[-/.]\d+.*)$`)
)

// rollRange is an inclusive range of rolls.
type rollRange struct {
	low, high int
	// isOpenEnded is set for a range such as 12+, which extends to the maximum roll.
	isOpenEnded bool
}

// parseRollRange parses 4, 1-4, 1 to 4, "3, 4" or 12+. The 00 of 96-00 is 100, and the 0 of 9-0 is 10.
func parseRollRange(text string) (rollRange, bool) {
	// Users add quotes or = to prevent a spreadsheet's date conversion.
	match := rollRangePattern.FindStringSubmatch(strings.Trim(text, `'"=%`))
	if match == nil {
		return rollRange{}, false
	}
	low, _ := strconv.Atoi(match[1])
	high, _ := strconv.Atoi(cmp.Or(match[3], match[1]))
	if high == 0 && low > 0 {
		high = 100
		if low < 10 && match[3] == "0" {
			high = 10
		}
	}
	isPair := match[3] != "" && match[2] == ""
	return rollRange{low, high, match[4] != ""}, low <= high && (!isPair || high == low+1)
}

func isRoll(text string) bool {
	_, ok := parseRollRange(text)
	return ok || datePattern.MatchString(text)
}

func isMultiRollRange(text string) bool {
	rolls, ok := parseRollRange(text)
	return ok && rolls.low < rolls.high && !strings.Contains(text, ",")
}

func isDice(text string) bool {
	_, err := dice.ParseExpression(text)
	return err == nil && strings.ContainsAny(text, "dD")
}

func (entry rawEntry) hasMultiRollRange() bool {
	return isMultiRollRange(entry.odds) || datePattern.MatchString(entry.odds)
}

func parseRollRanges(entries []rawEntry) []rollRange {
	var ranges []rollRange
	for _, entry := range entries {
		if rolls, ok := parseRollRange(entry.odds); ok {
			ranges = append(ranges, rolls)
		}
	}
	return ranges
}

func parseSortedRanges(entries []rawEntry) []rollRange {
	return slices.SortedFunc(slices.Values(parseRollRanges(entries)), compareLow)
}

func compareLow(a, b rollRange) int { return cmp.Compare(a.low, b.low) }

// allStepsMatch reports whether predicate accepts the difference between each range's low and the previous high.
func allStepsMatch(ranges []rollRange, predicate func(step int) bool) bool {
	for i := 1; i < len(ranges); i++ {
		// A final 00 is the maximum roll.
		isMaxRoll := i == len(ranges)-1 && ranges[i].high == 0
		if !isMaxRoll && !predicate(ranges[i].low-ranges[i-1].high) {
			return false
		}
	}
	return true
}

func isPositive(step int) bool { return step > 0 }

func isAscending(entries []rawEntry) bool { return allStepsMatch(parseRollRanges(entries), isPositive) }
func hasOverlap(entries []rawEntry) bool {
	return !allStepsMatch(parseSortedRanges(entries), isPositive)
}

// isContiguous reports whether the sorted ranges of entries have no gap and no overlap.
func isContiguous(entries []rawEntry) bool {
	return allStepsMatch(parseSortedRanges(entries), func(step int) bool { return step == 1 })
}
