package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

const (
	// targetPercentile is the percentile that is compared with a target.
	targetPercentile = 99
	// minFullSampleCount is the smallest sample whose targetPercentile can be less than its maximum.
	minFullSampleCount = 100
)

// timingTable holds durations by script line title and column.
type timingTable struct {
	// percentiles lists the statistics that each cell shows.
	percentiles []float64
	columns     []string
	rows        map[string]*timingRow
}

type timingRow struct {
	title string
	// target is in ms. It is zero for a line that may defer.
	target   float64
	deferred bool
	// samples holds the durations in ms, by column.
	samples map[string][]float64
}

func newTimingTable(percentiles ...float64) *timingTable {
	return &timingTable{percentiles: percentiles, rows: map[string]*timingRow{}}
}

func (t *timingTable) addTiming(title string, target time.Duration, column string, value time.Duration, deferred bool) {
	if !slices.Contains(t.columns, column) {
		t.columns = append(t.columns, column)
	}
	row := t.rows[title]
	if row == nil {
		row = &timingRow{title: title, target: toMilliseconds(target), samples: map[string][]float64{}}
		t.rows[title] = row
	}
	row.deferred = row.deferred || deferred
	row.samples[column] = append(row.samples[column], toMilliseconds(value))
}

// computeWorst returns the highest value of a percentile in any column.
func (r *timingRow) computeWorst(percent float64) (worst float64) {
	for _, samples := range r.samples {
		worst = max(worst, computePercentile(samples, percent))
	}
	return worst
}

// computeTargetRatio returns the worst targetPercentile divided by r.target, or zero if there is no target.
func (r *timingRow) computeTargetRatio() float64 {
	if r.target == 0 {
		return 0
	}
	return r.computeWorst(targetPercentile) / r.target
}

func (r *timingRow) formatTarget() string {
	switch {
	case r.target == 0:
		return "may defer"
	case r.deferred:
		return formatNumber(r.target) + ": **defers**"
	}
	return formatNumber(r.target) + formatStatus(1/r.computeTargetRatio())
}

func (t *timingTable) formatCell(samples []float64, target float64) string {
	if len(samples) == 0 {
		return ""
	}
	var values []string
	for _, percent := range t.percentiles {
		value := computePercentile(samples, percent)
		text := formatNumber(value)
		if percent == targetPercentile && target > 0 && value > target {
			text = "**" + text + "**"
		}
		values = append(values, text)
	}
	if len(samples) < minFullSampleCount {
		return fmt.Sprintf("%s (%d)", strings.Join(values, " / "), len(samples))
	}
	return strings.Join(values, " / ")
}

// sortRows returns the rows in descending order of computeTargetRatio, so those without a target are last.
func (t *timingTable) sortRows() []*timingRow {
	return slices.SortedFunc(maps.Values(t.rows), func(a, b *timingRow) int {
		return cmp.Or(
			cmp.Compare(b.computeTargetRatio(), a.computeTargetRatio()),
			cmp.Compare(b.computeWorst(targetPercentile), a.computeWorst(targetPercentile)),
			cmp.Compare(a.title, b.title),
		)
	})
}

func (t *timingTable) formatTable() string {
	lines := formatHeader(slices.Concat([]string{"Command or [button]"}, t.columns, []string{"Target"}))
	for _, row := range t.sortRows() {
		cells := []string{row.title}
		for _, column := range t.columns {
			cells = append(cells, t.formatCell(row.samples[column], row.target))
		}
		lines = append(lines, formatRow(append(cells, row.formatTarget())))
	}
	return strings.Join(lines, "")
}

// formatMisses lists the rows that exceed their target, with the worst column's values.
func (t *timingTable) formatMisses() string {
	var misses []string
	for _, row := range t.sortRows() {
		if row.computeTargetRatio() > 1 {
			misses = append(misses, fmt.Sprintf("- %s: %s ms at the 99th percentile, %s ms at most\n",
				row.title, formatNumber(row.computeWorst(targetPercentile)), formatNumber(row.computeWorst(100))))
		}
	}
	return fmt.Sprintf("%d of %d rows miss the target.\n\n%s", len(misses), len(t.rows), strings.Join(misses, ""))
}

// formatCommandReport omits delays if it is empty, as it is after a run through the terminal alone.
func formatCommandReport(latencies, delays *timingTable) string {
	report := fmt.Sprintf("Latency until the last message: median / 99th percentile, in ms. "+
		"A sample count under %d is in brackets.\n\n%s\n", minFullSampleCount, latencies.formatTable())
	if len(delays.rows) == 0 {
		return report
	}
	return report + fmt.Sprintf("Delay to another guild's `/watch advance`, sent every %v during the command: "+
		"99th percentile / maximum, in ms above its idle median.\n\n%s\n%s\n",
		probeInterval, delays.formatTable(), delays.formatMisses())
}
