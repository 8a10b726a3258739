package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// options holds the command-line flags.
type options struct {
	workloads                          []workload
	botNames                           []string
	repeatCount                        int
	warmUp, duration                   time.Duration
	cacheDirectory, baselinesDirectory string
	binaryPath                         string
	verbose                            bool

	// The remaining fields apply to the commands workload.
	datasets       []dataset
	transports     []transport
	titlePattern   *regexp.Regexp
	maxSamples     int
	maxSectionTime time.Duration
}

func parseOptions(args []string) (options, error) {
	userCache, err := os.UserCacheDir()
	if err != nil {
		return options{}, err
	}
	o := options{titlePattern: regexp.MustCompile("")}
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	rows := flags.String("rows", joinNames(listWorkloads()), "the workloads to run")
	bots := flags.String("bots", joinNames(listBotNames()), "the bots to run; floor is an alias of noop")
	flags.IntVar(&o.repeatCount, "repeats", 3, "runs of each bot on each workload, interleaved")
	flags.DurationVar(&o.warmUp, "warm-up", time.Second, "time before measuring starts")
	flags.DurationVar(&o.duration, "duration", 5*time.Second, "time measured in each run")
	// The system's temporary directory is often a tmpfs, where an fsync is free.
	flags.StringVar(&o.cacheDirectory, "dir", filepath.Join(userCache, "trackless-bench"),
		"a directory on the disk to measure, for builds and databases")
	flags.StringVar(&o.baselinesDirectory, "baselines", "",
		"a directory that already has the counter's node_modules (default: install them in -dir)")
	flags.StringVar(&o.baselinesDirectory, "peers", "", "an alias of -baselines")
	flags.StringVar(&o.binaryPath, "binary", "", "a Trackless binary (default: build this checkout)")
	flags.BoolVar(&o.verbose, "v", false, "log the replies to the first party's setup and to the script")
	datasets := flags.String("games", joinNames(listDatasets()), "commands: the datasets to use")
	transports := flags.String("transports", joinNames(listTransports()), "commands: the transports to use")
	flags.TextVar(o.titlePattern, "only", o.titlePattern,
		"commands: run only the script sections with a row whose title matches this `pattern`")
	flags.IntVar(&o.maxSamples, "samples", 200, "commands: the maximum number of runs of a script section")
	flags.DurationVar(&o.maxSectionTime, "scene-time", 3*time.Second,
		"commands: the time after which a script section is not repeated")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	if o.repeatCount < 1 || o.duration <= 0 {
		return o, errors.New("-repeats and -duration must be above zero")
	}
	return o, cmp.Or(
		selectByName(&o.workloads, "-rows", *rows, listWorkloads()),
		selectByName(&o.botNames, "-bots", strings.ReplaceAll(*bots, "floor", noop), listBotNames()),
		selectByName(&o.datasets, "-games", *datasets, listDatasets()),
		selectByName(&o.transports, "-transports", *transports, listTransports()),
	)
}

// selectByName stores in selected the choices that the comma-separated flagValue names. A choice's name is its
// default format.
func selectByName[T any](selected *[]T, flagName, flagValue string, choices []T) error {
	names := strings.Split(flagValue, ",")
	for _, name := range names {
		if !slices.ContainsFunc(choices, func(choice T) bool { return fmt.Sprint(choice) == name }) {
			return fmt.Errorf("%s has no %q: choose from %s", flagName, name, joinNames(choices))
		}
	}
	*selected = slices.DeleteFunc(choices, func(choice T) bool { return !slices.Contains(names, fmt.Sprint(choice)) })
	return nil
}

func joinNames[T any](choices []T) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(choices), "[]"), " ", ",")
}
