package engine

import (
	"trackless/engine/hex"
	"trackless/engine/model"
)

// Repository holds the state of a party and its world that grows with play. Reads see earlier writes. The
// implementation records a failed read or write, and then discards the whole action. A List call may scan the action's
// pending writes to its table, so do not call one in a loop that writes to that table.
type Repository interface {
	Tiles() Table[hex.Hex, model.Tile]
	Locations() Table[LocationID, model.Location]
	// Landmarks is a view of the Locations that can be sighted.
	Landmarks() Table[LocationID, model.Location]
	EncounterTables() Table[string, model.EncounterTable]
	// EncounterTableHeaders reads the tables without their entries.
	EncounterTableHeaders() Table[string, model.EncounterTable]

	Members() Table[MemberID, model.Character]
	Chart(ChartLayer) Table[hex.Hex, ChartEntry]
	KnownLocations() Table[LocationID, LocationKnowledge]
	// ProvisionalLocations reads the locations that were charted while lost.
	ProvisionalLocations() Table[LocationID, LocationKnowledge]
	HeldDisclosures() Table[int, Disclosure]
	TravelSegments() Table[int, TravelSegment]
	LostPeriods() Table[int, LostPeriod]
	// DayRecords is keyed by day.
	DayRecords() Table[int, DayRecord]
	// ListOtherPartiesSegments returns the segments of the world's other parties on day, keyed by party name.
	ListOtherPartiesSegments(day int) []Row[string, TravelSegment]
}

// Table is a collection of rows of one type. Each List method has a deterministic order.
type Table[K comparable, V any] interface {
	Get(K) (V, bool)
	Put(K, V)
	Delete(K)
	// DeleteFunc deletes the rows for which shouldDelete is true, however many there are. It cannot be undone, and
	// shouldDelete may be called again for later reads.
	DeleteFunc(shouldDelete func(V) bool)
	ListAll() []Row[K, V]
	// ListBetween applies to tables with integer keys.
	ListBetween(first, last int) []Row[K, V]
	// ListWithin applies to tables whose rows have a hex.
	ListWithin(hex.Bounds) []Row[K, V]
	// ListByPrefix and ListBySubsequence apply to tables whose rows have a name, and match the normalized name.
	// ListByPrefix returns rows in alphabetical order.
	ListByPrefix(prefix string, skip, limit int) []Row[K, V]
	ListBySubsequence(letters string, limit int) []Row[K, V]
}

// Row is a value with its key.
type Row[K comparable, V any] struct {
	Key   K
	Value V
}

func newHexBounds(h hex.Hex) hex.Bounds { return hex.Bounds{Min: h, Max: h} }
