package engine

import (
	"trackless/engine/hex"
	"trackless/engine/model"
)

// MapChange describes the replacement of a world's map, which has already happened.
type MapChange struct {
	SameLayout   bool
	OldLocations Table[LocationID, model.Location]
	// Archive is the party's earlier state on the new map, if that map is being restored.
	Archive *Archive
}

// Archive is a party's position, chart and known locations at the time when a map was replaced.
type Archive struct {
	ArchivedPosition
	Chart map[ChartLayer][]Row[hex.Hex, ChartEntry]
	Known []knowledgeRow
}

// ArchivedPosition holds the fields of Party that give its position and time.
type ArchivedPosition struct {
	Position
	Watch, LostPeriodCount int
	Lost, Doubt            bool
}

// MapMigration is what a map replacement did to one party.
type MapMigration struct {
	// Moved is set if the party was relocated because its hex is impassable on the new map.
	Moved bool
	// ForgottenLocations are the names of the known locations that the new map does not have.
	ForgottenLocations []string
}

// MigrateToNewMap keeps the party's position, chart and knowledge wherever they are valid on the new map. If
// change.Archive is set, it also restores the archived chart and knowledge and, if no watch has passed since, the
// archived position.
func (g *Game) MigrateToNewMap(change MapChange) MapMigration {
	p := g.party
	archive := change.Archive
	var result MapMigration
	isSameWatch := archive != nil && archive.Watch == p.Watch
	restoresPosition := isSameWatch && (archive.Position != p.Position || archive.Lost != p.Lost)
	result.Moved = !isSameWatch && !g.isPassable(g.getTile(p.True).Terrain, p.Via)
	if result.Moved || restoresPosition || !change.SameLayout && !isSameWatch {
		g.correctPosition()
		g.ClearCourse()
	}
	g.pruneChart(change.SameLayout)
	result.ForgottenLocations = g.remapKnownLocations(change.OldLocations)
	switch {
	case result.Moved && archive != nil:
		p.Position = Position{True: archive.True, Believed: archive.True}
	case result.Moved:
		p.Position = Position{True: g.world.Start, Believed: g.world.Start}
	case restoresPosition:
		p.Position = archive.Position
		if archive.Lost {
			g.beginLostPeriod()
			p.Doubt = archive.Doubt
		}
	}
	if archive != nil {
		g.restoreArchive(archive, p.Lost && (isSameWatch || p.LostPeriodCount == archive.LostPeriodCount))
	}
	g.beginSegment()
	g.observeHex()
	g.takeResult()
	return result
}

func (g *Game) pruneChart(sameLayout bool) {
	tiles := newTileCache(func(bounds hex.Bounds, into map[hex.Hex]model.Tile) {
		for _, row := range g.repository.Tiles().ListWithin(bounds) {
			into[row.Key] = row.Value
		}
	})
	for _, layer := range Confirmed.Choices() {
		g.repository.Chart(layer).DeleteFunc(func(entry ChartEntry) bool {
			return !sameLayout || g.world.applyMissingTilePolicy(tiles.get(entry.True)).Terrain != entry.Seen.Terrain
		})
	}
}

// remapKnownLocations moves knowledge and held disclosures to the new map's location ids. It returns the names of
// the known locations that have no match.
func (g *Game) remapKnownLocations(oldLocations Table[LocationID, model.Location]) (forgotten []string) {
	known := g.repository.KnownLocations().ListAll()
	findMatch := newLocationMatcher(oldLocations.ListAll(), g.repository.Locations().ListAll())
	for _, row := range known {
		g.repository.KnownLocations().Delete(row.Key)
	}
	for _, row := range known {
		match, found := findMatch(row.Key)
		if !found {
			forgotten = append(forgotten, row.Value.Name)
			continue
		}
		row.Value.Name = match.Value.Name
		g.repository.KnownLocations().Put(match.Key, row.Value)
	}
	held := g.repository.HeldDisclosures()
	for _, row := range held.ListAll() {
		if row.Value.Location == 0 {
			continue
		}
		match, found := findMatch(row.Value.Location)
		if !found {
			held.Delete(row.Key)
			continue
		}
		row.Value.Location = match.Key
		held.Put(row.Key, row.Value)
	}
	return forgotten
}

// restoreArchive adds archive to the chart and the known locations. Unless stillLost is set, the position has been
// corrected since, so provisional entries move to their true hexes.
func (g *Game) restoreArchive(archive *Archive, stillLost bool) {
	for _, layer := range []ChartLayer{Confirmed, Overwritten, Provisional} {
		for _, row := range archive.Chart[layer] {
			if layer == Confirmed || !stillLost {
				g.confirmEntry(row.Value)
			} else {
				g.repository.Chart(layer).Put(row.Key, row.Value)
			}
		}
	}
	for _, row := range archive.Known {
		known := row.Value
		current := g.getKnowledge(row.Key)
		switch {
		case current.Charted && !known.Charted || current.Found && !known.Found:
			continue
		case known.Provisional && !stillLost:
			known.Hex = known.True
			known.Provisional = false
		}
		known.Directions = known.Directions || current.Directions
		known.Familiar = known.Familiar || current.Familiar
		g.repository.KnownLocations().Put(row.Key, known)
	}
}
