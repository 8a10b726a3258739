package gateway_test

import (
	"slices"
	"testing"
	"time"

	"trackless/bot/discord/discordtest"
)

func TestConnectionsWithoutIdentifyDoNotConsumeLimit(t *testing.T) {
	t.Parallel()
	discord := discordtest.New(t, discordtest.Config{})
	// Each kind of failure alone exceeds the burst of 20 identifies.
	discord.FailNext(discordtest.DialGateway, slices.Repeat([]discordtest.RESTFault{discordtest.BadGateway}, 21)...)
	discord.FailNextHandshake(discordtest.BeforeHello, slices.Repeat([]discordtest.GatewayFault{discordtest.Drop}, 21)...)
	fixture := startGateway(t, discord, discordtest.Token, newShortTimeouts(time.Microsecond))
	fixture.waitForEvent("READY")
	if identifyCount := discord.GetStats().Identifies; identifyCount != 1 || fixture.GetReconnectCount() != 42 {
		t.Errorf("%d identifies after %d reconnects, expected 1 after 42", identifyCount, fixture.GetReconnectCount())
	}
}
