package engine_test

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
)

// memoryTable implements engine.Table on a map. Only compareKeys is required for every table.
type memoryTable[K comparable, V any] struct {
	rows        map[K]V
	compareKeys func(K, K) int
	getHex      func(K, V) hex.Hex
	getName     func(V) string
	// filter restricts a view that shares rows with another table.
	filter func(V) bool
}

func newOrderedTable[K cmp.Ordered, V any]() memoryTable[K, V] {
	return memoryTable[K, V]{rows: map[K]V{}, compareKeys: cmp.Compare[K]}
}

func newHexTable[V any]() memoryTable[hex.Hex, V] {
	getKey := func(key hex.Hex, _ V) hex.Hex { return key }
	return memoryTable[hex.Hex, V]{rows: map[hex.Hex]V{}, compareKeys: hex.Compare, getHex: getKey}
}

func newLocationTable() memoryTable[engine.LocationID, model.Location] {
	table := newOrderedTable[engine.LocationID, model.Location]()
	table.getHex = func(_ engine.LocationID, location model.Location) hex.Hex { return location.Hex }
	table.getName = func(location model.Location) string { return location.Name }
	return table
}

func (t memoryTable[K, V]) Get(key K) (V, bool) {
	value, found := t.rows[key]
	return value, found
}

func (t memoryTable[K, V]) Put(key K, value V) { t.rows[key] = value }

func (t memoryTable[K, V]) Delete(key K) { delete(t.rows, key) }

func (t memoryTable[K, V]) DeleteFunc(shouldDelete func(V) bool) {
	maps.DeleteFunc(t.rows, func(_ K, value V) bool { return shouldDelete(value) })
}

func (t memoryTable[K, V]) listMatches(isMatch func(K, V) bool) (rows []engine.Row[K, V]) {
	for key, value := range t.rows {
		if (t.filter == nil || t.filter(value)) && isMatch(key, value) {
			rows = append(rows, engine.Row[K, V]{Key: key, Value: value})
		}
	}
	slices.SortFunc(rows, func(a, b engine.Row[K, V]) int { return t.compareKeys(a.Key, b.Key) })
	return rows
}

func (t memoryTable[K, V]) ListAll() []engine.Row[K, V] {
	return t.listMatches(func(K, V) bool { return true })
}

func (t memoryTable[K, V]) ListBetween(first, last int) []engine.Row[K, V] {
	return t.listMatches(func(key K, _ V) bool { return first <= any(key).(int) && any(key).(int) <= last })
}

func (t memoryTable[K, V]) ListWithin(bounds hex.Bounds) []engine.Row[K, V] {
	return t.listMatches(func(key K, value V) bool { return bounds.Contains(t.getHex(key, value)) })
}

func (t memoryTable[K, V]) getNormalizedName(value V) string {
	return model.NormalizeName(t.getName(value))
}

func (t memoryTable[K, V]) ListByPrefix(prefix string, skip, limit int) []engine.Row[K, V] {
	rows := t.listMatches(func(_ K, value V) bool { return strings.HasPrefix(t.getNormalizedName(value), prefix) })
	slices.SortStableFunc(rows, func(a, b engine.Row[K, V]) int {
		return cmp.Compare(t.getNormalizedName(a.Value), t.getNormalizedName(b.Value))
	})
	return rows[min(skip, len(rows)):min(skip+limit, len(rows))]
}

func (t memoryTable[K, V]) ListBySubsequence(letters string, limit int) []engine.Row[K, V] {
	var expression string
	for _, letter := range letters {
		expression += regexp.QuoteMeta(string(letter)) + ".*"
	}
	pattern := regexp.MustCompile(expression)
	rows := t.listMatches(func(_ K, value V) bool { return pattern.MatchString(t.getNormalizedName(value)) })
	return rows[:min(limit, len(rows))]
}

// memoryRepository implements engine.Repository for one party.
type memoryRepository struct {
	tiles              memoryTable[hex.Hex, model.Tile]
	locations          memoryTable[engine.LocationID, model.Location]
	encounterTables    memoryTable[string, model.EncounterTable]
	members            memoryTable[engine.MemberID, model.Character]
	chart              map[engine.ChartLayer]memoryTable[hex.Hex, engine.ChartEntry]
	knownLocations     memoryTable[engine.LocationID, engine.LocationKnowledge]
	heldDisclosures    memoryTable[int, engine.Disclosure]
	travelSegments     memoryTable[int, engine.TravelSegment]
	lostPeriods        memoryTable[int, engine.LostPeriod]
	dayRecords         memoryTable[int, engine.DayRecord]
	otherPartySegments []engine.Row[string, engine.TravelSegment]
}

func newMemoryRepository() *memoryRepository {
	r := &memoryRepository{
		tiles:           newHexTable[model.Tile](),
		locations:       newLocationTable(),
		encounterTables: newOrderedTable[string, model.EncounterTable](),
		members:         newOrderedTable[engine.MemberID, model.Character](),
		chart:           map[engine.ChartLayer]memoryTable[hex.Hex, engine.ChartEntry]{},
		knownLocations:  newOrderedTable[engine.LocationID, engine.LocationKnowledge](),
		heldDisclosures: newOrderedTable[int, engine.Disclosure](),
		travelSegments:  newOrderedTable[int, engine.TravelSegment](),
		lostPeriods:     newOrderedTable[int, engine.LostPeriod](),
		dayRecords:      newOrderedTable[int, engine.DayRecord](),
	}
	r.knownLocations.getHex = func(_ engine.LocationID, known engine.LocationKnowledge) hex.Hex { return known.Hex }
	r.knownLocations.getName = func(known engine.LocationKnowledge) string { return known.Name }
	for _, layer := range engine.Confirmed.Choices() {
		r.chart[layer] = newHexTable[engine.ChartEntry]()
	}
	return r
}

func (r *memoryRepository) Tiles() engine.Table[hex.Hex, model.Tile] { return r.tiles }

func (r *memoryRepository) Locations() engine.Table[engine.LocationID, model.Location] {
	return r.locations
}

func (r *memoryRepository) Landmarks() engine.Table[engine.LocationID, model.Location] {
	view := r.locations
	view.filter = func(location model.Location) bool { return location.Visibility == model.Landmark }
	return view
}

func (r *memoryRepository) EncounterTables() engine.Table[string, model.EncounterTable] {
	return r.encounterTables
}

func (r *memoryRepository) EncounterTableHeaders() engine.Table[string, model.EncounterTable] {
	headers := newOrderedTable[string, model.EncounterTable]()
	for key, table := range r.encounterTables.rows {
		table.Entries = nil
		headers.Put(key, table)
	}
	return headers
}

func (r *memoryRepository) Members() engine.Table[engine.MemberID, model.Character] { return r.members }

func (r *memoryRepository) Chart(layer engine.ChartLayer) engine.Table[hex.Hex, engine.ChartEntry] {
	return r.chart[layer]
}

func (r *memoryRepository) KnownLocations() engine.Table[engine.LocationID, engine.LocationKnowledge] {
	return r.knownLocations
}

func (r *memoryRepository) ProvisionalLocations() engine.Table[engine.LocationID, engine.LocationKnowledge] {
	view := r.knownLocations
	view.filter = func(known engine.LocationKnowledge) bool { return known.Provisional }
	return view
}

func (r *memoryRepository) HeldDisclosures() engine.Table[int, engine.Disclosure] {
	return r.heldDisclosures
}

func (r *memoryRepository) TravelSegments() engine.Table[int, engine.TravelSegment] {
	return r.travelSegments
}

func (r *memoryRepository) LostPeriods() engine.Table[int, engine.LostPeriod] { return r.lostPeriods }

func (r *memoryRepository) DayRecords() engine.Table[int, engine.DayRecord] { return r.dayRecords }

func (r *memoryRepository) ListOtherPartiesSegments(day int) []engine.Row[string, engine.TravelSegment] {
	return slices.DeleteFunc(slices.Clone(r.otherPartySegments), func(row engine.Row[string, engine.TravelSegment]) bool {
		return row.Value.Clock.Day != day
	})
}
