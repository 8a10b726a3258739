package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// terminalDriver pipes script lines into `trackless play`.
type terminalDriver struct {
	stdin     io.Writer
	stdout    *bufio.Reader
	directory string
}

func (r scriptRun) withTerminalDriver(ctx context.Context, callback driverCallback) error {
	directory, err := r.createRunDirectory(ctx, r.dataset)
	if err != nil {
		return err
	}
	defer os.RemoveAll(directory)
	cmd := exec.CommandContext(ctx, r.bot.argv[0], "play", "--database", databaseName)
	cmd.Dir = directory
	cmd.Env = []string{}
	cmd.Stderr = os.Stderr
	stdin, stdinErr := cmd.StdinPipe()
	stdout, stdoutErr := cmd.StdoutPipe()
	if err := errors.Join(stdinErr, stdoutErr); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	err = callback(&terminalDriver{stdin, bufio.NewReader(stdout), directory}, directory)
	return errors.Join(err, stdin.Close(), cmd.Wait())
}

// supportsLine excludes autocomplete, which needs a TTY.
func (*terminalDriver) supportsLine(line scriptLine) bool { return line.verb != verbSuggest }

var (
	// borderPattern matches the border that the terminal prints around a message's text.
	borderPattern    = regexp.MustCompile(`(?m)^(┌ (Only you|Everyone)(: |\n│ )|│ )`)
	savedFilePattern = regexp.MustCompile(`(?m)^File: (.*)$`)
)

func (t *terminalDriver) runLine(line scriptLine) (result lineResult, err error) {
	input := line.String()
	if line.verb == verbPick {
		input = "1 " + line.argument
	}
	startTime := time.Now()
	output, err := t.sendInput(input)
	if err != nil || line.verb == verbUser || line.verb == verbChannel {
		return result, err
	}
	result = lineResult{latency: time.Since(startTime), text: borderPattern.ReplaceAllString(output, "")}
	if err := line.checkOutcome(strings.HasPrefix(output, "┌ Only you (nothing has changed)"), result.text); err != nil {
		return result, err
	}
	if match := savedFilePattern.FindStringSubmatch(result.text); match != nil {
		err = os.Rename(filepath.Join(t.directory, match[1]), filepath.Join(t.directory, downloadName))
	}
	return result, err
}

// sendInput returns the output for input. The terminal echoes each line as it reads it, so a comment is the sentinel.
func (t *terminalDriver) sendInput(input string) (string, error) {
	const sentinel = "# end of output\n"
	if _, err := io.WriteString(t.stdin, input+"\n"+sentinel); err != nil {
		return "", err
	}
	var output strings.Builder
	for {
		line, err := t.stdout.ReadString('\n')
		if err != nil || strings.HasSuffix(line, "> "+sentinel) {
			_, text, _ := strings.Cut(output.String(), "> "+input+"\n")
			return text, err
		}
		output.WriteString(line)
	}
}
