package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	enginetext "trackless/engine/text"

	"trackless/bot/message"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// FormatCourse formats c: "north", "for Greywater (1207)", "along the road".
func FormatCourse(c playerview.Course) string {
	switch c.Kind {
	case playerview.CourseByHeading:
		return c.Heading.GetName()
	case playerview.CourseToDestination:
		return "for " + formatDestination(c.Destination)
	case playerview.CourseAlongRoute:
		return "along the " + string(c.Route)
	default:
		return ""
	}
}

func formatDestination(g playerview.Destination) string {
	if g.Name == "" {
		return g.Hex.String()
	}
	return FormatMarkdown("%s (%s)", g.Name, g.Hex)
}

// FormatWatch formats the players' log of one watch.
func FormatWatch(w playerview.WatchResult) string {
	var lines Lines
	switch w.Activity {
	case playerview.Rested:
		lines.Add("The party rests.")
	case playerview.Reoriented:
		lines.Add("The party has spent this watch on finding the way.")
	case playerview.Backtracked:
		lines.Add(FormatReorientResult(*w.Tracking, w.Events))
	case playerview.Travelled:
		lines.Add(formatTravel(w))
	}
	lines.Add(FormatPlayerEvents(w.Events))
	if w.Bearings != "" {
		lines.Addf("%s keeps an eye on the bearings.", w.Bearings)
	}
	if w.Forage != nil {
		lines.Add("Foraging · " + FormatRoll(w.Forage.Roll) + ": " + formatForagedRations(w.Forage.Rations) + ".")
	}
	if w.Dawn != nil {
		lines.Add(formatDawn(*w.Dawn), formatRations(*w.Dawn))
	}
	return lines.String()
}

func formatDawn(d playerview.DawnResult) string { return "Dawn breaks: " + string(d.Weather) + "." }

func formatForagedRations(rations int) string {
	if rations == 0 {
		return "nothing"
	}
	return FormatCount(rations, "ration")
}

func formatTravel(w playerview.WatchResult) string {
	text := "The party heads " + FormatCourse(w.Course)
	if w.Pace != model.Normal {
		text += " at a " + string(w.Pace) + " pace"
	}
	if w.Distance > 0 {
		text += " and covers " + formatMiles(w.Distance)
	}
	if len(w.Transitions) == 0 {
		return text + FormatMarkdown(", still in %s.", w.TerrainName)
	}
	return text + ", into " + formatTransitions(w.Transitions, w.Course.Route) + "."
}

// formatTransitions groups consecutive hexes by terrain and route: "forest (1009, 1008), then hills by road (1007)".
// It omits courseRoute, which the caller has already named.
func formatTransitions(transitions []playerview.HexTransition, courseRoute model.Route) string {
	const maxGroups = 6
	var parts []string
	for len(transitions) > 0 {
		first := transitions[0]
		n := slices.IndexFunc(transitions, func(s playerview.HexTransition) bool {
			return s.TerrainName != first.TerrainName || s.Via != first.Via
		})
		if n < 0 {
			n = len(transitions)
		}
		part := message.EscapeMarkdown(first.TerrainName)
		if first.Via != model.CrossCountry && first.Via != courseRoute {
			part += " by " + string(first.Via)
		}
		part += " (" + first.To.String()
		switch last := transitions[n-1].To.String(); {
		case n == 2:
			part += ", " + last
		case n > 2:
			part += " to " + last
		}
		parts = append(parts, part+")")
		transitions = transitions[n:]
	}
	if len(parts) > maxGroups {
		parts = slices.Replace(parts, maxGroups/2, len(parts)-maxGroups/2+1, "…")
	}
	return strings.Join(parts, ", then ")
}

func formatRations(d playerview.DawnResult) string {
	switch {
	case d.Hungry > 0 && d.Eaten == 0:
		return "**The rations have run out:** nobody eats."
	case d.Hungry > 0:
		return fmt.Sprintf("**The rations have run out:** nothing for %d of the party.", d.Hungry)
	case d.IsLow() && d.Left == 0:
		return "**The last rations are eaten.**"
	case d.IsLow():
		return "**Rations are running low:** " + FormatCount(d.Left, "ration") + " left."
	case d.Eaten > 0:
		return FormatCount(d.Left, "ration") + " left."
	default:
		return ""
	}
}

// FormatAdvancePost returns the public post for one watch or a run. logs has the text of each watch.
func FormatAdvancePost(watches []playerview.WatchResult, logs []string, party playerview.Party) *message.PublicMessage {
	last := watches[len(watches)-1]
	post := FormatPublicPost(logs[0], last.Events, party)
	post.Title = FormatClock(last.Clock) + " · " + string(last.Weather)
	if len(watches) > 1 {
		post.Title = formatClockRange(watches[0].Clock, last.Clock)
		// The final events say why the run stopped, so the log is truncated to leave space for them and the rations.
		eventsText := FormatPlayerEvents(last.Events)
		logLimit := min(2000, message.MaxTextLength-utf8.RuneCountInString(eventsText)-100)
		post.Text = JoinParagraphs(formatRunLog(watches, party.Gear, logLimit), eventsText)
	}
	return post
}

// FormatPublicPost returns a post with text, the believed position and, for a party in doubt, its options.
func FormatPublicPost(text string, events playerview.Events, party playerview.Party) *message.PublicMessage {
	post := &message.PublicMessage{Text: text, Footer: FormatPosition(party), Color: selectColor(events, party)}
	// A party that travels on in doubt is not shown the options again in every watch.
	if party.Doubt && (events.Doubt || party.WatchSpent) {
		post.Fields = []message.Field{{Name: "Finding the way", Value: FormatReorientOptions(party)}}
	}
	return post
}

// selectColor returns the color of a public post.
func selectColor(events playerview.Events, party playerview.Party) message.Color {
	switch {
	case party.Doubt:
		return message.ColorWarning
	case len(events.Discoveries) > 0 || events.Correction != nil:
		return message.ColorSuccess
	default:
		return message.ColorDefault
	}
}

// FormatPosition returns the footer of a public post. A footer is plain text, so nothing is escaped.
func FormatPosition(p playerview.Party) string {
	return formatBelievedHex(p) + ", " + p.TerrainName + " · now " + FormatClock(p.Clock)
}

func formatBelievedHex(p playerview.Party) string {
	if p.Doubt {
		return "Unsure, perhaps " + p.Hex.String()
	}
	return p.Hex.String()
}

func formatClockRange(from, to model.GameTime) string {
	if from.Day == to.Day {
		return FormatClock(from) + " to " + CapitalizeFirst(to.Time)
	}
	return FormatClock(from) + " to " + FormatClock(to)
}

// maxCampWatches is the length of the longest camp, from Morning to Morning.
const maxCampWatches = 6

// formatRunLog returns a line for each day, in at most limit characters, or one sentence for a camp. It appends the
// rations in gear, which include those foraged since the last dawn.
func formatRunLog(watches []playerview.WatchResult, gear model.Gear, limit int) string {
	var lines Lines
	var dawn *playerview.DawnResult
	for remaining := watches; len(remaining) > 0; {
		n := slices.IndexFunc(remaining, func(w playerview.WatchResult) bool { return w.Dawn != nil }) + 1
		n = cmp.Or(n, len(remaining))
		lines.Add(formatDaySummary(remaining[:n], n == len(remaining)))
		dawn = cmp.Or(remaining[n-1].Dawn, dawn)
		remaining = remaining[n:]
	}
	text := lines.JoinTruncated(limit, " in `/watch log`")
	isActive := func(w playerview.WatchResult) bool { return w.Activity != playerview.Rested }
	if len(watches) <= maxCampWatches && !slices.ContainsFunc(watches, isActive) {
		text = "The party rests in camp."
		if dawn != nil {
			text += " " + formatDawn(*dawn)
		}
	}
	if dawn != nil {
		current := playerview.DawnResult{Eaten: dawn.Eaten, Hungry: dawn.Hungry, Left: gear.Rations}
		return JoinParagraphs(text, formatRations(current))
	}
	return text
}

// formatDaySummary summarizes one day's watches. It omits the sightings of a run's final watch, which the caller
// formats in full.
func formatDaySummary(watches []playerview.WatchResult, isFinalDay bool) string {
	var distance model.Feet
	var transitions []playerview.HexTransition
	var sentences Lines
	var sightedNames []string
	isListed := map[string]bool{}
	var rationCount int
	var hasForaged bool
	for i, w := range watches {
		distance += w.Distance
		transitions = append(transitions, w.Transitions...)
		if w.Forage != nil {
			rationCount += w.Forage.Rations
			hasForaged = true
		}
		if w.Tracking != nil {
			sentences.Add(strings.ReplaceAll(FormatReorientResult(*w.Tracking, w.Events), "\n", " "))
		}
		if w.Activity == playerview.Reoriented {
			sentences.Add("A watch is spent on finding the way.")
		}
		for _, s := range w.Sightings {
			name := message.EscapeMarkdown(s.Name)
			if !isListed[name] && (!isFinalDay || i < len(watches)-1) {
				isListed[name] = true
				sightedNames = append(sightedNames, name)
			}
		}
	}
	switch {
	case len(transitions) > 0:
		sentences.Add(formatMiles(distance) + ", into " + formatTransitions(transitions, model.CrossCountry) + ".")
	case distance > 0:
		sentences.Add(formatMiles(distance) + ".")
	case len(sentences) == 0:
		sentences.Add("In camp.")
	}
	if sightedNames != nil {
		sentences.Add("Sighted " + enginetext.Truncate(FormatList(sightedNames), 120) + ".")
	}
	if hasForaged {
		sentences.Add("Foraged " + formatForagedRations(rationCount) + ".")
	}
	return fmt.Sprintf("**Day %d** · %s · %s", watches[0].Clock.Day, watches[0].Weather, strings.Join(sentences, " "))
}

// FormatTravelEstimate formats the length of a planned path and the probability of getting lost on it.
func FormatTravelEstimate(p playerview.TravelEstimate) string {
	var lines Lines
	lines.Addf("**%s** to %s: %s of travel at a %s pace, about %s.",
		FormatCount(len(p.Path)-1, "hex"), Markdown(formatDestination(p.Destination)),
		FormatCount(p.WatchCount, "watch"), p.Pace, FormatCount(p.DayCount, "day"))
	if p.CheckCount == 0 {
		lines.Add("The chance of getting lost is **0%**: the way needs no navigation check.")
	} else {
		lines.Addf("The chance of getting lost is **%s**, over %s by %s, by day and in today's weather (%s).",
			formatPercent(p.LostProbability), FormatCount(p.CheckCount, "navigation check"), p.Navigator, p.Weather)
	}
	if p.UnchartedHexCount > 0 {
		lines.Addf("The way crosses %s, reckoned as difficult ground.", FormatCount(p.UnchartedHexCount, "uncharted hex"))
	}
	return lines.String()
}
