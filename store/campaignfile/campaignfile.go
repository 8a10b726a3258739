// Package campaignfile is the format of /campaign export: a world and its parties as versioned, checksummed JSON.
package campaignfile

import (
	"encoding/json"
	"slices"

	"trackless/engine"
	"trackless/engine/model"
)

// Campaign is a world with all of its parties, table by table, free of anything that ties it to one server.
// It names no GM, since whoever ran the world then may be playing in it now.
type Campaign struct {
	World   TableDumps   `json:"world"`
	Parties []TableDumps `json:"parties"`
}

// TableDumps holds some tables by name.
type TableDumps map[string]TableDump

// TableDump is one owner's rows of a table. Each row is a JSON array in the order of Columns.
type TableDump struct {
	Columns []string          `json:"columns"`
	Rows    []json.RawMessage `json:"rows"`
}

// CountHexes counts the tiles of the campaign's map.
func (c Campaign) CountHexes() int { return len(c.World["tile"].Rows) }

// IsWithinLimits reports whether the campaign fits in a world that holds up to maxParties.
func (c Campaign) IsWithinLimits(maxParties int) bool {
	isOverfull := func(party TableDumps) bool {
		return len(party["member"].Rows) > engine.MaxMembers || len(party["held_disclosure"].Rows) > engine.MaxHeldDisclosures
	}
	return c.CountHexes() <= model.MaxHexes && len(c.World["place"].Rows) <= model.MaxLocations &&
		len(c.World["encounter_table"].Rows) <= engine.MaxEncounterTables &&
		len(c.Parties) <= maxParties && !slices.ContainsFunc(c.Parties, isOverfull)
}
