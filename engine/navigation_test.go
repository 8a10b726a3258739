package engine_test

import (
	"testing"

	"trackless/engine"
	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/engine/ruleset"
)

func TestNavigationProficiency(t *testing.T) {
	const ability = 4
	type testCase struct {
		training    model.Training
		proficiency int
		// expected is the proficiency added by day, with a compass, at night, and with both.
		expected [4]int
	}
	runCases(t, map[string]testCase{
		"untrained":     {model.Untrained, 3, [4]int{0, 0, 0, 0}},
		"half +3":       {model.Half, 3, [4]int{1, 3, 1, 3}},
		"half +2":       {model.Half, 2, [4]int{1, 2, 1, 2}},
		"proficient +3": {model.Proficient, 3, [4]int{3, 6, 1, 3}},
		"proficient +2": {model.Proficient, 2, [4]int{2, 4, 1, 2}},
		"proficient +5": {model.Proficient, 5, [4]int{5, 10, 2, 5}},
		"expertise +3":  {model.Expertise, 3, [4]int{6, 6, 3, 3}},
		"expertise +6":  {model.Expertise, 6, [4]int{12, 12, 6, 6}},
	}, func(t *testing.T, c testCase) {
		character := model.Character{
			Name: "Mira", Training: c.training, Proficiency: c.proficiency, Survival: ability + c.expected[0],
		}
		compass := setGear(model.Gear{Compass: true})
		var actual [4]int
		for i, scenario := range []steps{{}, {compass}, {setClock(1, model.Night)}, {compass, setClock(1, model.DeepNight)}} {
			g := newTestGame(t, scenario...).runSteps(addCharacter(character), travelToward("N"))
			actual[i] = sumModifiers(g.getRoll(gmview.Navigation).Roll) - ability
		}
		assertEqual(t, "proficiency", actual, c.expected)
		assertEqual(t, "GetNavigationBonus", engine.GetNavigationBonus(character), model.NavigationBonus{
			Day: ability + c.expected[0], Compass: ability + c.expected[1], Night: ability + c.expected[2],
		})
	})
}

func TestNavigationAdvantage(t *testing.T) {
	type testCase struct {
		scenario steps
		expected int
	}
	roughMap := setGear(model.Gear{Map: model.RoughMap})
	toMill := setDestination("Mill")
	addMill := func(level playerview.KnowledgeLevel) step { return addKnownLocation("Mill", "1005", level) }
	addLandmarkMill := func(sightRange int) step {
		return combineSteps(addLandmark("Mill", "1005", sightRange), grantKnowledge("Mill", playerview.Familiar))
	}
	runCases(t, map[string]testCase{
		"no modifier":                {nil, 0},
		"rough map":                  {steps{roughMap}, 1},
		"quality map":                {steps{setGear(model.Gear{Map: model.QualityMap})}, 1},
		"cloudy":                     {steps{setWeather(model.Cloudy)}, 0},
		"rain":                       {steps{setWeather(model.Rain)}, -1},
		"fog":                        {steps{setWeather(model.Fog)}, -1},
		"snow":                       {steps{setWeather(model.Snow)}, -1},
		"storm":                      {steps{setWeather(model.Storm)}, -1},
		"two advantages cancel rain": {steps{roughMap, addMill(playerview.Directions), toMill, setWeather(model.Rain)}, 0},
		"revealed hex":               {steps{revealRegion("1010", 0)}, 1},
		"only the next hex revealed": {steps{revealRegion("1009", 0)}, 0},
		"revealed hex after a visit": {steps{revealRegion("1009", 0), continueCourse()}, 1},
		"believed hex revealed":      {steps{revealRegion("1010", 0), misplaceParty("0505", "1010")}, 1},
		"only the true hex revealed": {steps{revealRegion("0505", 0), misplaceParty("0505", "1010")}, 0},
		"hex charted by the party":   {steps{continueCourse(), travelToward("S")}, 0},
		"directions":                 {steps{addMill(playerview.Directions), toMill}, 1},
		"directions, by heading":     {steps{addMill(playerview.Directions)}, 0},
		"directions to another hex":  {steps{addMill(playerview.Directions), setDestination("1006")}, 0},
		"divination":                 {steps{addMill(playerview.Divined), toMill}, 1},
		"familiarity":                {steps{addMill(playerview.Familiar), toMill}, 0},
		"landmark at its range":      {steps{addLandmarkMill(5), toMill}, 1},
		"landmark beyond its range":  {steps{addLandmarkMill(4), toMill}, 0},
		"true hex beyond the range":  {steps{addLandmarkMill(5), toMill, misplaceParty("1011", "1010")}, 0},
		"navigator checked bearings": {steps{addMember("Mira", 0), checkBearings(1)}, -1},
		"navigator has bearings":     {steps{addMember("Mira", 0, model.Bearings)}, -1},
		"another member has bearings": {
			steps{addMember("Mira", 0, model.Navigator), addMember("Tom", 0, model.Bearings)}, 0,
		},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, setHeadingNorth).runSteps(c.scenario...).runSteps(continueCourse())
		assertEqual(t, "net advantage", g.getRoll(gmview.Navigation).GetNetAdvantage(), c.expected)
	})
}

func TestNavigationCheckCount(t *testing.T) {
	type testCase struct {
		scenario steps
		expected int
	}
	river := addRoute(model.River, "1010 1005")
	addExplorer := func(terrain model.Terrain) step {
		return addCharacter(model.Character{Name: "Tom", Favoured: []model.Terrain{terrain}})
	}
	chartCourse := combineSteps(reorientParty(playerview.NewCourse, 25), restWatch())
	runCases(t, map[string]testCase{
		"cross-country":             {nil, 1},
		"several hexes in a watch":  {steps{setRules(func(r *ruleset.Rules) { r.HexMiles = 3 })}, 1},
		"road":                      {steps{addRoute(model.Road, "1010 1005")}, 0},
		"track":                     {steps{addRoute(model.Track, "1010 1005")}, 0},
		"trail":                     {steps{addRoute(model.Trail, "1010 1005")}, 0},
		"road through another face": {steps{addRoute(model.Road, "1010 1011")}, 1},
		"three miles past a road":   {steps{addRoute(model.Road, "1010 1009"), setPace(model.Fast)}, 1},
		"river bank":                {steps{river}, 1},
		"river by boat":             {steps{river, addBoat()}, 0},
		"rivers-guide":              {steps{river, setRules(func(r *ruleset.Rules) { r.RiversGuide = true })}, 0},
		"favoured terrain":          {steps{addMember("Mira", 5, model.Navigator), addExplorer(model.Plains)}, 0},
		"other favoured terrain":    {steps{addExplorer(model.Forest)}, 1},
		"waiver":                    {steps{chartCourse}, 0},
		"waiver used":               {steps{chartCourse, travelToward("N")}, 1},
		"waiver kept on a road":     {steps{chartCourse, addRoute(model.Road, "1010 1009"), travelToward("N")}, 0},
		"no waiver for a failure":   {steps{reorientParty(playerview.NewCourse, 24), restWatch()}, 1},
		"no waiver for true north":  {steps{fixPosition(), restWatch()}, 1},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, c.scenario...).runSteps(travelToward("N"))
		assertEqual(t, "check count", len(g.listRolls(gmview.Navigation)), c.expected)
	})
}

func TestNavigationDCAndPaceModifier(t *testing.T) {
	type testCase struct {
		scenario                     steps
		expectedDC, expectedModifier int
	}
	byTerrain := setRules(func(r *ruleset.Rules) { r.DCByTerrain = true })
	byPace := setRules(func(r *ruleset.Rules) { r.PaceNavigation = true })
	runCases(t, map[string]testCase{
		"default":               {steps{setTerrain(model.Forest, "1010"), setPace(model.Fast)}, 12, 0},
		"navigation-dc":         {steps{setRules(func(r *ruleset.Rules) { r.NavigationDC = 17 })}, 17, 0},
		"dc-by-terrain, plains": {steps{byTerrain, setTerrain(model.Forest, "1009")}, 8, 0},
		"dc-by-terrain, forest": {steps{byTerrain, setTerrain(model.Forest, "1010")}, 15, 0},
		"pace-navigation, slow": {steps{byPace, setPace(model.Slow)}, 12, 5},
		"pace-navigation, fast": {steps{byPace, setPace(model.Fast)}, 12, -5},
	}, func(t *testing.T, c testCase) {
		roll := newTestGame(t, c.scenario...).runSteps(travelToward("N")).getRoll(gmview.Navigation)
		assertEqual(t, "DC", roll.DC, c.expectedDC)
		assertEqual(t, "modifier", sumModifiers(roll.Roll), c.expectedModifier)
	})
}

func TestNavigatorSelection(t *testing.T) {
	type testCase struct {
		scenario         steps
		expectedModifier int
	}
	runCases(t, map[string]testCase{
		"no members":       {nil, 0},
		"best at Survival": {steps{addMember("Ann", 1), addMember("Bob", 5), addMember("Cal", 3)}, 5},
		"role holder":      {steps{addMember("Ann", 5), addMember("Bob", -1, model.Navigator)}, -1},
	}, func(t *testing.T, c testCase) {
		roll := newTestGame(t, c.scenario...).runSteps(travelToward("N")).getRoll(gmview.Navigation)
		assertEqual(t, "skill", roll.Skill, model.Survival)
		assertEqual(t, "modifier", sumModifiers(roll.Roll), c.expectedModifier)
	})
}
