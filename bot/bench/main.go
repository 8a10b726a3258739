// Bench runs Trackless and the bots in baselines as separate processes against the fake Discord server, and prints a
// Markdown report. It needs Linux, and Node.js 26 with npm for the counter.
//
//	go run ./bot/bench
//	go run ./bot/bench -rows travel,single -bots trackless,noop -repeats 1
//	go run ./bot/bench -rows commands -bots trackless -games large -only 'map show' -v
//	go run ./bot/bench -rows commands -bots trackless -transports discord -samples 20 -scene-time 500ms
//
// A workload defines the load, a sample holds the metrics of one run, and a report row shows one metric. The commands
// workload instead runs script.txt, and reports each command's latency and the delay that it causes to another guild.
// It and the age workload use datasets that are built once and cached in -dir.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"
)

func main() {
	log.SetFlags(0)
	// The load generator shares its cores with the bot, so it trades memory for CPU.
	debug.SetGCPercent(800)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	options, err := parseOptions(os.Args[1:])
	if err == nil {
		err = runWorkloads(ctx, options)
	}
	stop()
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

// runWorkloads prints the results of the runs that succeed, and returns the errors of the others.
func runWorkloads(ctx context.Context, options options) (failures error) {
	w, err := createWorkspace(ctx, options)
	if err != nil {
		return err
	}
	defer os.RemoveAll(w.tempDirectory)
	bots, err := binaryBuilder{w}.buildBots(ctx)
	if err != nil {
		return err
	}
	measured := results{}
	var commandReport string
	for _, load := range w.workloads {
		var err error
		supported := slices.DeleteFunc(slices.Clone(bots), func(b bot) bool { return !load.supportsBot(b) })
		if load.name != commandsWorkload {
			err = w.compareBots(ctx, load, supported, measured)
		} else if len(supported) > 0 {
			commandReport, err = w.measureCommands(ctx, supported[0])
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		failures = errors.Join(failures, err)
	}
	if len(measured) > 0 {
		fmt.Printf("%s\nMedian and range of interleaved runs (%d of each), %v long after a warm-up of %v.\n\n",
			measured.formatTable(w.botNames), w.repeatCount, w.duration, w.warmUp)
	}
	fmt.Print(commandReport, w.describeHardware(ctx))
	return failures
}

// compareBots runs load on bots in round-robin order, and adds each successful run's sample to measured.
func (w workspace) compareBots(ctx context.Context, load workload, bots []bot, measured results) (failures error) {
	for _, b := range slices.Repeat(bots, w.repeatCount) {
		metrics, err := benchmarkRun{w, load, b}.collectSample(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			log.Printf("%s, %s: failed", load.name, b.name)
			failures = errors.Join(failures, fmt.Errorf("%s, %s: %w", load.name, b.name, err))
			continue
		}
		log.Printf("%s, %s: %v", load.name, b.name, metrics)
		measured.addSample(load.name, b.name, metrics)
	}
	return failures
}
