package store

import (
	"strings"

	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
)

// repository implements engine.Repository for one party.
type repository struct {
	*WorldHandle
	partyID int64
}

var encounterTableHeaderSQL = strings.Replace(encounterTables.selectSQL, "entries", "'null'", 1)

func (r repository) Tiles() engine.Table[hex.Hex, model.Tile] { return r.openTiles() }

func (r repository) Locations() engine.Table[engine.LocationID, model.Location] {
	return r.openLocations()
}

func (r repository) Landmarks() engine.Table[engine.LocationID, model.Location] {
	return r.openLocations().newView(locations.selectSQL+" AND visibility = 'landmark'",
		func(l model.Location) bool { return l.Visibility == model.Landmark })
}

func (r repository) EncounterTables() engine.Table[string, model.EncounterTable] {
	return encounterTables.open(r.scope, r.ID, "")
}

func (r repository) EncounterTableHeaders() engine.Table[string, model.EncounterTable] {
	return encounterTables.open(r.scope, r.ID, "").newView(encounterTableHeaderSQL,
		func(model.EncounterTable) bool { return true })
}

func (r repository) Members() engine.Table[engine.MemberID, model.Character] {
	return members.open(r.scope, r.partyID, "")
}

func (r repository) Chart(layer engine.ChartLayer) engine.Table[hex.Hex, engine.ChartEntry] {
	return charts.open(r.scope, r.partyID, string(layer))
}

func (r repository) KnownLocations() engine.Table[engine.LocationID, engine.LocationKnowledge] {
	return knownLocations.open(r.scope, r.partyID, "")
}

func (r repository) ProvisionalLocations() engine.Table[engine.LocationID, engine.LocationKnowledge] {
	return knownLocations.open(r.scope, r.partyID, "").newView(knownLocations.selectSQL+" AND astray",
		func(k engine.LocationKnowledge) bool { return k.Provisional })
}

func (r repository) HeldDisclosures() engine.Table[int, engine.Disclosure] {
	return heldDisclosures.open(r.scope, r.partyID, "")
}

func (r repository) TravelSegments() engine.Table[int, engine.TravelSegment] {
	return travelSegments.open(r.scope, r.partyID, "")
}

func (r repository) LostPeriods() engine.Table[int, engine.LostPeriod] {
	return lostPeriods.open(r.scope, r.partyID, "")
}

func (r repository) DayRecords() engine.Table[int, engine.DayRecord] {
	return dayRecords.open(r.scope, r.partyID, "")
}

func (r repository) ListOtherPartiesSegments(day int) (found []engine.Row[string, engine.TravelSegment]) {
	var row engine.Row[string, engine.TravelSegment]
	segment := &row.Value
	r.tx.scanRows(`SELECT name, leg.col, leg.row, steps FROM party CROSS JOIN leg INDEXED BY leg_by_day ON leg.party = id
		WHERE world = ? AND id <> ? AND leg.day = ? ORDER BY id, n`, []any{r.ID, r.partyID, day},
		[]any{&row.Key, &segment.Began.True.Col, &segment.Began.True.Row, asJSON(&segment.Steps)},
		func() { found = append(found, row) })
	return found
}
