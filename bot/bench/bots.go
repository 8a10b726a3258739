package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

const (
	trackless = "trackless"
	counter   = "counter"
	noop      = "noop"
)

func listBotNames() []string { return []string{trackless, counter, noop} }

// bot is an executable under test.
type bot struct {
	name string
	argv []string
	// imageArgs are the extra arguments that enable images, if supportsImages is set.
	imageArgs      []string
	supportsImages bool
	// hasRules is set if the bot's parties need setup commands and headings.
	hasRules    bool
	hasDatabase bool
}

// binaryBuilder compiles or installs the bots.
type binaryBuilder struct{ workspace }

func (b binaryBuilder) buildBots(ctx context.Context) (bots []bot, _ error) {
	builders := map[string]func(context.Context) (bot, error){
		trackless: b.buildTrackless, counter: b.buildCounter, noop: b.buildNoop,
	}
	for _, name := range b.botNames {
		log.Print("building ", name)
		built, err := builders[name](ctx)
		if err != nil {
			return nil, fmt.Errorf("build %s (-bots can omit it): %w", name, err)
		}
		built.name = name
		bots = append(bots, built)
	}
	return bots, nil
}

func (b binaryBuilder) getSourcePath(name string) string {
	return filepath.Join(b.moduleRoot, "bot", "bench", "baselines", name)
}

func (b binaryBuilder) buildTrackless(ctx context.Context) (bot, error) {
	binary, err := filepath.Abs(cmp.Or(b.binaryPath, filepath.Join(b.tempDirectory, trackless)))
	if err == nil && b.binaryPath == "" {
		_, err = runProgram(ctx, b.moduleRoot, "go", "build", "-o", binary, ".")
	}
	return bot{argv: []string{binary}, supportsImages: true, hasRules: true, hasDatabase: true}, err
}

func (b binaryBuilder) buildNoop(ctx context.Context) (bot, error) {
	binary := filepath.Join(b.tempDirectory, noop)
	_, err := runProgram(ctx, b.getSourcePath(noop), "go", "build", "-o", binary, ".")
	return bot{argv: []string{binary, b.getSourcePath("commands.json")}}, err
}

// buildCounter copies this checkout's scripts to the temporary directory, and links the installed node_modules there.
func (b binaryBuilder) buildCounter(ctx context.Context) (bot, error) {
	installDirectory, err := filepath.Abs(cmp.Or(b.baselinesDirectory, filepath.Join(b.cacheDirectory, "baselines")))
	if err == nil && b.baselinesDirectory == "" {
		err = b.installModules(ctx, installDirectory)
	}
	if err != nil {
		return bot{}, err
	}
	modules := filepath.Join(installDirectory, "node_modules")
	if _, err := os.Stat(modules); err != nil {
		return bot{}, err
	}
	if err := b.copySources(b.tempDirectory, "counter.mjs", "skia.mjs", "commands.json"); err != nil {
		return bot{}, err
	}
	return bot{
		argv:      []string{"node", filepath.Join(b.tempDirectory, "counter.mjs")},
		imageArgs: []string{"--picture"}, supportsImages: true, hasDatabase: true,
	}, os.Symlink(modules, filepath.Join(b.tempDirectory, "node_modules"))
}

func (b binaryBuilder) installModules(ctx context.Context, directory string) error {
	if err := os.MkdirAll(directory, 0o755); err != nil {
		return err
	}
	if err := b.copySources(directory, "package.json"); err != nil {
		return err
	}
	_, err := runProgram(ctx, directory, "npm", "install", "--no-package-lock", "--no-audit", "--no-fund")
	return err
}

func (b binaryBuilder) copySources(directory string, names ...string) error {
	for _, name := range names {
		if err := copyFile(b.getSourcePath(name), filepath.Join(directory, name)); err != nil {
			return err
		}
	}
	return nil
}
