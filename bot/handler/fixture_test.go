package handler

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/message"
	"trackless/bot/message/messagetest"
	"trackless/bot/scheduler"
	"trackless/store"
)

// The users of every test. The spectator has no character.
const gmUser, mira, tobin, spectator = "1001", "1002", "1003", "1004"

// screenChannel is the one channel that only GMs can read.
const screenChannel = "900"

// testService is a service on a database of its own, with a clock that tests move.
type testService struct {
	*app.Service
	t   *testing.T
	sql *sql.DB

	mutex sync.Mutex
	clock time.Time
	posts map[string][]message.Message
}

func newTestService(t *testing.T) *testService {
	t.Helper()
	return openTestService(t, filepath.Join(t.TempDir(), "game.db"))
}

func openTestService(t *testing.T, path string) *testService {
	t.Helper()
	db, err := store.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	h := &testService{t: t, clock: time.Unix(1_800_000_000, 0), posts: map[string][]message.Message{}}
	if h.sql, err = sql.Open("sqlite3", path); err != nil {
		t.Fatal(err)
	}
	log := slog.New(slog.NewTextHandler(failOnWrite{t}, &slog.HandlerOptions{Level: slog.LevelWarn}))
	h.Service, err = NewService(t.Context(), app.Config{Store: db, Channels: h, Log: log, Now: h.getTime})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		h.Close()
		h.sql.Close()
		db.Close()
	})
	return h
}

// failOnWrite makes every internal error a failure of the test that met it.
type failOnWrite struct{ t *testing.T }

func (f failOnWrite) Write(line []byte) (int, error) {
	f.t.Errorf("logged: %s", line)
	return len(line), nil
}

func (*testService) GetChannelAccess(
	_ context.Context, _, channel string, _, _ []string,
) (command.ChannelAccess, error) {
	return command.ChannelAccess{Everyone: channel != screenChannel, CanPost: true}, nil
}

func (h *testService) Post(_ context.Context, channel, _ string, m message.Message) error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.posts[channel] = append(h.posts[channel], m)
	return nil
}

func (*testService) ResumeResponder(string) message.Responder { return nil }

func (h *testService) getTime() time.Time {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.clock
}

func (h *testService) advanceClock(duration time.Duration) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.clock = h.clock.Add(duration)
}

// takePosts takes what has been sent to a channel outside any reply.
func (h *testService) takePosts(channel string) []message.Message {
	h.WaitForPosts()
	h.mutex.Lock()
	defer h.mutex.Unlock()
	defer delete(h.posts, channel)
	return h.posts[channel]
}

func (h *testService) execSQL(statement string, args ...any) {
	h.t.Helper()
	if _, err := h.sql.Exec(statement, args...); err != nil {
		h.t.Fatal(err)
	}
}

// testChannel is one channel of one guild.
type testChannel struct {
	*testService
	guild, channel string
}

func (h *testService) getChannel(guild, channel string) testChannel {
	return testChannel{h, guild, channel}
}

// action is one input: a command, the press of a button or, with neither, waiting a day.
type action struct {
	user, command           string
	options                 map[string]string
	customID, selectedValue string
	file                    []byte
}

func (m action) String() string {
	return fmt.Sprintf("%s: /%s %v %s %s", m.user, m.command, m.options, m.customID, m.selectedValue)
}

// getCommandName is the command that the action runs.
func (m action) getCommandName() string {
	return m.command + command.ParseCommandName(m.customID)
}

func (fixture testChannel) newRequest(m action) command.Request {
	r := command.Request{
		Guild: fixture.guild, Channel: fixture.channel, User: m.user, Command: m.command, Options: m.options,
		CustomID: m.customID, SelectedValue: m.selectedValue,
	}
	if m.file != nil {
		r.Attachment = &command.Attachment{
			Name: "file", Size: int64(len(m.file)),
			Fetch: func(context.Context, int64) ([]byte, error) { return m.file, nil },
		}
	}
	return r
}

// actionOutput is every message that an action produced, by who could read it.
type actionOutput struct{ players, gms []message.Message }

func (o actionOutput) listAll() []message.Message { return slices.Concat(o.gms, o.players) }

func (o actionOutput) isRejection() bool {
	return len(o.listAll()) == 1 && o.listAll()[0].Color == message.ColorNotice
}

// runAction runs an action, and checks its messages against Discord's limits.
func (fixture testChannel) runAction(m action) (o actionOutput) {
	fixture.t.Helper()
	var r messagetest.Recorder
	if m.getCommandName() != "" {
		request := fixture.newRequest(m)
		request.Responder = &r
		if err := fixture.ExecuteCommand(fixture.t.Context(), request); err != nil || r.Private == nil && r.Public == nil {
			fixture.t.Fatalf("%v had no reply: %v", m, err)
		}
	} else {
		fixture.advanceClock(24 * time.Hour)
		if err := scheduler.RunTimers(fixture.t.Context(), fixture.Service); err != nil {
			fixture.t.Fatal(err)
		}
	}
	if r.Private != nil && m.user == gmUser {
		o.gms = append(o.gms, *r.Private)
	} else if r.Private != nil {
		o.players = append(o.players, *r.Private)
	}
	if r.Public != nil {
		o.players = append(o.players, *r.Public)
	}
	definition := fixture.GetDefinition(m.getCommandName())
	if definition != nil && m.user == gmUser && r.Private == nil &&
		(definition.Access == command.GMs || m.options["total"] != "") {
		fixture.t.Errorf("%v would show the channel its options", m)
	}
	o.players = append(o.players, fixture.takePosts(fixture.channel)...)
	o.gms = append(o.gms, fixture.takePosts(screenChannel)...)
	for _, msg := range o.listAll() {
		if fault := findLimitViolation(msg); fault != "" {
			fixture.t.Fatalf("%v: %s in %s", m, fault, extractText(msg))
		}
	}
	return o
}

var listSpecsOnce = sync.OnceValue(ListSpecs)

func parseAction(t *testing.T, user, line string) action {
	t.Helper()
	spec, options, err := command.ParseLine(listSpecsOnce(), line)
	if err != nil {
		t.Fatal(err)
	}
	return action{user: user, command: spec.Name, options: options}
}

// mustRun runs a command that has to work.
func (fixture testChannel) mustRun(user, format string, args ...any) actionOutput {
	fixture.t.Helper()
	return fixture.mustRunAction(parseAction(fixture.t, user, fmt.Sprintf(format, args...)))
}

func (fixture testChannel) mustRunAction(m action) actionOutput {
	fixture.t.Helper()
	o := fixture.runAction(m)
	if o.isRejection() {
		fixture.t.Fatalf("%v was refused: %s", m, o.listAll()[0].Text)
	}
	return o
}

func (fixture testChannel) mustUpload(line string, file []byte) actionOutput {
	fixture.t.Helper()
	m := parseAction(fixture.t, gmUser, line)
	m.file = file
	return fixture.mustRunAction(m)
}

// createParty makes a party of two.
func (fixture testChannel) createParty(format string, args ...any) testChannel {
	fixture.t.Helper()
	fixture.mustRun(gmUser, "/party create "+format, args...)
	fixture.mustRun(mira, "/party join name:Mira survival:3 trained:proficient nature:5")
	fixture.mustRun(tobin, "/party join name:Tobin survival:-1 trained:none investigation:8")
	return fixture
}

// readParty reads the channel's party, which is nil if it has none.
func (fixture testChannel) readParty(fn func(*store.PartyHandle)) {
	fixture.t.Helper()
	err := fixture.Store.Read(fixture.t.Context(), func(tx *store.Tx) error {
		fn(tx.LoadPartyByChannel(fixture.guild, fixture.channel))
		return nil
	})
	if err != nil {
		fixture.t.Fatal(err)
	}
}

// dumpState is everything stored about the channel's world, one row to a line.
func (fixture testChannel) dumpState() (rows []string) {
	fixture.readParty(func(handle *store.PartyHandle) {
		campaign := handle.Export()
		for _, sheets := range append(campaign.Parties, campaign.World) {
			for name, sheet := range sheets {
				for _, row := range sheet.Rows {
					if name == "journal" {
						row = row[:len(row)-len("0]")] // A secret that has been read stays read.
					}
					rows = append(rows, name+string(row))
				}
			}
		}
		rows = append(rows, "screen "+handle.Screen())
	})
	slices.Sort(rows)
	return rows
}

// extractText is all that can be read in messages, their files and their buttons' ids.
func extractText(messages ...message.Message) string {
	var text strings.Builder
	for _, m := range messages {
		if m.Image != nil {
			text.WriteString(m.Image.AltText)
		}
		for _, file := range m.Files {
			text.WriteString(file.Name + "\n" + string(file.Data))
		}
		m.Image, m.Files = nil, nil
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(m)
	}
	return text.String()
}

func findLimitViolation(m message.Message) string {
	length := utf8.RuneCountInString
	total := length(m.Title + m.Text + m.Footer)
	ids := map[string]bool{}
	for _, f := range m.Fields {
		total += length(f.Name + f.Value)
		if f.Name == "" || f.Value == "" || length(f.Value) > 1024 {
			return "a field is empty or too long"
		}
	}
	controls := slices.Concat(m.Buttons...)
	for _, menu := range m.Menus {
		controls = append(controls, message.Button{Label: "menu", CustomID: menu.CustomID})
	}
	for _, b := range controls {
		if ids[b.CustomID] || length(b.CustomID) > 100 || b.Label == "" || length(b.Label) > 80 {
			return "the control " + b.CustomID + " is repeated, unlabelled or too long"
		}
		ids[b.CustomID] = true
	}
	switch {
	case total == 0 || total > 6000 || length(m.Text) > 4096 || len(m.Fields) > 25:
		return "the embed is empty or too long"
	case len(m.Buttons)+len(m.Menus) > 5,
		slices.ContainsFunc(m.Buttons, func(row []message.Button) bool { return len(row) < 1 || len(row) > 5 }):
		return "the controls do not fit"
	case m.Image != nil && (m.Image.AltText == "" || len(m.Image.Data) > 1_000_000):
		return "the picture is too large or has no text equivalent"
	case strings.Contains(extractText(m), "%!"):
		return "a format went wrong"
	}
	return ""
}

func readFixture(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", path))
	if err != nil {
		t.Fatal(err)
	}
	return data
}
