package discord_test

import (
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"trackless/bot/command"
	"trackless/bot/discord"
	"trackless/bot/discord/discordtest"
	"trackless/bot/message"
)

func TestReplyVisibilityUnderFaults(t *testing.T) {
	const private, public = "private: " + canary, "public: news"
	type faults = map[discordtest.Route][]discordtest.RESTFault
	outage := slices.Repeat([]discordtest.RESTFault{discordtest.ServerError}, 4)
	oversized := newTwoPartReply()
	oversized.Private.Buttons = [][]message.Button{{{Label: "Go", CustomID: strings.Repeat(canary, 20)}}}

	for name, c := range map[string]struct {
		command  string
		reply    reply
		faults   faults
		expected []string
	}{
		"both":           {"advance", newTwoPartReply(), nil, []string{private, public}},
		"private":        {"advance", reply{Private: newTwoPartReply().Private}, nil, []string{private}},
		"public":         {"advance", reply{Public: newTwoPartReply().Public}, nil, []string{public}},
		"repeat":         {"advance", reply{}, nil, nil},
		"slow both":      {"camp", newTwoPartReply(), nil, []string{private, public}},
		"slow public":    {"camp", reply{Public: newTwoPartReply().Public}, nil, []string{"private: Done", public}},
		"slow repeat":    {"camp", reply{}, nil, []string{"private: That has been done"}},
		"rejected":       {"advance", oversized, nil, []string{"private: Discord would not take", public}},
		"slow rejected":  {"camp", oversized, nil, []string{"private: Discord would not take", public}},
		"callback fails": {"advance", newTwoPartReply(), faults{discordtest.Callback: outage}, []string{private, public}},
		"edit fails": {"camp", newTwoPartReply(), faults{discordtest.EditReply: {discordtest.Forbidden}},
			[]string{public}},
		"deferral fails": {"camp", newTwoPartReply(), faults{discordtest.Callback: {discordtest.Forbidden}}, nil},
		"answer lost": {"advance", newTwoPartReply(), faults{discordtest.Callback: {discordtest.LostResponse}},
			[]string{private, public}},
		"retried": {"advance", newTwoPartReply(), faults{
			discordtest.Callback: {discordtest.RateLimited,
				discordtest.BadGateway}, discordtest.PostMessage: {discordtest.RateLimited},
		}, []string{private, public}},
		"post response lost": {"advance", newTwoPartReply(), faults{
			discordtest.PostMessage: slices.Repeat([]discordtest.RESTFault{discordtest.LostResponse}, 5),
		}, []string{private, public}},
		"post forbidden": {"advance", newTwoPartReply(), faults{discordtest.PostMessage: {discordtest.Forbidden}},
			[]string{private, public}},
		"follow-up response lost": {"advance", newTwoPartReply(), faults{
			discordtest.PostMessage: {discordtest.Forbidden}, discordtest.FollowUp: {discordtest.LostResponse},
		}, []string{private, public}},
		"public response lost": {"advance", reply{Public: newTwoPartReply().Public}, faults{
			discordtest.Callback: append([]discordtest.RESTFault{discordtest.LostResponse}, outage[1:]...),
		}, []string{public}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t).startBot(discord.Config{}, newConstantHandler(c.reply))
			for route, failures := range c.faults {
				f.discord.FailNext(route, failures...)
			}
			i := f.sendCommand(f.gm, "watch "+c.command, nil)
			f.waitForLog("outcome=")
			f.assertHistory(c.expected...)
			f.assertNotLogged(i.Token)
			if strings.Contains(name, "rejected") || strings.Contains(name, "lost") {
				f.discord.TakeViolations()
			}
		})
	}
}

func TestQueuedCommandsAreDeferredAndAnsweredInOrder(t *testing.T) {
	g := newGate()
	defer g.open()
	f := newFixture(t).startBot(discord.Config{DeferAfter: time.Millisecond}, func(r command.Request) reply {
		result := g.execute(r)
		result.Public.Text = r.Options["watches"]
		return result
	})
	var expected []string
	for n := range 5 {
		i := f.sendCommand(f.gm, "watch advance", discordtest.Options{"watches": fmt.Sprint(n), "note": canary})
		f.assertResponseType(i, discordtest.Deferred)
		expected = append(expected, "private: "+canary, fmt.Sprint("public: ", n))
	}
	// The bot is told to stop while all five are outstanding.
	go f.stop()
	f.requireNoError(f.discord.WaitForStats(func(c discordtest.Stats) bool { return c.Connected == 0 }))
	g.open()
	f.assertHistory(expected...)
}

func TestDuplicateIsAnsweredOnce(t *testing.T) {
	f := newFixture(t).startBot(discord.Config{}, newConstantHandler(newTwoPartReply()))
	f.discord.DuplicateNext()
	f.sendCommand(f.gm, "watch advance", nil)
	f.waitForLog("outcome=repeated")
	f.assertHistory("private: "+canary, "public: news")
	if calls := f.discord.GetStats().Calls[discordtest.Callback]; calls != 1 {
		t.Errorf("%d callbacks", calls)
	}
}

func TestPanicGivesAReferenceInTheLog(t *testing.T) {
	f := newFixture(t).startBot(discord.Config{}, func(command.Request) reply { panic(canary) })
	m := f.awaitMessage(f.sendCommand(f.gm, "watch advance", nil), 1)
	reference := regexp.MustCompile(`[A-Z2-7]{8}`).FindString(m.GetText())
	if !m.IsEphemeral() || reference == "" {
		t.Errorf("got %s", m.Raw)
	}
	f.waitForLog("reference=" + reference)
	if choices, err := f.gm.RequestAutocomplete("watch advance", "note",
		discordtest.Options{"note": "panic"}); err != nil || len(choices) != 0 {
		t.Errorf("got %v, %v", choices, err)
	}
}

func TestMessageParts(t *testing.T) {
	f := newFixture(t)
	f.requireNoError(f.client.Post(t.Context(), f.channel.ID, "1", message.Message{
		Title: "Dawn", Text: "@everyone <@" + f.gm.User.ID + ">", Footer: "Day 1", Color: message.ColorSuccess,
		Fields: []message.Field{{Name: "Watch", Value: "1", Inline: true}},
		Image:  &message.File{Name: "map.png", AltText: "Hills", Data: []byte("png")},
		Files:  []message.File{{Name: "log.md", Data: []byte("log")}},
		Buttons: [][]message.Button{{{Label: "Go", CustomID: "go", Style: message.StylePrimary},
			{Label: "End", CustomID: "end", Style: message.StyleDanger}}},
		Menus: []message.SelectMenu{{Placeholder: "Where", CustomID: "to",
			Choices: []message.Choice{{Label: "North", Value: "n"}}}},
		MentionUser: f.player.ID,
	}))
	m := f.channel.ListMessages()[0]
	expected := jsontext.Value(fmt.Sprintf(`{
		"content": "<@%[1]s>", "nonce": "1", "enforce_nonce": true,
		"embeds": [{
			"title": "Dawn", "description": "@everyone <@%[2]s>", "color": 13936961, "footer": {"text": "Day 1"},
			"fields": [{"name": "Watch", "value": "1", "inline": true}], "image": {"url": "attachment://map.png"}
		}],
		"components": [
			{"type": 1, "components": [
				{"type": 2, "custom_id": "go", "label": "Go", "style": 1},
				{"type": 2, "custom_id": "end", "label": "End", "style": 4}
			]},
			{"type": 1, "components": [
				{"type": 3, "custom_id": "to", "placeholder": "Where", "options": [{"label": "North", "value": "n"}]}
			]}
		],
		"attachments": [{"id": "0", "filename": "map.png", "description": "Hills"}, {"id": "1", "filename": "log.md"}],
		"allowed_mentions": {"parse": [], "users": ["%[1]s"]}
	}`, f.player.ID, f.gm.User.ID))
	actual := m.Raw.Clone()
	f.requireNoError(errors.Join(expected.Canonicalize(), actual.Canonicalize()))
	if actual.String() != expected.String() {
		t.Errorf("got %s, expected %s", actual, expected)
	}
	if len(m.Files) != 2 || string(m.Files[1].Data) != "log" || !slices.Equal(m.Pinged, []*discordtest.User{f.player}) {
		t.Errorf("files %v, pinged %v", m.Files, m.Pinged)
	}
}

func TestReplace(t *testing.T) {
	page := message.Message{
		Text: "page", Image: &message.File{Name: "map.png", Data: []byte("png")},
		Buttons: [][]message.Button{{{Label: "Next", CustomID: "next"}}},
		Menus:   []message.SelectMenu{{CustomID: "to", Choices: []message.Choice{{Label: "North", Value: "n"}}}},
	}
	f := newFixture(t).startBot(discord.Config{}, func(r command.Request) reply {
		if r.CustomID == "" {
			return reply{Private: new(page), Public: new(page)}
		}
		return reply{Private: &message.Message{Text: canary + " " + r.CustomID + " " + r.SelectedValue}, Replace: true}
	})
	shown := f.sendCommand(f.gm, "watch advance", nil)
	private, public := f.awaitMessage(shown, 1), f.awaitMessage(shown, 2)

	picked, err := f.gm.SelectOptions(private, "North")
	f.requireNoError(err)
	f.assertResponseType(picked, discordtest.Updated)
	if m := f.awaitMessage(picked, 1); m.ID != private.ID || m.GetText() != canary+" to n" ||
		len(m.Files)+len(m.Components) != 0 {
		t.Errorf("got %+v", m)
	}

	pressed, err := f.gm.PressButton(public, "Next")
	f.requireNoError(err)
	f.assertResponseType(pressed, discordtest.Replied)
}

func TestChaosLosesAndRepeatsNothing(t *testing.T) {
	f := newFixture(t).startBot(discord.Config{}, func(r command.Request) reply {
		result := newTwoPartReply()
		result.Public.Text = r.Options["note"] + "."
		return result
	})
	f.discord.SetFaultRates(discordtest.FaultRates{
		Seed: 1, DuplicateRate: 0.3,
		RESTFaultRate: 0.05, RESTFaults: []discordtest.RESTFault{discordtest.RateLimited, discordtest.BadGateway},
	})
	var expected []string
	for n := range 60 {
		if n == 30 {
			f.discord.InjectGatewayFault(discordtest.Drop)
		}
		i := f.sendCommand(f.gm, "watch advance", discordtest.Options{"note": fmt.Sprint(n)})
		expected = append(expected, "private: "+canary, fmt.Sprint("public: ", n, "."))
		if n%20 == 19 {
			f.awaitMessage(i, 2)
		}
	}
	f.assertHistory(expected...)
}
