package terminal

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/peterh/liner"

	"trackless/bot/command"
)

// runPrompt reads typed lines, with completion and a persistent history.
func (s *session) runPrompt(ctx context.Context) error {
	editor := liner.NewLiner()
	defer editor.Close()
	editor.SetCtrlCAborts(true)
	editor.SetTabCompletionStyle(liner.TabPrints)
	editor.SetCompleter(func(line string) []string { return s.completeLine(ctx, line) })
	path := filepath.Join(s.display.directory, "history.txt")
	history, _ := os.ReadFile(path) // The first game has none.
	_, _ = editor.ReadHistory(bytes.NewReader(history))

	for isRunning := true; isRunning && ctx.Err() == nil; {
		line, err := editor.Prompt(s.getPrompt())
		if errors.Is(err, io.EOF) || errors.Is(err, liner.ErrPromptAborted) {
			break
		} else if err != nil {
			return err
		}
		editor.AppendHistory(line)
		isRunning = s.executeLine(ctx, line)
	}
	var buffer bytes.Buffer
	_, err := editor.WriteHistory(&buffer)
	return errors.Join(err, os.MkdirAll(s.display.directory, 0o700), os.WriteFile(path, buffer.Bytes(), 0o600))
}

// completeLine returns the completions of line: a command's name, an option's name, or its value.
func (s *session) completeLine(ctx context.Context, line string) []string {
	specs := s.service.Specs()
	lastWord := strings.LastIndex(line, " ") + 1
	spec, options, _ := command.ParseLine(specs, line[:lastWord])
	if spec.Name == "" {
		names := []string{"seat " + gmUser, "seat " + playerUser, "channel ", "quit"}
		for _, spec := range specs {
			names = append(names, "/"+spec.Name+" ")
		}
		return append(filterByPrefix("", line, names), filterByPrefix("", "/"+line, names)...)
	}
	name, typed, isValue := strings.Cut(line[lastWord:], ":")
	var words []string
	for _, o := range spec.Options {
		if _, given := options[o.Name]; !isValue && !given {
			words = append(words, o.Name+":")
		} else if isValue && o.Name == name {
			r := s.newRequest()
			r.Command = spec.Name
			r.Options = map[string]string{name: typed, "world": options["world"]}
			return filterByPrefix(line[:len(line)-len(typed)], typed, s.listValues(ctx, r, o))
		}
	}
	return filterByPrefix(line[:lastWord], name, words)
}

func (s *session) listValues(ctx context.Context, r command.Request, o command.Option) (candidates []string) {
	switch {
	case o.Type == command.Boolean:
		return []string{"true", "false"}
	case o.Type == command.File:
		candidates, _ = filepath.Glob(r.Options[o.Name] + "*") // A bad pattern matches nothing.
	case o.Autocomplete != "":
		for _, choice := range s.service.CompleteOption(ctx, r, o.Name) {
			candidates = append(candidates, choice.Value)
		}
	}
	return slices.Concat(o.Choices, candidates)
}

// filterByPrefix returns head followed by each of the words that start with typed, in any case and with or without
// "The".
func filterByPrefix(head, typed string, words []string) (lines []string) {
	for _, word := range words {
		lower := strings.ToLower(word)
		prefix := strings.ToLower(typed)
		if strings.HasPrefix(lower, prefix) || strings.HasPrefix(lower, "the "+prefix) {
			lines = append(lines, head+word)
		}
	}
	return lines
}
