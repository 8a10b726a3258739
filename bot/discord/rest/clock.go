package rest

import (
	"sync"
	"time"
)

const (
	// dateResolution is the precision of the Date header, which is rounded down.
	dateResolution = time.Second
	// driftDivisor allows for a host clock that runs slow by up to 50 parts per million.
	driftDivisor = 20_000
)

// serverClock holds an upper bound on Discord's time, derived from Date headers. It uses the host clock only to
// measure intervals, so the host's date may be wrong. The zero value has no bound.
type serverClock struct {
	mutex sync.Mutex
	// At host time hostTime, Discord's time was at most serverTime.
	serverTime, hostTime time.Time
}

// recordDate updates the bound from the Date header of a response to a request that was sent at sentAt.
func (c *serverClock) recordDate(date, sentAt, now time.Time) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	serverTime := date.Add(dateResolution)
	current := advanceBound(c.serverTime, c.hostTime, now)
	isTighter := advanceBound(serverTime, sentAt, now).Before(current)
	if c.hostTime.IsZero() || isTighter || date.After(current) {
		c.serverTime = serverTime
		c.hostTime = sentAt
	}
}

// getUpperBound returns the latest that Discord's time can be at host time now, or false if no date was recorded.
func (c *serverClock) getUpperBound(now time.Time) (time.Time, bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return advanceBound(c.serverTime, c.hostTime, now), !c.hostTime.IsZero()
}

// advanceBound adds to serverTime the host time from start to end. It takes the longer of two measurements, because
// the monotonic clock stops during a system suspend and the wall clock can be set back.
func advanceBound(serverTime, start, end time.Time) time.Time {
	elapsed := max(end.Sub(start), end.Round(0).Sub(start.Round(0)))
	return serverTime.Add(elapsed).Add(elapsed / driftDivisor)
}

// GetMaxAge returns an upper bound on the time since Discord created the snowflake id. It returns false if no
// response has had a Date header, or if id is too far in that header's future for both to be right.
func (c *Client) GetMaxAge(id int64) (time.Duration, bool) {
	const epochMilliseconds, timestampShift = 1_420_070_400_000, 22
	serverTime, isKnown := c.clock.getUpperBound(time.Now())
	age := serverTime.Sub(time.UnixMilli(id>>timestampShift + epochMilliseconds))
	return max(age, 0), isKnown && age > -dateResolution
}
