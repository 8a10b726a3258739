package engine_test

import (
	"cmp"
	"slices"

	"trackless/engine"
	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/engine/ruleset"
)

// Each function in this file returns a step, which fails the test if its action returns an error.

func combineSteps(scenario ...step) step { return func(g *testGame) { g.runSteps(scenario...) } }

func repeatStep(count int, repeated step) step {
	return combineSteps(slices.Repeat(steps{repeated}, count)...)
}

func setRules(change func(*ruleset.Rules)) step {
	return func(g *testGame) {
		rules := g.GetWorld().Rules
		change(&rules)
		g.SetRules(rules)
	}
}

// setNoticeDC decides the recognition checks for which no total can be entered.
func setNoticeDC(dc int) step { return setRules(func(r *ruleset.Rules) { r.NoticeDC = dc }) }

func setClimate(climate model.Climate) step {
	return setRules(func(r *ruleset.Rules) { r.Climate = climate })
}

// setMissingTiles changes the kind of world, and gives it plains in labels.
func setMissingTiles(policy engine.MissingTilePolicy, labels string) step {
	return combineSteps(func(g *testGame) { g.world.MissingTiles = policy }, setTerrain(model.Plains, labels))
}

func setTerrain(terrain model.Terrain, labels string) step {
	return func(g *testGame) {
		for _, h := range parseHexes(labels) {
			_, err := g.SetTerrain(h, 0, terrain, "")
			assertError(g.t, err, nil)
		}
		g.ChartCurrentHex()
	}
}

func addRoute(kind model.Route, waypoints string) step {
	return func(g *testGame) {
		_, err := g.EditRoute(kind, parseHexes(waypoints), false)
		assertError(g.t, err, nil)
		g.ChartCurrentHex()
	}
}

func saveLocation(location model.Location) step {
	return func(g *testGame) {
		_, err := g.AddLocation(location)
		assertError(g.t, err, nil)
	}
}

func addLocation(name, label string, visibility model.Visibility) step {
	return saveLocation(model.Location{Name: name, Hex: parseHex(label), Visibility: visibility})
}

func addLandmark(name, label string, sightRange int) step {
	return saveLocation(model.Location{Name: name, Hex: parseHex(label), Visibility: model.Landmark, Range: sightRange})
}

func grantKnowledge(name string, level playerview.KnowledgeLevel) step {
	return func(g *testGame) {
		_, result, err := g.GrantKnowledge(g.getLocationID(name), level)
		g.recordResult(result, err)
	}
}

// addKnownLocation adds a hidden location that the party knows at level.
func addKnownLocation(name, label string, level playerview.KnowledgeLevel) step {
	return combineSteps(addLocation(name, label, model.Hidden), grantKnowledge(name, level))
}

func revealRegion(center string, radius int) step {
	return func(g *testGame) {
		_, _, err := g.RevealRegion(parseHex(center), radius)
		assertError(g.t, err, nil)
	}
}

func addCharacter(character model.Character) step {
	return func(g *testGame) {
		member, err := g.FindOrCreateMember(character.Name, character.Player)
		assertError(g.t, err, nil)
		member.Character = character
		member.Training = cmp.Or(character.Training, model.Untrained)
		g.SaveMember(member)
	}
}

func addMember(name string, survival int, roles ...model.Role) step {
	return addCharacter(model.Character{Name: name, Survival: survival, Roles: roles})
}

func removeMember(name string) step { return func(g *testGame) { g.RemoveMember(g.getMember(name)) } }

func setGear(gear model.Gear) step {
	gear.Map = cmp.Or(gear.Map, model.NoMap)
	return func(g *testGame) { g.SetGear(gear) }
}

func addBoat() step { return setGear(model.Gear{Boat: true}) }

func setRations(count int) step { return setGear(model.Gear{TracksRations: true, Rations: count}) }

func setPace(pace model.Pace) step { return func(g *testGame) { g.SetPace(pace) } }

func setWeather(weather model.Weather) step { return func(g *testGame) { g.party.Weather = weather } }

func setClock(day int, time model.TimeOfDay) step {
	return func(g *testGame) { g.recordResult(g.SetClock(model.GameTime{Day: day, Time: time}), nil) }
}

func setVeer(veer gmview.Veer) step { return func(g *testGame) { g.SetVeer(veer) } }

func moveParty(label string) step {
	return func(g *testGame) { g.recordResult(g.MoveParty(parseHex(label), nil)) }
}

func misplaceParty(trueHex, believedHex string) step {
	return func(g *testGame) { g.recordResult(g.MoveParty(parseHex(trueHex), new(parseHex(believedHex)))) }
}

func setHeadingNorth(g *testGame) { g.SetHeading("N") }

func setDestination(text string) step {
	return func(g *testGame) {
		destination, err := g.FindDestination(text)
		assertError(g.t, err, nil)
		assertError(g.t, g.SetDestination(destination), nil)
	}
}

func followRoute(route model.Route, toward hex.Direction) step {
	return func(g *testGame) { assertError(g.t, g.FollowRoute(route, toward), nil) }
}

// advanceWatch passes one watch. By default its navigation check succeeds and its encounter die has no effect.
func advanceWatch(options engine.AdvanceOptions) step {
	options.Total = cmp.Or(options.Total, new(passingTotal))
	options.EncounterDie = cmp.Or(options.EncounterDie, uneventfulDie)
	return func(g *testGame) {
		result, err := g.Advance(options)
		assertError(g.t, err, nil)
		g.watch = result.Watches[0]
		g.gmEvents = result.GMEvents[0]
	}
}

func continueCourse() step { return advanceWatch(engine.AdvanceOptions{}) }

func travelToward(heading hex.Direction) step {
	return advanceWatch(engine.AdvanceOptions{Heading: heading})
}

func restWatch() step { return advanceWatch(engine.AdvanceOptions{Rest: true}) }

// failNavigation travels for a watch with a failed check. An empty heading keeps the course.
func failNavigation(heading hex.Direction, veerDie int) step {
	return advanceWatch(engine.AdvanceOptions{Heading: heading, Total: new(failingTotal), VeerDie: veerDie})
}

func checkBearings(total int) step {
	return func(g *testGame) {
		_, result, err := g.CheckBearings(engine.CheckOptions{Total: &total})
		g.recordResult(result, err)
	}
}

func reorientParty(method playerview.ReorientMethod, total int) step {
	return func(g *testGame) {
		_, result, err := g.Reorient(method, engine.CheckOptions{Total: &total})
		g.recordResult(result, err)
	}
}

func fixPosition() step { return reorientParty(playerview.TrueNorth, passingTotal) }

func searchHex(name string, total int) step {
	return func(g *testGame) {
		_, _, result, err := g.SearchHex(name, engine.CheckOptions{Total: &total})
		g.recordResult(result, err)
	}
}
