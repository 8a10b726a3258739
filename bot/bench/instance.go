package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"trackless/bot/discord/discordtest"
)

// instance is a Trackless process that is connected to the fake server, on a copy of a dataset.
type instance struct {
	*guildFixture
	process     *process
	directory   string
	startupTime time.Duration
}

// withInstance starts b on a copy of d, calls callback, and stops b.
func (w workspace) withInstance(
	ctx context.Context, b bot, d dataset, config discordtest.Config, callback func(instance) error,
) (err error) {
	var running instance
	if running.directory, err = w.createRunDirectory(ctx, d); err != nil {
		return err
	}
	defer os.RemoveAll(running.directory)
	// Long timeouts make a slow command a measurement, not an error.
	config.AckTimeout = time.Minute
	config.WaitTimeout = 5 * time.Minute
	if running.guildFixture, err = startGuildFixture(config, d.extraGuildCount); err != nil {
		return err
	}
	defer running.discord.Close()
	startTime := time.Now()
	if running.process, err = startProcess(ctx, b, running.directory, running.discord); err != nil {
		return err
	}
	defer running.process.stop()
	err = running.discord.AwaitConnected()
	running.startupTime = time.Since(startTime)
	if err == nil {
		err = running.discord.AwaitReady()
	}
	if err != nil {
		return running.process.annotateError(fmt.Errorf("wait for the bot to connect: %w", err))
	}
	return running.process.annotateError(callback(running))
}
