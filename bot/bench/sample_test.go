package main

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestSummarizeWatchesCountsOnlyWatchesInTheWindowWithAnImage(t *testing.T) {
	first := usageSample{time: time.Unix(10, 0), cpu: time.Second, databaseBytes: 1000}
	last := usageSample{
		time: time.Unix(16, 0), cpu: 4 * time.Second, generatorCPU: 3 * time.Millisecond,
		databaseBytes: 1400, peakMemoryBytes: 20e6,
	}
	watches := []watchTiming{
		{time.Unix(9, 0), time.Hour, time.Hour, 1},
		{time.Unix(11, 0), 9 * time.Millisecond, 7 * time.Millisecond, 3000},
		{time.Unix(12, 0), time.Hour, time.Hour, 0},
		{time.Unix(13, 0), 2 * time.Millisecond, time.Millisecond, 1000},
		{time.Unix(14, 0), 4 * time.Millisecond, time.Millisecond, 2000},
		{time.Unix(17, 0), time.Hour, time.Hour, 1},
	}
	actual, err := summarizeWatches(watches, first, last, true)
	expected := sample{
		throughput: 0.5, medianLatency: 4, ackLatencyP99: 7, peakMemory: 20, cpuPerWatch: 1000, generatorCPU: 1,
		databaseGrowth: 100, imageSize: 2, countedPercent: 75,
	}
	if diff := cmp.Diff(expected, actual); err != nil || diff != "" {
		t.Errorf("error %v, -expected +actual:\n%s", err, diff)
	}
	if _, err := summarizeWatches(watches[:2], first, last, false); err == nil {
		t.Error("expected an error for withImages=false when every watch has an image")
	}
}
