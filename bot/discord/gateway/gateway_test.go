package gateway_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"trackless/bot/discord/discordtest"
	"trackless/bot/discord/gateway"
	"trackless/bot/discord/rest"
)

// gatewayFixture is a Gateway that runs against the fake server.
type gatewayFixture struct {
	*testing.T
	*gateway.Gateway
	discord *discordtest.Server
	events  chan gateway.Event
	// waitForResult returns Run's result; stop cancels Run's context first.
	waitForResult, stop func() error
}

func newShortTimeouts(delay time.Duration) gateway.Timeouts {
	return gateway.Timeouts{Backoff: delay, IdentifyInterval: delay}
}

func startGateway(t *testing.T, discord *discordtest.Server, token string, timeouts gateway.Timeouts) *gatewayFixture {
	fixture := &gatewayFixture{T: t, discord: discord, events: make(chan gateway.Event, 1000)}
	fixture.Gateway = gateway.New(gateway.Config{
		Token: token, API: rest.New(token, discord.URL()), Timeouts: timeouts,
		Log:    slog.New(slog.NewTextHandler(t.Output(), nil)),
		Handle: func(e gateway.Event) { fixture.events <- e },
	})
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	result := make(chan error, 1)
	go func() { result <- fixture.Gateway.Run(ctx) }()
	fixture.waitForResult = sync.OnceValue(func() error { return <-result })
	fixture.stop = func() error { cancel(); return fixture.waitForResult() }
	t.Cleanup(func() { _ = fixture.stop() })
	return fixture
}

// waitForEvent discards events until one of eventTypes arrives.
func (fixture *gatewayFixture) waitForEvent(eventTypes ...string) gateway.Event {
	fixture.Helper()
	for timeout := time.After(20 * time.Second); ; {
		select {
		case e := <-fixture.events:
			if slices.Contains(eventTypes, e.Type) {
				return e
			}
		case <-timeout:
			fixture.Fatalf("timed out waiting for %s", eventTypes)
		}
	}
}

// assertEventsArrive checks that a newly dispatched event is delivered.
func (fixture *gatewayFixture) assertEventsArrive() {
	fixture.Helper()
	id := fixture.discord.AddGuild("New guild").ID
	for !strings.Contains(string(fixture.waitForEvent("GUILD_CREATE").Data), id) {
		continue
	}
	if !fixture.IsConnected() {
		fixture.Error("Connected() is false although events arrive")
	}
}

func (fixture *gatewayFixture) waitForStats(condition func(discordtest.Stats) bool) {
	fixture.Helper()
	if err := fixture.discord.WaitForStats(condition); err != nil {
		fixture.Fatal(err, fixture.discord.GetStats())
	}
}

// TestMain raises the default for -parallel, because these tests mostly wait: discordgo sleeps for 1 s on every close.
func TestMain(m *testing.M) {
	if err := flag.Set("test.parallel", "32"); err != nil {
		panic(err)
	}
	m.Run()
}

func runParallelCases[T any](t *testing.T, cases map[string]T, test func(*testing.T, T)) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, c)
		})
	}
}

func TestRecoversFromHandshakeFaults(t *testing.T) {
	t.Parallel()
	type faultCase struct {
		stage discordtest.HandshakeStage
		fault discordtest.GatewayFault
	}
	cases := map[string]faultCase{}
	stages := map[string]discordtest.HandshakeStage{"hello": discordtest.BeforeHello, "ready": discordtest.BeforeReady}
	for stageName, stage := range stages {
		for name, fault := range map[string]discordtest.GatewayFault{
			"reconnect": discordtest.Reconnect, "invalid session": discordtest.InvalidSession, "ack": discordtest.UnsolicitedAck,
			"silence": discordtest.Silence, "drop": discordtest.Drop, "close": discordtest.CloseWith(4000),
		} {
			cases[name+" before "+stageName] = faultCase{stage, fault}
		}
	}
	runParallelCases(t, cases, func(t *testing.T, c faultCase) {
		discord := discordtest.New(t, discordtest.Config{})
		discord.FailNextHandshake(c.stage, c.fault)
		timeouts := newShortTimeouts(time.Millisecond)
		timeouts.Handshake = 500 * time.Millisecond
		fixture := startGateway(t, discord, discordtest.Token, timeouts)
		fixture.waitForEvent("READY")
		fixture.assertEventsArrive()

		discord.FailNextHandshake(c.stage, c.fault)
		discord.InjectGatewayFault(discordtest.Drop)
		fixture.waitForEvent("READY", "RESUMED")
		fixture.assertEventsArrive()
	})
}

func TestResumesUnlessSessionEnded(t *testing.T) {
	t.Parallel()
	type faultCase struct {
		fault         discordtest.GatewayFault
		expectedEvent string
		identifyCount int
	}
	runParallelCases(t, map[string]faultCase{
		"reconnect":         {discordtest.Reconnect, "RESUMED", 1},
		"drop":              {discordtest.Drop, "RESUMED", 1},
		"resumable session": {discordtest.ResumableSession, "RESUMED", 1},
		"close 4000":        {discordtest.CloseWith(4000), "RESUMED", 1},
		"invalid session":   {discordtest.InvalidSession, "READY", 2},
		"close 4007":        {discordtest.CloseWith(4007), "READY", 2},
		"close 4009":        {discordtest.CloseWith(4009), "READY", 2},
	}, func(t *testing.T, c faultCase) {
		discord := discordtest.New(t, discordtest.Config{})
		fixture := startGateway(t, discord, discordtest.Token, newShortTimeouts(time.Millisecond))
		fixture.waitForEvent("READY")
		fixture.discord.InjectGatewayFault(c.fault)
		fixture.waitForEvent(c.expectedEvent)
		fixture.assertEventsArrive()
		identifyCount := discord.GetStats().Identifies
		if identifyCount != c.identifyCount || fixture.GetReconnectCount() != 1 {
			t.Errorf("%d identifies and %d reconnects, expected %d and 1", identifyCount, fixture.GetReconnectCount(),
				c.identifyCount)
		}
	})
}

func TestMissedHeartbeatsResumeAndReplay(t *testing.T) {
	t.Parallel()
	discord := discordtest.New(t, discordtest.Config{HeartbeatInterval: 400 * time.Millisecond})
	fixture := startGateway(t, discord, discordtest.Token, newShortTimeouts(time.Millisecond))
	fixture.waitForEvent("READY")
	fixture.discord.WithholdAcks(true)
	fixture.waitForStats(func(c discordtest.Stats) bool { return c.Connected == 0 })
	fixture.discord.WithholdAcks(false)
	fixture.discord.AddGuild("Missed")
	fixture.waitForEvent("GUILD_CREATE")
	if identifyCount := fixture.discord.GetStats().Identifies; identifyCount != 1 {
		t.Errorf("%d identifies, expected 1", identifyCount)
	}
}

func TestFatalCloseCodes(t *testing.T) {
	t.Parallel()
	for code, instructions := range map[int]string{
		4004: "Reset Token", 4010: "start Trackless again", 4011: "start Trackless again",
		4012: "Upgrade", 4013: "Upgrade", 4014: "Bot page",
	} {
		for _, stage := range []discordtest.HandshakeStage{discordtest.BeforeReady, discordtest.AfterReady} {
			t.Run(fmt.Sprint(code, stage), func(t *testing.T) {
				discord := discordtest.New(t, discordtest.Config{})
				discord.FailNextHandshake(stage, discordtest.CloseWith(code))
				fixture := startGateway(t, discord, discordtest.Token, newShortTimeouts(time.Millisecond))
				fatalErr, ok := errors.AsType[*gateway.FatalError](fixture.waitForResult())
				if !ok || fatalErr.Code != code || !strings.Contains(fatalErr.Error(), instructions) || fixture.IsConnected() {
					t.Errorf("Run returned %v", fixture.waitForResult())
				}
			})
		}
	}
}

func TestRejectedTokenNeverDials(t *testing.T) {
	t.Parallel()
	discord := discordtest.New(t, discordtest.Config{})
	fixture := startGateway(t, discord, "wr0ng", newShortTimeouts(time.Millisecond))
	err := fixture.waitForResult()
	if _, ok := errors.AsType[*gateway.FatalError](err); !ok || strings.Contains(err.Error(), "wr0ng") {
		t.Errorf("Run returned %v", err)
	}
	fixture.discord.TakeViolations()
	if dialCount := fixture.discord.GetStats().Dials; dialCount != 0 {
		t.Errorf("dialled %d times", dialCount)
	}
}

func TestShards(t *testing.T) {
	t.Parallel()
	discord := discordtest.New(t, discordtest.Config{ShardCount: 3})
	discord.FailNext(discordtest.GetGatewayBot, discordtest.Forbidden, discordtest.BadGateway)
	fixture := startGateway(t, discord, discordtest.Token, newShortTimeouts(time.Millisecond))
	var ready [3]int
	for range ready {
		e := fixture.waitForEvent("READY")
		ready[e.ShardID] = e.ShardCount
	}
	if ready != [3]int{3, 3, 3} || !fixture.IsConnected() {
		t.Errorf("shards reported %v; connected is %t", ready, fixture.IsConnected())
	}
	if err := fixture.stop(); err != nil || fixture.IsConnected() {
		t.Errorf("stop returned %v; connected is %t", err, fixture.IsConnected())
	}
	fixture.waitForStats(func(c discordtest.Stats) bool { return c.Connected == 0 })
}

// This test is not parallel, because it inspects the stacks of all goroutines.
func TestIdentifiesAreLimitedAndLeakNoGoroutines(t *testing.T) {
	discord := discordtest.New(t, discordtest.Config{})
	for range 30 {
		discord.FailNextHandshake(discordtest.BeforeReady, discordtest.Reconnect)
	}
	fixture := startGateway(t, discord, discordtest.Token, newShortTimeouts(time.Microsecond))
	fixture.waitForStats(func(c discordtest.Stats) bool { return c.Identifies >= 20 })
	time.Sleep(200 * time.Millisecond)
	if identifyCount := discord.GetStats().Identifies; identifyCount != 20 {
		t.Errorf("%d identifies, expected 20", identifyCount)
	}
	_ = fixture.stop()
	stacks := make([]byte, 1<<20)
	dump := string(stacks[:runtime.Stack(stacks, true)])
	if strings.Contains(dump, "(*Session).Open(") || strings.Contains(dump, "gateway.(*relay).") {
		t.Error(dump)
	}
}

func TestLowSessionStartLimitDelaysIdentify(t *testing.T) {
	t.Parallel()
	discord := discordtest.New(t, discordtest.Config{RemainingIdentifies: 100})
	fixture := startGateway(t, discord, discordtest.Token, newShortTimeouts(time.Millisecond))
	fixture.waitForStats(func(c discordtest.Stats) bool { return c.Calls[discordtest.GetGatewayBot] == 1 })
	time.Sleep(200 * time.Millisecond)
	if err := fixture.stop(); err != nil || fixture.discord.GetStats().Dials != 0 {
		t.Errorf("Run returned %v after %d dials", err, fixture.discord.GetStats().Dials)
	}
}
