package discord_test

import (
	"bytes"
	"context"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"trackless/bot/command"
	"trackless/bot/discord"
	"trackless/bot/discord/discordtest"
	"trackless/bot/discord/gateway"
	"trackless/bot/message"
	"trackless/bot/outbox"
)

// canary is planted in whatever must reach neither a player nor the log.
const canary = "owlbear"

var loadSpec = discordtest.NewSpecLoader("../../../shared/discord-spec/openapi.json")

func listTestSpecs() []command.Spec {
	return []command.Spec{
		{Name: "help", Help: "Say how to start"},
		{Name: "watch advance", Help: "Travel", GroupHelp: "Time", Options: []command.Option{
			{Name: "note", Help: "Text", Max: 50, Autocomplete: "any"},
			{Name: "watches", Help: "Number", Type: command.Integer, Min: -3, Max: 9, Autocomplete: "any"},
			{Name: "die", Help: "Fixed number", Type: command.Integer, Choices: []string{"6", "12"}},
			{Name: "pace", Help: "Fixed text", Choices: []string{"slow", "fast"}},
			{Name: "rest", Help: "Flag", Type: command.Boolean},
			{Name: "who", Help: "User", Type: command.User},
			{Name: "where", Help: "Channel", Type: command.Channel},
			{Name: "file", Help: "File", Type: command.File},
		}},
		{Name: "watch camp", Help: "A slow one", GroupHelp: "Time"},
	}
}

// reply is what a fake command returns. The zero value is a duplicate interaction's.
type reply struct {
	Private, Public *message.Message
	Replace         bool
}

func newTwoPartReply() reply {
	return reply{Private: &message.Message{Text: canary}, Public: &message.Message{Text: "news"}}
}

// fakeService replaces the commands. It answers /help itself.
type fakeService struct {
	execute     func(command.Request) reply
	guildEvents chan string
	outbox      *outbox.Outbox
}

func (fakeService) Specs() []command.Spec              { return listTestSpecs() }
func (fakeService) ShouldDefer(r command.Request) bool { return r.Command == "watch camp" }

func (g fakeService) ExecuteCommand(_ context.Context, r command.Request) error {
	result := reply{Private: &message.Message{Text: "help"}}
	if r.Command != "help" {
		result = g.execute(r)
	}
	if result == (reply{}) {
		return message.ErrDuplicate
	}
	entry := &outbox.Entry{
		Channel: r.Channel, Nonce: strconv.FormatInt(r.ID, 10), Responder: r.Responder, Replace: result.Replace,
	}
	if result.Private != nil {
		entry.Private = new(*result.Private)
	}
	if result.Public != nil {
		entry.Post = new(*result.Public)
		entry.UseFollowUp = r.Responder.ShouldFollowUp()
	}
	return g.outbox.Send(entry)
}

func (fakeService) CompleteOption(_ context.Context, r command.Request, option string) []message.Choice {
	if r.Options[option] == "panic" {
		panic(canary)
	}
	return []message.Choice{{Label: option + "=" + r.Options[option], Value: "7"}}
}

func (g fakeService) HandleGuildJoin(_ context.Context, guild string) error {
	return g.recordGuildEvent("joined " + guild)
}
func (g fakeService) HandleGuildLeave(_ context.Context, guild string) error {
	return g.recordGuildEvent("left " + guild)
}
func (g fakeService) SyncGuilds(_ context.Context, _, _ int, guilds []string) error {
	return g.recordGuildEvent("present " + strings.Join(guilds, " "))
}

func (g fakeService) recordGuildEvent(event string) error {
	g.guildEvents <- event
	return nil
}

// logBuffer can be read while the bot writes.
type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// fixture is a guild with a GM and a player in one channel.
type fixture struct {
	*testing.T
	discord *discordtest.Server
	guild   *discordtest.Guild
	channel *discordtest.Channel
	gm      discordtest.Actor
	player  *discordtest.User
	client  *discord.Client

	bot         *discord.Bot
	guildEvents chan string
	log         logBuffer
	logger      *slog.Logger
	stop        func()
}

func newFixture(t *testing.T) *fixture { return newFixtureWithClockOffset(t, 0) }

func newFixtureWithClockOffset(t *testing.T, clockOffset time.Duration) *fixture {
	config := discordtest.Config{Spec: loadSpec(t), AckTimeout: time.Minute, ClockOffset: clockOffset}
	f := &fixture{T: t, discord: discordtest.New(t, config)}
	f.guild = f.discord.AddGuild("Table")
	f.channel = f.guild.AddChannel("hexcrawl")
	f.gm, f.player = f.guild.AddMember("Gwen").In(f.channel), f.guild.AddMember("Pat")
	f.logger = slog.New(slog.NewTextHandler(&f.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	f.client = discord.NewClient(discordtest.Token, f.discord.URL(), f.logger)
	return f
}

// startBot starts a bot. When it stops, neither the player nor the log may have seen a secret.
func (f *fixture) startBot(config discord.Config, do func(command.Request) reply) *fixture {
	config.Timeouts = gateway.Timeouts{Backoff: time.Millisecond, IdentifyInterval: time.Millisecond}
	if config.DeferAfter == 0 {
		config.DeferAfter = time.Minute
	}
	f.guildEvents = make(chan string, 100)
	deliveries := outbox.New(outbox.Config{Sender: f.client, Log: f.logger, Now: time.Now})
	f.bot = discord.New(f.client, fakeService{do, f.guildEvents, deliveries}, config)
	ctx, cancel := context.WithCancel(f.Context())
	result := make(chan error)
	go func() { result <- f.bot.Run(ctx) }()
	f.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-result; err != nil {
			f.Error(err)
		}
		deliveries.WaitUntilIdle()
		for _, m := range f.player.ListVisibleMessages() {
			if strings.Contains(string(m.Raw)+m.Options["note"], canary) {
				f.Errorf("the player saw %s, with options %v", m.Raw, m.Options)
			}
		}
		f.assertNotLogged(canary, discordtest.Token)
	})
	f.Cleanup(f.stop)
	f.requireNoError(f.discord.AwaitReady())
	return f
}

func newConstantHandler(r reply) func(command.Request) reply {
	return func(command.Request) reply { return r }
}

func (f *fixture) requireNoError(err error) {
	f.Helper()
	if err != nil {
		f.Fatalf("%v\n%s", err, &f.log)
	}
}

func (f *fixture) sendCommand(
	actor discordtest.Actor, name string, options discordtest.Options,
) *discordtest.Interaction {
	f.Helper()
	i, err := actor.SendCommand(name, options)
	f.requireNoError(err)
	return i
}

func (f *fixture) awaitMessage(i *discordtest.Interaction, n int) discordtest.Message {
	f.Helper()
	m, err := i.AwaitMessage(n)
	f.requireNoError(err)
	return m
}

func (f *fixture) assertResponseType(i *discordtest.Interaction, expected discordtest.ResponseType) {
	f.Helper()
	response, err := i.AwaitResponse()
	f.requireNoError(err)
	if response.Type != expected {
		f.Errorf("the first response was of type %d, expected %d", response.Type, expected)
	}
}

// assertHistory stops the bot and matches the start of every message, as "private: text" or "public: text".
func (f *fixture) assertHistory(expected ...string) {
	f.Helper()
	f.stop()
	var actual []string
	for _, m := range f.discord.ListHistory() {
		if !m.IsLoading() {
			actual = append(actual, map[bool]string{true: "private: ", false: "public: "}[m.IsEphemeral()]+m.GetText())
		}
	}
	if !slices.EqualFunc(actual, expected, strings.HasPrefix) {
		f.Errorf("got %q, expected %q\n%s", actual, expected, &f.log)
	}
}

func (f *fixture) assertNotLogged(secrets ...string) {
	f.Helper()
	for _, secret := range secrets {
		if strings.Contains(f.log.String(), secret) {
			f.Errorf("%s is in the log:\n%s", secret, &f.log)
		}
	}
}

func (f *fixture) waitForLog(text string) {
	f.Helper()
	for deadline := time.Now().Add(10 * time.Second); !strings.Contains(f.log.String(),
		text); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatalf("%q is not in the log:\n%s", text, &f.log)
		}
	}
}

// gate blocks commands until it is opened.
type gate struct {
	entered, opened chan struct{}
	open            func()
}

func newGate() *gate {
	g := &gate{entered: make(chan struct{}, 1000), opened: make(chan struct{})}
	g.open = sync.OnceFunc(func() { close(g.opened) })
	return g
}

func (g *gate) execute(command.Request) reply {
	g.entered <- struct{}{}
	<-g.opened
	return newTwoPartReply()
}
