package hex

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// newRandomPathfinder assigns an independent cost to each face of each hex, so that steps are asymmetric, often tied
// and sometimes impassable.
func newRandomPathfinder(l Layout, b Bounds, random *rand.Rand) Pathfinder {
	costs := map[Hex][6]int{}
	for h := range b.All() {
		var steps [6]int
		for f := range steps {
			steps[f] = []int{0, 0, 2, 2, 2, 4}[random.IntN(6)]
		}
		costs[h] = steps
	}
	return Pathfinder{Layout: l, MinStepCost: 2, MaxVisited: 1000, Cost: func(from Hex, f Face) (int, bool) {
		return costs[from][f], costs[from][f] > 0 && b.Contains(l.GetNeighbor(from, f))
	}}
}

// findPathsByBruteForce runs Bellman-Ford from every hex to goal. Ties resolve to the lexicographically smallest path.
func findPathsByBruteForce(s Pathfinder, b Bounds, goal Hex) map[Hex][]Face {
	paths := map[Hex][]Face{goal: nil}
	costs := map[Hex]int{goal: 0}
	for changed := true; changed; {
		changed = false
		for h := range b.All() {
			for f := range Face(6) {
				next := s.Layout.GetNeighbor(h, f)
				step, isPassable := s.Cost(h, f)
				remainingCost, reached := costs[next]
				if !isPassable || !reached {
					continue
				}
				path := append([]Face{f}, paths[next]...)
				best, seen := costs[h]
				if !seen || step+remainingCost < best || step+remainingCost == best && slices.Compare(path, paths[h]) < 0 {
					paths[h] = path
					costs[h] = step + remainingCost
					changed = true
				}
			}
		}
	}
	return paths
}

func TestPathMatchesBruteForce(t *testing.T) {
	checkInEachLayout(t, func(t *testing.T, l Layout, goal, _ Hex, random *rand.Rand) {
		b := NewBoundsAround(goal, 6, 6)
		s := newRandomPathfinder(l, b, random)
		paths := findPathsByBruteForce(s, b, goal)
		for _, from := range []Hex{b.Min, b.Max, goal} {
			expected, reachable := paths[from]
			if actual, ok := s.FindPath(from, goal); ok != reachable || !slices.Equal(actual, expected) {
				t.Fatalf("FindPath(%v, %v) = %v, %v; expected %v, %v", from, goal, actual, ok, expected, reachable)
			}
		}
	})
}

func TestPathAtMaxVisitedIsCompleteOrAbsent(t *testing.T) {
	checkInEachLayout(t, func(t *testing.T, l Layout, goal, _ Hex, random *rand.Rand) {
		b := NewBoundsAround(goal, 8, 8)
		s := newRandomPathfinder(l, b, random)
		s.MaxVisited = random.IntN(30)
		path, ok := s.FindPath(b.Min, goal)
		current := b.Min
		for _, f := range path {
			if _, isPassable := s.Cost(current, f); !isPassable {
				t.Fatalf("path %v takes an impassable face of %v", path, current)
			}
			current = l.GetNeighbor(current, f)
		}
		if ok != (current == goal) || len(path) > s.MaxVisited {
			t.Fatalf("limit %d: path %v, %v ends at %v, not %v", s.MaxVisited, path, ok, current, goal)
		}
	})
}

func TestFindPathTerminatesOnUnboundedGrid(t *testing.T) {
	isolated := Hex{5, 5}
	costCallCount := 0
	s := Pathfinder{Layout: FlatEven, MinStepCost: 1, MaxVisited: 500, Cost: func(from Hex, _ Face) (int, bool) {
		costCallCount++
		return 1, from != isolated
	}}
	if path, ok := s.FindPath(isolated, Hex{9, 9}); ok || costCallCount < s.MaxVisited || costCallCount > 6*s.MaxVisited {
		t.Errorf("FindPath = %v, %v after %d Cost calls", path, ok, costCallCount)
	}
}
