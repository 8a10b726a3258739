// Package app runs requests: it authorizes the caller, opens the transaction, and chooses each message's recipients.
package app

import (
	"cmp"
	"context"
	"log/slog"
	"strconv"
	"time"

	"golang.org/x/sync/semaphore"

	"trackless/bot/command"
	"trackless/bot/keyedqueue"
	"trackless/bot/message"
	"trackless/bot/outbox"
	"trackless/engine/model"
	"trackless/store"
)

const (
	maxConcurrentSlowCommands = 2
	maxQueuedSlowCommands     = 8
)

// Handlers is the game's behaviour.
type Handlers struct {
	Definitions []*Definition
	// CompleteOption returns the autocomplete choices for the text typed in option.
	CompleteOption func(c *Context, option command.Option, typed string) []message.Choice
	// RunTimer advances a party whose timer is due.
	RunTimer func(*Context) (Result, error)
	// BeforeRecord can add to the result of every undoable action.
	BeforeRecord func(*Context, *Result)
}

// Config is what a Service depends on.
type Config struct {
	Store    *store.Store
	Channels command.ChannelClient
	// LocalGuild is the only guild of a transport other than Discord. The service runs the timers and stored posts of
	// that guild or, if it is empty, of Discord's guilds, because it can post nowhere else.
	LocalGuild string
	// Log defaults to slog's, and Now to the real clock.
	Log *slog.Logger
	Now func() time.Time
}

// Service runs commands against one database.
type Service struct {
	Config
	handlers    Handlers
	definitions map[string]*Definition
	specs       []command.Spec
	outbox      *outbox.Outbox

	// slowQueue runs each guild's slow commands one at a time, and slowCommandSlots bounds them across guilds.
	slowQueue        *keyedqueue.Queue
	slowCommandSlots *semaphore.Weighted
}

// New returns a service, and resumes the delivery of what an earlier process left in the outbox.
func New(ctx context.Context, config Config, handlers Handlers) (*Service, error) {
	config.Log = cmp.Or(config.Log, slog.Default())
	if config.Now == nil {
		config.Now = time.Now
	}
	s := &Service{
		Config: config, handlers: handlers, definitions: map[string]*Definition{}, specs: ListSpecs(handlers.Definitions),
		slowQueue: keyedqueue.New(maxQueuedSlowCommands), slowCommandSlots: semaphore.NewWeighted(maxConcurrentSlowCommands),
	}
	for _, definition := range handlers.Definitions {
		s.definitions[definition.Name] = definition
	}
	s.outbox = outbox.New(outbox.Config{
		Store: s.Store, Sender: s.Channels, Log: s.Log, Now: s.Now,
		CheckScreen: s.checkScreenEntry, OnPostFailure: s.reportPostFailure,
	})
	if err := s.outbox.Resume(ctx, s.ServesGuild); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close stops retrying deliveries and waits for those in progress. Call it once no request or timer is running.
func (s *Service) Close() { s.outbox.Close() }

// WaitForPosts returns once every message has been delivered or given up.
func (s *Service) WaitForPosts() { s.outbox.WaitUntilIdle() }

// Specs describes the commands that a transport should offer.
func (s *Service) Specs() []command.Spec { return s.specs }

// GetDefinition returns the command with name, or nil.
func (s *Service) GetDefinition(name string) *Definition { return s.definitions[name] }

// ServesGuild reports whether guild belongs to the service's transport. Discord's guild ids are numbers.
func (s *Service) ServesGuild(guild string) bool {
	_, err := strconv.ParseUint(guild, 10, 64)
	return guild == s.LocalGuild || s.LocalGuild == "" && err == nil
}

// ShouldDefer reports whether request is likely to outlast Discord's three seconds.
func (s *Service) ShouldDefer(request command.Request) bool {
	definition := s.definitions[cmp.Or(request.Command, command.ParseCommandName(request.CustomID))]
	return definition != nil && definition.IsSlow
}

// ExecuteCommand runs request and answers it through its Responder, after any change is on disk. It returns the
// result of outbox.Outbox.Send, or message.ErrDuplicate if the request has been applied before.
func (s *Service) ExecuteCommand(ctx context.Context, request command.Request) error {
	c := s.newContext(ctx, request)
	switch {
	case c.definition == nil && request.CustomID != "":
		return c.respond(Result{}, model.ErrStaleButton)
	case c.definition == nil:
		return c.respond(Result{}, model.ErrUnknownCommand)
	case !c.definition.IsSlow:
		return c.respond(c.runHandler())
	}
	var result Result
	var err error = model.ErrTooManySlowCommands
	done := make(chan struct{})
	if s.slowQueue.Add(request.Guild, func() {
		defer close(done)
		if err = s.slowCommandSlots.Acquire(ctx, 1); err == nil {
			defer s.slowCommandSlots.Release(1)
			result, err = c.runHandler()
		}
	}) {
		<-done
	}
	return c.respond(result, err)
}

// CompleteOption returns the autocomplete choices for an option. Anyone who may not use the command gets none.
func (s *Service) CompleteOption(ctx context.Context, request command.Request, name string) (choices []message.Choice) {
	c := s.newContext(ctx, request)
	if c.definition == nil {
		return nil
	}
	option, _ := c.definition.FindOption(name)
	err := c.Read(func() error {
		choices = s.handlers.CompleteOption(c, option, request.Options[name])
		return nil
	})
	if err != nil {
		return nil
	}
	return choices
}
