package render

import (
	"fmt"
	"strings"

	"trackless/bot/message"
	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// FormatStatus returns the players' status message.
func FormatStatus(p playerview.Party) message.Message {
	position := FormatMarkdown("%s %s", Markdown(formatBelievedHex(p)), p.TerrainName)
	return message.Message{
		Title: message.EscapeMarkdown(p.Name), Text: FormatReorientOptions(p), Color: selectColor(playerview.Events{}, p),
		Fields: append([]message.Field{{Name: "Position", Value: position, Inline: true}}, buildPartyFields(p)...),
	}
}

// FormatGMStatus returns the GM's status message.
func FormatGMStatus(
	p playerview.Party, t gmview.TrueState, locationsHere []model.Location, unread Lines,
) *message.GMMessage {
	status := &message.GMMessage{
		Title:  message.EscapeMarkdown(p.Name),
		Text:   JoinParagraphs(FormatUnread(unread), FormatReorientOptions(p)),
		Color:  message.ColorSecret,
		Fields: append(buildTrueStateFields(t), buildPartyFields(p)...),
	}
	var locationLines Lines
	for _, location := range locationsHere {
		locationLines.Addf("%s (%s)", location.Name, location.Visibility)
	}
	if locationLines != nil {
		status.Fields = append(status.Fields, message.Field{Name: "In this hex", Value: locationLines.JoinTruncated(500, "")})
	}
	return status
}

func buildWatchField(p playerview.Party) message.Field {
	return message.Field{Name: "Watch", Value: fmt.Sprintf("%d · %s", p.Watch, FormatClock(p.Clock)), Inline: true}
}

func buildPartyFields(p playerview.Party) []message.Field {
	fields := []message.Field{
		buildWatchField(p),
		{Name: "Weather", Value: string(p.Weather), Inline: true},
		{Name: "Course", Value: formatCourseStatus(p)},
	}
	if exitsText := FormatExits(p.Exits); exitsText != "" {
		fields = append(fields, message.Field{Name: "Ways that the party sees", Value: exitsText})
	}
	var members Lines
	for _, c := range p.Members {
		members.Add(formatMemberSummary(c))
	}
	if members == nil {
		members.Add("Nobody yet. `/party join` adds a character.")
	}
	return append(fields,
		message.Field{Name: "Gear", Value: CapitalizeFirst(FormatGear(p.Gear))},
		message.Field{Name: "Members", Value: members.JoinTruncated(message.MaxFieldValueLength, "")})
}

func formatCourseStatus(p playerview.Party) string {
	text := "None. `/course set` gives one."
	switch {
	case p.Tracker != "":
		text = "Back along its own tracks."
	case p.Course.Kind != playerview.CourseNone:
		text = "Heading " + FormatCourse(p.Course) + " at a " + string(p.Pace) + " pace."
	}
	switch {
	case p.Progress < 0:
		text += " " + formatMiles(-p.Progress) + " short of the middle of the hex."
	case p.Progress > 0:
		text += " " + formatMiles(p.Progress) + " past the middle of the hex."
	}
	if p.WatchSpent {
		text += " This watch is spent on finding the way."
	}
	return text
}

// FormatExits lists the routes that leave a hex: "Road NE and SW; river S".
func FormatExits(exits []playerview.Exit) string {
	var parts []string
	for _, route := range model.ListRouteKinds() {
		var directions []string
		for _, exit := range exits {
			if exit.Route == route {
				directions = append(directions, string(exit.Toward))
			}
		}
		if directions != nil {
			parts = append(parts, string(route)+" "+FormatList(directions))
		}
	}
	return CapitalizeFirst(strings.Join(parts, "; "))
}

// FormatGear lists the items in g.
func FormatGear(g model.Gear) string {
	var items []string
	if g.Map != model.NoMap {
		items = append(items, "a "+string(g.Map)+" map")
	}
	if g.Compass {
		items = append(items, "a compass")
	}
	if g.Boat {
		items = append(items, "a boat")
	}
	if g.TracksRations {
		items = append(items, FormatCount(g.Rations, "ration"))
	}
	if items == nil {
		return "no map, compass or boat"
	}
	return FormatList(items)
}

func formatMemberSummary(c model.Character) string {
	text := FormatMarkdown("**%s**, Survival %+d", c.Name, c.Survival)
	if len(c.Roles) > 0 {
		text += " · " + FormatList(c.Roles)
	}
	return text
}

// FormatCharacter formats a character's navigation bonuses, skills and class features.
func FormatCharacter(c model.Character, bonus model.NavigationBonus) string {
	var lines Lines
	var skills []string
	for _, skill := range model.Survival.Choices() {
		skills = append(skills, fmt.Sprintf("%s %+d", CapitalizeFirst(skill), c.SkillTotal(skill)))
	}
	lines.Addf("Navigation: **%+d** by day, **%+d** with a compass, **%+d** at night.",
		bonus.Day, bonus.Compass, bonus.Night)
	lines.Add(strings.Join(skills, " · "))
	if len(c.Favoured) > 0 {
		lines.Add("Natural Explorer: " + FormatList(c.Favoured) + ".")
	}
	if len(c.Reliable) > 0 {
		lines.Add("Reliable Talent: " + FormatList(c.Reliable) + ".")
	}
	return lines.String()
}

// FormatRoleDuty returns the sentence about role that follows its new holder's name.
func FormatRoleDuty(role model.Role) string {
	switch role {
	case model.Navigator:
		return "now navigates."
	case model.Bearings:
		return "now checks the bearings every travel watch, " +
			"at the cost of disadvantage on Perception and other Survival checks."
	case model.Lookout:
		return "now keeps lookout."
	case model.Forager:
		return "now forages on the march, except at a fast pace."
	default:
		return "no longer holds a role."
	}
}
