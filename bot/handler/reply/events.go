package reply

import (
	"trackless/bot/app"
	"trackless/bot/render"
	"trackless/engine/gmview"
	"trackless/engine/playerview"
	"trackless/store"
)

// NewAdvanceResult returns the report, the post and a journal entry for each watch. The report starts with unread.
func NewAdvanceResult(c *app.Context, advance gmview.AdvanceResult, unread []store.JournalEntry) app.Result {
	var result app.Result
	var logs, reports []string
	var events playerview.Events
	hasMoved := false
	for i, w := range advance.Watches {
		logs = append(logs, render.FormatWatch(w))
		reports = append(reports, render.FormatGMEvents(advance.GMEvents[i]))
		secret := render.Lines{reports[i]}
		secret.Add(render.FormatLostState(advance.GMEvents[i].TrueState))
		result.Entries = append(result.Entries, store.JournalEntry{Clock: w.Clock, Public: logs[i], Secret: secret.String()})

		hasMoved = hasMoved || w.Distance > 0 || w.StopReason != playerview.NotStopped || w.Correction != nil ||
			w.Tracking != nil && w.Tracking.Retraced
		events.StopReason = w.StopReason
		events.Transitions = append(events.Transitions, w.Transitions...)
		if w.Correction != nil {
			events.Transitions = nil // They were between believed hexes that the correction has replaced.
		}
	}
	party := c.Game.GetPlayerView()
	result.LastUnreadID = GetLastID(unread)
	result.GM = render.FormatAdvanceReport(advance, reports, FormatSecrets(unread), party)
	result.GM.Buttons = NewGMButtons(c, party)
	result.Public = render.FormatAdvancePost(advance.Watches, logs, party)
	result.Public.Buttons = NewPlayerButtons(c, party, events)
	if hasMoved {
		result.Chart = GetWatchChart(c, events)
	}
	return result
}

// NewActionResult returns a post that starts with intro, and a report if the action has anything for the GM.
func NewActionResult(c *app.Context, intro string, outcome gmview.ActionResult) app.Result {
	party := c.Game.GetPlayerView()
	var text render.Lines
	text.Add(intro, render.FormatPlayerEvents(outcome.PlayerEvents))
	result := app.Result{Public: render.FormatPublicPost(text.String(), outcome.PlayerEvents, party)}
	result.Public.Buttons = NewPlayerButtons(c, party, outcome.PlayerEvents)
	if outcome.PlayerEvents.Correction != nil {
		result.Chart = GetWatchChart(c, playerview.Events{})
	}
	if report := render.FormatGMReport(outcome.GMEvents); c.IsGM || report.Text != "" {
		result.GM = report
		result.GM.Buttons = NewGMButtons(c, party)
	}
	return result
}
