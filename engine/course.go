package engine

import (
	"errors"

	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// Course is a party's intended travel, in perceived faces and believed hexes.
type Course struct {
	Kind playerview.CourseKind
	// Heading alternates between two faces if it points at a corner. StepsTaken counts the hexes entered on Heading or
	// Path.
	Heading    hex.Direction
	StepsTaken int
	// HasDestination stays set after the course ends, so that charting a new course can resume Destination.
	HasDestination bool
	Destination    playerview.Destination
	Path           EncodedPath
	// Route is the kind of route followed, and Exit the face selected for leaving its first hex.
	Route model.Route
	Exit  hex.FaceSet
}

func (c Course) toView() playerview.Course {
	view := playerview.Course{Kind: c.Kind}
	switch c.Kind {
	case playerview.CourseByHeading:
		view.Heading = c.Heading
	case playerview.CourseToDestination:
		view.Destination = c.Destination
	case playerview.CourseAlongRoute:
		view.Route = c.Route
	case playerview.CourseNone:
	}
	return view
}

func (g *Game) setCourse(course Course) {
	g.party.Course = course
	g.party.Backtracking = false
}

// ClearCourse ends the course, and any backtracking.
func (g *Game) ClearCourse() { g.setCourse(Course{Kind: playerview.CourseNone}) }

// SetHeading sets a course by heading. Setting the current heading again keeps StepsTaken.
func (g *Game) SetHeading(heading hex.Direction) {
	if c := g.party.Course; c.Kind != playerview.CourseByHeading || c.Heading != heading {
		g.setCourse(Course{Kind: playerview.CourseByHeading, Heading: heading})
	}
}

// SetDestination plans a path to destination on the chart, and sets it as the course.
func (g *Game) SetDestination(destination playerview.Destination) error {
	path, err := g.newPlanner().findPathTo(destination.Hex)
	if err == nil {
		g.setCourse(Course{Kind: playerview.CourseToDestination, HasDestination: true, Destination: destination, Path: path})
	}
	return err
}

// ErrAmbiguousDirection is returned by FollowRoute if its arguments do not select exactly one exit.
var ErrAmbiguousDirection = errors.New("the route has more than one possible exit")

// FollowRoute sets a course along route: in the direction toward or, if that is empty, away from the entry face.
func (g *Game) FollowRoute(route model.Route, toward hex.Direction) error {
	routes := g.getPerceivedTile().Routes
	exits := *routes.Of(route)
	if exits == 0 {
		return model.ErrNoRouteHere.With(route)
	}
	selected := exits
	if toward != "" {
		faces := g.world.Layout.GetFacesToward(toward)
		selected &= hex.FaceSet(0).With(faces[0]).With(faces[1])
	} else if exits.Count() > 1 {
		selected &^= g.party.Behind
	}
	if selected.Count() != 1 {
		return ErrAmbiguousDirection
	}
	g.setCourse(Course{Kind: playerview.CourseAlongRoute, Route: route, Exit: selected})
	return nil
}

// getNextExit returns the face through which the course leaves the party's hex, or the reason why it ends there.
func (g *Game) getNextExit() (hex.Face, playerview.StopReason) {
	switch c := &g.party.Course; c.Kind {
	case playerview.CourseByHeading:
		return g.world.Layout.GetFacesToward(c.Heading)[c.StepsTaken%2], playerview.NotStopped
	case playerview.CourseAlongRoute:
		return g.getNextRouteExit()
	default:
		if g.party.Believed == c.Destination.Hex {
			return 0, playerview.Arrived
		}
		if g.isPathInvalid() {
			g.replanPath()
			if c.Kind == playerview.CourseNone {
				return 0, playerview.NoPath
			}
		}
		return c.Path.getFace(c.StepsTaken), playerview.NotStopped
	}
}

func (g *Game) getNextRouteExit() (hex.Face, playerview.StopReason) {
	c := g.party.Course
	routes := g.getPerceivedTile().Routes
	if selected := c.Exit & *routes.Of(c.Route); selected != 0 {
		return selected.First(), playerview.NotStopped
	}
	onward := *routes.Of(c.Route) &^ g.party.Behind
	// A branch of any roadlike kind counts as a fork.
	branches := onward
	if c.Route.IsRoadlike() {
		branches = routes.RoadlikeFaces() &^ g.party.Behind
	}
	switch {
	case onward == 0:
		return 0, playerview.AtRouteEnd
	case branches.Count() > 1:
		return 0, playerview.AtFork
	default:
		return onward.First(), playerview.NotStopped
	}
}

// isPathInvalid reports whether the course's path has no next step, or the chart contradicts that step.
func (g *Game) isPathInvalid() bool {
	c := g.party.Course
	if c.StepsTaken >= len(c.Path) {
		return true
	}
	face := c.Path.getFace(c.StepsTaken)
	tile, _ := g.getChartTile(g.party.Believed)
	route := tile.Routes.Through(face)
	nextTile, _ := g.getChartTile(g.world.Layout.GetNeighbor(g.party.Believed, face))
	return !g.isPassable(nextTile.Terrain, route) || c.Path.isOnRoute(c.StepsTaken) && route == model.CrossCountry
}

// replanPath plans the path of a destination course again. If the chart has no path, the course ends.
func (g *Game) replanPath() {
	c := &g.party.Course
	if c.Kind != playerview.CourseToDestination {
		return
	}
	path, found := g.newPlanner().findPath(g.party.Believed, c.Destination.Hex)
	c.Path, c.StepsTaken = path, 0
	if !found {
		g.endCourse(playerview.NoPath)
	}
}

// FindDestination parses text as a hex, or as the name of a location on the party's chart.
func (g *Game) FindDestination(text string) (playerview.Destination, error) {
	h, parseErr := hex.Parse(text)
	if parseErr == nil {
		destination := playerview.Destination{Hex: h}
		if locations := g.listChartedLocations(h); len(locations) > 0 {
			destination.Name = locations[0].Value.Name
		}
		return destination, nil
	}
	row, err := g.findKnownRow(text)
	if err != nil && errors.Is(parseErr, hex.ErrOutOfRange) {
		return playerview.Destination{}, model.ErrHexOutOfRange.With(text, hex.ErrOutOfRange)
	}
	if err != nil {
		return playerview.Destination{}, err
	}
	if !row.Value.Charted {
		return playerview.Destination{}, model.ErrRumourAsDestination.With(row.Value.Name)
	}
	return playerview.Destination{Hex: row.Value.Hex, Name: row.Value.Name}, nil
}
