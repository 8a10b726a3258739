package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/procfs"
)

// describeHardware returns the report's last line. It omits any detail that cannot be read.
func (w workspace) describeHardware(ctx context.Context) string {
	details := []string{fmt.Sprintf("%d cores shared with the load generator", runtime.NumCPU())}
	if proc, err := procfs.NewDefaultFS(); err == nil {
		if cpus, err := proc.CPUInfo(); err == nil && len(cpus) > 0 {
			details = append(details, cpus[0].ModelName)
		}
		if memory, err := proc.Meminfo(); err == nil && memory.MemTotalBytes != nil {
			details = append(details, formatNumber(float64(*memory.MemTotalBytes)/(1<<30))+" GiB")
		}
	}
	if latency, err := measureFsync(w.tempDirectory); err == nil {
		details = append(details, formatNumber(latency)+" ms an fsync")
	}
	details = append(details, runtime.GOOS+"/"+runtime.GOARCH, runtime.Version())
	if version, err := runProgram(ctx, ".", "node", "--version"); err == nil && slices.Contains(w.botNames, counter) {
		details = append(details, "Node.js "+version)
	}
	return "Hardware: " + strings.Join(details, ", ") + ".\n"
}

// measureFsync returns the median time in ms to write and sync one page in directory. That time bounds the counter's
// throughput, and so affects every ratio.
func measureFsync(directory string) (float64, error) {
	file, err := os.CreateTemp(directory, "fsync")
	if err != nil {
		return 0, err
	}
	defer file.Close()
	page := make([]byte, 4096)
	latencies := make([]float64, 200)
	for index := range latencies {
		startTime := time.Now()
		_, err := file.WriteAt(page, 0)
		if err := cmp.Or(err, file.Sync()); err != nil {
			return 0, err
		}
		latencies[index] = toMilliseconds(time.Since(startTime))
	}
	return computePercentile(latencies, 50), nil
}
