package store

import (
	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/ruleset"
)

// Table and column names are stored in undo records and campaign files, so they change only with a migration.

var (
	ownedByMap   = []string{"map"}
	ownedByWorld = []string{"world"}
	ownedByParty = []string{"party"}
	ownedByLayer = []string{"party", "layer"}

	revertibleTables = []revertible{
		worlds, gms, tiles, locations, encounterTables,
		parties, members, charts, knownLocations, travelSegments, lostPeriods, dayRecords, heldDisclosures,
	}
)

var worlds = newTable(tableSpec[int64, worldRow]{
	name: "world", key: newScalarKey[int64]("id"), isCached: true,
	bindColumns: func(w *worldRow) []column {
		return []column{
			{"guild", &w.guild}, {"map", &w.mapID}, {"name", &w.Name}, {"layout", &w.Layout}, {"beyond", &w.MissingTiles},
			{"start_col", &w.Start.Col}, {"start_row", &w.Start.Row},
			{"rules", jsonField[ruleset.Rules]{&w.Rules, ruleset.DefaultRules()}},
			{"hexes", &w.HexCount}, {"places", &w.LocationCount}, {"last_place", &w.LastLocationID}, {"shared", &w.Shared},
		}
	},
})

var gms = newTable(tableSpec[string, struct{}]{
	name: "gm", ownerNames: ownedByWorld, key: newScalarKey[string]("user"), isCached: true,
	bindColumns: func(*struct{}) []column { return nil },
})

var tiles = newTable(tableSpec[hex.Hex, model.Tile]{
	name: "tile", ownerNames: ownedByMap, key: hexKey, isCached: true, getHex: getKey[model.Tile], bindColumns: bindTile,
})

var locations = newTable(tableSpec[engine.LocationID, model.Location]{
	name: "place", ownerNames: ownedByMap, key: newScalarKey[engine.LocationID]("n"),
	getHex:  func(row engine.Row[engine.LocationID, model.Location]) hex.Hex { return row.Value.Hex },
	getName: func(l model.Location) string { return l.Name },
	bindColumns: func(l *model.Location) []column {
		return []column{
			{"name", &l.Name}, {"folded", normalizedField{&l.Name}}, {"col", &l.Hex.Col}, {"row", &l.Hex.Row},
			{"kind", &l.Kind}, {"visibility", &l.Visibility}, {"range", &l.Range}, {"description", &l.Description},
			{"notes", &l.Notes},
		}
	},
})

var encounterTables = newTable(tableSpec[string, model.EncounterTable]{
	name: "encounter_table", ownerNames: ownedByWorld, key: newScalarKey[string]("folded"),
	bindColumns: func(t *model.EncounterTable) []column {
		return []column{
			{"name", &t.Name}, {"terrain", &t.Terrain}, {"time", &t.TimeFilter}, {"dice", textField{&t.Dice}},
			{"entries", asJSON(&t.Entries)},
		}
	},
})

var parties = newTable(tableSpec[int64, partyRow]{
	name: "party", key: newScalarKey[int64]("id"), isCached: true,
	bindColumns: func(p *partyRow) []column {
		c := &p.Course
		return append(bindPosition(&p.Position), []column{
			{"world", &p.worldID}, {"guild", &p.guild}, {"channel", &p.channel}, {"screen", &p.screen},
			{"actions", &p.actionCount}, {"name", &p.Name}, {"seed", &p.Seed},
			{"watch", &p.Watch}, {"day", &p.Clock.Day}, {"time", &p.Clock.Time}, {"weather", &p.Weather},
			{"marched", &p.TravelWatchesToday}, {"this_watch", asJSON(&p.ThisWatch)}, {"lost", &p.Lost}, {"doubt", &p.Doubt},
			{"rechecked", &p.ThisHex.Rechecked}, {"roadside", &p.ThisHex.Roadside},
			{"pace", &p.Pace}, {"course", &c.Kind}, {"heading", &c.Heading}, {"taken", &c.StepsTaken},
			{"aimed", &c.HasDestination}, {"goal_col", &c.Destination.Hex.Col}, {"goal_row", &c.Destination.Hex.Row},
			{"goal_name", &c.Destination.Name}, {"way", &c.Path}, {"route", &c.Route}, {"exit", &c.Exit},
			{"backtracking", &p.Backtracking}, {"tracker", &p.Tracker}, {"waived", &p.SkipNextNavigation},
			{"map_quality", &p.Gear.Map}, {"compass", &p.Gear.Compass}, {"boat", &p.Gear.Boat},
			{"rations", &p.Gear.Rations}, {"counted", &p.Gear.TracksRations},
			{"legs", &p.SegmentCount}, {"spells", &p.LostPeriodCount}, {"top", &p.LastLostSegment},
		}...)
	},
})

var members = newTable(tableSpec[engine.MemberID, model.Character]{
	name: "member", ownerNames: ownedByParty, key: newScalarKey[engine.MemberID]("n"), isCached: true,
	bindColumns: func(c *model.Character) []column {
		return []column{
			{"name", &c.Name}, {"player", &c.Player}, {"survival", &c.Survival}, {"nature", &c.Nature},
			{"investigation", &c.Investigation}, {"perception", &c.Perception}, {"history", &c.History},
			{"proficiency", &c.Proficiency}, {"training", &c.Training}, {"favoured", wordsField[model.Terrain]{&c.Favoured}},
			{"reliable", wordsField[model.Skill]{&c.Reliable}}, {"roles", wordsField[model.Role]{&c.Roles}},
		}
	},
})

var charts = newTable(tableSpec[hex.Hex, engine.ChartEntry]{
	name: "chart", ownerNames: ownedByLayer, key: hexKey, isCached: true, getHex: getKey[engine.ChartEntry],
	bindColumns: func(e *engine.ChartEntry) []column {
		r := &e.TrueRoutes
		return append(bindTile(&e.Seen), []column{
			{"true_col", &e.True.Col}, {"true_row", &e.True.Row},
			{"true_road", &r.Road}, {"true_track", &r.Track}, {"true_trail", &r.Trail}, {"true_river", &r.River},
			{"revealed", &e.Revealed},
		}...)
	},
})

var knownLocations = newTable(tableSpec[engine.LocationID, engine.LocationKnowledge]{
	name: "known", ownerNames: ownedByParty, key: newScalarKey[engine.LocationID]("n"),
	getHex:  func(row engine.Row[engine.LocationID, engine.LocationKnowledge]) hex.Hex { return row.Value.Hex },
	getName: func(k engine.LocationKnowledge) string { return k.Name },
	bindColumns: func(k *engine.LocationKnowledge) []column {
		return []column{
			{"name", &k.Name}, {"folded", normalizedField{&k.Name}}, {"kind", &k.Kind}, {"description", &k.Description},
			{"charted", &k.Charted}, {"col", &k.Hex.Col}, {"row", &k.Hex.Row}, {"astray", &k.Provisional},
			{"true_col", &k.True.Col}, {"true_row", &k.True.Row}, {"directions", &k.Directions}, {"familiar", &k.Familiar},
			{"divined", &k.Divined}, {"found", &k.Found}, {"sight_range", &k.SightRange},
		}
	},
})

var travelSegments = newTable(tableSpec[int, engine.TravelSegment]{
	name: "leg", ownerNames: ownedByParty, key: newScalarKey[int]("n"), isAppendOnly: true,
	bindColumns: func(s *engine.TravelSegment) []column {
		return append(bindPosition(&s.Began), []column{
			{"day", &s.Clock.Day}, {"time", &s.Clock.Time}, {"below", &s.PreviousLostSegment},
			{"steps", asJSON(&s.Steps)}, {"rolls", asJSON(&s.Rolls)},
		}...)
	},
})

var lostPeriods = newTable(tableSpec[int, engine.LostPeriod]{
	name: "spell", ownerNames: ownedByParty, key: newScalarKey[int]("n"),
	bindColumns: func(p *engine.LostPeriod) []column {
		return []column{
			{"first_leg", &p.FirstSegment}, {"last_leg", &p.LastSegment}, {"began_day", &p.Began.Day},
			{"began_time", &p.Began.Time}, {"ended_day", &p.Ended.Day}, {"ended_time", &p.Ended.Time},
			{"watches", &p.Watches}, {"is_over", &p.Finished},
		}
	},
})

var dayRecords = newTable(tableSpec[int, engine.DayRecord]{
	name: "day_record", ownerNames: ownedByParty, key: newScalarKey[int]("n"), isCached: true,
	bindColumns: func(d *engine.DayRecord) []column {
		return []column{{"weather", &d.Weather}, {"marched", &d.TravelWatchCount}, {"dawn_skipped", &d.DawnSkipped}}
	},
})

var heldDisclosures = newTable(tableSpec[int, engine.Disclosure]{
	name: "held_disclosure", ownerNames: ownedByParty, key: newScalarKey[int]("n"), isCached: true,
	bindColumns: func(d *engine.Disclosure) []column {
		return []column{
			{"location", &d.Location}, {"lore", &d.Knowledge}, {"col", &d.Center.Col}, {"row", &d.Center.Row},
			{"radius", &d.Radius},
		}
	},
})

func getKey[V any](row engine.Row[hex.Hex, V]) hex.Hex { return row.Key }

func bindTile(t *model.Tile) []column {
	r := &t.Routes
	return []column{
		{"terrain", &t.Terrain}, {"wording", &t.Label},
		{"road", &r.Road}, {"track", &r.Track}, {"trail", &r.Trail}, {"river", &r.River},
	}
}

func bindPosition(p *engine.Position) []column {
	return []column{
		{"col", &p.True.Col}, {"row", &p.True.Row}, {"believed_col", &p.Believed.Col}, {"believed_row", &p.Believed.Row},
		{"progress", &p.Progress}, {"veer", &p.Veer}, {"drift", &p.Drift}, {"facing", &p.Facing}, {"behind", &p.Behind},
		{"via", &p.Via}, {"frame", textField{&p.FaceMapping}},
	}
}
