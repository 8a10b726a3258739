package dice

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func mustParseExpression(t testing.TB, text string) Expression {
	t.Helper()
	s, err := ParseExpression(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestParseExpression(t *testing.T) {
	for text, expected := range map[string]struct {
		formatted string
		low, high int
	}{
		"2d6": {"2d6", 2, 12}, "D%": {"1d100", 1, 100}, " + 1 d 4 + 1 ": {"1d4+1", 2, 5}, "-2": {"-2", -2, -2},
		"-d4": {"-1d4", -4, -1}, "2d6 - 1d4": {"2d6-1d4", -2, 11}, "0": {"0", 0, 0}, "3d1": {"3", 3, 3},
		"100d1000+1+1+1": {"100d1000+1+1+1", 103, 100003},
	} {
		s := mustParseExpression(t, text)
		if low, high := s.GetRange(); s.String() != expected.formatted || low != expected.low || high != expected.high {
			t.Errorf("%q is %s, from %d to %d; expected %v", text, s, low, high, expected)
		}
	}
}

func TestParseExpressionRejectsInvalidInput(t *testing.T) {
	for cause, texts := range map[string][]string{
		"not a dice sum": {"", "d", "1d", "1d4+", "+-2", "1d4x2", "1.5", "12345", "1d4 1", "1 2", "2 1d6", "1d4 1d6"},
		"out of range":   {"1d0", "1d1001", "101d6", "-101d6", "1+1+1+1+1"},
	} {
		for _, text := range texts {
			if s, err := ParseExpression(text); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("ParseExpression(%q) = %v, %v; expected %q", text, s, err, cause)
			}
		}
	}
}

func TestExpressionJSONRoundTrip(t *testing.T) {
	expected := []Expression{nil, mustParseExpression(t, "1d4+1"), mustParseExpression(t, "-2d6-3")}
	data, err := json.Marshal(expected)
	if err != nil {
		t.Fatal(err)
	}
	var actual []Expression
	if err := json.Unmarshal(data, &actual); err != nil || !reflect.DeepEqual(actual, expected) {
		t.Errorf("%s unmarshals to %v, %v", data, actual, err)
	}
}

func TestExpressionRollsMatchDistribution(t *testing.T) {
	for _, text := range []string{"7", "1d12", "2d6", "1d8-1d4+2", "-2d4"} {
		s := mustParseExpression(t, text)
		roller := Seed("sums").NewRoller(0, text, "")
		low, high := s.GetRange()
		counts := make([]int, high-low+1)
		for range trialCount {
			counts[s.Roll(roller)-low]++
		}
		for i, probability := range s.computeDistribution() {
			if !isWithinTolerance(counts[i], probability) {
				t.Errorf("%s gave %d %d times in %d, expected probability %v", text, low+i, counts[i], trialCount, probability)
			}
		}
	}
}
