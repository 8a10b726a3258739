package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"trackless/bot/handler"
)

// downloadName is the file name under which the script finds the last file that the bot sent.
const downloadName = "download"

type lineResult struct {
	latency  time.Duration
	deferred bool
	// text is the text of every message of the reply.
	text string
	// delays holds what a delayProbe measured during the line, if one ran.
	delays []time.Duration
}

// driver runs script lines through a transport.
type driver interface {
	supportsLine(scriptLine) bool
	// runLine fails if the line's outcome is not the expected one.
	runLine(scriptLine) (lineResult, error)
}

// driverCallback receives a driver, and the directory from which it reads attachments.
type driverCallback func(d driver, directory string) error

type transport struct {
	name string
	// withDriver starts Trackless on a copy of the run's dataset, calls the callback, and stops Trackless.
	withDriver func(scriptRun, context.Context, driverCallback) error
}

func listTransports() []transport {
	return []transport{{"discord", scriptRun.withDiscordDriver}, {"terminal", scriptRun.withTerminalDriver}}
}

func (t transport) String() string { return t.name }

// measureCommands runs the script on each dataset through each transport. If some sections fail, report covers the
// others.
func (w workspace) measureCommands(ctx context.Context, b bot) (report string, failures error) {
	// The fake server retains every message in this workload, so a high GC percentage would exhaust memory.
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	run := scriptRun{workspace: w, bot: b, latencies: newTimingTable(50, 99), delays: newTimingTable(99, 100)}
	for _, run.dataset = range w.datasets {
		sections, err := parseScript(script, run.dataset, handler.ListSpecs())
		if err != nil {
			return "", err
		}
		sections = slices.DeleteFunc(sections, func(section scriptSection) bool {
			return !slices.ContainsFunc(section.lines, func(line scriptLine) bool {
				return line.title != "" && w.titlePattern.MatchString(line.title)
			})
		})
		for _, t := range w.transports {
			sections, err = run.runSections(ctx, t, sections)
			failures = errors.Join(failures, err)
		}
	}
	return formatCommandReport(run.latencies, run.delays), failures
}

// scriptRun runs the script on one dataset.
type scriptRun struct {
	workspace
	bot               bot
	dataset           dataset
	latencies, delays *timingTable

	// runSections sets these for the current transport.
	driver driver
	column string
}

// runSections returns the sections that passed. After a failure the state is unknown, so Trackless is restarted on a
// new copy of the dataset.
func (r scriptRun) runSections(
	ctx context.Context, t transport, sections []scriptSection,
) (passed []scriptSection, failures error) {
	r.column = t.name + ", " + r.dataset.name
	log.Print("commands: ", r.column)
	for started := true; started && len(sections) > 0 && ctx.Err() == nil; {
		started = false
		err := t.withDriver(r, ctx, func(d driver, directory string) error {
			started = true
			r.driver = d
			for len(sections) > 0 {
				section := sections[0]
				sections = sections[1:]
				if err := r.runSection(section, directory); err != nil {
					return err
				}
				passed = append(passed, section)
			}
			return nil
		})
		if err != nil {
			log.Printf("%s: %v", r.column, err)
			failures = errors.Join(failures, fmt.Errorf("commands, %s: %w", r.column, err))
		}
	}
	return passed, failures
}

// runSection writes section's attachments to directory and repeats it, unless the driver supports no timed line of it.
func (r scriptRun) runSection(section scriptSection, directory string) error {
	section.lines = slices.DeleteFunc(slices.Clone(section.lines), func(line scriptLine) bool {
		return !r.driver.supportsLine(line)
	})
	if !slices.ContainsFunc(section.lines, func(line scriptLine) bool { return line.title != "" }) {
		return nil
	}
	for name, generate := range r.attachments {
		if strings.Contains(fmt.Sprint(section.lines), "file:"+name) {
			if err := os.WriteFile(filepath.Join(directory, name), generate(), 0o600); err != nil {
				return err
			}
		}
	}
	return r.repeatSection(section)
}

// repeatSection runs section once, and again until a limit on count or time. It fails if the party's status changes.
func (r scriptRun) repeatSection(section scriptSection) error {
	before, err := r.getPartyStatus()
	if err != nil {
		return err
	}
	deadline := time.Now().Add(r.maxSectionTime)
	maxRuns := min(r.maxSamples, cmp.Or(section.maxRepeats, r.maxSamples))
	for index := 0; index == 0 || index < maxRuns && time.Now().Before(deadline); index++ {
		for _, line := range slices.Concat(section.lines, listResetLines()) {
			if err := r.recordLine(line, r.verbose && index == 0); err != nil {
				return fmt.Errorf("%v, in run %d: %w", line, index+1, err)
			}
		}
	}
	after, err := r.getPartyStatus()
	if err == nil && after != before {
		err = fmt.Errorf("the section %v changed the party's status from\n%s\nto\n%s", section.lines, before, after)
	}
	return err
}

// listResetLines returns the lines that select the default user and channel.
func listResetLines() []scriptLine {
	return []scriptLine{{verb: verbUser, argument: gmUser}, {verb: verbChannel, argument: mainChannel}}
}

// getPartyStatus returns the GM's /party status in the main channel.
func (r scriptRun) getPartyStatus() (_ string, err error) {
	var result lineResult
	for _, line := range append(listResetLines(), scriptLine{argument: "/party status"}) {
		if result, err = r.driver.runLine(line); err != nil {
			break
		}
	}
	return result.text, err
}

// recordLine runs line and, if it is timed, adds its result to the tables.
func (r scriptRun) recordLine(line scriptLine, verbose bool) error {
	result, err := r.driver.runLine(line)
	if err != nil {
		return err
	}
	if verbose && result.latency > 0 {
		log.Printf("%s ms: %v\n\t%s",
			formatNumber(toMilliseconds(result.latency)), line, strings.ReplaceAll(result.text, "\n", "\n\t"))
	}
	if !strings.Contains(result.text, line.expectedText) {
		return fmt.Errorf("the reply does not contain %q: %s", line.expectedText, result.text)
	}
	if line.title != "" {
		r.latencies.addTiming(line.title, line.getLatencyTarget(), r.column, result.latency, result.deferred)
	}
	r.recordDelays(line.title, result.delays)
	return nil
}

func (r scriptRun) recordDelays(title string, delays []time.Duration) {
	for _, delay := range delays {
		r.delays.addTiming(title, delayTarget, r.column, delay, false)
	}
}
