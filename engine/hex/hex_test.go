package hex

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for text, expected := range map[string]Hex{
		"0304": {3, 4}, "304": {3, 4}, "3.4": {3, 4}, "03.04": {3, 4}, "3,4": {3, 4}, " 3, 4 ": {3, 4}, "3 4": {3, 4},
		"0000": {0, 0}, "9999": {99, 99}, "031.023": {31, 23}, "103.-4": {103, -4}, "-1.-1": {-1, -1},
	} {
		if actual, err := Parse(text); actual != expected || err != nil {
			t.Errorf("Parse(%q) = %v, %v; expected %v", text, actual, err, expected)
		}
	}
	for _, text := range []string{"", "12", "03045", "-0304", "3.", "3.4.5", "A1", "1234567.1"} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), "0304") {
			t.Errorf("Parse(%q): %v; expected an error with an example", text, err)
		}
	}
}

func TestParseAcceptsExactlyTheHexesInRange(t *testing.T) {
	for h, expected := range map[Hex]bool{
		{999_999, -999_999}: true, {-999_999, 999_999}: true,
		{1_000_000, 0}: false, {-1_000_000, 0}: false, {0, 1_000_000}: false, {0, -1_000_000}: false,
	} {
		_, err := Parse(h.String())
		if h.IsInRange() != expected || (err == nil) != expected || errors.Is(err, ErrOutOfRange) == expected {
			t.Errorf("hex %s: IsInRange = %t, Parse error = %v; expected in range = %t", h, h.IsInRange(), err, expected)
		}
	}
}

func TestLabelsFormatAndRoundTrip(t *testing.T) {
	for h, expected := range map[Hex]string{{3, 4}: "0304", {0, 99}: "0099", {100, 4}: "100.4", {3, -4}: "3.-4"} {
		if h.String() != expected {
			t.Errorf("label %s, expected %s", h, expected)
		}
	}
	expected := map[Hex]bool{}
	for h := range (Bounds{Hex{-3, -3}, Hex{103, 103}}).All() {
		expected[h] = true
	}
	data, err := json.Marshal(expected)
	if err != nil {
		t.Fatal(err)
	}
	var actual map[Hex]bool
	if err := json.Unmarshal(data, &actual); err != nil || !maps.Equal(actual, expected) {
		t.Errorf("labels do not round-trip: %v", err)
	}
}

func TestBounds(t *testing.T) {
	b := NewBoundsAround(Hex{10, 10}, 7, 6)
	if b != (Bounds{Hex{7, 7}, Hex{13, 12}}) || b.ColumnCount() != 7 || b.RowCount() != 6 ||
		b.GetCenter() != (Hex{10, 10}) {
		t.Errorf("BoundsAround = %v", b)
	}
	inside := slices.Collect(b.All())
	if len(inside) != 42 || !slices.IsSortedFunc(inside, Compare) || ComputeBounds(slices.Values(inside)) != b {
		t.Errorf("All = %v", inside)
	}
	for h := range b.AddPadding(2).All() {
		if b.Contains(h) != slices.Contains(inside, h) {
			t.Errorf("Contains(%v) = %v", h, b.Contains(h))
		}
	}
	if actual := ComputeBounds(slices.Values([]Hex{})); actual != (Bounds{}) {
		t.Errorf("Enclose of an empty sequence = %v", actual)
	}
}

func TestFaces(t *testing.T) {
	for turn, expected := range map[int]Face{0: 1, 1: 2, 5: 0, -1: 0, -2: 5, -13: 0, 3: Face(1).GetOpposite()} {
		if actual := Face(1).Turn(turn); actual != expected {
			t.Errorf("Turn(%d) = %d, expected %d", turn, actual, expected)
		}
	}
	set := FaceSet(0).With(1).With(2).With(5).With(3).With(3)
	actual := slices.Collect(set.All())
	if !slices.Equal(actual, []Face{1, 2, 3, 5}) || set.Count() != 4 || set.First() != 1 {
		t.Errorf("set = %v", actual)
	}
}

func TestOppositeDirectionNames(t *testing.T) {
	for direction, expected := range map[Direction]string{
		"N": "south", "NE": "south-west", "W": "east", "SE": "north-west",
	} {
		if actual := direction.GetOpposite().GetName(); actual != expected {
			t.Errorf("opposite of %s is %s, expected %s", direction, actual, expected)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, label := range []string{"0304", "103.-4", "0.1000000", "-99999999999999999999 1"} {
		f.Add(label)
	}
	f.Fuzz(func(t *testing.T, label string) {
		h, err := Parse(label)
		if err != nil {
			return
		}
		if parsed, err := Parse(h.String()); err != nil || parsed != h || !h.IsInRange() {
			t.Errorf("Parse(%q) = %s, whose label parses to %s, %v", label, h, parsed, err)
		}
	})
}
