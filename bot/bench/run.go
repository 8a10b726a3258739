package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"trackless/bot/discord/discordtest"
)

// workload is a number of parties that each run /watch advance in a closed loop.
type workload struct {
	name        string
	partyCount  int
	withImages  bool
	restLatency time.Duration // added to every REST call
}

// These workloads use datasets, so only Trackless supports them.
const (
	ageWorkload      = "age"
	commandsWorkload = "commands"
)

func listWorkloads() []workload {
	return []workload{
		{name: "travel", partyCount: 64},
		{name: "pictures", partyCount: 64, withImages: true},
		{name: "single", partyCount: 1},
		{name: "latency", partyCount: 1000, restLatency: 100 * time.Millisecond},
		{name: ageWorkload},
		{name: commandsWorkload},
	}
}

func (w workload) String() string { return w.name }

func (w workload) supportsBot(b bot) bool {
	if w.name == ageWorkload || w.name == commandsWorkload {
		return b.hasRules
	}
	return b.supportsImages || !w.withImages
}

// benchmarkRun is one run of one bot on one workload, with its own process, database and fake server.
type benchmarkRun struct {
	workspace
	workload workload
	bot      bot
}

func (r benchmarkRun) collectSample(ctx context.Context) (sample, error) {
	if r.workload.name == ageWorkload {
		return r.compareDatabaseSizes(ctx)
	}
	directory, err := os.MkdirTemp(r.tempDirectory, r.bot.name)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(directory)
	// A late acknowledgement is measured, not rejected, because a rejection would crash the counter.
	const timeout = 20 * time.Second
	discord, err := discordtest.Start(discordtest.Config{Light: true, AckTimeout: timeout, WaitTimeout: timeout})
	if err != nil {
		return nil, err
	}
	defer discord.Close()
	parties := make([]*party, r.workload.partyCount)
	for index := range parties {
		parties[index] = newPartyInNewGuild(discord, index)
		if r.bot.hasRules && r.workload.withImages {
			parties[index].getOptions = getRotatingHeading
		}
	}
	if r.workload.withImages {
		r.bot.argv = slices.Concat(r.bot.argv, r.bot.imageArgs)
	}
	running, err := startProcess(ctx, r.bot, directory, discord)
	if err != nil {
		return nil, err
	}
	defer running.stop()
	if err := r.setUpParties(discord, parties); err != nil {
		return nil, running.annotateError(err)
	}
	metrics, err := r.measureParties(running, parties)
	return metrics, running.annotateError(err)
}

func (r benchmarkRun) setUpParties(discord *discordtest.Server, parties []*party) error {
	if err := discord.AwaitReady(); err != nil {
		return fmt.Errorf("wait for the bot to connect: %w", err)
	}
	defer discord.SetLatency(r.workload.restLatency)
	if !r.bot.hasRules {
		return nil
	}
	steps := listSetupSteps(r.workload.withImages)
	var group errgroup.Group
	group.SetLimit(32)
	for index, p := range parties {
		group.Go(func() error { return p.runSteps(steps, r.verbose && index == 0) })
	}
	return group.Wait()
}

func (r benchmarkRun) measureParties(running *process, parties []*party) (sample, error) {
	ctx, cancel := context.WithCancel(context.Background())
	var group errgroup.Group
	timings := make([][]watchTiming, len(parties))
	for index, p := range parties {
		group.Go(func() error {
			for ctx.Err() == nil {
				timing, err := p.advanceWatch()
				if err != nil {
					return err
				}
				timings[index] = append(timings[index], timing)
			}
			return nil
		})
	}
	first, firstErr := running.sampleUsageAfter(r.warmUp)
	last, lastErr := running.sampleUsageAfter(r.duration)
	cancel()
	if err := cmp.Or(group.Wait(), firstErr, lastErr); err != nil {
		return nil, err
	}
	return summarizeWatches(slices.Concat(timings...), first, last, r.workload.withImages)
}
