package app

import (
	"context"
	"errors"
	"slices"

	"trackless/bot/message"
	"trackless/bot/outbox"
	"trackless/bot/render"
	"trackless/store"
)

// reportPostFailure puts a post that was given up in the GM's next report.
func (s *Service) reportPostFailure(entry *outbox.Entry, cause error) {
	c := s.newTimerContext(context.Background(), entry.Guild, entry.Channel)
	reason := render.FormatErrorForJournal(cause)
	notice := render.TextPostFailed + reason
	switch {
	case entry.Kind == outbox.KindNotice:
		return
	case entry.Kind == outbox.KindTimer && !errors.Is(cause, message.ErrTransient) &&
		!errors.Is(cause, message.ErrAmbiguous):
		c.pauseTimer(entry.PartyID, render.TextTimerPostFailed+reason, false)
		return
	case entry.Kind == outbox.KindScreen:
		notice = render.TextScreenPostFailed + reason
	case errors.Is(cause, message.ErrAmbiguous):
		notice = render.TextPostUncertain
	}
	var mention *outbox.Entry
	err := s.Store.Write(func(tx *store.Tx) error {
		if c.Party = tx.LoadParty(entry.Guild, entry.PartyID); c.Party == nil {
			return nil
		}
		addUnreadNotice(c.Party, notice)
		if entry.Kind == outbox.KindScreen && entry.Post.MentionUser != "" {
			// A paused timer must still reach its GM, and this text has no secret.
			mention = c.newEntry(outbox.KindNotice, c.Party.Channel(), &message.Message{
				Text: render.TextWaitingForGM, Color: message.ColorNotice, MentionUser: entry.Post.MentionUser,
			})
		}
		return s.addEntries(tx, mention)
	})
	if err != nil {
		c.LogError(err)
		return
	}
	s.startEntries(mention)
}

// addUnreadNotice appends notice to the journal as an unread GM entry, unless an unread entry has the same text.
func addUnreadNotice(party *store.PartyHandle, notice string) {
	if !slices.ContainsFunc(party.ListUnread(), func(e store.JournalEntry) bool { return e.Secret == notice }) {
		party.AppendJournal(store.JournalEntry{Clock: party.Game.GetParty().Clock, Secret: notice, Unread: true})
	}
}
