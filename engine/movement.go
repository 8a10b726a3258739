package engine

import (
	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// maxMovesPerWatch bounds the movement loop. The smallest hexes at the fastest pace need fewer than 200 moves.
const maxMovesPerWatch = 400

// getMovementCost returns the feet of a watch's distance that one foot of travel uses.
func (g *Game) getMovementCost(terrain model.Terrain, route model.Route) int {
	isByBoat := g.party.Gear.Boat && (route == model.River || terrain == model.Water)
	if route.IsRoadlike() || terrain.IsOpen() || isByBoat {
		return 1
	}
	return 2
}

func (g *Game) isPassable(terrain model.Terrain, route model.Route) bool {
	return terrain != model.TerrainOffMap && (terrain != model.Water || g.party.Gear.Boat || route.IsRoadlike())
}

// turnToward sets Facing to exit. Reversing direction negates Progress; other turns do not change it.
func (p *Position) turnToward(exit hex.Face, perceivedRoutes model.Routes) {
	if exit == p.Facing.GetOpposite() {
		if p.Progress > 0 {
			p.Via, p.Behind = perceivedRoutes.Through(p.Facing), hex.FaceSet(0).With(p.Facing)
		}
		p.Progress = -p.Progress
	}
	p.Facing = exit
}

// pathSegment is a part of a path that is in one hex, between its center and its border.
type pathSegment struct {
	hex     hex.Hex
	length  model.Feet
	terrain model.Terrain
	route   model.Route
}

// movementState is the state of one watch of travel, played or simulated.
type movementState struct {
	*Game
	remaining, covered model.Feet
	hasNavigated       bool
	// checkNavigation makes the watch's navigation check in segment.
	checkNavigation func(segment pathSegment)
}

// traverseSegment travels as much of segment as m.remaining allows, and returns that distance. The first segment of
// a watch that has no exemption causes its navigation check.
func (m *movementState) traverseSegment(segment pathSegment) model.Feet {
	if !m.hasNavigated && segment.length > 0 {
		exemption := m.getExemption(segment.route, segment.terrain)
		m.hasNavigated = exemption.Kind == gmview.NotExempt
		if m.hasNavigated && m.party.SkipNextNavigation {
			m.party.SkipNextNavigation = false
			exemption.Kind = gmview.ExemptAfterNewCourse
		} else if m.hasNavigated {
			m.checkNavigation(segment)
		}
		m.result.GMEvents.NavigationExemption = exemption
	}
	cost := model.Feet(m.getMovementCost(segment.terrain, segment.route))
	distance := min(segment.length, m.remaining/cost)
	m.covered += distance
	m.remaining -= distance * cost
	return distance
}

// travelForWatch follows the course for one watch, and returns the distance covered.
func (g *Game) travelForWatch(options *AdvanceOptions) (model.Feet, error) {
	p := g.party
	if _, err := g.getTileToEnter(p.True, p.Believed); err != nil {
		return 0, err
	}
	halfHex := g.world.Rules.HalfHex()
	p.Progress = min(max(p.Progress, -halfHex), halfHex) // The GM may have changed Rules.HexMiles.
	m := &movementState{
		Game: g, remaining: g.world.Rules.DistancePerWatch(p.Pace),
		checkNavigation: func(segment pathSegment) { g.rollNavigation(segment.terrain, options) },
	}
	for range maxMovesPerWatch {
		shouldContinue, err := m.moveWithinHex()
		if err != nil {
			return 0, err
		}
		if !shouldContinue || p.Course.Kind == playerview.CourseNone {
			break
		}
	}
	if p.Lost {
		g.pushLostSegment()
	}
	return m.covered, nil
}

// moveWithinHex moves the party to the center of its hex or across the border. It returns false if movement ends.
func (m *movementState) moveWithinHex() (bool, error) {
	p := m.party
	tile := m.getPerceivedTile()
	exit, stopReason := m.getNextExit()
	switch {
	case stopReason == playerview.NoPath, stopReason != playerview.NotStopped && p.Progress == 0, m.hasReachedLocation():
		m.endCourse(stopReason)
		return false, nil
	case m.remaining == 0:
		return false, nil
	case stopReason == playerview.NotStopped:
		p.turnToward(exit, tile.Routes)
	case p.Progress > 0:
		p.turnToward(p.Facing.GetOpposite(), tile.Routes)
	}
	isInbound := p.Progress < 0
	route, targetProgress := tile.Routes.Through(exit), m.world.Rules.HalfHex()
	if isInbound {
		route, targetProgress = p.Via, 0
	}
	if route != model.CrossCountry && !p.ThisHex.Roadside {
		// A discovery can correct the party's position, so the next call selects the exit again.
		m.discoverRoadsideLocations()
		return true, nil
	}
	p.Progress += m.traverseSegment(pathSegment{p.Believed, targetProgress - p.Progress, tile.Terrain, route})
	if isInbound || p.Progress < targetProgress {
		return p.Progress == targetProgress, nil
	}
	return true, m.crossBorder(exit, route)
}

// crossBorder leaves the hex through the perceived face exit. The veer applies only if route is model.CrossCountry.
func (g *Game) crossBorder(exit hex.Face, route model.Route) error {
	p := g.party
	trueExit := p.FaceMapping.toTrueFace(exit)
	mapping := newFaceMapping(p.Veer)
	if route == model.CrossCountry {
		trueExit = exit.Turn(int(p.Veer) + p.Drift)
		p.Drift = 0
	} else {
		// For any veer, the route must appear continuous across the border.
		mapping = mapping.withPair(exit.GetOpposite(), trueExit.GetOpposite())
	}
	next, believed := g.world.Layout.GetNeighbor(p.True, trueExit), g.world.Layout.GetNeighbor(p.Believed, exit)
	nextTile, err := g.getTileToEnter(next, believed)
	if err != nil {
		return err
	}
	if !g.isPassable(nextTile.Terrain, route) {
		g.chartHex(believed, next, mapping)
		g.stopAtObstacle(exit, nextTile.Terrain)
		return nil
	}
	previousTerrain := g.getTile(p.True).Terrain
	events := &g.result.PlayerEvents
	events.Transitions = append(events.Transitions,
		playerview.HexTransition{From: p.Believed, To: believed, TerrainName: nextTile.DisplayName(), Via: route})
	p.Position = Position{
		True: next, Believed: believed, Progress: -g.world.Rules.HalfHex(), Veer: p.Veer, Drift: p.Drift,
		Facing: p.Facing, Behind: hex.FaceSet(0).With(exit.GetOpposite()), Via: route, FaceMapping: mapping,
	}
	p.Course.StepsTaken++
	p.Course.Exit = 0
	g.enterHex(previousTerrain)
	// A course that ends at the border has no later move in which to discover the roadside locations.
	if route != model.CrossCountry && (events.StopReason == playerview.FoundDestination || g.hasReachedLocation()) {
		g.discoverRoadsideLocations()
	}
	return nil
}

func (g *Game) stopAtObstacle(exit hex.Face, obstacle model.Terrain) {
	reason := playerview.BlockedByWater
	if obstacle == model.TerrainOffMap {
		reason = playerview.BlockedByEdge
	}
	g.endCourse(reason)
	g.result.PlayerEvents.BlockedDirection = g.world.Layout.GetDirection(exit)
	g.party.Progress = 0
	g.triggerRecognition(gmview.TriggerBlocked)
}

// enterHex calls observeHex, and triggers a recognition check if the hex is evidence that the party is lost.
func (g *Game) enterHex(previousTerrain model.Terrain) {
	tile := g.getPerceivedTile()
	differsFromChart := false
	if g.party.Lost {
		chartTile, isCharted := g.getChartTile(g.party.Believed)
		differsFromChart = isCharted && (chartTile.Terrain != tile.Terrain || chartTile.Routes != tile.Routes)
	}
	switch seesKnownLandmark := g.observeHex(); {
	case tile.Terrain != previousTerrain:
		g.triggerRecognition(gmview.TriggerTerrainChanged)
	case differsFromChart || g.isChartedLocationAbsent():
		g.triggerRecognition(gmview.TriggerChartMismatch)
	case seesKnownLandmark:
		g.triggerRecognition(gmview.TriggerKnownLandmark)
	}
}

// observeHex charts the party's hex, discovers its locations and sights landmarks. It reports whether a charted
// landmark is in sight.
func (g *Game) observeHex() bool {
	g.party.ThisHex = HexVisitFlags{}
	g.recordStep()
	g.ChartCurrentHex()
	g.discoverOnEntry()
	return g.sightLandmarks()
}
