package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

type reportRow struct {
	title    string
	workload string
	metric   metric
	target   target
}

// target holds factors of improvement over the counter or, if absolute is set, values of the metric. Zero means none.
type target struct {
	required, goal float64
	absolute       bool
}

func listReportRows() []reportRow {
	var none target
	memoryTarget := target{required: 3, goal: 5}
	ratioTarget := target{required: 1.5, goal: 1.1, absolute: true}
	return []reportRow{
		{"64 parties, watches/s", "travel", throughput, target{required: 2.5, goal: 3}},
		{"64 parties, peak MB", "travel", peakMemory, memoryTarget},
		{"64 parties, CPU ms a watch", "travel", cpuPerWatch, none},
		{"64 parties, the load generator's CPU ms a watch", "travel", generatorCPU, none},
		{"64 parties, database bytes a watch", "travel", databaseGrowth, none},
		{"With images, watches/s", "pictures", throughput, target{required: 5, goal: 10}},
		{"With images, peak MB", "pictures", peakMemory, memoryTarget},
		{"With images, CPU ms a watch", "pictures", cpuPerWatch, none},
		{"With images, kB an image", "pictures", imageSize, none},
		{"With images, % of posts that had one", "pictures", countedPercent, none},
		{"One party, median ms", "single", medianLatency, target{required: 1, goal: 1.5}},
		{"One party, peak MB", "single", peakMemory, memoryTarget},
		{"1,000 parties, REST +100 ms, watches/s", "latency", throughput,
			target{required: 1000, goal: 2000, absolute: true}},
		{"1,000 parties, REST +100 ms, 99% acknowledged in ms", "latency", ackLatencyP99,
			target{required: 1000, absolute: true}},
		{"Minimal dataset, median ms", ageWorkload, minimalLatency, none},
		{"Large dataset, median ms", ageWorkload, medianLatency, none},
		{"Large dataset, times the minimal one's median", ageWorkload, latencyRatio, ratioTarget},
		{"Large dataset, times the minimal one's CPU", ageWorkload, cpuRatio, ratioTarget},
		{"Large dataset, database bytes a watch", ageWorkload, databaseGrowth, none},
		{"100,000 stored parties, peak MB", ageWorkload, peakMemory, none},
		{"100,000 stored parties, ms from start to connected", ageWorkload, startupTime,
			target{required: 1000, goal: 200, absolute: true}},
	}
}

// computeImprovement returns the factor by which value is better than reference.
func (m metric) computeImprovement(value, reference float64) float64 {
	if m == throughput || m == countedPercent {
		return value / reference
	}
	return reference / value
}

type seriesKey struct {
	workload, bot string
	metric        metric
}

// results holds one value for each run.
type results map[seriesKey][]float64

func (r results) addSample(workload, bot string, metrics sample) {
	for m, value := range metrics {
		key := seriesKey{workload, bot, m}
		r[key] = append(r[key], value)
	}
}

func (r results) formatTable(bots []string) string {
	titles := []string{"Work"}
	for _, bot := range bots {
		titles = append(titles, strings.ToUpper(bot[:1])+bot[1:])
	}
	lines := formatHeader(append(titles, "Times better than the counter", "Must reach", "Aim for"))
	for _, row := range listReportRows() {
		var cells []string
		for _, bot := range bots {
			cells = append(cells, formatMedianAndRange(r[seriesKey{row.workload, bot, row.metric}]))
		}
		if strings.Join(cells, "") != "" {
			targetCells := row.formatTargetCells(
				r[seriesKey{row.workload, trackless, row.metric}], r[seriesKey{row.workload, counter, row.metric}])
			lines = append(lines, formatRow(slices.Concat([]string{row.title}, cells, targetCells)))
		}
	}
	return strings.Join(lines, "")
}

// formatTargetCells returns the cells for the ratio, the required value and the goal.
func (r reportRow) formatTargetCells(tracklessValues, counterValues []float64) []string {
	cells := make([]string, 3)
	if r.target.required == 0 {
		return cells
	}
	median := math.NaN()
	ratio := math.NaN()
	if len(tracklessValues) > 0 {
		median = computePercentile(tracklessValues, 50)
	}
	if len(tracklessValues) > 0 && len(counterValues) > 0 {
		ratio = r.metric.computeImprovement(median, computePercentile(counterValues, 50))
		cells[0] = formatNumber(ratio) + "×"
	}
	for index, threshold := range []float64{r.target.required, r.target.goal} {
		switch {
		case threshold == 0:
		case r.target.absolute:
			cells[index+1] = formatNumber(threshold) + formatStatus(r.metric.computeImprovement(median, threshold))
		default:
			cells[index+1] = fmt.Sprint(threshold, "×", formatStatus(ratio/threshold))
		}
	}
	return cells
}

// formatStatus returns the suffix for a target. fraction is the part of it that was reached, or NaN if not measured.
func formatStatus(fraction float64) string {
	switch {
	case fraction >= 1:
		return ": met"
	case fraction < 1:
		return ": **missed**"
	}
	return ""
}

func formatHeader(titles []string) []string {
	return []string{formatRow(titles), "|---" + strings.Repeat("|--:", len(titles)-1) + "|\n"}
}

func formatRow(cells []string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

// formatMedianAndRange omits the range if its bounds round to the same text.
func formatMedianAndRange(values []float64) string {
	if len(values) == 0 {
		return ""
	}
	low, high := formatNumber(slices.Min(values)), formatNumber(slices.Max(values))
	if low == high {
		return low
	}
	return fmt.Sprintf("%s (%s–%s)", formatNumber(computePercentile(values, 50)), low, high)
}

func formatNumber(value float64) string {
	format := "%.0f"
	if value != 0 && math.Abs(value) < 10 {
		format = "%.2f"
	}
	return message.NewPrinter(language.BritishEnglish).Sprintf(format, value)
}
