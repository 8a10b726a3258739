package discord

import (
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

const (
	// trackedKeyCount bounds each of the caches here. An evicted user or guild starts again with a full allowance,
	// and the store recognizes an evicted interaction.
	trackedKeyCount = 4096
	// maxGuildConcurrency is enough of one guild's commands to fill a shared commit, and few for another to wait on.
	maxGuildConcurrency = 64
	// A user's burst is minBurst commands or burstSeconds of their rate, whichever is more.
	minBurst     = 30
	burstSeconds = 6
)

// lazyCache is an LRU cache that creates missing values.
type lazyCache[V any] struct {
	*lru.Cache[string, V]
	newValue func() V
}

func newLazyCache[V any](newValue func() V) lazyCache[V] {
	return lazyCache[V]{newLRU[string, V](), newValue}
}

func newLRU[K comparable, V any]() *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](trackedKeyCount) // It fails only for a size that is not positive.
	return cache
}

func (c lazyCache[V]) getOrCreate(key string) V {
	if value, found := c.Get(key); found {
		return value
	}
	value := c.newValue()
	if existing, found, _ := c.PeekOrAdd(key, value); found {
		return existing
	}
	return value
}

func newGuildSemaphores() lazyCache[*semaphore.Weighted] {
	return newLazyCache(func() *semaphore.Weighted { return semaphore.NewWeighted(maxGuildConcurrency) })
}

func newUserLimiters(perSecond float64) lazyCache[*rate.Limiter] {
	return newLazyCache(func() *rate.Limiter {
		return rate.NewLimiter(rate.Limit(perSecond), max(minBurst, int(perSecond*burstSeconds)))
	})
}

func (b *Bot) isRateLimited(user string, now time.Time) bool {
	return b.config.RateLimit != 0 && !b.userLimiters.getOrCreate(user).AllowN(now, 1)
}
