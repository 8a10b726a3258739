package engine

import (
	"math"

	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// maxSearchedHexes bounds a path search, because a chart is unbounded.
const maxSearchedHexes = 20_000

// EncodedPath is a planned path with one character for each step: '0' to '5' for a face crossed on no route, and
// 'a' to 'f' for a face crossed on a route.
type EncodedPath string

func (p EncodedPath) isOnRoute(step int) bool { return p[step] >= 'a' }

func (p EncodedPath) getFace(step int) hex.Face {
	if p.isOnRoute(step) {
		return hex.Face(p[step] - 'a')
	}
	return hex.Face(p[step] - '0')
}

// listHexes returns start, followed by the hex that each step enters.
func (p EncodedPath) listHexes(layout hex.Layout, start hex.Hex) []hex.Hex {
	hexes := []hex.Hex{start}
	for step := range len(p) {
		hexes = append(hexes, layout.GetNeighbor(hexes[step], p.getFace(step)))
	}
	return hexes
}

// planner finds paths on the party's chart. It never reads the true map.
type planner struct {
	*Game
	chart tileCache
}

func (g *Game) newPlanner() planner { return planner{g, newTileCache(g.loadChartTiles)} }

// getChartedTile returns the chart's tile at h. An uncharted hex has model.TerrainUnset, which is difficult terrain.
func (p planner) getChartedTile(h hex.Hex) model.Tile {
	if !h.IsInRange() {
		return model.Tile{Terrain: model.TerrainOffMap}
	}
	tile, _ := p.chart.get(h)
	return tile
}

// describeStep returns the charted terrains on both sides of face, and the route through it. A route that is charted
// on one side is assumed to continue into an uncharted hex.
func (p planner) describeStep(from hex.Hex, face hex.Face) (fromTerrain, toTerrain model.Terrain, route model.Route) {
	fromTile, toTile := p.getChartedTile(from), p.getChartedTile(p.world.Layout.GetNeighbor(from, face))
	if fromTile.Terrain == model.TerrainUnset {
		return fromTile.Terrain, toTile.Terrain, toTile.Routes.Through(face.GetOpposite())
	}
	return fromTile.Terrain, toTile.Terrain, fromTile.Routes.Through(face)
}

func (p planner) findPath(from, to hex.Hex) (EncodedPath, bool) {
	faces, found := hex.Pathfinder{
		Layout: p.world.Layout, MinStepCost: 2, MaxVisited: maxSearchedHexes,
		Cost: func(h hex.Hex, face hex.Face) (int, bool) {
			fromTerrain, toTerrain, route := p.describeStep(h, face)
			return p.getMovementCost(fromTerrain, route) + p.getMovementCost(toTerrain, route), p.isPassable(toTerrain, route)
		},
	}.FindPath(from, to)
	path := make([]byte, len(faces))
	for i, face := range faces {
		path[i] = '0' + byte(face)
		if _, _, route := p.describeStep(from, face); route != model.CrossCountry {
			path[i] = 'a' + byte(face)
		}
		from = p.world.Layout.GetNeighbor(from, face)
	}
	return EncodedPath(path), found
}

// findPathTo returns a path from the believed hex to destination, or a user error.
func (p planner) findPathTo(destination hex.Hex) (EncodedPath, error) {
	if destination == p.party.Believed && (p.party.Progress == 0 || p.endsAtBorder(destination)) {
		return "", model.ErrAlreadyAtDestination.With(destination)
	}
	path, found := p.findPath(p.party.Believed, destination)
	if !found {
		return "", model.ErrNoPathToDestination.With(destination)
	}
	return path, nil
}

// listSegments splits path into half hexes, starting at the party's believed position.
func (p planner) listSegments(path EncodedPath) []pathSegment {
	position := p.party.Position
	current := position.Believed
	tile := p.getChartedTile(current)
	if len(path) > 0 {
		position.turnToward(path.getFace(0), tile.Routes)
	} else if position.Progress > 0 {
		position.turnToward(position.Facing.GetOpposite(), tile.Routes)
	}
	segments := []pathSegment{{current, max(-position.Progress, 0), tile.Terrain, position.Via}}
	halfHex := p.world.Rules.HalfHex()
	outboundLength := halfHex - max(position.Progress, 0)
	for step := range len(path) {
		fromTerrain, toTerrain, route := p.describeStep(current, path.getFace(step))
		segments = append(segments, pathSegment{current, outboundLength, fromTerrain, route})
		current = p.world.Layout.GetNeighbor(current, path.getFace(step))
		segments = append(segments, pathSegment{current, halfHex, toTerrain, route})
		outboundLength = halfHex
	}
	if p.endsAtBorder(current) {
		return segments[:len(segments)-1]
	}
	return segments
}

// EstimateTravel estimates travel to destination at pace from the chart alone, by day and in the current weather.
func (g *Game) EstimateTravel(destination playerview.Destination, pace model.Pace) (playerview.TravelEstimate, error) {
	planner := g.newPlanner()
	path, err := planner.findPathTo(destination.Hex)
	course := g.party.Course
	if course.Kind == playerview.CourseToDestination && course.Destination.Hex == destination.Hex && !g.isPathInvalid() {
		path = course.Path[course.StepsTaken:]
	} else if err != nil {
		return playerview.TravelEstimate{}, err
	}
	estimate := playerview.TravelEstimate{
		Destination: destination, Path: path.listHexes(g.world.Layout, g.party.Believed), Pace: pace,
		Weather: g.party.Weather, Navigator: g.getNavigator().Name,
	}
	for _, h := range estimate.Path {
		if planner.getChartedTile(h).Terrain == model.TerrainUnset {
			estimate.UnchartedHexCount++
		}
	}
	Open(g.world, new(*g.party), g.repository).simulateTravel(&estimate, planner.listSegments(path))
	return estimate, nil
}

// simulateTravel traverses segments, and sets the counts and LostProbability of estimate. It rolls no dice and
// writes no rows, but it changes g.party, which must be a copy.
func (g *Game) simulateTravel(estimate *playerview.TravelEstimate, segments []pathSegment) {
	destination := estimate.Destination.Hex
	hasDirections := g.hasDirections(destination)
	sightRange := g.getKnownSightRange(destination)
	successProbability := 1.0
	m := movementState{Game: g, checkNavigation: func(segment pathSegment) {
		distance := g.world.Layout.GetDistance(segment.hex, destination)
		successProbability *= g.newNavigationCheck(navigationConditions{
			terrain: segment.terrain, pace: estimate.Pace, hasDirections: hasDirections,
			isOnRevealedHex: g.isRevealed(segment.hex), isDestinationInSight: distance > 0 && distance <= sightRange,
		}).ComputeSuccessProbability()
		estimate.CheckCount++
	}}
	for _, segment := range segments {
		for segment.length > 0 {
			if m.remaining < model.Feet(g.getMovementCost(segment.terrain, segment.route)) {
				if estimate.WatchCount > 0 || g.isWatchSpent() {
					g.party.ThisWatch = WatchState{}
				}
				g.startBearingsCheck()
				m.remaining = g.world.Rules.DistancePerWatch(estimate.Pace)
				m.hasNavigated = false
				estimate.WatchCount++
			}
			segment.length -= m.traverseSegment(segment)
		}
	}
	// A party that is on a border crosses it in zero distance, but still uses a watch.
	estimate.WatchCount = max(estimate.WatchCount, 1)
	estimate.DayCount = (estimate.WatchCount + travelWatchesPerDay - 1) / travelWatchesPerDay
	estimate.LostProbability = 1 - successProbability
	if successProbability > 0 {
		estimate.LostProbability = min(estimate.LostProbability, math.Nextafter(1, 0)) // Rounding must not make it certain.
	}
}
