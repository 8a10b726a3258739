package discord_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"trackless/bot/discord"
	"trackless/bot/discord/discordtest"
)

func TestRejectedRegistrationIsLoggedAndFailsHealth(t *testing.T) {
	const expectedDetail = "1.description (/watch): Must be 100 or fewer in length."
	f := newFixture(t)
	f.discord.FailNext(discordtest.PutCommands, discordtest.InvalidForm)
	b := discord.New(f.client, fakeService{guildEvents: make(chan string, 10)}, discord.Config{})
	t.Cleanup(startBot(t, b))
	f.waitForLog(expectedDetail)

	response := httptest.NewRecorder()
	handler := b.NewHTTPHandler(func(context.Context) error { return nil })
	handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/healthz", nil))
	expectedBody := regexp.MustCompile(
		"^gateway: ok\ndatabase: ok\ncommands: registration failed: .*" + regexp.QuoteMeta(expectedDetail) + "\n$")
	if response.Code != http.StatusServiceUnavailable || !expectedBody.MatchString(response.Body.String()) {
		t.Errorf("got status %d and body %q", response.Code, response.Body)
	}
}
