package engine_test

import (
	"testing"

	"trackless/engine"
	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestCheckBearings(t *testing.T) {
	type testCase struct {
		veer          gmview.Veer
		total         int
		expectedDoubt bool
	}
	runCases(t, map[string]testCase{
		"lost, at the DC":    {1, 12, true},
		"lost, below the DC": {1, 11, false},
		"not lost":           {0, 20, false},
	}, func(t *testing.T, c testCase) {
		checks := map[string]step{
			"CheckBearings":      checkBearings(c.total),
			"CallForRecognition": func(g *testGame) { g.recordResult(g.CallForRecognition(&c.total), nil) },
		}
		runCases(t, checks, func(t *testing.T, check step) {
			g := newTestGame(t, setVeer(c.veer), check)
			assertEqual(t, "state", g.getState(), state{"1010", "1010", c.veer != 0, c.expectedDoubt, c.veer})
			assertEqual(t, "player events", g.watch.Events, playerview.Events{Doubt: c.expectedDoubt})
			assertEqual(t, "irrelevant", g.getRoll(gmview.Recognition).Irrelevant, c.veer == 0)
		})
	})
}

func TestCheckBearingsAvailability(t *testing.T) {
	type testCase struct {
		scenario     steps
		expectedName string
		expectedErr  error
	}
	tryTracks := reorientParty(playerview.Tracks, 1)
	runCases(t, map[string]testCase{
		"best member":             {steps{addMember("Tom", 5)}, "Tom", nil},
		"role holder":             {steps{addMember("Tom", 0, model.Bearings)}, "Tom", nil},
		"second check in a watch": {steps{checkBearings(1)}, "", model.ErrBearingsAlreadyChecked},
		"next watch":              {steps{checkBearings(1), restWatch()}, "Mira", nil},
		"after Survival":          {steps{tryTracks}, "", model.ErrMemberBusy},
		"after Perception":        {steps{reorientParty(playerview.NewCourse, 1)}, "", model.ErrMemberBusy},
		"after Nature":            {steps{reorientParty(playerview.TrueNorth, 1)}, "Mira", nil},
		"another member is free":  {steps{addMember("Tom", 0), tryTracks}, "Tom", nil},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addCharacter(model.Character{Name: "Mira", Survival: 3, Perception: 9})).runSteps(c.scenario...)
		name, _, err := g.CheckBearings(engine.CheckOptions{})
		assertError(t, err, c.expectedErr)
		assertEqual(t, "member", name, c.expectedName)
	})
}

func TestBearingsDisadvantage(t *testing.T) {
	type testCase struct {
		method   playerview.ReorientMethod
		expected int
	}
	for skill, c := range map[model.Skill]testCase{
		model.Survival:      {playerview.Tracks, -1},
		model.Perception:    {playerview.NewCourse, -1},
		model.Investigation: {playerview.NewCourse, 0},
		model.Nature:        {playerview.TrueNorth, 0},
	} {
		g := newTestGame(t, addMember("Mira", 0), checkBearings(1))
		result, _, err := g.Reorient(c.method, engine.CheckOptions{Skill: skill})
		assertError(t, err, nil)
		assertEqual(t, "net advantage on "+string(skill), result.Roll.GetNetAdvantage(), c.expected)
	}
}

func TestBearingsRole(t *testing.T) {
	type testCase struct {
		scenario      steps
		expectedName  string
		expectedDoubt bool
	}
	runCases(t, map[string]testCase{
		"travel while lost":     {steps{failNavigation("N", leftDie)}, "Mira", true},
		"travel while not lost": {steps{travelToward("N")}, "Mira", false},
		"rest":                  {steps{setVeer(1), restWatch()}, "", false},
		"already checked":       {steps{checkBearings(1), failNavigation("N", leftDie)}, "", false},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addMember("Mira", 11, model.Bearings)).runSteps(c.scenario...)
		assertEqual(t, "member", g.watch.Bearings, c.expectedName)
		assertEqual(t, "doubt", g.watch.Doubt, c.expectedDoubt)
		if c.expectedName != "" {
			assertEqual(t, "net advantage", g.getRoll(gmview.Recognition).GetNetAdvantage(), 0)
		}
	})
}

func TestExtraRecognitionCheck(t *testing.T) {
	type testCase struct {
		scenario      steps
		expectedCount int
	}
	// The party enters 0910, and believes that it is in 1009.
	veerLeft := failNavigation("N", leftDie)
	scrub := setTerrain(model.Scrub, "0910")
	reveal := revealRegion("1009", 0)
	tower := addLandmark("Tower", "0908", 2)
	water := setTerrain(model.Water, "0910")
	runCases(t, map[string]testCase{
		"no clue":                 {steps{veerLeft}, 0},
		"terrain change":          {steps{scrub, veerLeft}, 1},
		"not lost":                {steps{scrub, travelToward("NW")}, 0},
		"already in doubt":        {steps{scrub, setVeer(-1), checkBearings(passingTotal), veerLeft}, 0},
		"chart agrees":            {steps{reveal, veerLeft}, 0},
		"charted terrain differs": {steps{setTerrain(model.Hills, "1009"), reveal, veerLeft}, 1},
		"charted routes differ":   {steps{addRoute(model.Road, "1009 1008"), reveal, veerLeft}, 1},
		"prominent location absent": {
			steps{addLocation("Inn", "1009", model.Prominent), grantKnowledge("Inn", playerview.Familiar), veerLeft}, 1,
		},
		"hidden location absent": {steps{addKnownLocation("Cave", "1009", playerview.Familiar), veerLeft}, 0},
		"known landmark":         {steps{tower, grantKnowledge("Tower", playerview.Familiar), veerLeft}, 1},
		"unknown landmark":       {steps{tower, veerLeft}, 0},
		"blocked":                {steps{water, veerLeft}, 1},
		"blocked twice in a hex": {steps{water, veerLeft, travelToward("N")}, 0},
		"again in the next hex":  {steps{scrub, veerLeft, continueCourse()}, 1},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, setNoticeDC(40)).runSteps(c.scenario...)
		assertEqual(t, "check count", len(g.listRolls(gmview.Recognition)), c.expectedCount)
		assertEqual(t, "doubt event", g.watch.Doubt, false)
	})
}

func TestExtraRecognitionCheckUsesNavigator(t *testing.T) {
	g := newTestGame(t, addMember("Ann", 20), addMember("Bob", 11, model.Navigator),
		setTerrain(model.Scrub, "0910"), failNavigation("N", leftDie))
	assertEqual(t, "member", g.getRoll(gmview.Recognition).CharacterName, "Bob")
	assertEqual(t, "state", g.getState(), newDoubtState("0910", "1009"))
}
