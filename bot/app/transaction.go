package app

import (
	"trackless/bot/outbox"
	"trackless/bot/render"
	"trackless/engine/model"
	"trackless/store"
)

// Read runs fn in a read-only transaction, if the caller may use the command.
func (c *Context) Read(fn func() error) error {
	return c.Store.Read(c.Ctx, func(tx *store.Tx) error {
		if err := c.loadPartyAndAuthorize(tx); err != nil {
			return err
		}
		return fn()
	})
}

// ReadAfterWrite runs fn on the party that Write has just changed, to add to the reply what only committed rows can
// give. The reply goes out regardless, so an error is only logged.
func (c *Context) ReadAfterWrite(fn func()) {
	err := c.Store.Read(c.Ctx, func(tx *store.Tx) error {
		if party := tx.LoadParty(c.Guild, c.Party.ID); party != nil && party.World.HasGM(c.User) {
			c.Tx = tx
			c.SetParty(party)
			fn()
		}
		return nil
	})
	if err != nil {
		c.LogError(err)
	}
}

// Write runs fn as one action, if the caller may use the command, and commits it with its reply. A request calls it
// once.
func (c *Context) Write(fn func() (Result, error)) (Result, error) {
	return c.commitAction(c.loadPartyAndAuthorize, fn, true)
}

// WriteStep commits fn as an action of the command with name that precedes the request's own, and has no reply.
func (c *Context) WriteStep(name string, fn func(*Context) (Result, error)) error {
	step := *c
	step.ID = 0
	step.Command = name
	_, err := step.commitAction(step.loadPartyAndAuthorize, func() (Result, error) { return fn(&step) }, false)
	return err
}

// WriteWithMap is Write for an action that needs m stored first.
func (c *Context) WriteWithMap(m *model.Map, fn func(store.StagedMap) (Result, error)) (result Result, err error) {
	err = c.Store.WithMap(m, func(staged store.StagedMap) error {
		result, err = c.Write(func() (Result, error) { return fn(staged) })
		return err
	})
	return result, err
}

// commitAction commits the changes of fn, its undo record, its journal entries and its messages together.
func (c *Context) commitAction(load func(*store.Tx) error, fn func() (Result, error), hasReply bool) (Result, error) {
	var result Result
	var reply, screenReport *outbox.Entry
	err := c.Store.Write(func(tx *store.Tx) (err error) {
		if err := load(tx); err != nil {
			return err
		}
		tx.SetInteractionID(c.ID)
		if c.Responder != nil {
			tx.ExtendRetention(c.Guild, c.Now())
		}
		c.isRecording = true
		if result, err = fn(); err != nil {
			return err
		}
		var journal store.JournalRange
		if !result.SkipUndoRecord {
			c.handlers.BeforeRecord(c, &result)
			journal = c.saveAction(result)
		}
		reply, screenReport = c.routeMessages(result, journal)
		if !hasReply {
			reply = nil
		}
		return c.addEntries(tx, reply, screenReport)
	})
	if err != nil {
		return Result{}, err
	}
	c.replyEntry = reply
	c.startEntries(screenReport)
	return result, nil
}

func (s *Service) addEntries(tx *store.Tx, entries ...*outbox.Entry) error {
	for _, entry := range entries {
		if entry == nil {
			continue
		}
		if err := s.outbox.Add(tx, entry); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) startEntries(entries ...*outbox.Entry) {
	for _, entry := range entries {
		if entry != nil {
			s.outbox.Start(entry)
		}
	}
}

func (c *Context) saveAction(result Result) store.JournalRange {
	record := store.UndoRecord{Name: "/" + c.Command, Public: result.Public != nil}
	if !c.IsGM {
		if member, found := c.Game.FindMemberByPlayer(c.User); found {
			record.Name += render.TextActionBy + member.Name
		}
	}
	if result.Entries != nil {
		return c.Party.SaveWithUndo(record, result.Entries...)
	}
	entry := store.JournalEntry{Clock: c.Game.GetParty().Clock}
	if result.Public != nil {
		entry.Public = result.Public.Text
	}
	if result.GM != nil {
		entry.Secret = result.GM.Text
		entry.Unread = !c.IsGM && entry.Secret != ""
	}
	if entry.Public == "" && entry.Secret == "" {
		return c.Party.SaveWithUndo(record)
	}
	return c.Party.SaveWithUndo(record, entry)
}
