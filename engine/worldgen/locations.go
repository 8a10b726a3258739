package worldgen

import (
	"slices"

	"trackless/engine/model"
)

const (
	landCellsPerLocation = 20
	// maxTrailCost is the maximum path cost from a route to a roadside location.
	maxTrailCost = 30
)

// addLocations adds a location for each settlement, and then the other locations.
func (g *generator) addLocations(settlements []settlement) {
	expander := newTemplateExpander(g.random)
	var settlementCells []cell
	locationIndexes := map[cell]int{}
	for i, s := range settlements {
		locationIndexes[s.cell] = i
		settlementCells = append(settlementCells, s.cell)
		g.worldMap.Locations = append(g.worldMap.Locations, g.newSettlementLocation(s, expander))
	}
	nearest := g.findShortestPaths(settlementCells, computeUniformCost).source
	for _, s := range g.choosePlacements(settlementCells) {
		home := &g.worldMap.Locations[locationIndexes[nearest[s.cell]]]
		location := expander.newLocation(s.template, g.getHex(s.cell), home.Name)
		if location.Visibility == model.Hidden {
			home.Notes += " " + expander.expandTemplate("{informant}", "") + " knows the way to " + location.Name + "."
		}
		g.worldMap.Locations = append(g.worldMap.Locations, location)
	}
}

func (g *generator) newSettlementLocation(s settlement, expander *templateExpander) model.Location {
	setting, ending := "{inland}", "{ending}"
	switch {
	case g.countNeighbors(s.cell, g.isWater) > 0:
		setting, ending = "{waterside}", "{shore ending}"
	case g.hasRiver[s.cell]:
		setting, ending = "{riverside}", "{river ending}"
	}
	return expander.newLocation(locationTemplate{
		s.kind, model.Prominent, nil,
		"{root}" + ending, "{" + string(s.kind) + "} " + setting + ". {custom}.", "{trouble}.",
	}, g.getHex(s.cell), "")
}

type placement struct {
	cell     cell
	template locationTemplate
}

// choosePlacements chooses a cell and a template for each location that is not a settlement, and adds trails to the
// roadside ones. It cycles through the visibilities, so that a small map has all of them.
func (g *generator) choosePlacements(settlementCells []cell) []placement {
	visibilityCycle := []model.Visibility{
		model.Roadside, model.Landmark, model.Hidden, model.Prominent,
		model.Hidden, model.Roadside, model.Hidden, model.Roadside,
	}
	land := shuffleSlice(g.random, g.filterCells(g.isLand))
	targetCount := min(max(len(land)/landCellsPerLocation, 4), model.MaxLocations-len(settlementCells))
	exclusion := g.newExclusionMask(min(1+len(land)/60, 2))
	for _, c := range settlementCells {
		exclusion.reserveCell(c)
	}
	paths := g.findShortestPaths(g.filterCells(g.isOnRoute), g.computeRoadCost)
	templates := shuffleSlice(g.random, listLocationTemplates())

	var placements []placement
	for _, c := range land {
		visibility := visibilityCycle[len(placements)%len(visibilityCycle)]
		if len(placements) == targetCount {
			break
		}
		isFarFromRoute := visibility == model.Roadside && paths.cost[c] > maxTrailCost
		isHiddenOnRoute := visibility == model.Hidden && g.hasRoute[c]
		if isFarFromRoute || isHiddenOnRoute || !exclusion.reserveCell(c) {
			continue
		}
		// templates is in least-recently-used order, to minimize repetition.
		i := slices.IndexFunc(templates, func(template locationTemplate) bool {
			return template.visibility == visibility && g.isTemplateAllowed(template, c)
		})
		placements = append(placements, placement{c, moveToEnd(templates, i)})
		if visibility == model.Roadside {
			g.addRouteToSource(model.Trail, paths, c)
		}
	}
	return placements
}

func (g *generator) isTemplateAllowed(template locationTemplate, c cell) bool {
	if template.kind == model.Inn {
		routes := g.worldMap.Tiles[g.getHex(c)].Routes
		return routes.Road|routes.Track != 0
	}
	return template.terrains == nil || slices.Contains(template.terrains, g.tiles[c].Terrain)
}
