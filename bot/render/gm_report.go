package render

import (
	"fmt"
	"strconv"
	"strings"

	"trackless/bot/message"
	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// FormatGMEvents formats the GM's events of one action or watch: those that need attention, then the rolls.
func FormatGMEvents(s gmview.Events) string {
	return append(listAttentionLines(s), listRollLines(s)...).String()
}

// NeedsGMAttention reports whether s has an event other than a roll.
func NeedsGMAttention(s gmview.Events) bool { return len(listAttentionLines(s)) > 0 }

func listAttentionLines(s gmview.Events) (lines Lines) {
	if s.Encounter != nil {
		lines.Add(FormatEncounter(*s.Encounter))
	}
	for _, roll := range s.Rolls {
		if roll.Failure != nil && roll.Failure.NewlyLost {
			lines.Add("**The party has lost its way.**")
		}
	}
	if s.Fixed {
		lines.Add("**The party's position is fixed.**")
	}
	for _, m := range s.PartyOverlaps {
		lines.Addf("**Another party**, %s, was also in %s on day %d.", m.Party, m.Hex, m.Day)
	}
	if s.MarchDCs != nil {
		lines.Addf("**Forced march:** a Constitution save each hour, DC %s. Each failure is a level of exhaustion.",
			Markdown(strings.ReplaceAll(strings.Trim(fmt.Sprint(s.MarchDCs), "[]"), " ", ", ")))
	}
	switch {
	case s.UnfedCount > 0:
		lines.Addf("**The rations have run out:** %s went without food.", Markdown(FormatCount(s.UnfedCount, "member")))
	case s.OutOfRations:
		lines.Add("**The last rations are eaten.**")
	}
	for _, location := range s.Found {
		lines.Addf("**Found:** %s (%s).", location.Name, location.Hex)
		lines.Add(formatQuote(location.Notes, 600))
	}
	for _, location := range s.Missed {
		lines.Addf("Not found: %s (%s, %s).", location.Name, location.Hex, location.Visibility)
	}
	return lines
}

func listRollLines(s gmview.Events) (lines Lines) {
	if s.NavigationExemption.Kind != gmview.NotExempt {
		lines.Addf("No navigation check: %s.", formatExemption(s.NavigationExemption))
	}
	for _, roll := range s.Rolls {
		lines.Add(formatSecretRoll(roll))
	}
	if s.EncounterDie > 0 {
		lines.Add("Encounter die: " + strconv.Itoa(s.EncounterDie) + formatEnteredSuffix(s.DieEntered) + ".")
	}
	return lines
}

// formatExemption returns the reason for exemption as plain text.
func formatExemption(exemption gmview.NavigationExemption) string {
	switch exemption.Kind {
	case gmview.ExemptOnRoute:
		return "on the " + string(exemption.Route)
	case gmview.ExemptInFavouredTerrain:
		return exemption.CharacterName + "'s favoured terrain"
	case gmview.ExemptAfterNewCourse:
		return "a freshly charted course"
	default:
		return "the party spent the watch on finding the way, and did not travel"
	}
}

var moodNames = map[gmview.Mood]string{
	gmview.Hostile: "hostile", gmview.Unfriendly: "unfriendly", gmview.Wary: "wary", gmview.Curious: "curious",
	gmview.Friendly: "friendly",
}

// FormatEncounter formats a wandering encounter.
func FormatEncounter(e gmview.Encounter) string {
	var lines Lines
	lines.Addf("**Encounter** in %s, %s: %s", e.Hex, e.TerrainName, e.Text)
	lines.Addf("%d feet away · %s (reaction %d) · %s, %s rolled %d",
		e.Feet, moodNames[e.Mood], e.Reaction, e.Table, e.Dice, e.Rolled)
	lines.Add(formatLookout(e))
	return lines.String()
}

func formatLookout(e gmview.Encounter) string {
	if e.InCamp {
		return "The party is in camp: ask who is on guard."
	}
	if e.Lookout == nil {
		return "No lookout is posted."
	}
	passive := strconv.Itoa(e.Lookout.Passive)
	if e.Lookout.Penalties != nil {
		passive += " (-5 for " + formatReasons(e.Lookout.Penalties, ", -5 for ") + ")"
	}
	return "Lookout · " + FormatRoll(e.Lookout.Roll) + ". Passive " + passive + "."
}

// FormatLostState formats a lost party's true state for the GM's journal. It is empty if the party is not lost.
func FormatLostState(t gmview.TrueState) string {
	if !t.Lost {
		return ""
	}
	return fmt.Sprintf("Lost: really in %s, believed %s, veer %s.", t.True, t.Believed, FormatVeer(t.Veer))
}

// FormatGMReport returns the GM's message for an action.
func FormatGMReport(s gmview.Events) *message.GMMessage {
	return &message.GMMessage{
		Title: "Behind the screen", Text: FormatGMEvents(s),
		Fields: buildTrueStateFields(s.TrueState), Color: message.ColorSecret,
	}
}

// FormatAdvanceReport returns the GM's message for one watch or a run. reports has the text of each watch, and
// unread the secret journal entries that no GM has read.
func FormatAdvanceReport(
	result gmview.AdvanceResult, reports []string, unread Lines, party playerview.Party,
) *message.GMMessage {
	last := len(result.Watches) - 1
	title := FormatClock(result.Watches[0].Clock)
	text := reports[0]
	if last > 0 {
		title = formatClockRange(result.Watches[0].Clock, result.Watches[last].Clock)
		text = formatRunReport(result)
	}
	return &message.GMMessage{
		Title:  "Behind the screen · " + title,
		Text:   JoinParagraphs(FormatUnread(unread), text),
		Fields: append(buildTrueStateFields(result.GMEvents[last].TrueState), buildWatchField(party)),
		Color:  message.ColorSecret,
	}
}

// FormatUnread formats the secret journal entries that no GM has read.
func FormatUnread(unread Lines) string {
	if len(unread) == 0 {
		return ""
	}
	return "**Since your last report**, latest first\n" + unread.JoinTruncated(1200, " in `/watch log`")
}

// formatRunReport begins with the final watch, which stopped the run, and lists only the rolls that changed state.
func formatRunReport(result gmview.AdvanceResult) string {
	var earlier, rolls Lines
	omittedCount := 0
	last := len(result.GMEvents) - 1
	for i, s := range result.GMEvents {
		prefix := FormatClock(result.Watches[i].Clock) + ": "
		if i < last {
			for _, line := range listAttentionLines(s) {
				earlier.Add(prefix + line)
			}
		}
		for _, roll := range s.Rolls {
			if roll.Failure != nil || roll.Kind == gmview.Recognition && !roll.Irrelevant && roll.IsSuccess() {
				rolls.Add(prefix + formatSecretRoll(roll))
			} else {
				omittedCount++
			}
		}
	}
	summary := FormatCount(len(result.Watches), "watch") + " passed."
	if omittedCount > 0 {
		summary += " " + FormatCount(omittedCount, "check") + " changed nothing."
	}
	return JoinParagraphs(
		listAttentionLines(result.GMEvents[last]).JoinTruncated(1800, " in `/watch log`"),
		earlier.JoinTruncated(500, ""),
		rolls.JoinTruncated(700, ""),
		summary+" `/watch log` has every die.")
}

func buildTrueStateFields(t gmview.TrueState) []message.Field {
	lost := "no"
	switch {
	case t.Doubt:
		lost = "yes (they know)"
	case t.Lost:
		lost = "yes (unaware)"
	}
	return []message.Field{
		{Name: "Position", Value: FormatMarkdown("%s %s", t.True, t.TerrainName), Inline: true},
		{Name: "Believed", Value: t.Believed.String(), Inline: true},
		{Name: "Lost", Value: lost, Inline: true},
		{Name: "Veer", Value: FormatVeer(t.Veer), Inline: true},
	}
}

// FormatRecap formats a lost period. Players may read it only if r.Finished is set.
func FormatRecap(r gmview.Recap) message.Message {
	var lines, rolls Lines
	if r.Finished {
		lines.Addf("Lost from %s until %s: %s.",
			FormatClock(r.Began), FormatClock(r.Ended), FormatCount(r.WatchCount, "watch"))
	} else {
		lines.Addf("Lost since %s, and still is: %s so far.", FormatClock(r.Began), FormatCount(r.WatchCount, "watch"))
	}
	if r.Diverged {
		lines.Addf("Belief and truth parted at **%s**.", r.DivergenceHex)
		lines.Add("They thought they went: "+formatPath(r.Believed), "They really went: "+formatPath(r.True))
	} else {
		lines.Add("By luck, the party was never anywhere but where it thought.")
	}
	if r.Truncated {
		lines.Add("It was a long wander, and this is only how it began.")
	}
	for _, roll := range r.Rolls {
		rolls.Add(FormatClock(roll.Clock) + ": " + formatSecretRoll(roll.SecretRoll))
	}
	if rolls != nil {
		rolls = Lines{"**The sealed rolls**", rolls.JoinTruncated(2400, "")}
	}
	return message.Message{
		Title: "Where the party really went", Footer: fmt.Sprintf("Recap %d", r.Number),
		Text: JoinParagraphs(lines.String(), rolls.String()), Color: message.ColorSuccess,
	}
}

// FormatUndoResult returns the GM's message with the undone action and the restored state.
func FormatUndoResult(action string, party playerview.Party, t gmview.TrueState) *message.GMMessage {
	return &message.GMMessage{
		Text:   FormatMarkdown("Took back: %s.", action),
		Fields: append(buildTrueStateFields(t), buildWatchField(party)),
		Color:  message.ColorSecret,
	}
}

// FormatPartySummary formats one line of the GM's list of parties.
func FormatPartySummary(name string, clock model.GameTime, t gmview.TrueState) string {
	state := "knows its way"
	switch {
	case t.Doubt:
		state = "lost, and knows it"
	case t.Lost:
		state = "lost, believing " + t.Believed.String()
	}
	return FormatMarkdown("**%s** · %s %s · %s · %s", name, t.True, t.TerrainName, FormatClock(clock), Markdown(state))
}
