package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// workspace holds the options, directories and generated files that all runs share.
type workspace struct {
	options
	moduleRoot, tempDirectory string
	attachments               attachments
}

// createWorkspace creates options.cacheDirectory and a temporary directory in it, which the caller must remove.
func createWorkspace(ctx context.Context, options options) (w workspace, err error) {
	w = workspace{options: options, attachments: newAttachments()}
	if w.moduleRoot, err = runProgram(ctx, ".", "go", "list", "-m", "-f", "{{.Dir}}", "trackless"); err != nil {
		return w, fmt.Errorf("the working directory must be inside the checkout: %w", err)
	}
	if w.cacheDirectory, err = filepath.Abs(w.cacheDirectory); err != nil {
		return w, err
	}
	if err := os.MkdirAll(w.cacheDirectory, 0o755); err != nil {
		return w, err
	}
	w.tempDirectory, err = os.MkdirTemp(w.cacheDirectory, "run-")
	return w, err
}

// runProgram runs program in directory, and returns its trimmed standard output.
func runProgram(ctx context.Context, directory, program string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = directory
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%v: %w\n%s", cmd, err, &stderr)
	}
	return strings.TrimSpace(string(stdout)), nil
}
