package discordtest

import (
	"errors"
	"strings"
	"testing"
	"time"
)

const buttonRowJSON = `"components":[{"type":1,"components":[{"type":2,"style":1,"label":"Go","custom_id":"go"}]}]`

func TestResponseVisibility(t *testing.T) {
	for name, c := range map[string]struct {
		response  string
		followUps []string
		public    []string
		options   bool
		violation string
	}{
		"a public reply shows the options": {
			response: `{"type":4,"data":{"content":"a"}}`, public: []string{"a"}, options: true,
		},
		"a follow-up inherits nothing": {
			response:  `{"type":4,"data":{"content":"a","flags":64}}`,
			followUps: []string{`{"content":"b"}`, `{"content":"c","flags":64}`}, public: []string{"b"},
		},
		"the first follow-up after a private defer is private": {
			response:  `{"type":5,"data":{"flags":64}}`,
			followUps: []string{`{"content":"a"}`, `{"content":"b"}`}, public: []string{"b"},
		},
		"the first follow-up after a public defer is public": {
			response:  `{"type":5}`,
			followUps: []string{`{"content":"a","flags":64}`, `{"content":"b","flags":64}`},
			public:    []string{"a"}, options: true, violation: "shown to everyone",
		},
		"a misspelt flag hides nothing": {
			response: `{"type":4,"data":{"content":"a","flag":64}}`, public: []string{"a"}, options: true, violation: `"flag"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			fixture := newConnectedFixture(t, Config{})
			i := fixture.runPaintCommand()
			fixture.mustCallAPI("POST", getCallbackPath(i), c.response)
			for _, followUp := range c.followUps {
				fixture.mustCallAPI("POST", getFollowUpPath(i), followUp)
			}
			seen := fixture.player.ListVisibleMessages()
			assertEqual(t, getContents(seen), c.public)
			assertEqual(t, seen[0].Options["hex"] == "0909", c.options)
			assertEqual(t, getContents(fixture.gm.ListVisibleMessages()), getContents(i.ListMessages()))
			if c.violation != "" {
				fixture.assertViolation(c.violation)
			}
		})
	}
}

func TestUpdatesRewriteTheMessageForEveryone(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	fixture.mustCallAPI("POST", getMessagesPath(fixture.channel), `{"content":"a",`+buttonRowJSON+`}`)
	post := must(fixture.channel.AwaitMessages(1))[0]
	press := must(fixture.gm.In(fixture.channel).PressButton(post, "Go"))
	fixture.mustCallAPI("POST", getCallbackPath(press), `{"type":7,"data":{"content":"b"}}`)
	assertEqual(t, len(must(press.AwaitMessage(1)).ListControls()), 1)

	press = must(fixture.gm.In(fixture.channel).PressButton(post, "go"))
	fixture.mustCallAPI("POST", getCallbackPath(press), `{"type":6}`)
	fixture.mustCallAPI("PATCH", getOriginalPath(press), `{"content":"c","components":[]}`)
	assertEqual(t, len(must(press.AwaitMessage(1)).ListControls()), 0)
	assertEqual(t, getContents(fixture.channel.ListMessages()), []string{"c"})

	fixture.mustCallAPI("DELETE", getOriginalPath(press), "")
	assertEqual(t, len(fixture.channel.ListMessages()), 0)
	assertEqual(t, getContents(fixture.player.ListVisibleMessages()), []string{"a", "b", "c"})
}

func TestEditsAppendFilesUnlessListed(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	i := fixture.runPaintCommand()
	fixture.mustCallAPI("POST", getCallbackPath(i), `{"type":4,"data":{}}`, "a.png")
	fixture.mustCallAPI("PATCH", getOriginalPath(i), `{}`, "b.png")
	assertEqual(t, len(must(i.AwaitMessage(2)).Files), 2)
	fixture.mustCallAPI("PATCH", getOriginalPath(i), `{"attachments":[{"id":0,"description":"A map"}]}`, "c.png")
	files := must(i.AwaitMessage(3)).Files
	assertEqual(t, files, []File{{ID: files[0].ID, Name: "c.png", Alt: "A map", Size: 5, Data: []byte("c.png")}})
	fixture.mustCallAPI("PATCH", getOriginalPath(i), `{"content":"a","attachments":[]}`, "d.png")
	fixture.assertViolation("d.png was dropped")
}

func TestInteractionTokenValidity(t *testing.T) {
	const reply = `{"type":4,"data":{"content":"a"}}`
	fixture := newConnectedFixture(t, Config{})
	apiErr := func(a httpResult, status int, c errorCode) {
		t.Helper()
		assertEqual(t, []int{a.status, int(a.Code)}, []int{status, int(c)})
		fixture.assertViolation(newAPIError(c).Message)
	}
	i := fixture.runPaintCommand()
	apiErr(fixture.callAPI("POST", getFollowUpPath(i), `{"content":"a"}`), 404, 10015)
	apiErr(fixture.callAPI("POST", getCallbackPath(i), `{"type":7}`), 400, 50035)
	apiErr(fixture.callAPI("POST", getCallbackPath(i), `{"type":5,"data":{"flags":4}}`), 400, 50035)
	apiErr(fixture.callAPI("POST", getCallbackPath(i), `{"type":4`), 400, 50109)
	fixture.mustCallAPI("POST", getCallbackPath(i), reply)
	apiErr(fixture.callAPI("POST", getCallbackPath(i), reply), 400, 40060)

	fixture = newConnectedFixture(t, Config{AckTimeout: -time.Second})
	apiErr(fixture.callAPI("POST", getCallbackPath(fixture.runPaintCommand()), reply), 404, 10062)

	fixture = newConnectedFixture(t, Config{TokenLifetime: -time.Second})
	i = fixture.runPaintCommand()
	fixture.mustCallAPI("POST", getCallbackPath(i), reply)
	apiErr(fixture.callAPI("PATCH", getOriginalPath(i), `{"content":"b"}`), 401, 50027)
}

func TestMentions(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	role := fixture.guild.AddRole("Scouts", 0)
	fixture.guild.SetMember(fixture.gm, role)
	i := fixture.runPaintCommand()
	fixture.mustCallAPI("POST", getCallbackPath(i), `{"type":4,"data":{"content":"a"}}`)
	mentions := `"content":"<@` + fixture.player.ID + `> <@&` + role.ID + `>"`
	for _, c := range []struct{ path, body, expected string }{
		{getFollowUpPath(i), mentions, "Pat"},
		{getFollowUpPath(i), `"content":"@everyone"`, ""},
		{getFollowUpPath(i), mentions + `,"flags":64`, ""},
		{getMessagesPath(fixture.channel), mentions, "Gwen Pat"},
		{getMessagesPath(fixture.channel), `"content":"@everyone"`, "Owner Gwen Pat"},
		{getMessagesPath(fixture.channel), mentions + `,"allowed_mentions":{"parse":[]}`, ""},
		{getMessagesPath(fixture.channel), mentions + `,"allowed_mentions":{"users":["` + fixture.player.ID + `"]}`, "Pat"},
	} {
		fixture.mustCallAPI("POST", c.path, "{"+c.body+"}")
		history := fixture.ListHistory()
		assertEqual(t, joinNames(history[len(history)-1].Pinged), c.expected)
	}
}

func TestTimeoutErrorIncludesLastViolation(t *testing.T) {
	fixture := newConnectedFixture(t, Config{WaitTimeout: time.Millisecond})
	i := fixture.runPaintCommand()
	fixture.callAPI("POST", getCallbackPath(i), `{"type":4,"data":{}}`)
	if _, err := i.AwaitMessage(1); !errors.Is(err, ErrTimeout) || !strings.Contains(err.Error(), "empty message") {
		t.Errorf("unexpected error: %v", err)
	}
	fixture.assertViolation("50006")
}

func TestLightModeEvictsOldInteractions(t *testing.T) {
	fixture := newConnectedFixture(t, Config{Light: true})
	for range 5 * lightRetentionCount {
		i := fixture.runPaintCommand()
		fixture.mustCallAPI("POST", getCallbackPath(i), `{"type":4,"data":{"flags":64,"content":"a"}}`)
		fixture.mustCallAPI("POST", getFollowUpPath(i), `{"content":"\"flags\":64,"}`, "map.png")
		private := must(i.AwaitMessage(1))
		public := must(i.AwaitMessage(2))
		assertEqual(t, []bool{private.IsEphemeral(), public.IsEphemeral()}, []bool{true, false})
		assertEqual(t, public.Files, []File{{ID: "0", Name: "map.png", Size: 7}})
	}
	fixture.mu.Lock()
	defer fixture.mu.Unlock()
	assertEqual(t, []int{len(fixture.interactions), len(fixture.messages), len(fixture.history)},
		[]int{lightRetentionCount, 0, 0})
}

func TestSpec(t *testing.T) {
	spec := NewSpecLoader("../../../../shared/discord-spec/openapi.json")(t)
	if spec == nil {
		t.Skip("Discord's OpenAPI description is not beside the checkout")
	}
	fixture := newConnectedFixture(t, Config{Spec: spec})
	i := fixture.runPaintCommand()
	fixture.mustCallAPI("POST", getCallbackPath(i), `{"type":4,"data":{"content":"a",`+buttonRowJSON+`}}`)
	fixture.mustCallAPI("PATCH", getOriginalPath(i), `{"content":"b"}`)
	fixture.mustCallAPI("POST", getMessagesPath(fixture.channel), `{"content":"c"}`)
	assertEqual(t, fixture.TakeViolations(), nil)
	fixture.mustCallAPI("POST", getMessagesPath(fixture.channel), `{"content":"d","tts":"yes"}`)
	fixture.assertViolation("OpenAPI")
}
