package render

import (
	"math"
	"testing"

	"trackless/engine/model"
)

func TestFormatPercent(t *testing.T) {
	assertTexts(t, []textCase{
		{formatPercent(0), "0%"},
		{formatPercent(math.SmallestNonzeroFloat64), "under 0.1%"},
		{formatPercent(0.00049), "under 0.1%"},
		{formatPercent(0.00051), "0.1%"},
		{formatPercent(0.45), "45%"},
		{formatPercent(0.69751), "69.8%"},
		{formatPercent(0.99949), "99.9%"},
		{formatPercent(0.99951), "over 99.9%"},
		// This is the probability that a navigator with +0 fails one of 30 checks.
		{formatPercent(1 - math.Pow(0.45, 30)), "over 99.9%"},
		{formatPercent(1), "100%"},
	})
}

func TestFormatQuantities(t *testing.T) {
	assertTexts(t, []textCase{
		{FormatCount(0, "hex"), "0 hexes"},
		{FormatCount(1, "hex"), "1 hex"},
		{FormatCount(2, "watch"), "2 watches"},
		{FormatCount(2, "party"), "2 parties"},
		{FormatCount(2, "entry"), "2 entries"},
		{FormatCount(999, "day"), "999 days"},
		{FormatCount(1000, "day"), "1,000 days"},
		{FormatCount(1234567, "day"), "1,234,567 days"},
		{formatMiles(model.Mile), "1 mile"},
		{formatMiles(9 * model.Mile / 2), "4.5 miles"},
		{formatMiles(12*model.Mile - 1), "12 miles"},
	})
}

func TestFormatLists(t *testing.T) {
	assertTexts(t, []textCase{
		{FormatList([]string{}), ""},
		{FormatList([]string{"a"}), "a"},
		{FormatList([]string{"a", "b"}), "a and b"},
		{FormatList([]string{"a", "b", "c"}), "a, b and c"},
		{JoinParagraphs("", "a", "", "b"), "a\n\nb"},
		{CapitalizeFirst("élan vital"), "Élan vital"},
		{CapitalizeFirst(""), ""},
	})
}
