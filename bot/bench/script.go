package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"trackless/bot/command"
)

//go:embed script.txt
var script string

// The targets, all for the 99th percentile.
const (
	commandTarget      = 50 * time.Millisecond
	autocompleteTarget = 10 * time.Millisecond
	// delayTarget limits the delay that any command causes to another guild's /watch advance.
	delayTarget = 50 * time.Millisecond
)

// scriptSection is a group of lines that restores the state it changes, and so can be repeated.
type scriptSection struct {
	lines []scriptLine
	// maxRepeats limits the number of runs, unless it is zero.
	maxRepeats int
	// datasetName restricts the section to one dataset, unless it is empty.
	datasetName string
}

// scriptLine is one line of script.txt, whose header describes the syntax.
type scriptLine struct {
	verb, argument string
	// title is the line's row in the report. It is empty if the line is not timed.
	title string
	// expectedText is a substring that the reply must contain.
	expectedText               string
	mayDefer, expectsUserError bool
}

const (
	verbCommand = ""
	verbUser    = "seat"
	verbChannel = "channel"
	verbPress   = "press"
	verbPick    = "pick"
	verbSuggest = "suggest"
)

func (l scriptLine) String() string { return strings.TrimSpace(l.verb + " " + l.argument) }

// getLatencyTarget returns zero if the line has no target.
func (l scriptLine) getLatencyTarget() time.Duration {
	switch {
	case l.mayDefer:
		return 0
	case l.verb == verbSuggest:
		return autocompleteTarget
	}
	return commandTarget
}

// checkOutcome fails unless isUserError, which covers prompts, is what the line expects.
func (l scriptLine) checkOutcome(isUserError bool, reply string) error {
	if isUserError != l.expectsUserError {
		return fmt.Errorf("user error or prompt: expected %v, actual %v: %s", l.expectsUserError, isUserError, reply)
	}
	return nil
}

// parseScript returns the sections of text for d, and then one for each option with autocomplete. It fails
// if no line times one of the commands in specs.
func parseScript(text string, d dataset, specs []command.Spec) ([]scriptSection, error) {
	var sections []scriptSection
	timed := map[string]bool{}
	for paragraph := range strings.SplitSeq(strings.NewReplacer(d.placeholders...).Replace(text), "\n\n") {
		var section scriptSection
		for line := range strings.Lines(paragraph) {
			if err := section.parseLine(strings.TrimSpace(line), specs, timed); err != nil {
				return nil, fmt.Errorf("script line %q: %w", line, err)
			}
		}
		if section.lines != nil && cmp.Or(section.datasetName, d.name) == d.name {
			sections = append(sections, section)
		}
	}
	for _, spec := range specs {
		if !timed[spec.Name] {
			return nil, fmt.Errorf("the script does not time /%s", spec.Name)
		}
		for _, option := range spec.Options {
			if option.Autocomplete != "" && !timed[spec.Name+" "+option.Name] {
				sections = append(sections, buildAutocompleteSection(spec, option.Name))
			}
		}
	}
	return sections, nil
}

// parseLine adds text to s, and records in timed the command or option that it times.
func (s *scriptSection) parseLine(text string, specs []command.Spec, timed map[string]bool) (err error) {
	if text == "" || text[0] == '#' {
		return nil
	}
	input := strings.TrimLeft(text, "*~? ")
	markers := text[:len(text)-len(input)]
	isTimed := strings.ContainsAny(markers, "*~")
	line := scriptLine{mayDefer: strings.Contains(markers, "~"), expectsUserError: strings.Contains(markers, "?")}
	input, titleSuffix, _ := strings.Cut(input, " # ")
	line.argument, line.expectedText, _ = strings.Cut(input, " => ")
	if !strings.HasPrefix(input, "/") {
		line.verb, line.argument, _ = strings.Cut(line.argument, " ")
	}
	title := "[" + line.argument + "]"
	switch line.verb {
	case "repeats":
		s.maxRepeats, err = strconv.Atoi(line.argument)
		return err
	case "dataset":
		s.datasetName = line.argument
		return selectByName(new([]dataset), line.verb, line.argument, listDatasets())
	case "undo":
		count, err := strconv.Atoi(cmp.Or(line.argument, "1"))
		s.lines = append(s.lines, slices.Repeat([]scriptLine{{argument: "/watch undo"}}, count)...)
		return err
	case "reveal-all":
		s.lines = append(s.lines, listRevealLines(maxMapSide)...)
		return nil
	case verbCommand, verbSuggest:
		spec, options, err := command.ParseLine(specs, line.argument)
		if err != nil {
			return err
		}
		subject := spec.Name
		title = "/" + subject
		if line.verb == verbSuggest {
			subject += " " + getFocusedOption(options)
			title = "/" + subject + autocompleteSuffix
		}
		timed[subject] = timed[subject] || isTimed
	case verbUser, verbChannel, verbPress, verbPick:
	default:
		return fmt.Errorf("unknown verb %q", line.verb)
	}
	if isTimed {
		line.title = strings.TrimSpace(title + " " + titleSuffix)
	}
	s.lines = append(s.lines, line)
	return nil
}

// listRevealLines returns the commands that reveal every hex of a square map whose side is a multiple of 20.
func listRevealLines(side int) (lines []scriptLine) {
	// A radius of 20 contains a rectangle of 41 columns and 20 rows, of which 9 or 10 are above the centre.
	for left := 1; left <= side; left += 40 {
		for row := 10; row <= side; row += 20 {
			lines = append(lines, scriptLine{argument: fmt.Sprintf("/map reveal hex:%d.%d radius:20", min(left+20, side), row)})
		}
	}
	return lines
}

// getFocusedOption returns the name of the only option of an autocomplete line.
func getFocusedOption(options map[string]string) string {
	return cmp.Or(slices.Collect(maps.Keys(options))...)
}

const autocompleteSuffix = ": autocomplete"

// buildAutocompleteSection completes option from an empty input, a letter, a word and a string that matches nothing,
// as the GM and, if spec allows it, as a player.
func buildAutocompleteSection(spec command.Spec, option string) (section scriptSection) {
	users := []string{gmUser}
	if spec.Access != command.GMs && spec.Name != "party create" { // It completes only the caller's own worlds.
		users = append(users, "player")
	}
	subject := "/" + spec.Name + " " + option
	for _, user := range users {
		section.lines = append(section.lines, scriptLine{verb: verbUser, argument: user})
		for _, input := range []string{"", "o", "beacon", "zqx"} {
			section.lines = append(section.lines, scriptLine{
				verb: verbSuggest, argument: subject + ":" + input, title: subject + autocompleteSuffix,
			})
		}
	}
	return section
}
