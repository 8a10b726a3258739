// Package gateway maintains the connection to Discord's gateway and delivers its events.
//
// A discordgo session implements the protocol for each shard. By default it can deadlock in the handshake, retry a
// fatal close code indefinitely and exhaust the daily identify limit in minutes. Therefore a shard controls when the
// session connects, and a relay filters the frames between the session and the socket.
package gateway

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"trackless/bot/backoff"
	"trackless/bot/discord/rest"
)

// Event is a gateway dispatch event.
type Event struct {
	// Type is the event name, such as INTERACTION_CREATE, and Data is its JSON payload.
	Type string
	Data []byte
	// ShardID is the id of the shard that received the event, and Shards is the shard count.
	ShardID, ShardCount int
	// Replayed is whether it arrived before the connection's RESUMED, in which case it may be of any age.
	Replayed bool
}

// Config holds the dependencies and settings of a Gateway.
type Config struct {
	Token string
	API   *rest.Client
	// Handle is called with each shard's events in order. It must not block or call Connected.
	Handle   func(Event)
	Log      *slog.Logger
	Timeouts Timeouts
}

// Timeouts holds the timeouts and intervals. A zero field selects the default for Discord.
type Timeouts struct {
	// Handshake is the timeout from dialling to READY or RESUMED.
	Handshake time.Duration
	// Backoff is the initial reconnect delay. It doubles with each failure, six times at most.
	Backoff time.Duration
	// IdentifyInterval is the minimum interval between two identifies in the same concurrency bucket.
	IdentifyInterval time.Duration
	// IdentifyRefillInterval is the minimum interval between a shard's identifies after its initial burst of 20.
	IdentifyRefillInterval time.Duration
}

func (t Timeouts) withDefaults() Timeouts {
	return Timeouts{
		Handshake:              cmp.Or(t.Handshake, 15*time.Second),
		Backoff:                cmp.Or(t.Backoff, time.Second),
		IdentifyInterval:       cmp.Or(t.IdentifyInterval, 5250*time.Millisecond), // Discord's 5 s, plus a margin for jitter.
		IdentifyRefillInterval: cmp.Or(t.IdentifyRefillInterval, 15*time.Minute),
	}
}

// getBackoffDelay returns the delay after failureCount consecutive failures, with jitter to desynchronize shards.
func (t Timeouts) getBackoffDelay(failureCount int) time.Duration {
	maxDelay := backoff.GetDelay(t.Backoff, 64*t.Backoff, failureCount)
	return maxDelay - rand.N(maxDelay/2+1)
}

// Gateway holds every shard of one bot.
type Gateway struct {
	config                 Config
	shardCount, readyCount atomic.Int64
	reconnectCount         atomic.Int64
	// readyMutex is held from a shard's increment of readyCount until its READY or RESUMED has been handled.
	readyMutex sync.Mutex
}

// New returns a Gateway that connects when Run is called.
func New(config Config) *Gateway {
	config.Timeouts = config.Timeouts.withDefaults()
	return &Gateway{config: config}
}

// IsConnected reports whether every shard is receiving events, and Handle has returned from its READY or RESUMED.
func (g *Gateway) IsConnected() bool {
	g.readyMutex.Lock()
	defer g.readyMutex.Unlock()
	ready := g.readyCount.Load()
	return ready > 0 && ready == g.shardCount.Load()
}

// GetReconnectCount returns the number of connections that ended or failed and were retried.
func (g *Gateway) GetReconnectCount() int64 { return g.reconnectCount.Load() }

// Run stays connected until ctx is done, when it returns nil, or until a *FatalError occurs.
// No event is handled after it returns.
func (g *Gateway) Run(ctx context.Context) error {
	info, err := g.fetchGatewayInfo(ctx)
	for err == nil {
		err = g.runShards(ctx, info)
		if fatalErr, ok := errors.AsType[*FatalError](err); ok && fatalErr.Code == closeShardingRequired {
			// This close code is fatal only if the recommended shard count has not increased.
			if updated, fetchErr := g.fetchGatewayInfo(ctx); fetchErr == nil && updated.Shards > info.Shards {
				info = updated
				err = nil
			}
		}
	}
	if ctx.Err() != nil {
		return nil //nolint:nilerr // Cancellation is not a failure.
	}
	return err
}

func (g *Gateway) runShards(ctx context.Context, initialInfo gatewayInfo) error {
	g.shardCount.Store(int64(initialInfo.Shards))
	group, ctx := errgroup.WithContext(ctx)
	for _, s := range newShards(g, initialInfo) {
		group.Go(func() error { return s.run(ctx) })
	}
	return group.Wait()
}

// fetchGatewayInfo requests /gateway/bot, and retries until it succeeds, the token is rejected or ctx is done.
func (g *Gateway) fetchGatewayInfo(ctx context.Context) (gatewayInfo, error) {
	for failureCount := 0; ; failureCount++ {
		var info gatewayInfo
		err := g.config.API.Get(ctx, "/gateway/bot", &info)
		switch {
		case err == nil:
			info.Shards = max(info.Shards, 1)
			info.StartLimit.MaxConcurrency = max(info.StartLimit.MaxConcurrency, 1)
			return info, nil
		case rest.GetStatus(err) == http.StatusUnauthorized:
			return info, NewTokenRejectedError()
		case ctx.Err() != nil:
			return info, ctx.Err()
		}
		delay := max(g.config.Timeouts.getBackoffDelay(failureCount), rest.GetRetryAfter(err))
		g.config.Log.Warn("cannot ask Discord where to connect", "error", err, "retry_in", delay)
		if err := backoff.Sleep(ctx, delay); err != nil {
			return info, err
		}
	}
}
