package hex

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// checkInEachLayout checks property for 300 random pairs of hexes, with positive and negative coordinates, in each
// layout.
func checkInEachLayout(t *testing.T, property func(t *testing.T, l Layout, a, b Hex, random *rand.Rand)) {
	t.Helper()
	for _, l := range FlatEven.Choices() {
		t.Run(string(l), func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			getRandomHex := func() Hex { return Hex{random.IntN(31) - 15, random.IntN(31) - 15} }
			for range 300 {
				property(t, l, getRandomHex(), getRandomHex(), random)
			}
		})
	}
}

func TestNeighborsMatchOffsetTables(t *testing.T) {
	var (
		raised  = [6]Hex{{0, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 0}, {-1, -1}}
		lowered = [6]Hex{{0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}}
		left    = [6]Hex{{0, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}
		right   = [6]Hex{{1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {0, -1}}
	)
	evenAndOdd := map[Layout][2][6]Hex{
		FlatEven: {lowered, raised}, FlatOdd: {raised, lowered}, PointyEven: {right, left}, PointyOdd: {left, right},
	}
	checkInEachLayout(t, func(t *testing.T, l Layout, h, _ Hex, _ *rand.Rand) {
		line := h.Col
		if l.IsPointy() {
			line = h.Row
		}
		for f := range Face(6) {
			step := evenAndOdd[l][line&1][f]
			expected := Hex{h.Col + step.Col, h.Row + step.Row}
			if actual := l.GetNeighbor(h, f); actual != expected {
				t.Fatalf("face %d of %v leads to %v, expected %v", f, h, actual, expected)
			}
			if back, ok := l.FindSharedFace(expected, h); !ok || back != f.GetOpposite() ||
				l.GetBearing(h, expected) != l.GetDirection(f) {
				t.Fatalf("face %d of %v: reverse face %d, bearing %s", f, h, back, l.GetBearing(h, expected))
			}
		}
	})
}

func TestDistanceAndWithinCountSteps(t *testing.T) {
	checkInEachLayout(t, func(t *testing.T, l Layout, center, _ Hex, random *rand.Rand) {
		radius := random.IntN(5)
		steps := map[Hex]int{center: 0}
		reached := []Hex{center}
		for i := 0; i < len(reached); i++ {
			h := reached[i]
			if _, isAdjacent := l.FindSharedFace(center, h); l.GetDistance(center, h) != steps[h] ||
				isAdjacent != (steps[h] == 1) {
				t.Fatalf("%v to %v is %d, expected %d", center, h, l.GetDistance(center, h), steps[h])
			}
			for f := range Face(6) {
				if n := l.GetNeighbor(h, f); steps[h] < radius && !slices.Contains(reached, n) {
					steps[n] = steps[h] + 1
					reached = append(reached, n)
				}
			}
		}
		slices.SortFunc(reached, Compare)
		if actual := slices.Collect(l.ListHexesWithin(center, radius)); !slices.Equal(actual, reached) {
			t.Fatalf("Within(%v, %d) = %v, expected %v", center, radius, actual, reached)
		}
	})
}

func TestTransposeMatchesRotatedPath(t *testing.T) {
	checkInEachLayout(t, func(t *testing.T, l Layout, viewpoint, origin Hex, random *rand.Rand) {
		turn := random.IntN(15) - 7
		original, rotated := viewpoint, origin
		for range 12 {
			f := Face(random.IntN(6))
			original, rotated = l.GetNeighbor(original, f), l.GetNeighbor(rotated, f.Turn(turn))
			if actual := l.TransformHex(original, viewpoint, origin, turn); actual != rotated {
				t.Fatalf("Transpose(%v, %v, %v, %d) = %v, expected %v", original, viewpoint, origin, turn, actual, rotated)
			}
		}
	})
}

func TestAtReturnsHexWithNearestCenter(t *testing.T) {
	checkInEachLayout(t, func(t *testing.T, l Layout, h, _ Hex, random *rand.Rand) {
		x, y := l.GetCenter(h)
		x, y = x+random.Float64()*2-1, y+random.Float64()*2-1
		getDistance := func(h Hex) float64 {
			cx, cy := l.GetCenter(h)
			return math.Hypot(cx-x, cy-y)
		}
		for other := range l.ListHexesWithin(h, 2) {
			if getDistance(other) < getDistance(l.GetHexAt(x, y)) {
				t.Fatalf("At(%v, %v) = %v, but %v is nearer", x, y, l.GetHexAt(x, y), other)
			}
		}
	})
}

func TestLineIsShortestConnectedPath(t *testing.T) {
	checkInEachLayout(t, func(t *testing.T, l Layout, from, to Hex, _ *rand.Rand) {
		line := l.TraceLine(from, to)
		if len(line) != l.GetDistance(from, to)+1 || line[0] != from || line[len(line)-1] != to {
			t.Fatalf("Line(%v, %v) = %v", from, to, line)
		}
		for i := range line[1:] {
			if l.GetDistance(line[i], line[i+1]) != 1 {
				t.Fatalf("Line(%v, %v) = %v is not connected", from, to, line)
			}
		}
	})
}

func TestHeadings(t *testing.T) {
	for l, expected := range map[Layout][8][2]Face{
		FlatEven:  {{0, 0}, {1, 1}, {1, 2}, {2, 2}, {3, 3}, {4, 4}, {4, 5}, {5, 5}},
		PointyOdd: {{5, 0}, {0, 0}, {1, 1}, {2, 2}, {2, 3}, {3, 3}, {4, 4}, {5, 5}},
	} {
		for i, heading := range ListDirections() {
			faces := l.GetFacesToward(heading)
			after := l.GetNeighbor(l.GetNeighbor(Hex{}, faces[0]), faces[1])
			if faces != expected[i] || l.GetBearing(Hex{}, after) != heading {
				t.Errorf(
					"%s, heading %s: faces %v, expected %v; they lead %s", l, heading, faces, expected[i], l.GetBearing(Hex{}, after),
				)
			}
		}
	}
	current := Hex{10, 10}
	for i, expected := range []string{"1110", "1210", "1310", "1410"} {
		if current = FlatEven.GetNeighbor(current, FlatEven.GetFacesToward("E")[i%2]); current.String() != expected {
			t.Errorf("step %d east reaches %v, expected %s", i+1, current, expected)
		}
	}
}
