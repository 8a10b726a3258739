package engine

import (
	"slices"

	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// listCurrentHexLocations lists the locations in the party's true hex.
func (g *Game) listCurrentHexLocations() []LocationRow {
	if g.world.LocationCount == 0 {
		return nil
	}
	return g.repository.Locations().ListWithin(newHexBounds(g.party.True))
}

// getKnowledge returns the party's knowledge of the location with id, or the zero value.
func (g *Game) getKnowledge(id LocationID) LocationKnowledge {
	known, _ := g.repository.KnownLocations().Get(id)
	return known
}

// isFoundOnEntry reports whether a party with knowledge k discovers location by entering its hex.
func (k LocationKnowledge) isFoundOnEntry(location model.Location) bool {
	return location.Visibility == model.Landmark || location.Visibility == model.Prominent || k.Divined
}

func (g *Game) discoverOnEntry() {
	var discovered []LocationRow
	for _, row := range g.listCurrentHexLocations() {
		if g.getKnowledge(row.Key).isFoundOnEntry(row.Value) {
			discovered = append(discovered, row)
		} else {
			g.result.GMEvents.Missed = append(g.result.GMEvents.Missed, row.Value)
		}
	}
	g.discoverLocations(discovered...)
}

func (g *Game) discoverRoadsideLocations() {
	g.party.ThisHex.Roadside = true
	isFound := newSet(g.result.GMEvents.Found, func(location model.Location) model.Location { return location })
	g.discoverLocations(slices.DeleteFunc(g.listCurrentHexLocations(), func(row LocationRow) bool {
		return row.Value.Visibility != model.Roadside || isFound[row.Value]
	})...)
}

// hasUsedRoute reports whether the party entered its hex by a route, or has travelled one in it since.
func (g *Game) hasUsedRoute() bool {
	return g.party.ThisHex.Roadside || g.party.Via != model.CrossCountry
}

// discoverRandomLocation discovers one location in the true hex that the party has not found, of any visibility.
func (g *Game) discoverRandomLocation() {
	undiscovered := slices.DeleteFunc(g.listCurrentHexLocations(), func(row LocationRow) bool {
		return g.getKnowledge(row.Key).Found
	})
	if len(undiscovered) > 0 {
		g.discoverLocations(undiscovered[g.newRoller("stumble", "").RollDie(len(undiscovered))-1])
	}
}

// discoverLocations records the discovery of rows, and removes them from the action's sightings and missed locations.
func (g *Game) discoverLocations(rows ...LocationRow) {
	if len(rows) == 0 {
		return
	}
	for _, row := range rows {
		g.recordDiscovery(row.Key, row.Value)
	}
	hasName := newSet(rows, func(row LocationRow) string { return row.Value.Name })
	g.result.PlayerEvents.Sightings = slices.DeleteFunc(g.result.PlayerEvents.Sightings,
		func(sighting playerview.Sighting) bool { return hasName[sighting.Name] })
	isDiscovered := newSet(rows, func(row LocationRow) model.Location { return row.Value })
	g.result.GMEvents.Missed = slices.DeleteFunc(g.result.GMEvents.Missed,
		func(location model.Location) bool { return isDiscovered[location] })
}

// recordDiscovery reports and charts location. If it was charted while the party was not lost, the party's position
// is corrected. If it was charted in the destination hex, the course ends.
func (g *Game) recordDiscovery(id LocationID, location model.Location) {
	known := g.getKnowledge(id)
	course := &g.party.Course
	isDestination := course.Kind == playerview.CourseToDestination && known.Charted && known.Hex == course.Destination.Hex
	if isDestination {
		g.endCourse(playerview.FoundDestination)
	}
	if known.Charted && !known.Provisional {
		g.correctPosition()
	}
	if isDestination {
		// The location is charted again below, and the destination must have the same hex.
		course.Destination.Hex = g.party.Believed
	}
	g.result.PlayerEvents.Discoveries = append(g.result.PlayerEvents.Discoveries,
		playerview.Discovery{Name: location.Name, Description: location.Description, Again: known.Found})
	g.result.GMEvents.Found = append(g.result.GMEvents.Found, location)

	known.setCharted(location, g.party.Believed, g.party.Lost)
	known.Description = location.Description
	known.Familiar, known.Found, known.Divined = true, true, false
	g.repository.KnownLocations().Put(id, known)
}

// isInSight reports whether location is a landmark in another hex, with the party's true hex within its range.
func (g *Game) isInSight(location model.Location) bool {
	distance := g.world.Layout.GetDistance(g.party.True, location.Hex)
	return location.Visibility == model.Landmark && distance > 0 && distance <= location.Range
}

// sightLandmarks reports and charts the landmarks in range, at the hexes that the veer makes them appear in. It
// returns true if any was already charted. Only the latest sighting of each name is kept.
func (g *Game) sightLandmarks() (seesKnownLandmark bool) {
	if g.world.LocationCount == 0 {
		return false
	}
	p := g.party
	sightings := g.result.PlayerEvents.Sightings
	for _, row := range g.repository.Landmarks().ListWithin(newHexBounds(p.True).AddPadding(model.MaxRange)) {
		location := row.Value
		if !g.isInSight(location) {
			continue
		}
		perceivedHex := g.world.Layout.TransformHex(location.Hex, p.True, p.Believed, -int(p.Veer))
		sightings = append(sightings, playerview.Sighting{
			Name: location.Name, Toward: g.world.Layout.GetBearing(p.Believed, perceivedHex),
			Hexes: g.world.Layout.GetDistance(p.True, location.Hex),
		})
		known := g.getKnowledge(row.Key)
		seesKnownLandmark = seesKnownLandmark || known.Charted
		if !known.Charted && perceivedHex.IsInRange() {
			known.setCharted(location, perceivedHex, p.Lost)
			g.repository.KnownLocations().Put(row.Key, known)
		} else if known.Charted && known.SightRange != location.Range {
			known.SightRange = location.Range
			g.repository.KnownLocations().Put(row.Key, known)
		}
	}
	g.result.PlayerEvents.Sightings = keepLastByKey(sightings, func(s playerview.Sighting) string { return s.Name })
	return seesKnownLandmark
}

// SearchHex searches the party's hex for the known location name, and returns the names of the searcher and the
// location. To players, a search in the wrong hex is identical to a failed roll. A location that travel would discover
// without a check needs no roll.
func (g *Game) SearchHex(name string, options CheckOptions) (string, string, gmview.ActionResult, error) {
	row, err := g.findKnownRow(name)
	if err != nil {
		return "", "", gmview.ActionResult{}, err
	}
	known := row.Value
	watchState := &g.party.ThisWatch
	if slices.Contains(watchState.Searched, row.Key) {
		return "", "", gmview.ActionResult{}, model.ErrAlreadySearched.With(known.Name)
	}
	location, exists := g.repository.Locations().Get(row.Key)
	isHere := exists && location.Hex == g.party.True
	isAutomatic := isHere &&
		(known.isFoundOnEntry(location) || location.Visibility == model.Roadside && g.hasUsedRoute())
	if !isAutomatic && !known.Charted && g.party.Gear.Map != model.QualityMap {
		return "", "", gmview.ActionResult{}, model.ErrRumourNotSearchable.With(known.Name)
	}
	skills, dc := []model.Skill{model.History, model.Investigation, model.Perception}, g.world.Rules.UnfamiliarDC
	if known.Familiar {
		skills, dc = []model.Skill{model.Survival}, g.world.Rules.FamiliarDC
	}
	check, err := g.selectBestCheck(g.listEligibleMembers(), skills, dc, options)
	if err != nil {
		return "", "", gmview.ActionResult{}, err
	}
	watchState.Searched = append(watchState.Searched, row.Key)
	if !known.Divined {
		g.markBusy(check)
	}
	isSuccess := isAutomatic
	if !isAutomatic && !known.Divined {
		roll := check.rollOrEnter(g.newRoller("search", model.NormalizeName(known.Name)), options.Total)
		g.recordSecretRoll(gmview.SecretRoll{Kind: gmview.Search, Subject: known.Name, Roll: roll, Irrelevant: !isHere})
		isSuccess = roll.IsSuccess()
	}
	if isHere && isSuccess {
		g.discoverLocations(LocationRow{row.Key, location})
	}
	return check.member.Name, known.Name, g.takeResult(), nil
}
