package discordtest

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

func repeatEmoji(n int) string { return strings.Repeat("🐉", n) }

// repeatItem returns n comma-separated copies of item, with each # replaced by the copy's index.
func repeatItem(n int, item string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(item, "#", strconv.Itoa(i))
	}
	return strings.Join(items, ",")
}

type limitCase struct {
	maximum int
	format  string
	item    string // repeated to fill format; if empty, an emoji is repeated
}

func (l limitCase) buildBody(n int) string {
	if l.item == "" {
		return fmt.Sprintf(l.format, repeatEmoji(n))
	}
	return fmt.Sprintf(l.format, repeatItem(n, l.item))
}

func (fixture *serverFixture) checkLimits(method, path string, limits map[string]limitCase) {
	for fieldPath, l := range limits {
		fixture.mustCallAPI(method, path, l.buildBody(l.maximum))
		assertEqual(fixture.t, fixture.callAPI(method, path, l.buildBody(l.maximum+1)).status, 400)
		fixture.assertViolation(fieldPath)
	}
}

func (fixture *serverFixture) checkRejected(method, path string, bodies map[string]string) {
	for cause, body := range bodies {
		assertEqual(fixture.t, fixture.callAPI(method, path, body).status, 400)
		fixture.assertViolation(cause)
	}
}

func TestMessageLimits(t *testing.T) {
	const button = `{"type":2,"style":1,"label":"a","custom_id":"#"}`
	row := func(inner string) string { return `{"components":[{"type":1,"components":[` + inner + `]}]}` }
	fixture := newConnectedFixture(t, Config{})
	fixture.checkLimits("POST", getMessagesPath(fixture.channel), map[string]limitCase{
		"content:":              {2000, `{"content":"%s"}`, ""},
		"embeds:":               {10, `{"embeds":[%s]}`, `{"title":"a"}`},
		"embeds.0.title":        {256, `{"embeds":[{"title":" %s "}]}`, ""},
		"embeds.0.description":  {4096, `{"embeds":[{"description":"%s"}]}`, ""},
		"embeds.0.footer.text":  {2048, `{"embeds":[{"footer":{"text":"%s"}}]}`, ""},
		"embeds.0.fields:":      {25, `{"embeds":[{"fields":[%s]}]}`, `{"name":"a","value":"b"}`},
		"fields.0.value":        {1024, `{"embeds":[{"fields":[{"name":"a","value":"%s"}]}]}`, ""},
		"6000":                  {2000, `{"embeds":[{"description":"` + repeatEmoji(4000) + `"},{"description":"%s"}]}`, ""},
		"Body components:":      {5, `{"components":[%s]}`, `{"type":1,"components":[` + button + `]}`},
		"0.components:":         {5, row("%s"), button},
		"custom_id":             {100, row(`{"type":2,"style":1,"label":"a","custom_id":"%s"}`), ""},
		"label":                 {80, row(`{"type":2,"style":1,"label":"%s","custom_id":"a"}`), ""},
		"components.0.options:": {25, row(`{"type":3,"custom_id":"a","options":[%s]}`), `{"label":"a","value":"#"}`},
		"nonce":                 {25, `{"content":"a","nonce":"%s"}`, ""},
	})
	fixture.checkRejected("POST", getMessagesPath(fixture.channel), map[string]string{
		"empty message":      `{"content":" ","embeds":null}`,
		"used twice":         row(button + "," + button),
		"Link buttons":       row(`{"type":2,"style":5,"label":"a"}`),
		"Only buttons":       row(button + `,{"type":3,"custom_id":"a","options":[{"label":"a","value":"a"}]}`),
		"is not attached":    `{"embeds":[{"image":{"url":"attachment://map.png"}}]}`,
		"cannot be ephemera": `{"content":"a","flags":64}`,
		"exclude each other": `{"content":"a","allowed_mentions":{"parse":["users"],"users":["1"]}}`,
	})
}

func TestFileLimits(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	fixture.mustCallAPI("POST", getMessagesPath(fixture.channel), "{}", strings.Split(repeatItem(10, "#.txt"), ",")...)
	tooMany := strings.Split(repeatItem(11, "#.txt"), ",")
	assertEqual(t, fixture.callAPI("POST", getMessagesPath(fixture.channel), "{}", tooMany...).Code, 30015)
	fixture.assertViolation("attachments")
	assertEqual(t, new(validator).checkMessage(&Message{Files: []File{{Size: 10 << 20}}}) == nil, true)
	assertEqual(t, new(validator).checkMessage(&Message{Files: []File{{Size: 10<<20 + 1}}}).Code, 40005)
}

func TestErrorsMirrorTheRequest(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	body := fixture.callAPI("POST", getMessagesPath(fixture.channel), `{"embeds":[{"title":"a","color":-1}]}`).body
	if expected := `"errors":{"embeds":{"0":{"color":{"_errors":[{"code":`; !strings.Contains(body, expected) {
		t.Errorf("%s does not contain %s", body, expected)
	}
	fixture.assertViolation("embeds.0.color")
}

func TestCommandLimits(t *testing.T) {
	const text, sub = `{"type":3,"name":"o#","description":"-"}`, `{"type":1,"name":"s","description":"-"}`
	options := func(inner string) string { return `[{"name":"a","description":"-","options":[` + inner + `]}]` }
	choices := func(inner string) string {
		return options(`{"type":3,"name":"o","description":"-","choices":[` + inner + `]}`)
	}
	long := repeatItem(25, `{"name":"`+repeatEmoji(100)+`","value":"`+repeatEmoji(100)+`"}`)
	fixture := newConnectedFixture(t, Config{})
	path := "/applications/" + AppID + "/commands"
	fixture.checkLimits("PUT", path, map[string]limitCase{
		"30032":           {100, `[%s]`, `{"name":"c#","description":"-"}`},
		"0.description":   {100, `[{"name":"a","description":"%s"}]`, ""},
		"0.options:":      {25, options("%s"), text},
		"choices:":        {25, choices("%s"), `{"name":"a","value":"#"}`},
		"choices.0.value": {100, choices(`{"name":"a","value":"%s"}`), ""},
	})
	fixture.checkRejected("PUT", path, map[string]string{
		"not a valid name":   `[{"name":"Party","description":"-"}]`,
		"description":        `[{"name":"party"}]`,
		"used twice":         options(sub + "," + sub),
		"mixed with options": options(sub + `,{"type":3,"name":"o","description":"-"}`),
		"must come first":    options(repeatItem(1, text) + `,{"type":3,"name":"r","description":"-","required":true}`),
		"cannot go here":     options(`{"type":1,"name":"s","description":"-","options":[` + sub + `]}`),
		"with choices": options(`{"type":3,"name":"o","description":"-","autocomplete":true,` +
			`"choices":[{"name":"a","value":"a"}]}`),
		"the option's type": choices(`{"name":"a","value":1}`),
		"(8000)":            options(repeatItem(2, `{"type":3,"name":"o#","description":"-","choices":[`+long+`]}`)),
	})
}
