package main

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// newStallingProbe returns a probe whose watches take 2 ms, after blocking through a stall that starts at stallOffset.
func newStallingProbe(stallOffset, stallDuration time.Duration) *delayProbe {
	stallStart := time.Now().Add(stallOffset)
	return &delayProbe{advanceWatch: func() (watchTiming, error) {
		startTime := time.Now()
		if !startTime.Before(stallStart) {
			time.Sleep(time.Until(stallStart.Add(stallDuration)))
		}
		time.Sleep(2 * time.Millisecond)
		return watchTiming{latency: time.Since(startTime)}, nil
	}}
}

func TestDelayProbeWeightsAStallByItsDuration(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		probe := newStallingProbe(5*time.Second, time.Second)
		if noise, err := probe.calibrate(); err != nil || slices.Max(noise) != 0 {
			t.Fatalf("expected no idle delay, actual %v, error %v", noise, err)
		}
		delays, err := probe.measureDelays(func() error {
			time.Sleep(10 * time.Second)
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		slices.Sort(delays)
		// The stall covers 10% of the operation, so 1% of the watches are due in its first tenth.
		if actual := delays[len(delays)*99/100]; (actual - 900*time.Millisecond).Abs() > 2*probeInterval {
			t.Errorf("99th percentile: expected about 900ms, actual %v", actual)
		}
		if actual := slices.Max(delays); actual > time.Second || actual < time.Second-probeInterval {
			t.Errorf("maximum: expected within %v below 1s, actual %v", probeInterval, actual)
		}
	})
}

func TestDelayProbeDetectsAStallThatStartsWhenTheOperationEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		delays, err := newStallingProbe(5*time.Millisecond, time.Second).measureDelays(func() error {
			time.Sleep(5 * time.Millisecond)
			return nil
		})
		if err != nil || slices.Max(delays) < time.Second {
			t.Errorf("expected a delay of 1s, actual %v, error %v", delays, err)
		}
	})
}

func TestDelayProbeReturnsTheErrorOfAWatch(t *testing.T) {
	expected := errors.New("no public post")
	probe := delayProbe{advanceWatch: func() (watchTiming, error) { return watchTiming{}, expected }}
	if _, actual := probe.measureDelays(func() error { return nil }); !errors.Is(actual, expected) {
		t.Errorf("expected %v, actual %v", expected, actual)
	}
}
