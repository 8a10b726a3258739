package store

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
)

type locationRow = engine.Row[engine.LocationID, model.Location]

// Every list of a row set must agree with a map, whatever is pending, committed or undone.
func TestRowSetMatchesAnInMemoryModel(t *testing.T) {
	f := newGameFixture(t)
	random := rand.New(rand.NewPCG(1, 2))
	expected := map[engine.LocationID]model.Location{}
	for round := range 60 {
		before := maps.Clone(expected)
		f.commitAction(testChannel, func(party *PartyHandle) {
			rows := party.World.openLocations()
			for range random.IntN(8) {
				id := engine.LocationID(1 + random.IntN(40))
				if random.IntN(4) == 0 {
					rows.Delete(id)
					delete(expected, id)
				} else {
					expected[id] = model.Location{
						Name: fmt.Sprint([]string{"mill", "mine", "oak"}[random.IntN(3)], random.IntN(9)),
						Hex:  hex.Hex{Col: random.IntN(5), Row: random.IntN(5)},
					}
					rows.Put(id, expected[id])
				}
				assertListsMatch(t, rows, expected, round%2 == 0)
			}
		})
		if round%3 == 0 {
			f.requireNoError(f.undo())
			expected = before
		}
		f.read(func(party *PartyHandle) bool {
			assertListsMatch(t, party.World.openLocations(), expected, true)
			return true
		})
	}
}

func assertListsMatch(
	t *testing.T, rows *rowSet[engine.LocationID, model.Location], stored map[engine.LocationID]model.Location,
	listAll bool,
) {
	t.Helper()
	selectRows := func(matches func(model.Location) bool, compare func(a, b model.Location) int) (found []locationRow) {
		for id, location := range stored {
			if matches(location) {
				found = append(found, locationRow{Key: id, Value: location})
			}
		}
		slices.SortFunc(found, func(a, b locationRow) int { return cmp.Or(compare(a.Value, b.Value), int(a.Key-b.Key)) })
		return found
	}
	assertEqual := func(method string, expected, actual []locationRow) {
		t.Helper()
		if diff := gocmp.Diff(expected, actual); diff != "" && len(expected)+len(actual) > 0 {
			t.Fatalf("%s (-expected +actual):\n%s", method, diff)
		}
	}
	compareNames := func(a, b model.Location) int { return cmp.Compare(a.Name, b.Name) }
	bounds := hex.Bounds{Min: hex.Hex{Col: 1, Row: 1}, Max: hex.Hex{Col: 3, Row: 2}}
	assertEqual("ListWithin", selectRows(func(l model.Location) bool { return bounds.Contains(l.Hex) },
		func(a, b model.Location) int { return hex.Compare(a.Hex, b.Hex) }), rows.ListWithin(bounds))
	byPrefix := selectRows(func(l model.Location) bool { return strings.HasPrefix(l.Name, "mi") }, compareNames)
	assertEqual("ListByPrefix", byPrefix[min(2, len(byPrefix)):min(5, len(byPrefix))], rows.ListByPrefix("mi", 2, 3))
	assertEqual("ListBySubsequence",
		selectRows(func(l model.Location) bool { return strings.HasPrefix(l.Name, "mine") }, compareNames),
		rows.ListBySubsequence("mn", 99))
	assertEqual("ListBySubsequence of no letters",
		selectRows(func(model.Location) bool { return true }, compareNames), rows.ListBySubsequence("", 99))
	if listAll {
		assertEqual("ListAll",
			selectRows(func(model.Location) bool { return true }, func(_, _ model.Location) int { return 0 }), rows.ListAll())
	}
}
