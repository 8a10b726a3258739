package discord_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"trackless/bot/command"
	"trackless/bot/discord"
	"trackless/bot/discord/discordtest"
	"trackless/bot/discord/gateway"
)

// startRecordingBot starts a bot that sends each request to the returned channel.
func startRecordingBot(t *testing.T) (*fixture, chan command.Request) {
	requests := make(chan command.Request, 10)
	return newFixture(t).startBot(discord.Config{}, func(r command.Request) reply {
		requests <- r
		return newTwoPartReply()
	}), requests
}

func TestRequests(t *testing.T) {
	f, requests := startRecordingBot(t)
	thread := f.channel.AddThread("side")
	manager := f.guild.AddMember("Mo", f.guild.AddRole("Staff", discordtest.ManageGuild))
	options := discordtest.Options{
		"note": `"` + canary +
			`" é`, "watches": "-2", "die": "12", "pace": "fast", "rest": "false", "who": f.player.ID, "where": thread.ID,
	}
	for actor, expected := range map[discordtest.Actor]command.Request{
		f.gm:                                  {},
		manager.In(thread):                    {Parent: f.channel.ID},
		f.guild.AddAdmin("Ada").In(f.channel): {Admin: true},
	} {
		expected.ID, _ = strconv.ParseInt(f.sendCommand(actor, "watch advance", options).ID, 10, 64)
		expected.Guild, expected.Channel, expected.User = f.guild.ID, actor.Channel.ID, actor.User.ID
		expected.Command, expected.Options = "watch advance", options
		if diff := cmp.Diff(expected, <-requests, cmpopts.IgnoreFields(expected, "Responder")); diff != "" {
			t.Error(diff)
		}
	}
}

func TestAttachment(t *testing.T) {
	f, requests := startRecordingBot(t)
	upload := f.discord.AddUpload("map.csv", []byte("12345"))
	f.sendCommand(f.gm, "watch advance", discordtest.Options{"file": upload.ID})
	file := (<-requests).Attachment
	if data, err := file.Fetch(t.Context(), 5); string(data) != "12345" || err != nil || file.Name != "map.csv" ||
		file.Size != 5 {
		t.Errorf("got %q, %v from %+v", data, err, file)
	}
	if _, err := file.Fetch(t.Context(), 4); err == nil || !strings.Contains(err.Error(), "limit of 4") {
		t.Errorf("past the limit: %v", err)
	}
	upload.Expire()
	if _, err := file.Fetch(t.Context(), 5); err == nil || !strings.Contains(err.Error(), "attach it again") {
		t.Errorf("expired: %v", err)
	}
}

func TestDirectMessageIsRefused(t *testing.T) {
	f := newFixture(t).startBot(discord.Config{}, nil)
	i, err := f.player.In(f.player.DM()).SendRawInteraction(discordtest.CommandInteraction,
		map[string]any{"name": "help", "type": 1})
	f.requireNoError(err)
	f.awaitMessage(i, 1)
	f.assertHistory("private: Trackless runs expeditions in a server")
}

func TestFullChannelQueueRejectsCommandsButAutocompletes(t *testing.T) {
	g := newGate()
	defer g.open()
	f := newFixture(t).startBot(discord.Config{}, func(r command.Request) reply {
		g.execute(r)
		return reply{}
	})
	for range 1 + 128 {
		f.sendCommand(f.gm, "watch advance", nil)
	}
	if m := f.awaitMessage(f.sendCommand(f.gm, "watch advance", nil), 1); !m.IsEphemeral() ||
		!strings.Contains(m.GetText(), "busy") {
		t.Errorf("got %s", m.Raw)
	}
	for option, expected := range map[string]discordtest.Choice{"watches": {Name: "watches=1x", Value: 7.0},
		"note": {Name: "note=1x", Value: "7"}} {
		actual, err := f.gm.RequestAutocomplete("watch advance", option, discordtest.Options{option: "1x"})
		if err != nil || len(actual) != 1 || actual[0] != expected {
			t.Errorf("got %v, %v, expected %v", actual, err, expected)
		}
	}
}

func TestGuildConcurrencyIsLimited(t *testing.T) {
	g := newGate()
	defer g.open()
	f := newFixture(t).startBot(discord.Config{}, g.execute)
	var last *discordtest.Interaction
	for n := range 70 {
		last = f.sendCommand(f.gm.User.In(f.guild.AddChannel(fmt.Sprint("party", n))), "watch advance", nil)
	}
	for range 64 {
		<-g.entered
	}
	other := f.discord.AddGuild("Other")
	f.awaitMessage(f.sendCommand(other.Owner.In(other.AddChannel("quiet")), "help", nil), 1)
	if extra := len(g.entered); extra != 0 {
		t.Errorf("%d commands went past the share", extra)
	}
	g.open()
	f.awaitMessage(last, 2)
}

func TestRateLimitIsPerUser(t *testing.T) {
	f := newFixture(t).startBot(discord.Config{RateLimit: 0.001}, nil)
	for n := range 31 {
		if m := f.awaitMessage(f.sendCommand(f.gm, "help", nil), 1); (m.GetText() == "help") != (n < 30) || !m.IsEphemeral() {
			t.Errorf("command %d got %s", n+1, m.Raw)
		}
	}
	if m := f.awaitMessage(f.sendCommand(f.player.In(f.channel), "help", nil), 1); m.GetText() != "help" {
		t.Errorf("another user got %s", m.Raw)
	}
}

func TestGuildEvents(t *testing.T) {
	f := newFixture(t).startBot(discord.Config{}, nil)
	f.guild.StartOutage()
	f.guild.AddBot()
	f.guild.RemoveBot()
	for _, event := range []string{"present", "joined", "joined", "left"} {
		if actual, expected := <-f.guildEvents, event+" "+f.guild.ID; actual != expected {
			t.Errorf("got %q, expected %q", actual, expected)
		}
	}
}

func TestRegistersOnlyWhatHasChanged(t *testing.T) {
	for _, route := range []discordtest.Route{discordtest.PutCommands, discordtest.PutGuildCommands} {
		f := newFixture(t)
		var config discord.Config
		if route == discordtest.PutGuildCommands {
			config.Guild = f.guild.ID
		}
		assertCurrent := func(specs []command.Spec, expected bool) {
			t.Helper()
			if actual, err := f.client.CheckRegistration(t.Context(), specs, config.Guild); err != nil ||
				actual.IsCurrent != expected {
				t.Errorf("%s: got %+v, %v", route, actual, err)
			}
		}
		assertCurrent(listTestSpecs(), false)
		for _, changed := range []string{"true", "false"} {
			f.startBot(config, nil).waitForLog("changed=" + changed)
			f.stop()
		}
		if puts := f.discord.GetStats().Calls[route]; puts != 1 {
			t.Errorf("%s: registered %d times", route, puts)
		}
		f.waitForLog("client_id=" + discordtest.AppID + "&scope=bot+applications.commands&permissions=274877959168")
		assertCurrent(listTestSpecs(), true)
		edited := listTestSpecs()
		edited[1].Options[1].Min = 0
		assertCurrent(edited, false)
	}
}

func TestCheckExplainsARejectedToken(t *testing.T) {
	f := newFixture(t)
	f.discord.RevokeToken()
	_, err := f.client.CheckRegistration(t.Context(), listTestSpecs(), "")
	if _, ok := errors.AsType[*gateway.FatalError](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestHealthAndMetrics(t *testing.T) {
	f := newFixture(t).startBot(discord.Config{}, newConstantHandler(newTwoPartReply()))
	expected := func(path string, database error, status int, lines ...string) {
		t.Helper()
		w := httptest.NewRecorder()
		f.bot.NewHTTPHandler(func(context.Context) error { return database }).ServeHTTP(w,
			httptest.NewRequest(http.MethodGet, path, nil))
		for _, line := range lines {
			if w.Code != status || !strings.Contains(w.Body.String(), line) {
				t.Errorf("%s gave %d, expected %d and %q in:\n%s", path, w.Code, status, line, w.Body)
			}
		}
	}
	f.discord.FailNext(discordtest.Callback, discordtest.BadGateway)
	f.sendCommand(f.gm, "watch advance", nil)
	f.waitForLog("outcome=answered")
	expected("/healthz", nil, http.StatusOK, "gateway: ok\ndatabase: ok")
	expected("/healthz", errors.New("disk"), http.StatusServiceUnavailable, "database: failing")
	expected("/metrics", nil, http.StatusOK, `trackless_interactions_total{command="watch advance",outcome="answered"} 1`,
		`trackless_interaction_seconds_count{command="watch advance"} 1`, "trackless_rest_retries_total 1",
		"trackless_gateway_connected 1", "trackless_gateway_reconnects_total 0", "go_goroutines")
	f.stop()
	expected("/healthz", nil, http.StatusServiceUnavailable, "gateway: disconnected")
}
