package engine_test

import (
	"testing"

	"trackless/engine"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestMapMigrationMatchesLocations(t *testing.T) {
	type testCase struct {
		oldName      string
		newLocations steps
		// expectedName is empty if the party must forget the location.
		expectedName string
	}
	addInHex := func(name string) step { return addLocation(name, "0505", model.Hidden) }
	runCases(t, map[string]testCase{
		"same name":                 {"Mill", steps{addInHex("Cave"), addInHex("The mill")}, "The mill"},
		"other hex":                 {"Mill", steps{addLocation("Mill", "0707", model.Hidden)}, "Mill"},
		"prefix in another hex":     {"Mill", steps{addLocation("Mill Cellar", "0707", model.Hidden)}, ""},
		"typo in another hex":       {"Wolf Holow", steps{addLocation("Wolf Hollow", "0707", model.Hidden)}, ""},
		"one edit":                  {"Wolf Holow", steps{addInHex("Wolf Hollow")}, "Wolf Hollow"},
		"two edits":                 {"Wlof Holow", steps{addInHex("Wolf Hollow")}, "Wolf Hollow"},
		"three edits":               {"Odl Wlof Holow", steps{addInHex("Old Wolf Hollow")}, ""},
		"two candidates":            {"Wolf Holow", steps{addInHex("Wolf Hollow"), addInHex("Wolf Holo")}, ""},
		"other initial":             {"Camp A", steps{addInHex("Camp B")}, ""},
		"other number":              {"Level 101", steps{addInHex("Level 102")}, ""},
		"two edits in a short word": {"East Gate", steps{addInHex("West Gate")}, ""},
		"additional word":           {"Mill", steps{addInHex("Mill Cellar")}, ""},
		"same notes": {
			"Mill", steps{saveLocation(model.Location{Name: "Granary", Hex: parseHex("0505"), Notes: "Rats."})}, "Granary",
		},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, saveLocation(model.Location{Name: c.oldName, Hex: parseHex("0505"), Notes: "Rats."}),
			grantKnowledge(c.oldName, playerview.Familiar))
		migration := replaceMap(g, engine.MapChange{SameLayout: true}, c.newLocations...)
		if c.expectedName == "" {
			assertEqual(t, "forgotten", migration.ForgottenLocations, []string{c.oldName})
			assertEqual(t, "charted", g.getChartedLocations(), nil)
			return
		}
		assertEqual(t, "forgotten", migration.ForgottenLocations, nil)
		assertEqual(t, "charted", g.getChartedLocations(), map[string]string{c.expectedName: "0505"})
	})
}

func TestImportLocations(t *testing.T) {
	type testCase struct{ importedNames, expectedNames []string }
	runCases(t, map[string]testCase{
		"same name":           {[]string{"wolf holow"}, []string{"Wolf Holow"}},
		"one edit":            {[]string{"Wolf Hollow"}, []string{"Wolf Hollow"}},
		"transposition":       {[]string{"Wlof Holow"}, []string{"Wlof Holow"}},
		"two edits":           {[]string{"Wlof Hollow"}, []string{"Wlof Hollow", "Wolf Holow"}},
		"both names imported": {[]string{"Wolf Hollow", "Wolf Holow"}, []string{"Wolf Hollow", "Wolf Holow"}},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addLocation("Wolf Holow", "0505", model.Hidden))
		var imported []model.Location
		for _, name := range c.importedNames {
			imported = append(imported, model.Location{Name: name, Hex: parseHex("0505")})
		}
		result, err := g.ImportLocations(imported)
		assertError(t, err, nil)
		var names []string
		for _, location := range g.ListLocations(0, 10) {
			names = append(names, location.Name)
		}
		assertEqual(t, "names", names, c.expectedNames)
		assertEqual(t, "added count", result.AddedCount, len(c.expectedNames)-1)
		assertEqual(t, "updated count", result.UpdatedCount, len(imported)-result.AddedCount)
	})
}
