package gateway

import (
	"context"
	"time"

	"golang.org/x/time/rate"

	"trackless/bot/backoff"
)

// identifyBurst, with the default LoginRefill, limits a shard to 116 of the 1,000 daily identifies that Discord allows.
const identifyBurst = 20

// gatewayInfo is the response to GET /gateway/bot.
type gatewayInfo struct {
	URL        string            `json:"url"`
	Shards     int               `json:"shards"`
	StartLimit sessionStartLimit `json:"session_start_limit"`
}

// sessionStartLimit is Discord's daily identify limit. Discord resets the token of a bot that exceeds it.
type sessionStartLimit struct {
	Total          int   `json:"total"`
	Remaining      int   `json:"remaining"`
	ResetMillis    int64 `json:"reset_after"`
	MaxConcurrency int   `json:"max_concurrency"`
}

// getIdentifyDelay returns the delay before the next identify. Discord keeps the count, so this also limits a process
// in a crash loop. Below half of Total, identifies are spread over the time until reset, and a tenth is reserved.
func (limit sessionStartLimit) getIdentifyDelay() time.Duration {
	if limit.Remaining*2 >= limit.Total {
		return 0
	}
	available := max(limit.Remaining-limit.Total/10, 1)
	return time.Duration(limit.ResetMillis) * time.Millisecond / time.Duration(available)
}

func newShards(g *Gateway, initialInfo gatewayInfo) []*shard {
	timeouts := g.config.Timeouts
	buckets := make([]*rate.Limiter, initialInfo.StartLimit.MaxConcurrency)
	for i := range buckets {
		buckets[i] = rate.NewLimiter(rate.Every(timeouts.IdentifyInterval), 1)
	}
	shards := make([]*shard, initialInfo.Shards)
	for id := range shards {
		shards[id] = &shard{
			gateway: g, id: id, shardCount: initialInfo.Shards,
			log:           g.config.Log.With("shard", id),
			initialInfo:   &initialInfo,
			dailyLimiter:  rate.NewLimiter(rate.Every(timeouts.IdentifyRefillInterval), identifyBurst),
			bucketLimiter: buckets[id%len(buckets)],
		}
	}
	return shards
}

// waitForIdentify blocks until the rate limits allow a new session, and returns the gateway URL.
func (s *shard) waitForIdentify(ctx context.Context) (string, error) {
	needsReservation := !s.hasIdentifyReservation
	s.hasIdentifyReservation = true
	if needsReservation {
		if err := s.delayIdentify(ctx, s.dailyLimiter.Reserve().Delay()); err != nil {
			return "", err
		}
	}
	info := s.initialInfo
	s.initialInfo = nil
	if info == nil {
		fetched, err := s.gateway.fetchGatewayInfo(ctx)
		if err != nil {
			return "", err
		}
		info = &fetched
	}
	if needsReservation {
		if err := s.delayIdentify(ctx, info.StartLimit.getIdentifyDelay()); err != nil {
			return "", err
		}
	}
	return info.URL, backoff.Sleep(ctx, s.bucketLimiter.Reserve().Delay())
}

func (s *shard) delayIdentify(ctx context.Context, delay time.Duration) error {
	if delay > 0 {
		s.log.Warn("the bot has logged in too often today; waiting, so that Discord does not reset its token",
			"wait", delay.Round(time.Second))
	}
	return backoff.Sleep(ctx, delay)
}
