package engine

import (
	"slices"

	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// LocationKnowledge is a party's knowledge of a location. It has its own copy of the text that players may read, so
// that no player view reads the GM's rows.
type LocationKnowledge struct {
	Name string
	Kind model.LocationKind
	// Description is set when the party discovers the location.
	Description string
	// Charted is set if the location is on the party's chart, at Hex. Otherwise it is a rumour.
	Charted bool
	Hex     hex.Hex
	// Provisional is set if it was charted while lost. A position correction moves it to True.
	Provisional bool
	True        hex.Hex
	// SightRange is a landmark's range in hexes when the party last charted or sighted it, and 0 for other locations.
	SightRange int

	Directions, Familiar, Divined, Found bool
}

type knowledgeRow = Row[LocationID, LocationKnowledge]

// setCharted charts location at chartedHex.
func (k *LocationKnowledge) setCharted(location model.Location, chartedHex hex.Hex, isProvisional bool) {
	k.Name, k.Kind = location.Name, location.Kind
	k.Charted, k.Provisional = true, isProvisional
	k.Hex, k.True = chartedHex, location.Hex
	k.SightRange = location.Range
}

func (k LocationKnowledge) toView() playerview.KnownLocation {
	known := playerview.KnownLocation{Name: k.Name, Hex: k.Hex, Description: k.Description}
	switch {
	case k.Divined:
		known.Knowledge = playerview.Divined
	case k.Familiar:
		known.Knowledge = playerview.Familiar
	case k.Directions:
		known.Knowledge = playerview.Directions
	case k.Charted:
		known.Knowledge = playerview.Sighted
	default:
		known.Knowledge = playerview.Rumour
	}
	return known
}

// addKnowledge adds level to the party's knowledge of location. Any level but Rumour charts it at its true hex.
func (g *Game) addKnowledge(location LocationRow, level playerview.KnowledgeLevel) LocationKnowledge {
	known := g.getKnowledge(location.Key)
	known.Name = location.Value.Name
	if level != playerview.Rumour {
		known.setCharted(location.Value, location.Value.Hex, false)
	}
	known.Directions = known.Directions || level == playerview.Directions
	known.Familiar = known.Familiar || level == playerview.Familiar
	known.Divined = known.Divined || level == playerview.Divined
	g.repository.KnownLocations().Put(location.Key, known)
	return known
}

// GrantKnowledge adds level to the party's knowledge of the location with id, and never removes knowledge. A location
// that is divined in the party's true hex is discovered immediately.
func (g *Game) GrantKnowledge(
	id LocationID, level playerview.KnowledgeLevel,
) (playerview.KnownLocation, gmview.ActionResult, error) {
	location, err := g.GetLocation(id)
	if err != nil {
		return playerview.KnownLocation{}, gmview.ActionResult{}, err
	}
	known := g.addKnowledge(location, level)
	if level == playerview.Divined && location.Value.Hex == g.party.True {
		g.discoverLocations(location)
	}
	return known.toView(), g.takeResult(), nil
}

// ListKnownLocations lists the party's known locations alphabetically.
func (g *Game) ListKnownLocations(skip, limit int) []playerview.KnownLocation {
	return toKnownLocationViews(g.repository.KnownLocations().ListByPrefix("", skip, limit))
}

// FindKnownLocation returns the party's knowledge of the location name.
func (g *Game) FindKnownLocation(name string) (playerview.KnownLocation, error) {
	row, err := g.findKnownRow(name)
	return row.Value.toView(), err
}

// SearchKnownLocations lists the known locations whose names match text by prefix or subsequence.
func (g *Game) SearchKnownLocations(text string, limit int) []playerview.KnownLocation {
	return toKnownLocationViews(searchByName(g.repository.KnownLocations(), text, limit))
}

func toKnownLocationViews(rows []knowledgeRow) []playerview.KnownLocation {
	return mapSlice(listValues(rows), LocationKnowledge.toView)
}

// searchByName lists up to limit prefix matches for text and, if there are fewer, up to limit subsequence matches.
func searchByName[V any](rows Table[LocationID, V], text string, limit int) []Row[LocationID, V] {
	found := rows.ListByPrefix(model.NormalizeName(text), 0, limit)
	if len(found) == limit {
		return found
	}
	for _, row := range rows.ListBySubsequence(model.NormalizeName(text), limit) {
		if !slices.ContainsFunc(found, func(existing Row[LocationID, V]) bool { return existing.Key == row.Key }) {
			found = append(found, row)
		}
	}
	return found
}

// findKnownRow reads only the party's knowledge, so a secret location and a nonexistent one give the same error.
func (g *Game) findKnownRow(text string) (knowledgeRow, error) {
	return findLocationByName(g.repository.KnownLocations(), text,
		func(k LocationKnowledge) (string, hex.Hex) { return k.Name, k.Hex }, model.ErrLocationNotKnown)
}
