package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/ruleset"
)

// countingTable counts the calls that scan a table.
type countingTable struct {
	engine.Table[engine.LocationID, model.Location]
	scanCount *int
}

func (t countingTable) ListAll() []engine.Row[engine.LocationID, model.Location] {
	*t.scanCount++
	return t.Table.ListAll()
}

func (t countingTable) ListWithin(bounds hex.Bounds) []engine.Row[engine.LocationID, model.Location] {
	*t.scanCount++
	return t.Table.ListWithin(bounds)
}

func (t countingTable) ListByPrefix(prefix string, skip, limit int) []engine.Row[engine.LocationID, model.Location] {
	*t.scanCount++
	return t.Table.ListByPrefix(prefix, skip, limit)
}

type countingRepository struct {
	*memoryRepository
	scanCount int
}

func (r *countingRepository) Locations() engine.Table[engine.LocationID, model.Location] {
	return countingTable{r.locations, &r.scanCount}
}

func newLocations(prefix string, count int, label string, visibility model.Visibility) []model.Location {
	locations := make([]model.Location, count)
	for i := range locations {
		locations[i] = model.Location{Name: fmt.Sprint(prefix, " ", i), Hex: parseHex(label), Visibility: visibility}
	}
	return locations
}

// bulkScenario is a party in hex 1010 of a world with many locations.
type bulkScenario struct {
	*engine.Game
	testing.TB
	repository *countingRepository
}

func newBulkScenario(tb testing.TB) bulkScenario {
	world := &engine.World{Layout: hex.FlatEven, MissingTiles: engine.DefaultPlains, Rules: ruleset.DefaultRules()}
	repository := &countingRepository{memoryRepository: newMemoryRepository()}
	s := bulkScenario{engine.Open(world, new(engine.NewParty("Test party", "test")), repository), tb, repository}
	s.moveTo("1010")
	return s
}

func (s bulkScenario) importLocations(locations ...[]model.Location) {
	if _, err := s.ImportLocations(slices.Concat(locations...)); err != nil {
		s.Fatal(err)
	}
}

func (s bulkScenario) moveTo(label string) {
	if _, err := s.MoveParty(parseHex(label), nil); err != nil {
		s.Fatal(err)
	}
}

var bulkActions = map[string]func(s bulkScenario, count int){
	"import": func(s bulkScenario, count int) {
		s.importLocations(newLocations("Cave", count, "1009", model.Hidden))
		s.importLocations(newLocations("Mill", count, "1009", model.Hidden))
	},
	"enter": func(s bulkScenario, count int) {
		s.importLocations(newLocations("Cave", count, "1009", model.Hidden),
			newLocations("Inn", count, "1009", model.Prominent))
		s.moveTo("1009")
	},
	"sight": func(s bulkScenario, count int) {
		s.importLocations(newLocations("Tower", count, "1008", model.Landmark))
		s.moveTo("1009")
	},
	"remap": func(s bulkScenario, count int) {
		s.importLocations(newLocations("Inn", count, "1009", model.Prominent))
		s.moveTo("1009")
		oldLocations := s.repository.Locations()
		s.repository.locations = newLocationTable()
		s.importLocations(newLocations("Mill", count, "1009", model.Hidden))
		s.MigrateToNewMap(engine.MapChange{SameLayout: true, OldLocations: oldLocations})
	},
}

func TestScanCountIsIndependentOfLocationCount(t *testing.T) {
	runCases(t, bulkActions, func(t *testing.T, runAction func(bulkScenario, int)) {
		small, large := newBulkScenario(t), newBulkScenario(t)
		runAction(small, 10)
		runAction(large, 100)
		assertEqual(t, "scan count", large.repository.scanCount, small.repository.scanCount)
	})
}

func TestCorrectionCandidateLimit(t *testing.T) {
	for candidateCount, expectedRenamedCount := range map[int]int{50: 1, 51: 0} {
		s := newBulkScenario(t)
		caves := newLocations("Cave", 200, "1009", model.Hidden)
		s.importLocations(caves, newLocations("Wolf Holow", candidateCount, "1009", model.Hidden))
		// The caves match by name, so they are not candidates.
		result, err := s.ImportLocations(append(caves, newLocations("Wolf Hollow", 1, "1009", model.Hidden)...))
		assertError(t, err, nil)
		assertEqual(t, fmt.Sprint("renamed of ", candidateCount), len(result.Renamed), expectedRenamedCount)
	}
}

func BenchmarkManyLocations(b *testing.B) {
	for name, runAction := range bulkActions {
		for _, count := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for b.Loop() {
					runAction(newBulkScenario(b), count)
				}
			})
		}
	}
}
