package rest

import (
	"testing"
	"time"
)

func TestServerClockBoundsServerTime(t *testing.T) {
	hostStart := time.Unix(0, 0)
	serverStart := time.Unix(1_800_000_000, 0)
	var clock serverClock
	if _, isKnown := clock.getUpperBound(hostStart); isKnown {
		t.Error("a bound is known before any Date header")
	}
	for _, step := range []struct {
		name                        string
		date, sentAt, now, expected time.Duration
	}{
		{"first response", 0, 0, 2 * time.Second, 3 * time.Second},
		{"faster response tightens", 10 * time.Second, 11 * time.Second, 11 * time.Second, 11 * time.Second},
		{"slower response is ignored", 15 * time.Second, 12 * time.Second, 15 * time.Second, 15 * time.Second},
		{"host clock stopped", time.Hour, 16 * time.Second, 16 * time.Second, time.Hour + time.Second},
		{"host clock jumped forward", time.Hour, 99 * time.Hour, 99 * time.Hour, time.Hour + time.Second},
	} {
		clock.recordDate(serverStart.Add(step.date), hostStart.Add(step.sentAt), hostStart.Add(step.now))
		bound, _ := clock.getUpperBound(hostStart.Add(step.now))
		if actual := bound.Sub(serverStart).Truncate(time.Millisecond); actual != step.expected {
			t.Errorf("%s: bound is %v, expected %v", step.name, actual, step.expected)
		}
	}
}

func TestMaxAgeIsUnknownForIDInServerFuture(t *testing.T) {
	client := New("token", "")
	client.clock.recordDate(time.Unix(1_420_070_400, 0), time.Now(), time.Now())
	if _, isKnown := client.GetMaxAge(time.Hour.Milliseconds() << 22); isKnown {
		t.Error("the age of an id created an hour after the Date header is known")
	}
}
