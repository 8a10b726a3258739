package discordtest

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

func (c *gatewayClient) readCommandEvent() (event struct{ Data commandData }) {
	c.t.Helper()
	must(0, json.Unmarshal(c.expectFrame("INTERACTION_CREATE").D, &event))
	return event
}

func TestOptionsAreTypedAsRegistered(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	upload := fixture.AddUpload("my map.csv", []byte("hex,terrain"))
	must(fixture.gm.In(fixture.channel).SendCommand("/map paint", Options{
		"hex": " 0909 ", "radius": "0", "terrain": "deep forest", "share": "false",
		"user": "Pat", "channel": "#hexcrawl", "file": "my map.csv",
	}))
	data := fixture.bot.readCommandEvent().Data
	var values []any
	for _, option := range data.Options[0].Options {
		values = append(values, option.Value)
	}
	assertEqual(t, values, []any{"0909", 0.0, "forest", false, fixture.player.ID, fixture.channel.ID, upload.ID})
	assertEqual(t, data.Resolved["members"][fixture.player.ID].(object)["user"], nil)

	url := data.Resolved["attachments"][upload.ID].(object)["url"].(string)
	assertEqual(t, fixture.sendRequest("GET", url, "", nil).body, "hex,terrain")
	upload.Expire()
	assertEqual(t, fixture.sendRequest("GET", url, "", nil).status, 404)
}

func TestClientRejectsInvalidCommands(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	actor := fixture.gm.In(fixture.channel)
	hidden := fixture.guild.AddChannel("hidden")
	hidden.Restrict()
	fixture.channel.AddThread("thread")
	for _, c := range []struct {
		actor         Actor
		command       string
		options       Options
		expectedError string
	}{
		{actor, "travel", nil, "no such command"},
		{actor, "admin", nil, "no such command"},
		{fixture.guild.Owner.In(fixture.guild.Owner.DM()), "admin", nil, "no such command"},
		{fixture.gm.In(hidden), "help", nil, "cannot reach"},
		{actor, "map", nil, "needs a subcommand"},
		{actor, "map fold", nil, "no subcommand"},
		{actor, "map paint", nil, "required"},
		{actor, "map paint", Options{"hex": "09090"}, "outside 1 to 4"},
		{actor, "map paint", Options{"hex": "1", "colour": "red"}, "no option"},
		{actor, "map paint", Options{"hex": "1", "radius": "10"}, "outside 0 to 9"},
		{actor, "map paint", Options{"hex": "1", "radius": "1.5"}, "invalid syntax"},
		{actor, "map paint", Options{"hex": "1", "terrain": "lava"}, "choices"},
		{actor, "map paint", Options{"hex": "1", "channel": "hidden"}, "can pick"},
		{actor, "map paint", Options{"hex": "1", "channel": "thread"}, "can pick"},
	} {
		_, err := c.actor.SendCommand(c.command, c.options)
		if !errors.Is(err, ErrClient) || !strings.Contains(err.Error(), c.expectedError) {
			t.Errorf("/%s %v: actual %v, expected %q", c.command, c.options, err, c.expectedError)
		}
	}
	must(fixture.guild.AddAdmin("Ada").In(fixture.channel).SendCommand("admin", nil))
	assertEqual(t, fixture.bot.readCommandEvent().Data.Name, "admin")
}

func TestAutocompleteSendsAFocusedNumberAsText(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	suggested := make(chan []Choice)
	go func() {
		suggested <- must(fixture.gm.In(fixture.channel).RequestAutocomplete("map paint", "radius", Options{"radius": "x"}))
	}()
	var event struct {
		Interaction
		Data commandData
	}
	must(0, json.Unmarshal(fixture.bot.expectFrame("INTERACTION_CREATE").D, &event))
	assertEqual(t, event.Data.Options[0].Options,
		[]optionData{{Name: "radius", Type: integerOption, Value: "x", Focused: true}})
	fixture.mustCallAPI("POST", getCallbackPath(&event.Interaction),
		`{"type":8,"data":{"choices":[{"name":"One","value":1}]}}`)
	assertEqual(t, <-suggested, []Choice{{"One", 1.0}})
}

func TestComponentsRequireMessageVisibility(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	i := fixture.runPaintCommand()
	fixture.bot.readCommandEvent()
	fixture.mustCallAPI("POST", getCallbackPath(i), `{"type":4,"data":{"flags":64,"components":[{"type":1,"components":[
		{"type":3,"custom_id":"pace","options":[{"label":"Slow","value":"s"},{"label":"Fast","value":"f"}]}]}]}}`)
	m := must(i.AwaitMessage(1))
	_, unseen := fixture.player.In(fixture.channel).SelectOptions(m, "Slow")
	_, tooMany := fixture.gm.In(fixture.channel).SelectOptions(m, "Slow", "Fast")
	_, absent := fixture.gm.In(fixture.channel).PressButton(m, "Go")
	for _, err := range []error{unseen, tooMany, absent} {
		assertEqual(t, errors.Is(err, ErrClient), true)
	}
	must(fixture.gm.In(fixture.channel).SelectOptions(m, "Fast"))
	assertEqual(t, strings.Contains(string(fixture.bot.expectFrame("INTERACTION_CREATE").D), `"values":["f"]`), true)
	assertEqual(t, fixture.callAPI("PATCH", getMessagesPath(fixture.channel)+"/"+m.ID, `{"content":"a"}`).Code, 10008)
}
