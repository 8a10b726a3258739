package render

import (
	"fmt"

	"trackless/engine/model"
	"trackless/engine/ruleset"
)

// FormatTerrainDCs lists the DCs of each terrain, with one line for terrains whose DCs are equal.
func FormatTerrainDCs(rules ruleset.Rules) string {
	var order []string
	terrainsByDCs := map[string][]model.Terrain{}
	defaults := ruleset.DefaultRules()
	for _, t := range model.ListTerrains() {
		dcs := "navigate " + formatDCWithDefault(rules.NavigationDCIn(t), defaults.NavigationDCIn(t)) +
			", forage " + formatDCWithDefault(rules.ForageDCIn(t), defaults.ForageDCIn(t))
		if terrainsByDCs[dcs] == nil {
			order = append(order, dcs)
		}
		terrainsByDCs[dcs] = append(terrainsByDCs[dcs], t)
	}
	var lines Lines
	for _, dcs := range order {
		lines.Add(CapitalizeFirst(FormatList(terrainsByDCs[dcs])) + ": " + dcs)
	}
	return lines.String()
}

func formatDCWithDefault(dc, defaultDC int) string {
	if dc == defaultDC {
		return fmt.Sprint(dc)
	}
	return fmt.Sprintf("**%d** (default %d)", dc, defaultDC)
}
