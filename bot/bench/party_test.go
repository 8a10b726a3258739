package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"testing"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"trackless/bot/discord/discordtest"
)

// redirectTransport sends every request to host over plain HTTP.
type redirectTransport struct{ host string }

func (r redirectTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.URL.Scheme = "http"
	request.URL.Host = r.host
	return http.DefaultTransport.RoundTrip(request)
}

type postFunc func(*discordgo.Session, *discordgo.Interaction)

// startFakeBot connects a bot that answers each interaction with an ephemeral reply, and then calls post.
func startFakeBot(t *testing.T, discord *discordtest.Server, post postFunc) {
	t.Helper()
	mustSucceed := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	apiURL, err := url.Parse(discord.URL())
	mustSucceed(err)
	session, err := discordgo.New("Bot " + discordtest.Token)
	mustSucceed(err)
	session.Client = &http.Client{Transport: redirectTransport{apiURL.Host}}
	session.Dialer = &websocket.Dialer{}
	session.AddHandler(func(session *discordgo.Session, event *discordgo.InteractionCreate) {
		// A failed request makes the test's wait time out, or is reported as a violation.
		_ = session.InteractionRespond(event.Interaction, &discordgo.InteractionResponse{
			Type: discordgo.InteractionResponseChannelMessageWithSource,
			Data: &discordgo.InteractionResponseData{Content: "report", Flags: discordgo.MessageFlagsEphemeral},
		})
		post(session, event.Interaction)
	})
	mustSucceed(session.Open())
	t.Cleanup(func() { session.Close() })
	commands, err := os.ReadFile("baselines/commands.json")
	mustSucceed(err)
	endpoint := discordgo.EndpointApplicationGlobalCommands(discordtest.AppID)
	_, err = session.Request(http.MethodPut, endpoint, json.RawMessage(commands))
	mustSucceed(err)
	mustSucceed(discord.AwaitReady())
}

func TestAdvanceWatchAcceptsAFollowUpOrACreateMessage(t *testing.T) {
	image := []byte("image")
	requestBuilders := map[string]func(*discordgo.Interaction) (endpoint string, payload map[string]any){
		"follow-up": func(i *discordgo.Interaction) (string, map[string]any) {
			return discordgo.EndpointFollowupMessage(i.AppID, i.Token), map[string]any{"content": "post"}
		},
		"Create Message": func(i *discordgo.Interaction) (string, map[string]any) {
			return discordgo.EndpointChannelMessages(i.ChannelID),
				map[string]any{"content": "post", "nonce": i.ID, "enforce_nonce": true}
		},
	}
	for name, buildRequest := range requestBuilders {
		for _, light := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, light=%v", name, light), func(t *testing.T) {
				t.Parallel()
				discord := discordtest.New(t, discordtest.Config{Light: light})
				p := newPartyInNewGuild(discord, 0)
				startFakeBot(t, discord, func(session *discordgo.Session, i *discordgo.Interaction) {
					endpoint, payload := buildRequest(i)
					files := []*discordgo.File{{Name: "map.png", Reader: bytes.NewReader(image)}}
					contentType, body, _ := discordgo.MultipartBodyWithJSON(payload, files)
					bucket := session.Ratelimiter.LockBucket(endpoint)
					_, _ = session.RequestWithLockedBucket(http.MethodPost, endpoint, contentType, body, bucket, 0)
				})
				timing, err := p.advanceWatch()
				if err != nil || timing.imageBytes != len(image) {
					t.Errorf("expected a post with %d image bytes, actual %d, error %v", len(image), timing.imageBytes, err)
				}
			})
		}
	}
}
