package discord_test

import (
	"fmt"
	"testing"
	"time"

	"trackless/bot/command"
	"trackless/bot/discord"
	"trackless/bot/discord/discordtest"
)

func TestDelayedInteractionRunsOnlyIfDiscordAcceptsDeferral(t *testing.T) {
	for _, clockOffset := range []time.Duration{0, 24 * time.Hour, -24 * time.Hour} {
		t.Run(fmt.Sprint("clock offset ", clockOffset), func(t *testing.T) {
			requests := make(chan command.Request, 3)
			config := discord.Config{DeferAfter: 20 * time.Second}
			f := newFixtureWithClockOffset(t, clockOffset).startBot(config, func(r command.Request) reply {
				requests <- r
				return newTwoPartReply()
			})
			f.assertResponseType(f.sendCommand(f.gm, "watch advance", nil), discordtest.Replied)

			f.discord.SetInteractionAge(30 * time.Second) // Within the fixture's AckTimeout of one minute.
			f.assertResponseType(f.sendCommand(f.gm, "watch advance", nil), discordtest.Deferred)

			f.discord.SetInteractionAge(85 * time.Second)
			f.sendCommand(f.gm, "watch advance", nil)
			f.waitForLog("outcome=expired")
			f.assertHistory("private: "+canary, "public: news", "private: "+canary, "public: news")
			if len(requests) != 2 {
				t.Errorf("%d commands ran, expected 2", len(requests))
			}
		})
	}
}

func TestReplayedInteractionIsDeferredWhateverItsAge(t *testing.T) {
	f := newFixture(t).startBot(discord.Config{}, newConstantHandler(newTwoPartReply()))
	f.discord.InjectGatewayFault(discordtest.Drop)
	f.assertResponseType(f.sendCommand(f.gm, "watch advance", nil), discordtest.Deferred)
	f.assertResponseType(f.sendCommand(f.gm, "watch advance", nil), discordtest.Replied)
}

func TestQueuedCommandWaitsForItsPendingDeferral(t *testing.T) {
	f := newFixture(t).startBot(discord.Config{DeferAfter: time.Nanosecond}, newConstantHandler(newTwoPartReply()))
	f.discord.SetLatency(50 * time.Millisecond)
	f.discord.FailNext(discordtest.Callback, discordtest.Forbidden)
	f.sendCommand(f.gm, "watch advance", nil)
	f.waitForLog("outcome=")
	f.assertHistory()
}
