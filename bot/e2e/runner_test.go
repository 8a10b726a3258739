package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"trackless/bot/command"
	"trackless/bot/discord/discordtest"
)

// sceneRunner plays one scene.
type sceneRunner struct {
	*testHost
	t          *testing.T
	transcript string
	startTime  time.Time

	guild          *discordtest.Guild
	currentChannel *discordtest.Channel
	users          map[string]*discordtest.User
	channels       map[string]*discordtest.Channel
	files          map[string][]byte
	labeledOutputs map[string]string

	pressedMessage discordtest.Message
	pressedLabel   string
	// messages and choices are the output of the latest step.
	messages []discordtest.Message
	choices  []discordtest.Choice
}

func newSceneRunner(
	t *testing.T, h *testHost, transcript string, archive *txtar.Archive, labeledOutputs map[string]string,
) *sceneRunner {
	runner := &sceneRunner{
		testHost: h, t: t, transcript: transcript, startTime: h.getTime(), labeledOutputs: labeledOutputs,
		users: map[string]*discordtest.User{"bot": h.discord.Bot()}, files: map[string][]byte{},
	}
	for _, file := range archive.Files {
		runner.files[file.Name] = file.Data
	}
	runner.enterGuild("Table")
	return runner
}

// enterGuild moves every user to a new guild.
func (runner *sceneRunner) enterGuild(server string) {
	runner.guild, runner.channels = runner.discord.AddGuild(server), map[string]*discordtest.Channel{}
	for _, user := range runner.users {
		runner.guild.SetMember(user)
	}
	runner.currentChannel = runner.getChannel("#table")
}

func (runner *sceneRunner) getUser(name string) *discordtest.User {
	switch {
	case runner.users[name] != nil:
	case name == "admin":
		runner.users[name] = runner.guild.AddAdmin(name)
	default:
		runner.users[name] = runner.guild.AddMember(name)
	}
	return runner.users[name]
}

func (runner *sceneRunner) getChannel(name string) *discordtest.Channel {
	switch parent, thread, isThread := strings.Cut(name, "/"); {
	case runner.channels[name] != nil:
	case isThread:
		runner.channels[name] = runner.getChannel(parent).AddThread(thread)
	default:
		runner.channels[name] = runner.guild.AddChannel(name[1:])
	}
	return runner.channels[name]
}

func (runner *sceneRunner) runStep(s step) {
	before := len(runner.discord.ListHistory())
	if err := runner.executeLine(s.text); err != nil {
		runner.t.Fatalf("%s:%d: %s: %v", runner.transcript, s.number, s.text, err)
	}
	runner.service.WaitForPosts()
	runner.messages = slices.DeleteFunc(runner.discord.ListHistory()[before:], discordtest.Message.IsLoading)
	runner.checkExpectations(s)
}

func (runner *sceneRunner) executeLine(text string) error {
	verb, rest, _ := strings.Cut(text, " ")
	switch verb {
	case "in":
		runner.currentChannel = runner.getChannel(rest)
	case "server":
		runner.enterGuild(rest)
	case "only":
		runner.restrictChannel(strings.Fields(rest))
	case "role":
		runner.grantRole(strings.Fields(rest))
	case "wait", "offline":
		d, err := time.ParseDuration(rest)
		if err == nil && verb == "offline" {
			runner.stop()
			runner.clock.Add(int64(d / time.Second))
			d, err = 0, runner.start()
		}
		return errors.Join(err, runner.advanceClock(d))
	case "restart":
		runner.stop()
		return runner.start()
	case "kick", "invite", "outage":
		map[string]func(){"kick": runner.guild.RemoveBot, "invite": runner.guild.AddBot,
			"outage": runner.guild.StartOutage}[verb]()
		return runner.waitForGuildEvents()
	case "reject":
		runner.discord.FailNext(discordtest.PostMessage, discordtest.Forbidden)
	case "keep":
		if runner.files[rest] = runner.getAttachment(); runner.files[rest] == nil {
			return errors.New("no file was handed over")
		}
	case "edit":
		return runner.editFile(rest)
	case "published":
		data, err := os.ReadFile(sharedDirectory + "/maps/" + rest)
		runner.files[path.Base(rest)] = data
		if errors.Is(err, fs.ErrNotExist) {
			runner.t.Skipf("the published map %s is absent", rest)
		}
		return err
	default:
		return runner.executeUserLine(runner.getUser(verb).In(runner.currentChannel), rest)
	}
	return nil
}

func (runner *sceneRunner) restrictChannel(words []string) {
	var readers []*discordtest.User
	for _, name := range words[1:] {
		readers = append(readers, runner.getUser(name))
	}
	name := words[0]
	parent, thread, isThread := strings.Cut(name, "/")
	switch {
	case !isThread:
		for _, user := range runner.users {
			runner.getChannel(name).SetMemberOverwrite(user, 0, 0)
		}
		runner.getChannel(name).Restrict(readers...)
	case runner.channels[name] == nil:
		runner.channels[name] = runner.getChannel(parent).AddPrivateThread(thread, readers...)
	default:
		runner.channels[name].SetMembers(readers...)
	}
}

// grantRole gives the users in words[1:] a new role that can view the channel words[0].
func (runner *sceneRunner) grantRole(words []string) {
	role := runner.guild.AddRole("Readers", 0)
	runner.getChannel(words[0]).SetRoleOverwrite(role, discordtest.ViewChannel, 0)
	for _, name := range words[1:] {
		runner.guild.SetMember(runner.getUser(name), role)
	}
}

func (runner *sceneRunner) editFile(text string) error {
	name, change, _ := strings.Cut(text, " ")
	old, replacement, _ := strings.Cut(change, " => ")
	if !bytes.Contains(runner.files[name], []byte(old)) {
		return fmt.Errorf("%s does not hold %s", name, old)
	}
	runner.files[name] = bytes.Replace(runner.files[name], []byte(old), []byte(replacement), 1)
	return nil
}

func (runner *sceneRunner) executeUserLine(actor discordtest.Actor, text string) error {
	var i *discordtest.Interaction
	var err error
	switch verb, rest, _ := strings.Cut(text, " "); verb {
	case "press":
		if rest != "again" {
			runner.pressedLabel, runner.pressedMessage = rest, findLatestMessage(actor,
				func(c discordtest.Component) bool { return c.Label == rest })
		}
		i, err = actor.PressButton(runner.pressedMessage, runner.pressedLabel)
	case "pick":
		i, err = actor.SelectOptions(findLatestMessage(actor, func(c discordtest.Component) bool { return c.Options != nil }),
			rest)
	case "types":
		name, options, err := runner.parseCommand(rest)
		for focused := range options {
			runner.choices, err = actor.RequestAutocomplete(name, focused, options)
		}
		return err
	default:
		name, options, err := runner.parseCommand(text)
		if err == nil {
			_, err = actor.RunCommand(name, options)
		}
		return err
	}
	if err == nil {
		_, err = i.AwaitAllMessages()
	}
	return err
}

// findLatestMessage finds the last message that a user can see here with a certain button or menu.
func findLatestMessage(actor discordtest.Actor, matches func(discordtest.Component) bool) discordtest.Message {
	for _, m := range slices.Backward(actor.User.ListVisibleMessages()) {
		if m.Channel == actor.Channel && slices.ContainsFunc(m.ListControls(), matches) {
			return m
		}
	}
	return discordtest.Message{}
}

// parseCommand reads a typed command, and puts ids in place of the names of users, channels and files.
func (runner *sceneRunner) parseCommand(text string) (string, discordtest.Options, error) {
	spec, options, err := command.ParseLine(runner.service.Specs(), text)
	for _, o := range spec.Options {
		switch value, given := options[o.Name]; {
		case !given:
		case o.Type == command.User:
			options[o.Name] = runner.getUser(value[1:]).ID
		case o.Type == command.Channel:
			options[o.Name] = runner.getChannel(value).ID
		case o.Type == command.File && runner.files[value] == nil:
			err = fmt.Errorf("there is no file called %s", value)
		case o.Type == command.File:
			options[o.Name] = runner.discord.AddUpload(value, runner.files[value]).ID
		}
	}
	return spec.Name, options, err
}
