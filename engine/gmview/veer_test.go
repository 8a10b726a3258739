package gmview

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

func TestApplyRoll(t *testing.T) {
	// Each row maps a veer to its result for a d10 of 1-4, 5-6 and 7-10.
	for before, expected := range map[Veer][3]Veer{
		-3: {-3, -3, -3},
		-2: {-3, -2, -2},
		-1: {-2, -1, -1},
		0:  {-1, 0, +1},
		+1: {+1, +1, +2},
		+2: {+2, +2, +3},
		+3: {+3, +3, +3},
	} {
		for index, results := range [][]int{{1, 2, 3, 4}, {5, 6}, {7, 8, 9, 10}} {
			for _, d10 := range results {
				if actual := before.ApplyRoll(d10); actual != expected[index] {
					t.Errorf("veer %d after a %d is %d, expected %d", before, d10, actual, expected[index])
				}
			}
		}
	}
}

func TestVeerMagnitudeNeverDecreases(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	abs := func(v Veer) Veer { return max(v, -v) }
	rapid.Check(t, func(t *rapid.T) {
		veer := Veer(rapid.IntRange(-MaxVeer, MaxVeer).Draw(t, "veer"))
		for _, d10 := range rapid.SliceOf(rapid.IntRange(1, 10)).Draw(t, "d10s") {
			next := veer.ApplyRoll(d10)
			if growth := abs(next) - abs(veer); growth < 0 || growth > 1 || next*veer < 0 || abs(next) > MaxVeer {
				t.Fatalf("d10 %d changed veer %d to %d", d10, veer, next)
			}
			veer = next
		}
	})
}
