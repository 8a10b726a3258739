package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// probeInterval is the period of a delayProbe's watches. A maximum delay can be underestimated by this much.
const probeInterval = 10 * time.Millisecond

// delayProbe measures the delay that an operation causes to /watch advance in another guild.
type delayProbe struct {
	advanceWatch func() (watchTiming, error)
	// idleLatency is the median latency of advanceWatch on an idle bot.
	idleLatency time.Duration
}

// calibrate sets p.idleLatency, and returns the delays on an idle bot, which are the noise of the measurement.
func (p *delayProbe) calibrate() ([]time.Duration, error) {
	latencies, err := p.measureDelays(func() error {
		time.Sleep(2 * minFullSampleCount * probeInterval)
		return nil
	})
	if err != nil {
		return nil, err
	}
	slices.Sort(latencies)
	p.idleLatency = latencies[len(latencies)/2]
	for index := range latencies {
		latencies[index] = max(0, latencies[index]-p.idleLatency)
	}
	return latencies, nil
}

// measureDelays runs a watch every probeInterval during operation, and one more after it to detect trailing work. It
// returns their latencies in excess of p.idleLatency.
func (p *delayProbe) measureDelays(operation func() error) (delays []time.Duration, _ error) {
	ctx, cancel := context.WithCancel(context.Background())
	var group errgroup.Group
	group.Go(func() error {
		for {
			isRunning := ctx.Err() == nil
			timing, err := p.advanceWatch()
			if err != nil {
				return fmt.Errorf("/watch advance in another guild: %w", err)
			}
			delays = appendCorrectedDelay(delays, max(0, timing.latency-p.idleLatency))
			if !isRunning {
				return nil
			}
			select {
			case <-ctx.Done():
			case <-time.After(probeInterval - timing.latency):
			}
		}
	})
	err := operation()
	cancel()
	err = cmp.Or(err, group.Wait())
	return delays, err
}

// appendCorrectedDelay appends delay, and the delay of each watch that was due while this one was blocked. Without
// this correction for coordinated omission, a stall of any length is one sample, which the 99th percentile can skip.
func appendCorrectedDelay(delays []time.Duration, delay time.Duration) []time.Duration {
	for ; delay >= 0; delay -= probeInterval {
		delays = append(delays, delay)
	}
	return delays
}
