package gateway

import (
	"log/slog"
	"testing"
	"time"
)

func TestCrashLoopCannotExhaustSessionStartLimit(t *testing.T) {
	limit := sessionStartLimit{Total: 1000, Remaining: 1000}
	for untilReset := 24 * time.Hour; ; limit.Remaining-- {
		limit.ResetMillis = untilReset.Milliseconds()
		untilReset -= limit.getIdentifyDelay() + time.Second
		if untilReset <= 0 {
			break
		}
	}
	if limit.Remaining < 100 || limit.Remaining > 500 {
		t.Errorf("a restart every second left %d identifies", limit.Remaining)
	}
}

func TestShardsShareConcurrencyBuckets(t *testing.T) {
	info := gatewayInfo{Shards: 4, StartLimit: sessionStartLimit{MaxConcurrency: 2}}
	shards := newShards(New(Config{Log: slog.Default()}), info)
	now := time.Now()
	for id, expected := range []time.Duration{0, 0, 5 * time.Second, 5 * time.Second} {
		if actual := shards[id].bucketLimiter.ReserveN(now, 1).DelayFrom(now).Truncate(time.Second); actual != expected {
			t.Errorf("shard %d waits %v, expected %v", id, actual, expected)
		}
	}
}
