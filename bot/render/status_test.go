package render

import (
	"testing"

	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestStatusFields(t *testing.T) {
	empty := playerview.Party{
		TerrainName: "hills", Clock: buildClock(1, model.Dawn), Weather: model.Fog, Gear: model.Gear{Map: model.NoMap},
		Course: playerview.Course{Kind: playerview.CourseNone},
	}
	equipped := empty
	equipped.Course = playerview.Course{Kind: playerview.CourseByHeading, Heading: "N"}
	equipped.Pace = model.Slow
	equipped.Gear = model.Gear{Map: model.RoughMap, Compass: true, Boat: true, TracksRations: true, Rations: 2}
	equipped.Members = []model.Character{{Name: "Ann"}, {Name: "Bob", Survival: -1, Roles: []model.Role{model.Lookout}}}
	equipped.Exits = []playerview.Exit{
		{Route: model.River, Toward: "S"}, {Route: model.Road, Toward: "NE"}, {Route: model.Road, Toward: "SW"},
	}
	const inlineFields = "Position: 0000 hills | Watch: 0 · Day 1, Dawn | Weather: fog | "
	assertTexts(t, []textCase{
		{formatFieldList(FormatStatus(empty).Fields), inlineFields + "Course: None. `/course set` gives one.\n" +
			"Gear: No map, compass or boat\nMembers: Nobody yet. `/party join` adds a character.\n"},
		{formatFieldList(FormatStatus(equipped).Fields), inlineFields + "Course: Heading north at a slow pace.\n" +
			"Ways that the party sees: Road NE and SW; river S\nGear: A rough map, a compass, a boat and 2 rations\n" +
			"Members: **Ann**, Survival +0\n**Bob**, Survival -1 · lookout\n"},
		{
			formatCourseStatus(playerview.Party{Tracker: "Ann", Progress: -model.Mile}),
			"Back along its own tracks. 1 mile short of the middle of the hex.",
		},
		{
			formatCourseStatus(playerview.Party{Tracker: "Ann", Progress: model.Mile, WatchSpent: true}),
			"Back along its own tracks. 1 mile past the middle of the hex. This watch is spent on finding the way.",
		},
	})
}

func TestFormatCharacter(t *testing.T) {
	const skills = "Navigation: **+3** by day, **+5** with a compass, **+2** at night.\n" +
		"Survival +3 · Nature +0 · Investigation +0 · Perception +0 · History +0"
	bonus := model.NavigationBonus{Day: 3, Compass: 5, Night: 2}
	ranger := model.Character{Survival: 3, Favoured: []model.Terrain{model.Hills}, Reliable: []model.Skill{model.Nature}}
	assertTexts(t, []textCase{
		{FormatCharacter(model.Character{Survival: 3}, bonus), skills},
		{FormatCharacter(ranger, bonus), skills + "\nNatural Explorer: hills.\nReliable Talent: nature."},
	})
}
