package engine

import (
	"slices"

	"trackless/engine/hex"
	"trackless/engine/playerview"
)

// listChartedLocations lists the locations that the party's chart shows in h.
func (g *Game) listChartedLocations(h hex.Hex) []knowledgeRow {
	return slices.DeleteFunc(g.repository.KnownLocations().ListWithin(newHexBounds(h)),
		func(row knowledgeRow) bool { return !row.Value.Charted })
}

// endsAtBorder reports whether a course to destination ends on entering that hex, instead of at its center. It does not
// depend on the visibility of the locations there, which is secret, so an estimate can be exact.
func (g *Game) endsAtBorder(destination hex.Hex) bool {
	return len(g.listChartedLocations(destination)) > 0
}

// hasReachedLocation reports whether the party's believed hex is its destination and has a charted location.
func (g *Game) hasReachedLocation() bool {
	p := g.party
	return p.Course.Kind == playerview.CourseToDestination && p.Believed == p.Course.Destination.Hex &&
		g.endsAtBorder(p.Believed)
}

// endCourse ends the course and reports reason to the players.
func (g *Game) endCourse(reason playerview.StopReason) {
	g.party.Course.Kind = playerview.CourseNone
	g.result.PlayerEvents.StopReason = reason
}

// correctDestination moves a destination that was charted while lost to its true hex, and reports whether it moved.
func (g *Game) correctDestination() bool {
	course := &g.party.Course
	if !course.HasDestination {
		return false
	}
	for _, known := range listValues(g.listChartedLocations(course.Destination.Hex)) {
		if known.Name == course.Destination.Name && known.Provisional && known.True != known.Hex {
			course.Destination.Hex = known.True
			return true
		}
	}
	return false
}

func (g *Game) hasDirections(destination hex.Hex) bool {
	return slices.ContainsFunc(g.listChartedLocations(destination), func(row knowledgeRow) bool {
		return row.Value.Directions || row.Value.Divined
	})
}

// isDestinationInSight reports whether a landmark that is charted in destination is visible from the party's true hex.
func (g *Game) isDestinationInSight(destination hex.Hex) bool {
	return slices.ContainsFunc(g.listChartedLocations(destination), func(row knowledgeRow) bool {
		location, exists := g.repository.Locations().Get(row.Key)
		return exists && g.isInSight(location)
	})
}

// getKnownSightRange returns the longest known range, in hexes, of the landmarks charted in destination, or 0.
func (g *Game) getKnownSightRange(destination hex.Hex) int {
	sightRange := 0
	for _, known := range listValues(g.listChartedLocations(destination)) {
		sightRange = max(sightRange, known.SightRange)
	}
	return sightRange
}
