package e2e

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"trackless/bot/app"
	"trackless/bot/discord"
	"trackless/bot/discord/discordtest"
	"trackless/bot/discord/gateway"
	"trackless/bot/handler"
	"trackless/bot/scheduler"
	"trackless/store"
)

// sharedDirectory holds other people's files, which the project does not carry.
const sharedDirectory = "../../../shared"

const waitTimeout = time.Minute

var spec = discordtest.NewSpecLoader(sharedDirectory + "/discord-spec/openapi.json")

// testHost is a fake Discord and the whole bot, on a clock that only the script moves.
type testHost struct {
	t       *testing.T
	discord *discordtest.Server
	path    string
	clock   atomic.Int64

	db      *store.Store
	service *app.Service
	bot     *discord.Bot
	stop    func()
}

func newTestHost(t *testing.T) *testHost {
	h := &testHost{
		t: t, path: filepath.Join(t.TempDir(), "trackless.db"),
		discord: discordtest.New(t, discordtest.Config{Spec: spec(t), AckTimeout: waitTimeout, WaitTimeout: waitTimeout}),
	}
	h.clock.Store(time.Now().Unix())
	if err := h.start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { h.stop() })
	return h
}

func (h *testHost) getTime() time.Time { return time.Unix(h.clock.Load(), 0) }

// Write fails the test with whatever the bot logs as an error.
func (h *testHost) Write(entry []byte) (int, error) {
	h.t.Errorf("the bot logged: %s", entry)
	return len(entry), nil
}

func (h *testHost) start() (err error) {
	if h.db, err = store.Open(h.t.Context(), h.path); err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(h, &slog.HandlerOptions{Level: slog.LevelError}))
	client := discord.NewClient(discordtest.Token, h.discord.URL(), log)
	h.service, err = handler.NewService(h.t.Context(), app.Config{Store: h.db, Channels: client, Log: log, Now: h.getTime})
	if err != nil {
		return err
	}
	h.bot = discord.New(client, h.service, discord.Config{
		DeferAfter: waitTimeout, Timeouts: gateway.Timeouts{Backoff: time.Millisecond, IdentifyInterval: time.Millisecond},
	})
	ctx, cancel := context.WithCancel(h.t.Context())
	result := make(chan error)
	go func() { result <- h.bot.Run(ctx) }()
	h.stop = sync.OnceFunc(func() {
		cancel()
		err := <-result
		h.service.Close()
		disconnectError := h.discord.WaitForStats(func(c discordtest.Stats) bool { return c.Connected == 0 })
		if err := errors.Join(err, disconnectError, h.db.Close()); err != nil {
			h.t.Error(err)
		}
	})
	return h.discord.AwaitReady()
}

// advanceClock advances the clock, and runs the periodic jobs.
func (h *testHost) advanceClock(d time.Duration) error {
	h.clock.Add(int64(d / time.Second))
	for deadline := time.Now().Add(waitTimeout); !h.bot.IsGuildListCurrent(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			return discordtest.ErrTimeout
		}
	}
	ctx := h.t.Context()
	return errors.Join(scheduler.RunTimers(ctx, h.service), h.db.DeleteExpired(h.getTime()),
		scheduler.DeleteExpiredGuilds(ctx, h.service, h.bot))
}

// waitForGuildEvents waits until the bot has stored all guild events, which it does in order, by sending one more.
func (h *testHost) waitForGuildEvents() (err error) {
	last := h.discord.AddGuild("Last")
	last.RemoveBot()
	for deadline, isStored := time.Now().Add(waitTimeout), false; !isStored && err == nil; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			return discordtest.ErrTimeout
		}
		err = h.db.Read(h.t.Context(), func(tx *store.Tx) error {
			isStored = slices.Contains(tx.ListRemovedGuilds(), last.ID)
			return nil
		})
	}
	return err
}
