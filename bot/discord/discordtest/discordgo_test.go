package discordtest

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

type redirectTransport string

func (host redirectTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL.Scheme = "http"
	r.URL.Host = string(host)
	return http.DefaultTransport.RoundTrip(r)
}

// TestDiscordgo checks that a real client library can decode the fake server's payloads.
func TestDiscordgo(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t, Config{})
	session := must(discordgo.New("Bot " + Token))
	session.Client = &http.Client{Transport: redirectTransport(fixture.addr)}
	session.Dialer = &websocket.Dialer{}
	session.SyncEvents = true
	session.AddHandler(func(s *discordgo.Session, i *discordgo.InteractionCreate) {
		if err := respondWithDiscordgo(s, i.Interaction); err != nil {
			t.Error(err)
		}
	})
	must(0, session.Open())
	defer session.Close()
	var commands []*discordgo.ApplicationCommand
	must(0, json.Unmarshal([]byte(testCommands), &commands))
	must(session.ApplicationCommandBulkOverwrite(AppID, "", commands))
	must(0, fixture.AwaitReady())

	actor := fixture.gm.In(fixture.channel)
	messages := must(actor.RunCommand("map paint", Options{"hex": "0909"}))
	assertEqual(t, getContents(messages), []string{"Gwen ran map", "Everyone hears"})
	assertEqual(t, string(messages[1].Files[0].Data), "picture")
	press := must(fixture.player.In(fixture.channel).PressButton(messages[1], "Again"))
	assertEqual(t, getContents(must(press.AwaitAllMessages())), []string{"Pat pressed again"})
	assertEqual(t, getContents(fixture.player.ListVisibleMessages()), []string{"Everyone hears", "Pat pressed again"})
	assertEqual(t, getContents(fixture.ListHistory()), []string{"Gwen ran map", "Everyone hears", "Pat pressed again"})

	assertEqual(t, must(session.Channel(fixture.channel.ID)).Name, "hexcrawl")
	assertEqual(t, must(session.Guild(fixture.guild.ID)).OwnerID, fixture.guild.Owner.ID)
	assertEqual(t, must(session.GuildMember(fixture.guild.ID, fixture.gm.ID)).User.ID, fixture.gm.ID)
	assertEqual(t, must(session.State.UserChannelPermissions(AppID, fixture.channel.ID)), int64(DefaultPermissions))
	assertEqual(t, must(session.GatewayBot()).SessionStartLimit.Remaining, 999)
	assertEqual(t, must(session.Application("@me")).ID, AppID)
}

func respondWithDiscordgo(s *discordgo.Session, i *discordgo.Interaction) error {
	private := func(text string) error {
		return s.InteractionRespond(i, &discordgo.InteractionResponse{Type: 4, Data: &discordgo.InteractionResponseData{
			Content: i.Member.DisplayName() + text, Flags: discordgo.MessageFlagsEphemeral,
		}})
	}
	if i.Type == discordgo.InteractionMessageComponent {
		return private(" pressed " + i.MessageComponentData().CustomID)
	}
	name := i.ApplicationCommandData().Name
	if err := private(" ran " + name); err != nil || name == "help" {
		return err
	}
	_, err := s.FollowupMessageCreate(i, true, &discordgo.WebhookParams{
		Content: "Everyone hears",
		Files:   []*discordgo.File{{Name: "map.png", Reader: strings.NewReader("picture")}},
		Components: []discordgo.MessageComponent{discordgo.ActionsRow{Components: []discordgo.MessageComponent{
			discordgo.Button{Label: "Again", CustomID: "again"},
		}}},
	})
	return err
}
