package engine

import (
	"cmp"
	"slices"

	"trackless/engine/dice"
	"trackless/engine/encounter"
	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// MaxEncounterTables is the maximum number of encounter tables in a world.
const MaxEncounterTables = 100

// checkForEncounter rolls the watch's d12, or consumes options.EncounterDie.
func (g *Game) checkForEncounter(options *AdvanceOptions, activity playerview.Activity) {
	gmEvents := &g.result.GMEvents
	gmEvents.EncounterDie = cmp.Or(options.EncounterDie, g.newRoller("encounter", "").RollDie(12))
	gmEvents.DieEntered = options.EncounterDie != 0
	options.EncounterDie = 0
	hasTravelled := activity == playerview.Travelled
	switch {
	case gmEvents.EncounterDie <= g.world.Rules.EncounterChance:
		rolled := g.rollWanderingEncounter(g.party.Clock.Time.IsDark(), g.getTile(g.party.True), nil,
			g.newRoller("wandering", ""))
		rolled.InCamp = activity == playerview.Rested
		if !rolled.InCamp {
			rolled.Lookout = g.rollLookout(hasTravelled)
		}
		gmEvents.Encounter = &rolled
	case gmEvents.EncounterDie == 12 && (hasTravelled || len(g.party.ThisWatch.Searched) > 0):
		g.discoverRandomLocation()
	}
}

// rollWanderingEncounter rolls an encounter on table or, if that is nil, on the table selected by tile and isNight.
func (g *Game) rollWanderingEncounter(
	isNight bool, tile model.Tile, table *model.EncounterTable, roller dice.Roller,
) gmview.Encounter {
	if tile.Terrain == model.TerrainUnset {
		tile.Terrain = model.Plains
	}
	if table == nil {
		table = new(g.selectEncounterTable(tile.Terrain, isNight, roller))
	}
	result := table.Roll(roller)
	rolled := gmview.Encounter{
		Hex: g.party.True, TerrainName: tile.DisplayName(), Table: result.Table, Dice: result.Dice.String(),
		Rolled: result.Rolled, Text: result.Text, Feet: encounter.RollDistance(tile.Terrain, isNight, roller),
	}
	rolled.Reaction, rolled.Mood = encounter.RollReaction(roller)
	return rolled
}

// selectEncounterTable returns a random one of the GM's most specific matching tables, or else the built-in table. A
// match on terrain is more specific than a match on time.
func (g *Game) selectEncounterTable(terrain model.Terrain, isNight bool, roller dice.Roller) model.EncounterTable {
	timeFilter := model.SelectTimeFilter(isNight)
	headers := g.repository.EncounterTableHeaders().ListAll()
	for _, filter := range []model.EncounterTable{
		{Terrain: terrain, TimeFilter: timeFilter}, {Terrain: terrain, TimeFilter: model.AnyTime},
		{TimeFilter: timeFilter}, {TimeFilter: model.AnyTime},
	} {
		matches := slices.DeleteFunc(slices.Clone(headers), func(row Row[string, model.EncounterTable]) bool {
			return row.Value.Terrain != filter.Terrain || row.Value.TimeFilter != filter.TimeFilter
		})
		if len(matches) > 0 {
			table, _ := g.repository.EncounterTables().Get(matches[roller.RollDie(len(matches))-1].Key)
			return table
		}
	}
	return encounter.GetBuiltinTable(terrain, isNight)
}

// rollLookout returns the lookout's rolled and passive Perception, or nil if no member has the role.
func (g *Game) rollLookout(isTravelling bool) *gmview.LookoutResult {
	lookout, isHeld := g.findRoleHolder(model.Lookout)
	if !isHeld {
		return nil
	}
	check := g.newCheck(lookout, model.Perception, 0)
	result := &gmview.LookoutResult{
		Roll: check.rollOrEnter(g.newRoller("lookout", ""), nil), Penalties: slices.Clone(check.Disadvantage),
	}
	if isTravelling && g.party.Pace == model.Fast {
		result.Penalties = append(result.Penalties, playerview.ReasonFastPace)
	}
	result.Passive = 10 + lookout.Perception - 5*len(result.Penalties)
	return result
}

// RollEncounter rolls an encounter for the GM and changes no state. Empty arguments default to the party's terrain and
// time. Each rollKey gives independent dice.
func (g *Game) RollEncounter(
	tableName string, terrain model.Terrain, timeFilter model.TimeFilter, rollKey string,
) (gmview.Encounter, error) {
	var table *model.EncounterTable
	if tableName != "" {
		key, err := g.findEncounterTableKey(tableName)
		if err != nil {
			return gmview.Encounter{}, err
		}
		existing, _ := g.repository.EncounterTables().Get(key)
		table = &existing
	}
	tile := g.getTile(g.party.True)
	if terrain != "" {
		tile = model.Tile{Terrain: terrain}
	}
	isNight := timeFilter == model.Nighttime || timeFilter != model.Daytime && g.party.Clock.Time.IsDark()
	rolled := g.rollWanderingEncounter(isNight, tile, table, g.newRoller("asked", rollKey))
	rolled.Lookout = g.rollLookout(false)
	return rolled, nil
}

// ListEncounterTables lists the GM's tables, without their entries.
func (g *Game) ListEncounterTables() []model.EncounterTable {
	return listValues(g.repository.EncounterTableHeaders().ListAll())
}

// AddEncounterTable stores a table, and reports whether it replaced one of the same name.
func (g *Game) AddEncounterTable(table model.EncounterTable) (replaced bool, err error) {
	key := model.NormalizeName(table.Name)
	_, replaced = g.repository.EncounterTableHeaders().Get(key)
	if !replaced && len(g.ListEncounterTables()) >= MaxEncounterTables {
		return false, model.ErrEncounterTableLimit.With(MaxEncounterTables)
	}
	table.TimeFilter = cmp.Or(table.TimeFilter, model.AnyTime)
	g.repository.EncounterTables().Put(key, table)
	return replaced, nil
}

// RemoveEncounterTable deletes a table, and returns its full name.
func (g *Game) RemoveEncounterTable(name string) (string, error) {
	key, err := g.findEncounterTableKey(name)
	if err != nil {
		return "", err
	}
	table, _ := g.repository.EncounterTables().Get(key)
	g.repository.EncounterTables().Delete(key)
	return table.Name, nil
}

func (g *Game) findEncounterTableKey(name string) (string, error) {
	table, err := FindByName(g.ListEncounterTables(), name,
		func(table model.EncounterTable) string { return table.Name }, model.ErrUnknownEncounterTable)
	return model.NormalizeName(table.Name), err
}
