package dice

import (
	"math"
	"slices"
	"testing"
)

const trialCount = 20_000

// isWithinTolerance reports whether count is within five standard deviations of its expected value in trialCount
// trials.
func isWithinTolerance(count int, probability float64) bool {
	return math.Abs(float64(count)-probability*trialCount) <= 5*math.Sqrt(trialCount*probability*(1-probability))+1e-6
}

func rollFourDice(roller Roller) []int {
	return []int{roller.RollDie(1000), roller.RollDie(1000), roller.RollDie(1000), roller.RollDie(1000)}
}

func TestRollsAreDeterminedByKey(t *testing.T) {
	// Saved games require these values to be stable across releases.
	expected := []int{898, 686, 544, 55}
	if actual := rollFourDice(Seed("s").NewRoller(1, "navigate", "0304")); !slices.Equal(actual, expected) {
		t.Errorf("rolled %v, expected %v", actual, expected)
	}
	for part, roller := range map[string]Roller{
		"seed": Seed("t").NewRoller(1, "navigate", "0304"), "watch": Seed("s").NewRoller(2, "navigate", "0304"),
		"purpose": Seed("s").NewRoller(1, "veer", "0304"), "subject": Seed("s").NewRoller(1, "navigate", "0305"),
		"boundary": Seed("s").NewRoller(1, "navigate0", "304"),
	} {
		if slices.Equal(rollFourDice(roller), expected) {
			t.Errorf("a different %s gives the same rolls", part)
		}
	}
}

func TestFirstDiceAreFairAndIndependent(t *testing.T) {
	var pairs [6][6]int
	for watch := range trialCount {
		pairs[Seed("s").NewRoller(watch, "a", "").RollDie(6)-1][Seed("s").NewRoller(watch, "b", "").RollDie(6)-1]++
	}
	for a, row := range pairs {
		for b, count := range row {
			if !isWithinTolerance(count, 1.0/36) {
				t.Errorf("%d then %d occurred %d times in %d", a+1, b+1, count, trialCount)
			}
		}
	}
}
