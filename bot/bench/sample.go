package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// metric identifies a measured quantity.
type metric int

const (
	throughput     metric = iota // watches a second
	medianLatency                // ms until both messages have arrived
	ackLatencyP99                // ms until the first response, at the 99th percentile
	peakMemory                   // MB resident, including setup
	cpuPerWatch                  // ms
	generatorCPU                 // ms a watch, in the load generator and the fake server
	databaseGrowth               // bytes a watch
	imageSize                    // kB
	countedPercent               // watches that had an image if and only if the workload has images
	minimalLatency               // medianLatency in the minimal dataset
	latencyRatio                 // medianLatency in the large dataset, divided by minimalLatency
	cpuRatio                     // the same ratio for cpuPerWatch
	startupTime                  // ms from process start to gateway session
)

// sample holds the metrics of one run. A metric that does not apply is absent.
type sample map[metric]float64

func (s sample) String() string {
	return fmt.Sprintf("%s watches/s, median %s ms, %s MB",
		formatNumber(s[throughput]), formatNumber(s[medianLatency]), formatNumber(s[peakMemory]))
}

// summarizeWatches counts the watches that ended between first and last, and that had an image if and only if
// withImages is set. The CPU time of the other watches is still included.
func summarizeWatches(watches []watchTiming, first, last usageSample, withImages bool) (sample, error) {
	var latencies, ackLatencies, imageSizes []float64
	endedCount := 0
	for _, watch := range watches {
		if watch.endTime.Before(first.time) || watch.endTime.After(last.time) {
			continue
		}
		endedCount++
		if (watch.imageBytes > 0) == withImages {
			latencies = append(latencies, toMilliseconds(watch.latency))
			ackLatencies = append(ackLatencies, toMilliseconds(watch.ackLatency))
			imageSizes = append(imageSizes, float64(watch.imageBytes)/1e3)
		}
	}
	if endedCount == 0 {
		return nil, errors.New("no watch ended in the measurement window")
	}
	if len(latencies) == 0 {
		return nil, fmt.Errorf("none of %d watches matched withImages=%v", endedCount, withImages)
	}
	counted := float64(len(latencies))
	metrics := sample{
		throughput:     counted / last.time.Sub(first.time).Seconds(),
		countedPercent: 100 * counted / float64(endedCount),
		medianLatency:  computePercentile(latencies, 50),
		ackLatencyP99:  computePercentile(ackLatencies, 99),
		imageSize:      computePercentile(imageSizes, 50),
		peakMemory:     float64(last.peakMemoryBytes) / 1e6,
		cpuPerWatch:    toMilliseconds(last.cpu-first.cpu) / counted,
		generatorCPU:   toMilliseconds(last.generatorCPU-first.generatorCPU) / counted,
	}
	if last.databaseBytes > 0 {
		metrics[databaseGrowth] = float64(last.databaseBytes-first.databaseBytes) / float64(endedCount)
	}
	return metrics, nil
}

func toMilliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// computePercentile uses the nearest-rank method. values must not be empty.
func computePercentile(values []float64, percent float64) float64 {
	return slices.Sorted(slices.Values(values))[int(math.Ceil(percent*float64(len(values))/100))-1]
}
