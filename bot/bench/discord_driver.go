package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"trackless/bot/command"
	"trackless/bot/discord/discordtest"
	"trackless/bot/handler"
	"trackless/bot/message"
)

// discordDriver runs script lines through the fake server.
type discordDriver struct {
	instance
	specs []command.Spec
	actor discordtest.Actor
	probe delayProbe
	// componentMessages is the last reply that had components.
	componentMessages []discordtest.Message
}

func (r scriptRun) withDiscordDriver(ctx context.Context, callback driverCallback) error {
	return r.withInstance(ctx, r.bot, r.dataset, discordtest.Config{}, func(running instance) error {
		other := newPartyInNewGuild(running.discord, 0)
		if err := other.runSteps(listSetupSteps(false), false); err != nil {
			return err
		}
		d := &discordDriver{instance: running, specs: handler.ListSpecs(),
			probe: delayProbe{advanceWatch: other.advanceWatch}}
		idleDelays, err := d.probe.calibrate()
		if err != nil {
			return err
		}
		r.recordDelays("No command (measurement noise)", idleDelays)
		return callback(d, running.directory)
	})
}

func (*discordDriver) supportsLine(scriptLine) bool { return true }

func (d *discordDriver) runLine(line scriptLine) (result lineResult, err error) {
	run := d.runInteraction
	switch line.verb {
	case verbUser:
		d.actor.User = d.users[line.argument]
		return result, nil
	case verbChannel:
		d.actor.Channel = d.channels[line.argument]
		return result, nil
	case verbSuggest:
		run = d.runAutocomplete
	}
	if line.title == "" {
		return run(line)
	}
	delays, err := d.probe.measureDelays(func() (err error) {
		result, err = run(line)
		return err
	})
	result.delays = delays
	return result, err
}

func (d *discordDriver) runAutocomplete(line scriptLine) (lineResult, error) {
	spec, options, err := command.ParseLine(d.specs, line.argument)
	if err != nil {
		return lineResult{}, err
	}
	focused := getFocusedOption(options)
	startTime := time.Now()
	choices, err := d.actor.RequestAutocomplete(spec.Name, focused, options)
	latency := time.Since(startTime)
	if err == nil && len(choices) == 0 && options[focused] == "" {
		err = errors.New("autocomplete returned no choices for an empty input")
	}
	return lineResult{latency: latency, text: fmt.Sprint(choices)}, err
}

// runInteraction measures the latency of line until its last message.
func (d *discordDriver) runInteraction(line scriptLine) (result lineResult, err error) {
	send, err := d.prepareInteraction(line)
	if err != nil {
		return result, err
	}
	startTime := time.Now()
	interaction, err := send()
	if err != nil {
		return result, err
	}
	if _, err := interaction.AwaitMessage(1); err != nil {
		return result, err
	}
	result.latency = time.Since(startTime)
	// Only the barrier command of All shows whether there is a second message, and its time must be excluded.
	postLatency := make(chan time.Duration, 1)
	go func() {
		_, _ = interaction.AwaitMessage(2) // postLatency is read only if the message exists.
		postLatency <- time.Since(startTime)
	}()
	messages, err := interaction.AwaitAllMessages()
	if err != nil {
		return result, err
	}
	if len(messages) > 1 {
		result.latency = <-postLatency
	}
	response, err := interaction.AwaitResponse()
	result.deferred = response.Type == discordtest.Deferred && len(messages[0].Files) == 0
	result.text = joinMessageTexts(messages)
	return result, cmp.Or(err, d.handleReply(line, messages))
}

func joinMessageTexts(messages []discordtest.Message) string {
	var texts []string
	for _, m := range messages {
		texts = append(texts, m.GetText())
	}
	return strings.Join(texts, "\n")
}

type sendFunc func() (*discordtest.Interaction, error)

// prepareInteraction does the untimed part of line: it finds the component or uploads the attachment.
func (d *discordDriver) prepareInteraction(line scriptLine) (sendFunc, error) {
	if line.verb != verbCommand {
		return d.prepareComponent(line)
	}
	spec, options, err := command.ParseLine(d.specs, line.argument)
	if name, found := options["file"]; found {
		data, err := os.ReadFile(filepath.Join(d.directory, name))
		if err != nil {
			return nil, err
		}
		d.discord.AddUpload(name, data)
	}
	return func() (*discordtest.Interaction, error) { return d.actor.SendCommand(spec.Name, options) }, err
}

func (d *discordDriver) prepareComponent(line scriptLine) (sendFunc, error) {
	for _, m := range d.componentMessages {
		for _, component := range m.ListControls() {
			if line.verb == verbPick && component.Options != nil {
				return func() (*discordtest.Interaction, error) { return d.actor.SelectOptions(m, line.argument) }, nil
			}
			if component.Label == line.argument {
				return func() (*discordtest.Interaction, error) { return d.actor.PressButton(m, line.argument) }, nil
			}
		}
	}
	return nil, fmt.Errorf("no component matches %q in: %s", line, joinMessageTexts(d.componentMessages))
}

// handleReply checks the outcome of line, and saves the components and the file of messages.
func (d *discordDriver) handleReply(line scriptLine, messages []discordtest.Message) error {
	first := messages[0]
	color := message.Color(first.Embeds[0].Color)
	isRejection := first.Embeds[0].Title == "" && (color == message.ColorNotice || color == message.ColorWarning)
	if err := line.checkOutcome(len(messages) == 1 && first.IsEphemeral() && isRejection, first.GetText()); err != nil {
		return err
	}
	if slices.ContainsFunc(messages, func(m discordtest.Message) bool { return len(m.Components) > 0 }) {
		d.componentMessages = messages
	}
	for _, file := range first.Files {
		if file.Alt == "" { // Only images have alternative text.
			return os.WriteFile(filepath.Join(d.directory, downloadName), file.Data, 0o600)
		}
	}
	return nil
}
