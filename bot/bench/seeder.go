package main

import (
	"cmp"
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/message/messagetest"
	"trackless/engine"
	"trackless/store"
)

// seeder fills a database by running commands in this process, as the GM in one channel. After its first error, which
// it keeps in err, its methods do nothing.
type seeder struct {
	ctx            context.Context
	db             *store.Store
	service        *app.Service
	attachments    attachments
	guild, channel string
	// idsByName maps the names of users and channels to ids. A name that is absent is its own id.
	idsByName map[string]string
	err       error
}

func (s *seeder) resolveID(name string) string { return cmp.Or(s.idsByName[name], name) }

// runCommand runs the command line that format and args produce.
func (s *seeder) runCommand(format string, args ...any) {
	if s.err = cmp.Or(s.err, s.ctx.Err()); s.err != nil {
		return
	}
	line := fmt.Sprintf(format, args...)
	spec, options, err := command.ParseLine(s.service.Specs(), line)
	if err != nil {
		s.err = fmt.Errorf("%s: %w", line, err)
		return
	}
	var reply messagetest.Recorder
	request := command.Request{
		Responder: &reply,
		Guild:     s.guild, Channel: s.resolveID(s.channel), User: s.resolveID(gmUser), Command: spec.Name, Options: options,
	}
	if player, found := options["player"]; found {
		options["player"] = s.resolveID(player)
	}
	if generate, found := s.attachments[options["file"]]; found {
		data := generate()
		request.Attachment = &command.Attachment{
			Name: options["file"], Size: int64(len(data)),
			Fetch: func(context.Context, int64) ([]byte, error) { return data, nil },
		}
	}
	s.err = s.service.ExecuteCommand(s.ctx, request)
	if reply.IsRejection() {
		s.err = fmt.Errorf("%s: %s", line, reply.Private.Text)
	}
}

// runConcurrently calls task count times, each with its own copy of s. Concurrent commands share commits.
func (s *seeder) runConcurrently(count int, task func(s *seeder, index int)) {
	group, ctx := errgroup.WithContext(s.ctx)
	group.SetLimit(128)
	for index := range count {
		clone := *s
		clone.ctx = ctx
		group.Go(func() error {
			task(&clone, index)
			return clone.err
		})
	}
	s.err = group.Wait()
}

// readParty calls read with the party of s.channel, in a read transaction.
func (s *seeder) readParty(read func(*store.PartyHandle)) {
	if s.err == nil {
		s.err = s.db.Read(s.ctx, func(tx *store.Tx) error {
			read(tx.LoadPartyByChannel(s.guild, s.resolveID(s.channel)))
			return nil
		})
	}
}

func (s *seeder) loadParty() (state engine.Party) {
	s.readParty(func(handle *store.PartyHandle) { state = handle.Game.GetParty() })
	return state
}
