package travel

import (
	"cmp"
	"fmt"
	"time"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/reply"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/engine"
	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/store"
)

// ListTimerCommands declares the timer commands.
func ListTimerCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[timerOptions]{
			Name: "gm timer", Access: command.GMs, Write: setTimer,
			Help: "Play by post: have the party travel on by itself every so many hours",
		}),
	}
}

type timerOptions struct {
	Hours   *int `name:"hours" help:"Real hours between runs; 0 stops the timer, and leaving it out resumes a paused one" min:"0" max:"336"`
	Watches int  `name:"watches" help:"Watches in each run (6, a day, unless given)" min:"1" max:"42"`
}

const defaultTimerWatches = 6

// formatNextRun shows a time in each reader's own zone.
func formatNextRun(t store.Timer) render.Markdown {
	return render.Markdown(fmt.Sprintf("<t:%d:f> (<t:%[1]d:R>)", t.Due))
}

func formatNextTravel(t store.Timer) string {
	return render.FormatMarkdown(render.TextNextTimerRun, formatNextRun(t))
}

// GetTimerFields returns the timer's status field, if the party has a timer.
func GetTimerFields(c *app.Context) []message.Field {
	switch timer, found := c.Party.GetTimer(); {
	case !found:
		return nil
	case timer.Due == 0:
		return []message.Field{{Name: render.TextTimerField, Value: render.TextTimerPausedStatus}}
	default:
		return []message.Field{{Name: render.TextTimerField, Value: formatNextTravel(timer)}}
	}
}

func scheduleNextRun(c *app.Context, t store.Timer) store.Timer {
	t.Due = c.Now().Add(time.Duration(t.Hours) * time.Hour).Unix()
	return t
}

func setTimer(c *app.Context, o timerOptions) (app.Result, error) {
	timer, found := c.Party.GetTimer()
	switch {
	case !found && (o.Hours == nil || *o.Hours == 0):
		return app.Result{}, model.ErrNoTimer
	case o.Hours != nil && *o.Hours == 0:
		c.Party.DeleteTimer()
		return app.Result{Public: reply.NewPublicMessage(render.TextTimerOff), SkipUndoRecord: true}, nil
	case c.Tx.IsGuildRemoved(c.Guild):
		return app.Result{}, model.ErrBotNotInGuild
	case o == (timerOptions{}) && timer.Due != 0:
		status := reply.NewEphemeralMessage(render.TextTimerRunning, render.FormatCount(timer.Hours, "hour"),
			formatNextRun(timer))
		return app.Result{Private: status, SkipUndoRecord: true}, nil
	}
	timer = scheduleNextRun(c, store.Timer{
		GM: c.User, Hours: *cmp.Or(o.Hours, &timer.Hours), Watches: cmp.Or(o.Watches, timer.Watches, defaultTimerWatches),
	})
	c.Party.SetTimer(timer)
	reports := render.Markdown(render.TextReportsInLog)
	if c.Party.Screen() != "" {
		reports = render.TextReportsOnScreenPrefix + render.FormatChannel(c.Party.Screen()) + "."
	}
	return app.Result{
		Private: reply.NewEphemeralMessage(render.TextTimerSetGM, reports),
		Public: reply.NewPublicMessage(render.TextTimerSet,
			render.FormatCount(timer.Hours, "hour"), render.FormatCount(timer.Watches, "watch"), formatNextRun(timer)),
		SkipUndoRecord: true,
	}, nil
}

// pauseTimerIfInterrupted keeps a running timer from taking the party past something that the GM has yet to play.
func pauseTimerIfInterrupted(c *app.Context, advance gmview.AdvanceResult, report *message.GMMessage) {
	if !advance.Interrupted {
		return
	}
	if timer, found := c.Party.GetTimer(); found && timer.Due != 0 {
		timer.Due = 0
		c.Party.SetTimer(timer)
		report.Text = render.JoinParagraphs(render.TextTimerPaused+render.TextTimerResumeHint, report.Text)
	}
}

// RunTimer is /watch advance with no caller. Scheduling the next run in the same commit makes it run once.
func RunTimer(c *app.Context) (app.Result, error) {
	timer, _ := c.Party.GetTimer()
	advance, err := c.Game.Advance(engine.AdvanceOptions{MaxWatches: timer.Watches})
	if err != nil {
		return app.Result{}, err
	}
	hasScreen := c.Party.Screen() != ""
	// Unread entries wait for a GM's own command, because they may say that the screen is failing.
	result := reply.NewAdvanceResult(c, advance, nil)
	for i := range result.Entries {
		result.Entries[i].Unread = !hasScreen && render.NeedsGMAttention(advance.GMEvents[i])
	}
	timer = scheduleNextRun(c, timer)
	next := formatNextTravel(timer)
	if advance.Interrupted {
		timer.Due = 0
		next = render.TextWaitingForGM
		result.GM.Text = render.JoinParagraphs(render.TextTimerPaused+render.TextTimerResumeHint, result.GM.Text)
		result.GM.MentionUser = c.User
		if !hasScreen {
			result.Public.MentionUser = c.User
		}
	}
	c.Party.SetTimer(timer)
	result.Public.Fields = append(result.Public.Fields, message.Field{Name: render.TextNextRunField, Value: next})
	return result, nil
}
