package engine

import (
	"cmp"
	"slices"

	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// LocationID identifies a location in a world.
type LocationID int

// LocationRow is a location with its id.
type LocationRow = Row[LocationID, model.Location]

// FindLocation finds any location of the world by name. Only a GM may see the result.
func (g *Game) FindLocation(text string) (LocationRow, error) {
	return findLocationByName(g.repository.Locations(), text,
		func(location model.Location) (string, hex.Hex) { return location.Name, location.Hex }, model.ErrUnknownLocation)
}

// LocationListItem is a location with the party's knowledge level, which is empty if the party does not know it.
type LocationListItem struct {
	model.Location
	Knowledge playerview.KnowledgeLevel
}

// ListLocations lists the world's locations alphabetically, for a GM.
func (g *Game) ListLocations(skip, limit int) []LocationListItem {
	var locations []LocationListItem
	for _, row := range g.repository.Locations().ListByPrefix("", skip, limit) {
		item := LocationListItem{Location: row.Value}
		if known, ok := g.repository.KnownLocations().Get(row.Key); ok {
			item.Knowledge = known.toView().Knowledge
		}
		locations = append(locations, item)
	}
	return locations
}

// SearchLocations lists the locations whose names match text by prefix or subsequence, for a GM.
func (g *Game) SearchLocations(text string, limit int) []model.Location {
	return listValues(searchByName(g.repository.Locations(), text, limit))
}

// ListLocationsHere lists the locations in the party's true hex, for a GM.
func (g *Game) ListLocationsHere() []model.Location { return listValues(g.listCurrentHexLocations()) }

// AddLocation adds location to the map, and returns it with its defaults applied.
func (g *Game) AddLocation(location model.Location) (model.Location, error) {
	id, err := g.allocateLocationID()
	if err != nil {
		return location, err
	}
	return g.EditLocation(id, location)
}

// allocateLocationID counts one more location, and returns its id.
func (g *Game) allocateLocationID() (LocationID, error) {
	if g.world.LocationCount >= model.MaxLocations {
		return 0, model.ErrLocationLimit.With(model.MaxLocations)
	}
	g.world.LocationCount++
	g.world.LastLocationID++
	return g.world.LastLocationID, nil
}

// EditLocation stores location under id, and returns it with its defaults applied. The caller must then call
// UpdateKnownLocation for each party.
func (g *Game) EditLocation(id LocationID, location model.Location) (model.Location, error) {
	if err := g.checkOnMap(location.Hex); err != nil {
		return location, err
	}
	name := getLocationName(location)
	isDuplicate := func(row LocationRow) bool { return row.Key != id && getLocationName(row.Value) == name }
	if slices.ContainsFunc(g.repository.Locations().ListWithin(newHexBounds(location.Hex)), isDuplicate) {
		return location, model.ErrDuplicateLocation.With(location.Hex, location.Name)
	}
	location = applyLocationDefaults(location)
	g.repository.Locations().Put(id, location)
	return location, nil
}

func applyLocationDefaults(location model.Location) model.Location {
	location.Kind = cmp.Or(location.Kind, model.Site)
	location.Visibility = cmp.Or(location.Visibility, model.Hidden)
	location.Range = max(location.Range, 1)
	if location.Visibility != model.Landmark {
		location.Range = 0
	}
	return location
}

// UpdateKnownLocation copies the text of location to the party's knowledge of it. The charted hex does not change.
func (g *Game) UpdateKnownLocation(id LocationID, location model.Location) {
	if known, ok := g.repository.KnownLocations().Get(id); ok {
		known.Name, known.Kind = location.Name, location.Kind
		if known.Found {
			known.Description = location.Description
		}
		g.repository.KnownLocations().Put(id, known)
	}
}

// RemoveLocation deletes the location with id from the map.
func (g *Game) RemoveLocation(id LocationID) {
	g.repository.Locations().Delete(id)
	g.world.LocationCount--
}

// ForgetLocation deletes the party's knowledge of the location with id.
func (g *Game) ForgetLocation(id LocationID) { g.repository.KnownLocations().Delete(id) }

// LocationImportResult is the result of ImportLocations.
type LocationImportResult struct {
	AddedCount, UpdatedCount int
	OffMap                   []model.Location
	// Renamed lists the locations whose names were corrected. The caller must pass them to UpdateKnownLocation for each
	// party.
	Renamed []LocationRow
}

// ImportLocations adds locations to the map. One that matches an existing location in its hex, by name or with one
// letter corrected, updates that location's description and notes where its own are not empty.
func (g *Game) ImportLocations(locations []model.Location) (LocationImportResult, error) {
	var result LocationImportResult
	existing := g.repository.Locations().ListAll()
	rowsByName := indexByName(existing)
	candidates := groupUnmatchedByHex(existing, newSet(locations, getLocationName))
	for _, location := range locations {
		name := getLocationName(location)
		row, exists := rowsByName[name]
		isCorrection := false
		if !exists {
			row, isCorrection = findCorrection(candidates[location.Hex], func(old model.Location) bool {
				return isTypo(old.Name, location.Name, 1)
			})
		}
		switch {
		case exists || isCorrection:
			row.Value.Description = cmp.Or(location.Description, row.Value.Description)
			row.Value.Notes = cmp.Or(location.Notes, row.Value.Notes)
			result.UpdatedCount++
		case g.getTile(location.Hex).Terrain == model.TerrainOffMap:
			result.OffMap = append(result.OffMap, location)
			continue
		default:
			id, err := g.allocateLocationID()
			if err != nil {
				return result, err
			}
			row = LocationRow{id, applyLocationDefaults(location)}
			result.AddedCount++
		}
		if isCorrection {
			row.Value.Name = location.Name
			result.Renamed = append(result.Renamed, row)
			candidates[location.Hex] = slices.DeleteFunc(candidates[location.Hex],
				func(candidate LocationRow) bool { return candidate.Key == row.Key })
		}
		rowsByName[name] = row
		g.repository.Locations().Put(row.Key, row.Value)
	}
	return result, nil
}
