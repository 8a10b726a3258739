//go:build linux && !race

package upload

import (
	"errors"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

// heapArenaBytes is the unit in which the Go runtime reserves address space. One arena is already reserved.
const heapArenaBytes = 64 << 20

// getExecutablePath returns the path of the running executable, which an upgrade may have replaced on disk.
func getExecutablePath() string { return "/proc/self/exe" }

// applyResourceLimits sets the kernel-enforced limits. Only RLIMIT_AS stops a single large allocation.
func applyResourceLimits() error {
	process, err := procfs.Self()
	if err != nil {
		return err
	}
	stat, err := process.Stat()
	if err != nil {
		return err
	}
	const threadStackBytes = 32 << 20
	addressSpace := uint64(stat.VirtualMemory()) + maxHeapBytes - heapArenaBytes + threadStackBytes
	return errors.Join(
		lowerLimit(unix.RLIMIT_AS, addressSpace),
		lowerLimit(unix.RLIMIT_CPU, maxCPUSeconds),
		lowerLimit(unix.RLIMIT_CORE, 0))
}

func lowerLimit(resource int, value uint64) error {
	var limit unix.Rlimit
	if err := unix.Getrlimit(resource, &limit); err != nil {
		return err
	}
	value = min(value, limit.Cur)
	return unix.Setrlimit(resource, &unix.Rlimit{Cur: value, Max: value})
}
