package dice

import (
	"math"
	"slices"
	"testing"
)

func newModifiers(n int) []Modifier { return []Modifier{{n, "skill"}} }

func TestSuccessProbabilityMatchesExactAndSampledValues(t *testing.T) {
	oneReason, twoReasons := []Reason{"map"}, []Reason{"rain", "bearings"}
	for name, c := range map[string]struct {
		Check
		expected float64
	}{
		"plain":             {Check{DC: 12}, 0.45},
		"modified":          {Check{DC: 12, Modifiers: append(newModifiers(5), newModifiers(-2)...)}, 0.6},
		"advantage":         {Check{DC: 12, Advantage: oneReason}, 1 - 0.55*0.55},
		"disadvantage":      {Check{DC: 12, Disadvantage: twoReasons}, 0.45 * 0.45},
		"one cancels two":   {Check{DC: 12, Advantage: oneReason, Disadvantage: twoReasons}, 0.45},
		"bonus die":         {Check{DC: 12, Bonus: mustParseExpression(t, "1d4")}, 0.575},
		"penalty die":       {Check{DC: 12, Bonus: mustParseExpression(t, "-1d4")}, 0.325},
		"20 is not special": {Check{DC: 25, Modifiers: newModifiers(4)}, 0},
		"only a 20":         {Check{DC: 25, Modifiers: newModifiers(5)}, 0.05},
		"1 is not special":  {Check{DC: 12, Modifiers: newModifiers(11), Bonus: mustParseExpression(t, "3d6")}, 1},
		"floor meets DC":    {Check{DC: 12, Modifiers: newModifiers(2), Floor: 10}, 1},
		"floor below DC":    {Check{DC: 12, Modifiers: newModifiers(1), Floor: 10}, 0.5},
	} {
		if actual := c.ComputeSuccessProbability(); math.Abs(actual-c.expected) > 1e-12 || actual < 0 || actual > 1 {
			t.Errorf("%s: probability %v, expected %v", name, actual, c.expected)
		}
		successes := 0
		roller := Seed("checks").NewRoller(0, name, "")
		for range trialCount {
			if c.Roll(roller).IsSuccess() {
				successes++
			}
		}
		if !isWithinTolerance(successes, c.expected) {
			t.Errorf("%s: %d successes in %d, expected probability %v", name, successes, trialCount, c.expected)
		}
	}
}

func TestAdvantageDoesNotChangeOtherDice(t *testing.T) {
	for watch := range 200 {
		roll := func(advantage, disadvantage []Reason) Result {
			c := Check{
				Modifiers: newModifiers(3), Bonus: mustParseExpression(t, "1d4"), Advantage: advantage, Disadvantage: disadvantage,
			}
			return c.Roll(Seed("edge").NewRoller(watch, "", ""))
		}
		plain, high, low := roll(nil, nil), roll([]Reason{"map"}, nil), roll(nil, []Reason{"fog"})
		added := 3 + plain.BonusRolled
		if !slices.Equal(plain.D20s, high.D20s[:1]) || !slices.Equal(high.D20s, low.D20s) || plain.IsEntered() ||
			plain.Total != plain.D20s[0]+added || high.Total != slices.Max(high.D20s)+added ||
			low.Total != slices.Min(low.D20s)+added {
			t.Fatalf("plain %+v, advantage %+v, disadvantage %+v", plain, high, low)
		}
	}
}

func TestEnteredTotalsMeetTheDC(t *testing.T) {
	for _, dc := range []int{12, 15, 20, 25} {
		c := Check{DC: dc, Modifiers: newModifiers(5)}
		if !c.EnterTotal(dc).IsSuccess() || c.EnterTotal(dc-1).IsSuccess() || !c.EnterTotal(dc).IsEntered() {
			t.Errorf("DC %d is not met by exactly %d", dc, dc)
		}
	}
}

func BenchmarkSuccessProbabilityWithLargestBonus(b *testing.B) {
	c := Check{DC: 12, Bonus: mustParseExpression(b, "100d1000+100d1000-100d1000-100d1000")}
	for b.Loop() {
		c.ComputeSuccessProbability()
	}
}
