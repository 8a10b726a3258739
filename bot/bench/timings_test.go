package main

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestTimingTableSortsByTargetRatioAndMarksMisses(t *testing.T) {
	table := newTimingTable(50, 99)
	for index := range 100 {
		table.addTiming("/help", commandTarget, "new", time.Duration(index+1)*time.Millisecond/2, false)
	}
	table.addTiming("/map import", 0, "large", 4*time.Second, true)
	table.addTiming("/map terrain", commandTarget, "new", 20*time.Millisecond, true)
	table.addTiming("/help command: autocomplete", autocompleteTarget, "large", 15*time.Millisecond, false)
	expected := `| Command or [button] | new | large | Target |
|---|--:|--:|--:|
| /help command: autocomplete |  | 15 / **15** (1) | 10: **missed** |
| /help | 25 / 50 |  | 50: met |
| /map terrain | 20 / 20 (1) |  | 50: **defers** |
| /map import |  | 4,000 / 4,000 (1) | may defer |
`
	if diff := cmp.Diff(expected, table.formatTable()); diff != "" {
		t.Errorf("-expected +actual:\n%s", diff)
	}
}

func TestFormatMissesListsOnlyRowsWhose99thPercentileExceedsTheTarget(t *testing.T) {
	run := scriptRun{delays: newTimingTable(99, 100)}
	run.recordDelays("/outlier", append(make([]time.Duration, 99), 80*time.Millisecond))
	run.recordDelays("/stall", append(make([]time.Duration, 98), 60*time.Millisecond, 70*time.Millisecond))
	run.recordDelays("/equal", []time.Duration{delayTarget})
	expected := "1 of 3 rows miss the target.\n\n- /stall: 60 ms at the 99th percentile, 70 ms at most\n"
	if diff := cmp.Diff(expected, run.delays.formatMisses()); diff != "" {
		t.Errorf("-expected +actual:\n%s", diff)
	}
}
