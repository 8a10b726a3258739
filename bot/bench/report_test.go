package main

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestResultsTableComparesEachMetricWithItsTarget(t *testing.T) {
	measured := results{}
	for _, rate := range []float64{2500, 1900, 2600} {
		measured.addSample("travel", trackless, sample{throughput: rate, peakMemory: 30})
	}
	measured.addSample("travel", counter, sample{throughput: 1000, peakMemory: 180})
	measured.addSample("single", trackless, sample{medianLatency: 1.25})
	measured.addSample("latency", trackless, sample{throughput: 1500, ackLatencyP99: 1200})
	expected := `| Work | Trackless | Counter | Times better than the counter | Must reach | Aim for |
|---|--:|--:|--:|--:|--:|
| 64 parties, watches/s | 2,500 (1,900–2,600) | 1,000 | 2.50× | 2.5×: met | 3×: **missed** |
| 64 parties, peak MB | 30 | 180 | 6.00× | 3×: met | 5×: met |
| One party, median ms | 1.25 |  |  | 1× | 1.5× |
| 1,000 parties, REST +100 ms, watches/s | 1,500 |  |  | 1,000: met | 2,000: **missed** |
| 1,000 parties, REST +100 ms, 99% acknowledged in ms | 1,200 |  |  | 1,000: **missed** |  |
`
	if diff := cmp.Diff(expected, measured.formatTable([]string{trackless, counter})); diff != "" {
		t.Errorf("-expected +actual:\n%s", diff)
	}
}
