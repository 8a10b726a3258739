// Package discord is the Discord transport: it turns interactions into requests, and sends the outbox's messages.
//
// It knows nothing of the game. It acknowledges every interaction in time, and runs a channel's commands in order.
package discord

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"trackless/bot/command"
	"trackless/bot/discord/gateway"
	"trackless/bot/keyedqueue"
	"trackless/bot/message"
)

const (
	// maxChannelQueueLength is how many commands may wait in one channel.
	maxChannelQueueLength = 128
	// maxUnqueuedCount is how many rejections and autocomplete responses may be in progress.
	maxUnqueuedCount = 1024
	// maxGuildEventQueueLength is far more than the 2,500 guilds that a shard announces on connecting.
	maxGuildEventQueueLength = 1 << 16
	// shutdownTimeout is how long accepted commands have to finish.
	shutdownTimeout = 20 * time.Second
)

// CommandService is the part of app.Service that the transport calls.
type CommandService interface {
	Specs() []command.Spec
	ShouldDefer(command.Request) bool
	ExecuteCommand(context.Context, command.Request) error
	CompleteOption(ctx context.Context, request command.Request, option string) []message.Choice
	HandleGuildJoin(ctx context.Context, guild string) error
	HandleGuildLeave(ctx context.Context, guild string) error
	SyncGuilds(ctx context.Context, shard, shardCount int, guilds []string) error
}

// Config is how a Bot behaves. The zero value works.
type Config struct {
	// Guild is the one guild to register commands in. If it is empty they are registered for all.
	Guild string
	// RateLimit is how many commands a second each user may sustain. Zero means no limit.
	RateLimit float64
	// DeferAfter is the age, from its creation at Discord, at which an unanswered request is deferred. It defaults to
	// two of the three seconds that Discord allows.
	DeferAfter time.Duration
	// Timeouts holds the gateway's timeouts.
	Timeouts gateway.Timeouts
}

// Bot serves a CommandService to Discord.
type Bot struct {
	client   *Client
	commands CommandService
	config   Config
	log      *slog.Logger
	gateway  *gateway.Gateway
	metrics  *metrics

	recentIDs                       *lru.Cache[int64, struct{}]
	userLimiters                    lazyCache[*rate.Limiter]
	commandSlots, autocompleteSlots lazyCache[*semaphore.Weighted]
	// channelQueue orders each channel's commands, and guildEventQueue each shard's guild events.
	channelQueue, guildEventQueue *keyedqueue.Queue
	unqueued                      errgroup.Group
	guildSync                     guildSyncState
	// registrationError points to the result of the latest command registration. It is nil before the first.
	registrationError atomic.Pointer[error]

	// workContext outlasts the context given to Run, so that what was accepted can finish.
	workContext context.Context
	// applicationID receives the application's id when the bot first connects.
	applicationID chan string
}

// New returns a bot that is not connected yet.
func New(client *Client, commands CommandService, config Config) *Bot {
	config.DeferAfter = cmp.Or(config.DeferAfter, 2*time.Second)
	b := &Bot{
		client: client, commands: commands, config: config,
		log:               client.log,
		recentIDs:         newLRU[int64, struct{}](),
		userLimiters:      newUserLimiters(config.RateLimit),
		commandSlots:      newGuildSemaphores(),
		autocompleteSlots: newGuildSemaphores(),
		channelQueue:      keyedqueue.New(maxChannelQueueLength),
		guildEventQueue:   keyedqueue.New(maxGuildEventQueueLength),
		applicationID:     make(chan string, 1),
		guildSync:         guildSyncState{incompleteShards: map[int]bool{}},
	}
	b.unqueued.SetLimit(maxUnqueuedCount)
	b.gateway = gateway.New(gateway.Config{
		Token: client.token, API: client.api, Handle: b.handleEvent, Log: b.log, Timeouts: config.Timeouts,
	})
	b.metrics = newMetrics(commands.Specs(), b.gateway, client.api)
	return b
}

// Run serves until ctx ends, when it returns nil, or until a *gateway.FatalError. Either way it first
// finishes and answers what it has accepted. Call it once.
func (b *Bot) Run(ctx context.Context) error {
	workContext, cancelWork := context.WithCancel(context.WithoutCancel(ctx))
	defer cancelWork()
	b.workContext = workContext

	ctx, stop := context.WithCancel(ctx)
	var registration sync.WaitGroup
	registration.Go(func() { b.registerCommands(ctx) })
	err := b.gateway.Run(ctx)
	stop()

	defer time.AfterFunc(shutdownTimeout, cancelWork).Stop()
	registration.Wait()
	b.channelQueue.Wait()
	b.guildEventQueue.Wait()
	_ = b.unqueued.Wait() // None returns an error.
	b.client.api.CloseIdleConnections()
	return err
}

// IsConnected reports whether the bot is receiving events from Discord.
func (b *Bot) IsConnected() bool { return b.gateway.IsConnected() }
