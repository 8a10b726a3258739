//go:build !linux || race

package upload

import (
	"os"
	"runtime/metrics"
	"time"
)

const pollInterval = 5 * time.Millisecond

func getExecutablePath() string {
	path, _ := os.Executable() // An empty path fails when the child is started.
	return path
}

// applyResourceLimits polls the heap size, where the kernel has no usable limit on address space: the race detector,
// for example, maps many times the heap. Only wallTimeout bounds the CPU time.
func applyResourceLimits() error {
	go func() {
		sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		for range time.Tick(pollInterval) {
			metrics.Read(sample)
			if sample[0].Value.Uint64() > maxHeapBytes {
				os.Exit(1)
			}
		}
	}()
	return nil
}
