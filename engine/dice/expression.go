package dice

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// These limits bound the cost of computing an expression's exact distribution.
const (
	maxTerms = 4
	maxDice  = 100
	maxSides = 1000
)

// Expression is a sum of dice and constants, such as 1d4+1. The empty expression is zero.
type Expression []Term

// Term is Count dice of Sides sides, subtracted if Count is negative. A constant has Sides equal to 1.
type Term struct{ Count, Sides int }

var termPattern = regexp.MustCompile(`^ ?([+-]) ?(?:(\d{0,4}) ?d ?(\d{1,4}|%)|(\d{1,4}))`)

// ParseExpression parses an expression such as 2d6, d%, 1d4+1 or -2.
func ParseExpression(text string) (Expression, error) {
	remaining := strings.ToLower(strings.Join(strings.Fields(text), " "))
	if !strings.HasPrefix(remaining, "-") {
		remaining = "+" + strings.TrimPrefix(remaining, "+")
	}
	var expression Expression
	for remaining != "" {
		match := termPattern.FindStringSubmatch(remaining)
		if match == nil {
			return nil, fmt.Errorf("%q is not a dice sum; write it as 1d4, 2 or 1d6+1", text)
		}
		count, _ := strconv.Atoi(match[1] + cmp.Or(match[2], match[4], "1"))
		sides, _ := strconv.Atoi(strings.Replace(cmp.Or(match[3], "1"), "%", "100", 1))
		if len(expression) == maxTerms || sides < 1 || sides > maxSides || sides > 1 && max(count, -count) > maxDice {
			return nil, fmt.Errorf("%q is out of range: a sum has up to %d parts, each up to %d dice of 1 to %d sides",
				text, maxTerms, maxDice, maxSides)
		}
		expression = append(expression, Term{count, sides})
		remaining = remaining[len(match[0]):]
	}
	return expression, nil
}

// String formats the expression in the syntax of ParseExpression.
func (e Expression) String() string {
	var text strings.Builder
	for _, t := range e {
		fmt.Fprintf(&text, "%+d", t.Count)
		if t.Sides > 1 {
			fmt.Fprintf(&text, "d%d", t.Sides)
		}
	}
	return strings.TrimPrefix(text.String(), "+")
}

// MarshalText returns the result of String.
func (e Expression) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText parses an expression. Empty text is the empty expression.
func (e *Expression) UnmarshalText(text []byte) (err error) {
	*e = nil
	if len(text) > 0 {
		*e, err = ParseExpression(string(text))
	}
	return err
}

// Roll returns the total.
func (e Expression) Roll(roller Roller) int {
	total := 0
	for _, t := range e {
		for range t.Count {
			total += roller.RollDie(t.Sides)
		}
		for range -t.Count {
			total -= roller.RollDie(t.Sides)
		}
	}
	return total
}

// GetRange returns the lowest and highest totals.
func (e Expression) GetRange() (low, high int) {
	for _, t := range e {
		low += min(t.Count, t.Count*t.Sides)
		high += max(t.Count, t.Count*t.Sides)
	}
	return low, high
}

// computeDistribution returns the probability of each total, in ascending order of total. A subtracted die has the same
// distribution as an added one, apart from its offset.
func (e Expression) computeDistribution() []float64 {
	distribution := []float64{1}
	for _, t := range e {
		for range max(t.Count, -t.Count) {
			next := make([]float64, len(distribution)+t.Sides-1)
			windowSum := 0.0
			for i := range next {
				if i < len(distribution) {
					windowSum += distribution[i]
				}
				if i >= t.Sides {
					windowSum -= distribution[i-t.Sides]
				}
				next[i] = windowSum / float64(t.Sides)
			}
			distribution = next
		}
	}
	return distribution
}
