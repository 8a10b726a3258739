package engine

import (
	"slices"

	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// GetPlayerView returns the party as its members see it.
func (g *Game) GetPlayerView() playerview.Party {
	p := g.party
	party := playerview.Party{
		Name: p.Name, Watch: p.Watch, Clock: p.Clock, Weather: p.Weather,
		Hex: p.Believed, Progress: p.Progress, Course: p.Course.toView(), Pace: p.Pace, Gear: p.Gear,
		Doubt: p.Doubt, WatchSpent: g.isWatchSpent(), BearingsChecked: p.ThisWatch.Noticed,
	}
	// Read the chart, because the true tile may have changed since players saw it.
	tile, _ := g.getChartTile(p.Believed)
	party.TerrainName = tile.DisplayName()
	for _, route := range model.ListRouteKinds() {
		for f := range tile.Routes.Of(route).All() {
			party.Exits = append(party.Exits, playerview.Exit{Route: route, Toward: g.world.Layout.GetDirection(f)})
		}
	}
	for _, m := range g.ListMembers() {
		party.Members = append(party.Members, m.Character)
	}
	if p.Doubt {
		party.ReorientOptions = g.listReorientOptions()
	}
	if p.Backtracking {
		party.Tracker = g.getTracker().Name
	}
	return party
}

// GetTrueState returns the party's true position and lost state.
func (g *Game) GetTrueState() gmview.TrueState {
	p := g.party
	return gmview.TrueState{
		True: p.True, Believed: p.Believed, TerrainName: g.getTile(p.True).DisplayName(),
		Lost: p.Lost, Doubt: p.Doubt, Veer: p.Veer,
	}
}

func (g *Game) newScene(bounds hex.Bounds) playerview.Scene {
	return playerview.Scene{Layout: g.world.Layout, HexMiles: g.world.Rules.HexMiles, Bounds: bounds.Clamp()}
}

// GetChart returns the party's chart within bounds, with its believed position and remaining path.
func (g *Game) GetChart(bounds hex.Bounds) playerview.Chart {
	p := g.party
	scene := g.newScene(bounds)
	scene.Tiles = map[hex.Hex]model.Tile{}
	g.loadChartTiles(bounds.AddPadding(1), scene.Tiles)
	for _, row := range g.repository.KnownLocations().ListWithin(bounds) {
		if known := row.Value; known.Charted {
			scene.Locations = append(scene.Locations,
				playerview.LocationMarker{Name: known.Name, Hex: known.Hex, Kind: known.Kind})
		}
	}
	scene.Tokens = []playerview.Token{{Kind: playerview.MarkerBelieved, Hex: p.Believed}}
	if c := p.Course; c.Kind == playerview.CourseToDestination && c.StepsTaken < len(c.Path) {
		scene.ShowPath(c.Path[c.StepsTaken:].listHexes(g.world.Layout, p.Believed))
	}
	return playerview.Chart{Scene: scene}
}

// maxFilledHexes is the largest area in which loadTrueTiles creates the tiles that are not stored.
const maxFilledHexes = 300_000

// loadTrueTiles returns the true tiles within bounds, omitting hexes that are off the map.
func (g *Game) loadTrueTiles(bounds hex.Bounds) map[hex.Hex]model.Tile {
	bounds = bounds.Clamp()
	tiles := map[hex.Hex]model.Tile{}
	// The stored tiles of an unbounded world can be arbitrarily far apart, so the filled area is limited.
	if g.world.MissingTiles != Bounded && bounds.ColumnCount()*bounds.RowCount() <= maxFilledHexes {
		for h := range bounds.All() {
			tiles[h] = g.world.applyMissingTilePolicy(model.Tile{}, false)
		}
	}
	for _, row := range g.repository.Tiles().ListWithin(bounds) {
		tiles[row.Key] = g.world.applyMissingTilePolicy(row.Value, true)
	}
	return tiles
}

// maxShownSegments is the number of segments on a GM's map: about ten days.
const maxShownSegments = 30

// GetTrueMap returns the true map within bounds, with the party's true and believed positions and recent paths.
func (g *Game) GetTrueMap(bounds hex.Bounds) gmview.TrueMap {
	p := g.party
	scene := g.newScene(bounds)
	scene.Tiles = g.loadTrueTiles(bounds.AddPadding(1))
	for _, location := range listValues(g.repository.Locations().ListWithin(bounds)) {
		scene.Locations = append(scene.Locations, playerview.LocationMarker{
			Name: location.Name, Hex: location.Hex, Kind: location.Kind, Hidden: location.Visibility == model.Hidden,
		})
	}
	// Each segment is a separate path, so that no line crosses a move by the GM or a position correction.
	for _, row := range g.repository.TravelSegments().ListBetween(p.SegmentCount-maxShownSegments, p.SegmentCount) {
		var actual, believed []hex.Hex
		for _, s := range row.Value.listSteps() {
			actual, believed = append(actual, s.True), append(believed, s.Believed)
		}
		scene.Paths = append(scene.Paths, playerview.Path{Kind: playerview.MarkerTrue, Hexes: actual})
		if !slices.Equal(actual, believed) {
			scene.Paths = append(scene.Paths, playerview.Path{Kind: playerview.MarkerBelieved, Hexes: believed})
		}
	}
	scene.Tokens = []playerview.Token{{Kind: playerview.MarkerTrue, Hex: p.True}}
	if p.Believed != p.True {
		scene.Tokens = append(scene.Tokens, playerview.Token{Kind: playerview.MarkerBelieved, Hex: p.Believed})
	}
	return gmview.TrueMap{Scene: scene}
}
