package render

import (
	"testing"

	"trackless/engine/model"
	"trackless/engine/ruleset"
)

func TestFormatTerrainDCs(t *testing.T) {
	rules := ruleset.DefaultRules()
	rules.TerrainDCs = map[model.Terrain]int{model.Jungle: 18}
	assertTexts(t, []textCase{{
		FormatTerrainDCs(rules),
		"Plains, farmland and forest: navigate 12, forage 10\n" +
			"Scrub, hills, mountains, swamp and water: navigate 12, forage 15\n" +
			"Jungle: navigate **18** (default 12), forage 10\n" +
			"Desert, badlands and tundra: navigate 12, forage 20",
	}})
}
