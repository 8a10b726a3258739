// Package backoff computes and waits out the delays between retries.
package backoff

import (
	"context"
	"time"
)

// maxDoublings keeps the shift from overflowing.
const maxDoublings = 20

// GetDelay returns minDelay doubled once for each of failureCount earlier failures, up to maxDelay.
func GetDelay(minDelay, maxDelay time.Duration, failureCount int) time.Duration {
	return min(minDelay<<min(failureCount, maxDoublings), maxDelay)
}

// Sleep waits for delay, or fails when ctx ends.
func Sleep(ctx context.Context, delay time.Duration) error {
	if delay > 0 {
		select {
		case <-time.After(delay):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
