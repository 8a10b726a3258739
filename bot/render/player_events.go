package render

import (
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// FormatPlayerEvents formats every event but the transitions between hexes.
func FormatPlayerEvents(events playerview.Events) string {
	var lines Lines
	lines.Add(formatDiscoveries(events.Discoveries), formatSightings(events.Sightings),
		formatCorrection(events.Correction), formatStopReason(events))
	if events.Doubt {
		lines.Add("**Something is wrong. The party no longer knows where it is.**")
	}
	return lines.String()
}

func formatDiscoveries(discoveries []playerview.Discovery) string {
	var lines Lines
	for _, discovery := range discoveries {
		if discovery.Again {
			lines.Addf("The party is back at **%s**.", discovery.Name)
			continue
		}
		lines.Addf("The party comes upon **%s**.", discovery.Name)
		lines.Add(formatQuote(discovery.Description, max(2*model.MaxDescriptionLength/len(discoveries), 200)))
	}
	return lines.JoinTruncated(2400, " in `/location list`")
}

func formatSightings(sightings []playerview.Sighting) string {
	var lines Lines
	for _, s := range sightings {
		lines.Addf("In sight: **%s**, %s to the %s.", s.Name, FormatCount(s.Hexes, "hex"), s.Toward.GetName())
	}
	return lines.JoinTruncated(400, " on the chart")
}

func formatCorrection(correction *playerview.PositionCorrection) string {
	switch {
	case correction == nil:
		return ""
	case correction.Believed == correction.Actual:
		return FormatMarkdown("**The party has its bearings again.** It is in %s.", correction.Actual)
	default:
		return FormatMarkdown("**The party has its bearings again.** It is in %s, not %s, and the chart is put right.",
			correction.Actual, correction.Believed)
	}
}

func formatStopReason(events playerview.Events) string {
	switch events.StopReason {
	case playerview.Arrived:
		return "By its own reckoning the party has arrived, and halts."
	case playerview.FoundDestination:
		return "The party has arrived, and halts."
	case playerview.AtFork:
		return "The way forks, and the party halts."
	case playerview.AtRouteEnd:
		return "The way ends here, and the party halts."
	case playerview.BlockedByWater:
		return "Water bars the way " + events.BlockedDirection.GetName() + ". The party turns back and halts."
	case playerview.BlockedByEdge:
		return "There is no going further " + events.BlockedDirection.GetName() + ". The party turns back and halts."
	case playerview.NoPath:
		return "The chart shows no way on to the destination, and the party halts."
	default:
		return ""
	}
}

// FormatMethodName returns the name of m for a button or a title.
func FormatMethodName(m playerview.ReorientMethod) string {
	switch m {
	case playerview.Tracks:
		return "Follow tracks"
	case playerview.TrueNorth:
		return "Find north"
	default:
		return "Chart a course"
	}
}

// FormatReorientResult formats an attempt to re-orient. A failure has the same text whether or not the party is lost.
func FormatReorientResult(result playerview.ReorientResult, events playerview.Events) string {
	lines := Lines{FormatRoll(result.Roll) + "."}
	switch {
	case !result.Roll.IsSuccess():
		lines.Add(map[playerview.ReorientMethod]string{
			playerview.Tracks:    "The tracks are too faint to tell anything.",
			playerview.TrueNorth: "The signs disagree, and north is no clearer.",
			playerview.NewCourse: "The reckoning will not come out.",
		}[result.Method])
	case result.Retraced:
		lines.Add("**The party did stray.** It follows its tracks back a watch's march, and they lead further still.")
	case events.Correction != nil && result.Method == playerview.Tracks:
		lines.Add("The tracks lead back to where the party went astray.")
	case events.Correction != nil:
	case result.Method == playerview.Tracks:
		lines.Add("The tracks show that the party never strayed.")
	default:
		lines.Add("The party is just where it thought.")
	}
	if result.Roll.IsSuccess() && result.Method == playerview.NewCourse {
		lines.Add("The way ahead is clear: the next navigation check is waived.")
	}
	return lines.String()
}

// FormatCourseAfterFix returns a newline and a sentence if re-orienting ended or replanned the course.
func FormatCourseAfterFix(before, after playerview.Course) string {
	switch {
	case after.Kind == playerview.CourseToDestination:
		return "\nThe course is laid afresh " + FormatCourse(after) + "."
	case after.Kind == playerview.CourseNone && before.Kind != playerview.CourseNone:
		return "\nThe old course is dropped. `/course set` gives a new one."
	default:
		return ""
	}
}

// FormatReorientOptions lists each method with its best member and probability, if the party is in doubt.
func FormatReorientOptions(p playerview.Party) string {
	if !p.Doubt {
		return ""
	}
	lines := Lines{"The party can press on unsure of its position, or spend a watch on these:"}
	if p.Tracker != "" {
		lines[0] = FormatMarkdown(
			"%s leads the party back along its tracks, each watch, until it sets a course. It can also try:", p.Tracker)
	}
	for _, option := range p.ReorientOptions {
		if option.Tried {
			lines.Addf("- **%s**: tried this watch", FormatMethodName(option.Method))
		} else {
			probabilityText := formatPercent(option.Probability) + " chance"
			if option.Probability == 0 {
				probabilityText += " without a bonus"
			}
			lines.Addf("- **%s**: %s, %s DC %d, %s",
				FormatMethodName(option.Method), option.CharacterName, CapitalizeFirst(option.Skill), option.DC, probabilityText)
		}
	}
	return lines.String()
}
