package discordtest

import (
	"errors"
	"testing"

	"github.com/gorilla/websocket"
)

func (fixture *serverFixture) resumeSession(c *gatewayClient, seq int) *gatewayClient {
	fixture.t.Helper()
	return fixture.sendSessionRequest(opResume, object{"session_id": c.sessionID, "seq": seq})
}

func TestResumeReplaysMissedEvents(t *testing.T) {
	for fault, expectedFrame := range map[GatewayFault]string{
		Drop: "close 1006", Reconnect: "op 7", ResumableSession: "op 9", CloseWith(4000): "close 4000", Silence: "",
	} {
		fixture := newConnectedFixture(t, Config{})
		fixture.runPaintCommand()
		seq := fixture.bot.expectFrame("INTERACTION_CREATE").S
		fixture.InjectGatewayFault(fault)
		fixture.runPaintCommand()
		if expectedFrame != "" {
			fixture.bot.expectFrame(expectedFrame)
		}
		resumed := fixture.resumeSession(fixture.bot, seq)
		assertEqual(t, resumed.expectFrame("INTERACTION_CREATE").S, seq+1)
		resumed.expectFrame("RESUMED")
		stats := fixture.GetStats()
		assertEqual(t, []int{stats.Dials, stats.Identifies, stats.Resumes, stats.Connected}, []int{2, 1, 1, 1})
	}
}

func TestEndedSessionCannotResume(t *testing.T) {
	for _, end := range []func(*serverFixture){
		func(fixture *serverFixture) { fixture.InjectGatewayFault(InvalidSession) },
		func(fixture *serverFixture) { fixture.InjectGatewayFault(CloseWith(4009)) },
		func(fixture *serverFixture) {
			must(0, fixture.bot.conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(1000, "")))
		},
	} {
		fixture := newConnectedFixture(t, Config{})
		end(fixture)
		must(0, fixture.WaitForStats(func(c Stats) bool { return c.Connected == 0 }))
		_, err := fixture.gm.In(fixture.channel).SendCommand("help", nil)
		assertEqual(t, errors.Is(err, ErrOffline), true)
		assertEqual(t, string(fixture.resumeSession(fixture.bot, 1).expectFrame("op 9").D), "false")
	}
}

func TestHandshakeFaultsApplyOncePerStage(t *testing.T) {
	fixture := newFixture(t, Config{})
	fixture.FailNextHandshake(BeforeHello, Reconnect)
	fixture.dialGateway().expectFrame("op 7")

	fixture.FailNextHandshake(BeforeReady, InvalidSession, UnsolicitedAck)
	fixture.FailNextHandshake(AfterReady, CloseWith(4014))
	c := fixture.sendSessionRequest(opIdentify, object{})
	c.expectFrame("op 9")
	c.sendFrame(opIdentify, object{"token": Token})
	for _, expected := range []string{"op 11", "READY", "close 4014"} {
		c.expectFrame(expected)
	}
	fixture.connectClient(object{})
	must(0, fixture.AwaitConnected())
}

func TestInvalidIdentifyClosesSocket(t *testing.T) {
	fixture := newFixture(t, Config{RemainingIdentifies: 3})
	fixture.sendSessionRequest(opIdentify, object{"token": "wrong"}).expectFrame("close 4004")
	fixture.sendSessionRequest(opIdentify, object{"shard": []int{2, 2}}).expectFrame("close 4010")
	fixture.assertViolation("shard")
	fixture.sendSessionRequest(opIdentify, object{"intents": 2}).expectFrame("close 4014")
	fixture.assertViolation("privileged")
	fixture.sendSessionRequest(opIdentify, object{}).expectFrame("close 4004")
	fixture.assertViolation("identifies")
	assertEqual(t, fixture.callAPI("GET", "/users/@me", "").status, 401)
}

func TestWithheldAcks(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	fixture.bot.sendFrame(opHeartbeat, 1)
	fixture.bot.expectFrame("op 11")
	fixture.WithholdAcks(true)
	fixture.bot.sendFrame(opHeartbeat, 1)
	must(0, fixture.WaitForStats(func(c Stats) bool { return c.Heartbeats == 2 }))
	fixture.runPaintCommand()
	fixture.bot.expectFrame("INTERACTION_CREATE")
}

func TestEventsAreRoutedByShard(t *testing.T) {
	fixture := newFixture(t, Config{ShardCount: 2})
	first := fixture.connectClient(object{"shard": []int{0, 2}, "intents": guildsIntent})
	first.expectFrame("GUILD_CREATE")
	second := fixture.connectClient(object{"shard": []int{1, 2}, "intents": guildsIntent})
	other := fixture.AddGuild("Other")
	second.expectFrame("GUILD_CREATE")
	other.StartOutage()
	assertEqual(t, string(second.expectFrame("GUILD_DELETE").D), `{"id":"`+other.ID+`","unavailable":true}`)
	fixture.guild.RemoveBot()
	assertEqual(t, string(first.expectFrame("GUILD_DELETE").D), `{"id":"`+fixture.guild.ID+`"}`)
	must(fixture.gm.In(fixture.gm.DM()).SendRawInteraction(CommandInteraction, object{"name": "gone"}))
	first.expectFrame("INTERACTION_CREATE")
}

func TestDuplicateDelivery(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	fixture.DuplicateNext()
	must(0, fixture.runPaintCommand().Redeliver())
	event := fixture.bot.expectFrame("INTERACTION_CREATE").D
	assertEqual(t, fixture.bot.expectFrame("INTERACTION_CREATE").D, event)
	assertEqual(t, fixture.bot.expectFrame("INTERACTION_CREATE").D, event)
}

func TestRESTFaultsApplyInOrderPerRoute(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	fixture.FailNext(PostMessage, RateLimited, RateLimitedHTML, BadGateway, ServerError, Forbidden)
	fixture.mustCallAPI("GET", "/users/@me", "")
	for _, expected := range []int{429, 429, 502, 500, 403, 200} {
		assertEqual(t, fixture.callAPI("POST", getMessagesPath(fixture.channel), `{"content":"a"}`).status, expected)
	}
	assertEqual(t, []int{len(fixture.ListHistory()), fixture.GetStats().Calls[PostMessage]}, []int{1, 6})
}

func TestRandomFaultsAreSeeded(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	run := func() (statuses []int, kinds map[int]bool) {
		fixture.SetFaultRates(FaultRates{Seed: 7, RESTFaultRate: 0.5, RESTFaults: []RESTFault{RateLimited, BadGateway}})
		kinds = map[int]bool{}
		for range 30 {
			status := fixture.callAPI("GET", "/users/@me", "").status
			statuses = append(statuses, status)
			kinds[status] = true
		}
		return statuses, kinds
	}
	first, kinds := run()
	second, _ := run()
	assertEqual(t, second, first)
	assertEqual(t, kinds, map[int]bool{200: true, 429: true, 502: true})

	fixture.SetFaultRates(FaultRates{DuplicateRate: 1, GatewayFaultRate: 1, GatewayFaults: []GatewayFault{Reconnect}})
	fixture.runPaintCommand()
	for _, expected := range []string{"INTERACTION_CREATE", "INTERACTION_CREATE", "op 7"} {
		fixture.bot.expectFrame(expected)
	}
}
