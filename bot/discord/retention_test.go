package discord_test

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/discord"
	"trackless/bot/discord/discordtest"
	"trackless/bot/discord/gateway"
	"trackless/bot/handler"
	"trackless/bot/message/messagetest"
	"trackless/bot/scheduler"
	"trackless/store"
)

// startBot runs b until the returned function is called.
func startBot(t *testing.T, b *discord.Bot) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	result := make(chan error)
	go func() { result <- b.Run(ctx) }()
	return func() {
		cancel()
		if err := <-result; err != nil {
			t.Error(err)
		}
	}
}

// retentionFixture is a real service with one party, whose guild was recorded as removed over store.RetentionPeriod
// ago.
type retentionFixture struct {
	*fixture
	*app.Service
	db *store.Store
	// syncError, if set, is returned in place of storing a READY's guild list.
	syncError atomic.Pointer[error]
}

func newRetentionFixture(t *testing.T) *retentionFixture {
	f := &retentionFixture{fixture: newFixture(t)}
	var err error
	f.db, err = store.Open(t.Context(), filepath.Join(t.TempDir(), "trackless.db"))
	f.requireNoError(err)
	t.Cleanup(func() { f.requireNoError(f.db.Close()) })
	now := time.Now()
	f.Service, err = handler.NewService(t.Context(), app.Config{
		Store: f.db, Channels: f.client, Log: f.logger, Now: func() time.Time { return now },
	})
	f.requireNoError(err)
	t.Cleanup(f.Close)
	for _, line := range []string{"/party create map:blank", "/gm timer hours:1"} {
		spec, options, err := command.ParseLine(f.Specs(), line)
		f.requireNoError(err)
		f.requireNoError(f.ExecuteCommand(t.Context(), command.Request{
			Responder: new(messagetest.Recorder),
			Guild:     f.guild.ID, Channel: f.channel.ID, User: f.gm.User.ID, Command: spec.Name, Options: options,
		}))
	}
	f.requireNoError(f.HandleGuildLeave(t.Context(), f.guild.ID))
	f.WaitForPosts()
	now = now.Add(store.RetentionPeriod + time.Hour)
	timeouts := gateway.Timeouts{Backoff: time.Millisecond, IdentifyInterval: time.Millisecond}
	f.bot = discord.New(f.client, f, discord.Config{Timeouts: timeouts})
	return f
}

func (f *retentionFixture) SyncGuilds(ctx context.Context, shard, shardCount int, guilds []string) error {
	if err := f.syncError.Load(); err != nil {
		return *err
	}
	return f.Service.SyncGuilds(ctx, shard, shardCount, guilds)
}

func (f *retentionFixture) waitUntil(condition func() bool) {
	f.Helper()
	for deadline := time.Now().Add(20 * time.Second); !condition(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatalf("timeout while waiting for a condition:\n%s", &f.log)
		}
	}
}

func (f *retentionFixture) connect() {
	f.Cleanup(startBot(f.T, f.bot))
	f.waitUntil(f.bot.IsConnected)
}

func (f *retentionFixture) assertStored(expectedWorld, expectedDeparture bool) {
	f.Helper()
	var hasWorld, hasDeparture bool
	f.requireNoError(f.db.Read(f.Context(), func(tx *store.Tx) error {
		hasWorld = slices.Contains(tx.ListGuilds(), f.guild.ID)
		hasDeparture = slices.Contains(tx.ListRemovedGuilds(), f.guild.ID)
		return nil
	}))
	if hasWorld != expectedWorld || hasDeparture != expectedDeparture {
		f.Errorf("world stored = %t and departure stored = %t, expected %t and %t",
			hasWorld, hasDeparture, expectedWorld, expectedDeparture)
	}
}

// pollCounter counts how often scheduler.Run checks the login state.
type pollCounter struct {
	*discord.Bot
	count atomic.Int64
}

func (p *pollCounter) IsConnected() bool {
	p.count.Add(1)
	return p.Bot.IsConnected()
}

func TestRunWaitsForLoginAndKeepsGuildThatAddedBotAgain(t *testing.T) {
	f := newRetentionFixture(t)
	connection := &pollCounter{Bot: f.bot}
	var running sync.WaitGroup
	running.Go(func() { scheduler.Run(t.Context(), f.Service, connection) })
	t.Cleanup(running.Wait)
	f.waitUntil(func() bool { return connection.count.Load() >= 2 })
	f.assertStored(true, true)
	if calls := f.discord.GetStats().Calls; len(calls) != 0 {
		t.Errorf("requests before login: %v", calls)
	}

	f.connect()
	f.waitUntil(f.bot.IsGuildListCurrent)
	f.waitUntil(func() bool { return len(f.channel.ListMessages()) > 0 }) // The overdue timer posts.
	f.assertStored(true, false)
}

func TestRunDeletesAndLogsAbsentGuildAfterLogin(t *testing.T) {
	f := newRetentionFixture(t)
	f.guild.RemoveBot()
	var running sync.WaitGroup
	running.Go(func() { scheduler.Run(t.Context(), f.Service, f.bot) })
	t.Cleanup(running.Wait)
	f.connect()
	f.waitForLog(`removed the bot" guild=` + f.guild.ID + " worlds=1")
	f.assertStored(false, false)
}

func TestGuildIsKeptWhileDisconnected(t *testing.T) {
	f := newRetentionFixture(t)
	f.guild.RemoveBot()
	f.connect()
	f.waitUntil(f.bot.IsGuildListCurrent)
	f.discord.FailNextHandshake(discordtest.BeforeHello, discordtest.Silence)
	f.discord.InjectGatewayFault(discordtest.Drop)
	f.waitForLog("disconnected from Discord")
	f.requireNoError(scheduler.DeleteExpiredGuilds(t.Context(), f.Service, f.bot))
	f.assertStored(true, true)
}

func TestGuildIsKeptUntilFailedGuildListIsStored(t *testing.T) {
	f := newRetentionFixture(t)
	f.guild.RemoveBot()
	f.syncError.Store(new(errors.New("disk full")))
	f.connect()
	f.waitForLog("disk full")
	f.requireNoError(scheduler.DeleteExpiredGuilds(t.Context(), f.Service, f.bot))
	f.assertStored(true, true)

	f.syncError.Store(nil)
	f.discord.InjectGatewayFault(discordtest.InvalidSession)
	f.waitUntil(f.bot.IsGuildListCurrent)
	f.requireNoError(scheduler.DeleteExpiredGuilds(t.Context(), f.Service, f.bot))
	f.assertStored(false, false)
}

func TestGuildIsKeptIfRESTDoesNotConfirmAbsence(t *testing.T) {
	f := newRetentionFixture(t)
	f.guild.RemoveBot()
	f.connect()
	f.waitUntil(f.bot.IsGuildListCurrent)
	f.discord.FailNext(discordtest.GetGuild, discordtest.ForbiddenHTML)
	if err := scheduler.DeleteExpiredGuilds(t.Context(), f.Service, f.bot); err == nil {
		t.Error("expected the 403 as an error")
	}
	f.assertStored(true, true)

	f.discord.InjectGatewayFault(discordtest.Silence) // The socket looks connected, and GUILD_CREATE never arrives.
	f.guild.AddBot()
	f.requireNoError(scheduler.DeleteExpiredGuilds(t.Context(), f.Service, f.bot))
	f.assertStored(true, false)
}
