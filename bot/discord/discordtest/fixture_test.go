package discordtest

import (
	"bytes"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/gorilla/websocket"
)

const testCommands = `[
	{"name":"help","description":"-"},
	{"name":"admin","description":"-","default_member_permissions":"0","contexts":[0]},
	{"name":"map","description":"-","options":[{"type":1,"name":"paint","description":"-","options":[
		{"type":3,"name":"hex","description":"-","required":true,"max_length":4,"autocomplete":true},
		{"type":4,"name":"radius","description":"-","min_value":0,"max_value":9,"autocomplete":true},
		{"type":3,"name":"terrain","description":"-","choices":[{"name":"Deep forest","value":"forest"}]},
		{"type":5,"name":"share","description":"-"},
		{"type":6,"name":"user","description":"-"},
		{"type":7,"name":"channel","description":"-","channel_types":[0]},
		{"type":11,"name":"file","description":"-"}]}]}]`

// serverFixture is a fake server with one guild. The test sends the bot's requests directly.
type serverFixture struct {
	*Server
	t          *testing.T
	guild      *Guild
	channel    *Channel
	gm, player *User
	bot        *gatewayClient
}

func newConnectedFixture(t *testing.T, config Config) *serverFixture {
	t.Helper()
	fixture := newFixture(t, config)
	fixture.bot = fixture.connectClient(object{})
	fixture.mustCallAPI("PUT", "/applications/"+AppID+"/commands", testCommands)
	return fixture
}

func newFixture(t *testing.T, config Config) *serverFixture {
	t.Helper()
	fixture := &serverFixture{Server: New(t, config), t: t}
	fixture.guild = fixture.AddGuild("Table")
	fixture.channel = fixture.guild.AddChannel("hexcrawl")
	fixture.gm = fixture.guild.AddMember("Gwen")
	fixture.player = fixture.guild.AddMember("Pat")
	return fixture
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func assertEqual[T any](t *testing.T, actual, expected T) {
	t.Helper()
	if diff := cmp.Diff(expected, actual); diff != "" {
		t.Errorf("-expected +actual:\n%s", diff)
	}
}

type httpResult struct {
	status int
	Code   errorCode
	body   string
}

// callAPI sends a REST request. With files, it sends a multipart form in which each file contains its own name.
func (fixture *serverFixture) callAPI(method, path, payload string, files ...string) httpResult {
	fixture.t.Helper()
	body := bytes.NewBufferString(payload)
	kind := "application/json"
	if len(files) > 0 {
		body.Reset()
		parts := multipart.NewWriter(body)
		must(io.WriteString(must(parts.CreateFormField("payload_json")), payload))
		for n, name := range files {
			must(io.WriteString(must(parts.CreateFormFile("files["+strconv.Itoa(n)+"]", name)), name))
		}
		parts.Close()
		kind = parts.FormDataContentType()
	}
	return fixture.sendRequest(method, fixture.URL()+"/v10"+path, kind, body)
}

func (fixture *serverFixture) sendRequest(method, url, kind string, body io.Reader) httpResult {
	fixture.t.Helper()
	request := must(http.NewRequest(method, url, body))
	request.Header.Set("Content-Type", kind)
	request.Header.Set("Authorization", "Bot "+Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		fixture.t.Fatal(err)
	}
	defer response.Body.Close()
	a := httpResult{status: response.StatusCode, body: string(must(io.ReadAll(response.Body)))}
	_ = json.Unmarshal([]byte(a.body), &a) // Arrays and HTML have no error code.
	return a
}

func (fixture *serverFixture) mustCallAPI(method, path, payload string, files ...string) {
	fixture.t.Helper()
	a := fixture.callAPI(method, path, payload, files...)
	if a.status >= 300 {
		fixture.t.Fatalf("%s %s: %d %s", method, path, a.status, a.body)
	}
}

// assertViolation checks that there is exactly one violation, and that it contains text.
func (fixture *serverFixture) assertViolation(text string) {
	fixture.t.Helper()
	if actual := fixture.TakeViolations(); len(actual) != 1 || !strings.Contains(actual[0], text) {
		fixture.t.Errorf("violations are %q, expected one containing %q", actual, text)
	}
}

func (fixture *serverFixture) runPaintCommand() *Interaction {
	return must(fixture.gm.In(fixture.channel).SendCommand("map paint", Options{"hex": "0909"}))
}

func getCallbackPath(i *Interaction) string {
	return "/interactions/" + i.ID + "/" + i.Token + "/callback"
}
func getFollowUpPath(i *Interaction) string { return "/webhooks/" + AppID + "/" + i.Token }
func getOriginalPath(i *Interaction) string { return getFollowUpPath(i) + "/messages/@original" }
func getMessagesPath(c *Channel) string     { return "/channels/" + c.ID + "/messages" }

func getContents(messages []Message) []string {
	var texts []string
	for _, m := range messages {
		if !m.IsLoading() {
			texts = append(texts, m.Content)
		}
	}
	return texts
}

func joinNames(users []*User) (joined string) {
	for _, user := range users {
		joined += " " + user.Name
	}
	return strings.TrimSpace(joined)
}

// gatewayClient is a raw gateway connection.
type gatewayClient struct {
	t         *testing.T
	conn      *websocket.Conn
	sessionID string
}

type receivedFrame struct {
	Op, S int
	T     string
	D     json.RawMessage
}

func (fixture *serverFixture) dialGateway() *gatewayClient {
	fixture.t.Helper()
	conn, response, err := new(websocket.Dialer).Dial(fixture.getGatewayURL()+"?v=10", nil)
	if err != nil {
		fixture.t.Fatal(err)
	}
	response.Body.Close()
	fixture.t.Cleanup(func() { conn.Close() })
	return &gatewayClient{t: fixture.t, conn: conn}
}

func (fixture *serverFixture) connectClient(identify object) *gatewayClient {
	fixture.t.Helper()
	c := fixture.sendSessionRequest(opIdentify, identify)
	var ready sessionRequest
	if err := json.Unmarshal(c.expectFrame("READY").D, &ready); err != nil {
		fixture.t.Fatal(err)
	}
	c.sessionID = ready.SessionID
	return c
}

func (fixture *serverFixture) sendSessionRequest(op int, d object) *gatewayClient {
	fixture.t.Helper()
	c := fixture.dialGateway()
	c.expectFrame("op 10")
	if d["token"] == nil {
		d["token"] = Token
	}
	c.sendFrame(op, d)
	return c
}

func (c *gatewayClient) sendFrame(op int, d any) {
	c.t.Helper()
	if err := c.conn.WriteJSON(object{"op": op, "d": d}); err != nil {
		c.t.Fatal(err)
	}
}

// expectFrame reads the next frame, which must be the named event, "op N" or "close N".
func (c *gatewayClient) expectFrame(expected string) receivedFrame {
	c.t.Helper()
	var f receivedFrame
	_ = c.conn.SetReadDeadline(time.Now().Add(10 * time.Second))
	err := c.conn.ReadJSON(&f)
	actual := f.T
	if err != nil {
		actual = strings.TrimPrefix(err.Error(), "websocket: ")
	} else if actual == "" {
		actual = "op " + strconv.Itoa(f.Op)
	}
	if actual != expected && !strings.HasPrefix(actual, expected+" ") && !strings.HasPrefix(actual, expected+":") {
		c.t.Fatalf("actual %s, expected %s", actual, expected)
	}
	return f
}
