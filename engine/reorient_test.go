package engine_test

import (
	"testing"

	"trackless/engine"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/engine/ruleset"
)

func TestReorientMethods(t *testing.T) {
	type testCase struct {
		method   playerview.ReorientMethod
		total    int
		expected state
	}
	stillLost := newLostState("0910", "1009", -1)
	runCases(t, map[string]testCase{
		"tracks at 15": {playerview.Tracks, 15, newOrientedState("1010")},
		"tracks at 14": {playerview.Tracks, 14, stillLost},
		"north at 20":  {playerview.TrueNorth, 20, newOrientedState("0910")},
		"north at 19":  {playerview.TrueNorth, 19, stillLost},
		"chart at 25":  {playerview.NewCourse, 25, newOrientedState("0910")},
		"chart at 24":  {playerview.NewCourse, 24, stillLost},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, failNavigation("N", leftDie), reorientParty(c.method, c.total))
		assertEqual(t, "state", g.getState(), c.expected)
		assertEqual(t, "correction reported", g.watch.Correction != nil, !c.expected.Lost)

		_, _, err := g.Reorient(c.method, engine.CheckOptions{})
		assertError(t, err, model.ErrMethodAlreadyTried)

		g.runSteps(continueCourse())
		assertEqual(t, "activity", g.watch.Activity, playerview.Reoriented)
		assertEqual(t, "state after the watch", g.getState(), c.expected)
	})
}

func TestCourseAfterReorienting(t *testing.T) {
	type testCase struct {
		scenario steps
		method   playerview.ReorientMethod
		expected playerview.CourseKind
	}
	lostByHeading := steps{failNavigation("N", leftDie)}
	lostToDestination := steps{setDestination("1005"), failNavigation("", leftDie)}
	falseArrival := steps{setDestination("1009"), failNavigation("", leftDie)}
	trueArrival := steps{setDestination("1009"), failNavigation("", straightDie)}
	notLost := steps{setDestination("1005"), continueCourse()}
	runCases(t, map[string]testCase{
		"tracks end a heading":        {lostByHeading, playerview.Tracks, playerview.CourseNone},
		"north keeps a heading":       {lostByHeading, playerview.TrueNorth, playerview.CourseByHeading},
		"north drops a destination":   {lostToDestination, playerview.TrueNorth, playerview.CourseNone},
		"chart keeps a destination":   {lostToDestination, playerview.NewCourse, playerview.CourseToDestination},
		"chart after a false arrival": {falseArrival, playerview.NewCourse, playerview.CourseToDestination},
		"chart after a true arrival":  {trueArrival, playerview.NewCourse, playerview.CourseNone},
		"tracks while not lost":       {notLost, playerview.Tracks, playerview.CourseToDestination},
		"north while not lost":        {notLost, playerview.TrueNorth, playerview.CourseToDestination},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, c.scenario...).runSteps(reorientParty(c.method, passingTotal))
		assertEqual(t, "course", g.party.Course.Kind, c.expected)
	})
}

func TestNewCourseReachesOriginalDestination(t *testing.T) {
	g := newTestGame(t, setDestination("1008"), failNavigation("", leftDie),
		reorientParty(playerview.NewCourse, 25), repeatStep(3, continueCourse()))
	assertEqual(t, "state", g.getState(), newOrientedState("1008"))
	assertEqual(t, "stop reason", g.watch.StopReason, playerview.Arrived)
}

func TestBacktracking(t *testing.T) {
	type testCase struct {
		scenario        steps
		expected        state
		expectedTracker string
	}
	// Mira and Tom always follow tracks at DC 15, and never at DC 99.
	tracks := reorientParty(playerview.Tracks, 15)
	next := continueCourse()
	unchanged := newDoubtState("0809", "1008")
	runCases(t, map[string]testCase{
		"one watch per success":     {steps{tracks}, unchanged, "Mira"},
		"rests do not count":        {steps{restWatch(), tracks}, unchanged, "Mira"},
		"no second roll in a watch": {steps{tracks, next}, unchanged, "Mira"},
		"automatic roll":            {steps{tracks, next, next}, newDoubtState("0910", "1009"), "Mira"},
		"last watch fixes":          {steps{tracks, next, next, next}, newOrientedState("1010"), ""},
		"failed automatic roll": {
			steps{tracks, next, setRules(func(r *ruleset.Rules) { r.TracksDC = 99 }), next}, unchanged, "Mira",
		},
		"rest suspends it":      {steps{tracks, next, restWatch()}, unchanged, "Mira"},
		"course ends it":        {steps{tracks, setHeadingNorth}, unchanged, ""},
		"tracker has left":      {steps{tracks, removeMember("Mira")}, unchanged, "Tom"},
		"GM move has no tracks": {steps{misplaceParty("0505", "1007"), tracks}, newOrientedState("0505"), ""},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addMember("Tom", 14, model.Navigator), addMember("Mira", 20),
			failNavigation("N", leftDie), next, failNavigation("N", leftDie)).runSteps(c.scenario...)
		assertEqual(t, "state", g.getState(), c.expected)
		assertEqual(t, "tracker", g.GetPlayerView().Tracker, c.expectedTracker)
	})
}

func TestReorientOptions(t *testing.T) {
	g := newTestGame(t, addCharacter(model.Character{Name: "Ann", Survival: 4, Investigation: 6}),
		addCharacter(model.Character{Name: "Bob", Nature: 2, Perception: 7}), setVeer(1))
	assertEqual(t, "options before doubt", g.GetPlayerView().ReorientOptions, nil)
	g.CallForRecognition(new(12))
	g.runSteps(reorientParty(playerview.TrueNorth, 1))
	assertEqual(t, "options", g.GetPlayerView().ReorientOptions, []playerview.ReorientOption{
		{Method: playerview.Tracks, CharacterName: "Ann", Skill: model.Survival, DC: 15, Probability: 0.5},
		{Method: playerview.TrueNorth, CharacterName: "Bob", Skill: model.Nature, DC: 20, Probability: 0.15, Tried: true},
		{Method: playerview.NewCourse, CharacterName: "Bob", Skill: model.Perception, DC: 25, Probability: 0.15},
	})
}
