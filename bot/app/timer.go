package app

import (
	"context"
	"errors"

	"trackless/bot/command"
	"trackless/bot/errorlog"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/engine"
	"trackless/store"
)

var errTimerNotDue = errors.New("the timer is no longer due")

// RunTimer makes one run for a party whose timer is due. It pauses a timer that cannot run, and tells the GM why.
func (s *Service) RunTimer(ctx context.Context, due store.DueTimer) {
	defer errorlog.RecoverPanic(s.Log, nil)
	c := s.newTimerContext(ctx, due.Guild, due.Channel)
	// Time must not pass where nobody can be told.
	switch access, err := s.Channels.GetChannelAccess(ctx, due.Guild, due.Channel, nil, nil); {
	case errors.Is(err, message.ErrTransient):
		s.Log.Warn("timer postponed: the channel cannot be checked", "guild", due.Guild, "error", err)
		return
	case err != nil:
		c.pauseTimer(due.Party, render.TextTimerCannotPost+render.FormatErrorForJournal(err), false)
		return
	case !access.CanPost:
		c.pauseTimer(due.Party, render.TextTimerCannotPost+render.TextGivePermissions, false)
		return
	}
	load := func(tx *store.Tx) error {
		timer, err := c.loadTimer(tx, due.Party)
		if err == nil && (timer.Due == 0 || timer.Due > s.Now().Unix() || c.Party.Channel() != due.Channel) {
			return errTimerNotDue
		}
		return err
	}
	_, err := c.commitAction(load, func() (Result, error) { return s.handlers.RunTimer(c) }, true)
	missingTerrain, isTerrainMissing := errors.AsType[*engine.MissingTerrainError](err)
	switch {
	case err == nil:
		s.startEntries(c.replyEntry)
	case errors.Is(err, engine.ErrNoCourse):
		c.pauseTimer(due.Party, render.TextTimerNoCourse, true)
	case isTerrainMissing:
		c.pauseTimer(due.Party, render.FormatMarkdown(render.TextTimerNoTerrain, missingTerrain.Hex), true)
	case !errors.Is(err, errTimerNotDue):
		s.Log.Error("a timer's run failed, and will be tried again", "guild", due.Guild, "error", err)
	}
}

func (s *Service) newTimerContext(ctx context.Context, guild, channel string) *Context {
	return s.newContext(ctx, command.Request{Guild: guild, Channel: channel, Command: "gm timer"})
}

// loadTimer loads the party with partyID. The caller becomes the GM who set its timer or, if they are no longer a
// GM, another.
func (c *Context) loadTimer(tx *store.Tx, partyID int64) (store.Timer, error) {
	party := tx.LoadParty(c.Guild, partyID)
	if party == nil {
		return store.Timer{}, errTimerNotDue
	}
	timer, found := party.GetTimer()
	if !found {
		return timer, errTimerNotDue
	}
	c.Tx = tx
	c.User = timer.GM
	if gms := party.World.ListGMs(); !party.World.HasGM(timer.GM) && len(gms) > 0 {
		c.User = gms[0]
	}
	c.SetParty(party)
	return timer, nil
}

// pauseTimer stops the timer of partyID and tells the GM the reason. If announce is set, the party's channel is told
// that it waits.
func (c *Context) pauseTimer(partyID int64, reason string, announce bool) {
	notice := render.TextTimerPaused + " " + reason + render.TextTimerResumeHint
	load := func(tx *store.Tx) error {
		timer, err := c.loadTimer(tx, partyID)
		if err == nil {
			timer.Due = 0
			c.Party.SetTimer(timer)
		}
		return err
	}
	_, err := c.commitAction(load, func() (Result, error) {
		addUnreadNotice(c.Party, notice)
		result := Result{
			GM: &message.GMMessage{Text: notice, Color: message.ColorWarning, MentionUser: c.User}, SkipUndoRecord: true,
		}
		if announce {
			result.Public = &message.PublicMessage{Text: render.TextWaitingForGM, Color: message.ColorNotice}
			if c.Party.Screen() == "" {
				result.Public.MentionUser = c.User
			}
		}
		return result, nil
	}, true)
	if err != nil && !errors.Is(err, errTimerNotDue) {
		c.LogError(err)
	}
	c.startEntries(c.replyEntry)
}
