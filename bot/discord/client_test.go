package discord_test

import (
	"errors"
	"slices"
	"testing"

	"trackless/bot/discord/discordtest"
	"trackless/bot/message"
)

func TestOnlyTransientPostFailuresMatchErrTransient(t *testing.T) {
	for failure, expected := range map[discordtest.RESTFault]bool{
		discordtest.Unauthorized: true, discordtest.ForbiddenHTML: true, discordtest.RateLimited: true,
		discordtest.BadGateway: true, discordtest.Forbidden: false, discordtest.InvalidForm: false,
	} {
		f := newFixture(t)
		f.discord.FailNext(discordtest.PostMessage, slices.Repeat([]discordtest.RESTFault{failure}, 4)...)
		err := f.client.Post(t.Context(), f.channel.ID, "1", message.Message{Text: "news"})
		if err == nil || errors.Is(err, message.ErrTransient) != expected {
			t.Errorf("failure %d gave %v, expected an error with ErrTransient = %t", failure, err, expected)
		}
	}
}
