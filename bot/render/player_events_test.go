package render

import (
	"strings"
	"testing"

	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestFormatReorientResult(t *testing.T) {
	corrected := playerview.Events{Correction: &playerview.PositionCorrection{}}
	formatOutcome := func(method playerview.ReorientMethod, total int, events playerview.Events) string {
		result := playerview.ReorientResult{Method: method, Roll: playerview.Roll{DC: 10, Total: total}}
		_, outcome, _ := strings.Cut(FormatReorientResult(result, events), "\n")
		return outcome
	}
	assertTexts(t, []textCase{
		{formatOutcome(playerview.Tracks, 9, playerview.Events{}), "The tracks are too faint to tell anything."},
		{formatOutcome(playerview.NewCourse, 9, playerview.Events{}), "The reckoning will not come out."},
		{formatOutcome(playerview.Tracks, 10, playerview.Events{}), "The tracks show that the party never strayed."},
		{formatOutcome(playerview.TrueNorth, 10, playerview.Events{}), "The party is just where it thought."},
		{formatOutcome(playerview.Tracks, 10, corrected), "The tracks lead back to where the party went astray."},
		{formatOutcome(playerview.TrueNorth, 10, corrected), ""},
		{formatOutcome(playerview.NewCourse, 10, corrected), "The way ahead is clear: the next navigation check is waived."},
	})
}

func TestFormatPositionAndCourseChanges(t *testing.T) {
	none := playerview.Course{Kind: playerview.CourseNone}
	heading := playerview.Course{Kind: playerview.CourseByHeading}
	destination := playerview.Course{Kind: playerview.CourseToDestination}
	assertTexts(t, []textCase{
		{formatCorrection(&playerview.PositionCorrection{}), "**The party has its bearings again.** It is in 0000."},
		{
			formatCorrection(&playerview.PositionCorrection{Actual: hex.Hex{Row: 1}}),
			"**The party has its bearings again.** It is in 0001, not 0000, and the chart is put right.",
		},
		{FormatCourseAfterFix(none, none), ""},
		{FormatCourseAfterFix(heading, heading), ""},
		{FormatCourseAfterFix(heading, none), "\nThe old course is dropped. `/course set` gives a new one."},
		{FormatCourseAfterFix(none, destination), "\nThe course is laid afresh for 0000."},
	})
}

func TestFormatReorientOptions(t *testing.T) {
	party := playerview.Party{Doubt: true, ReorientOptions: []playerview.ReorientOption{
		{Method: playerview.Tracks, Tried: true},
		{Method: playerview.TrueNorth, CharacterName: "Ann", Skill: model.Nature, DC: 20, Probability: 0.05},
		{Method: playerview.NewCourse, CharacterName: "Bob", Skill: model.Perception, DC: 25},
	}}
	assertTexts(t, []textCase{
		{FormatReorientOptions(playerview.Party{}), ""},
		{FormatReorientOptions(party), "The party can press on unsure of its position, or spend a watch on these:\n" +
			"- **Follow tracks**: tried this watch\n- **Find north**: Ann, Nature DC 20, 5% chance\n" +
			"- **Chart a course**: Bob, Perception DC 25, 0% chance without a bonus"},
	})
}
