package outbox

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"trackless/bot/message"
	"trackless/engine/playerview"
	"trackless/store"
)

var errPermanent = errors.New("permanent failure")

// fixture is an outbox on a real store, and is its own Sender and Responder.
type fixture struct {
	*Outbox
	t *testing.T

	mutex sync.Mutex
	// failures holds the results of the next calls of each method, and calls records every call that succeeded.
	failures       map[string][]error
	calls          []string
	givenUp        []error
	shouldFollowUp bool
}

func runWithFixture(t *testing.T, name string, test func(*fixture)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "game.db"))
			if err != nil {
				t.Fatal(err)
			}
			defer db.Close()
			f := &fixture{t: t, failures: map[string][]error{}}
			f.Outbox = New(Config{
				Store: db, Sender: f, Log: slog.New(slog.DiscardHandler), Now: time.Now,
				CheckScreen:   func(context.Context, *Entry) error { return f.record("check", message.Message{}) },
				OnPostFailure: func(_ *Entry, err error) { f.givenUp = append(f.givenUp, err) },
			})
			test(f)
		})
	})
}

func (f *fixture) record(method string, m message.Message) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if failures := f.failures[method]; len(failures) > 0 {
		f.failures[method] = failures[1:]
		return failures[0]
	}
	f.calls = append(f.calls, strings.TrimSpace(method+" "+m.Text+m.Footer))
	return nil
}

func (f *fixture) GetToken() string                         { return "token" }
func (f *fixture) ShouldFollowUp() bool                     { return f.shouldFollowUp }
func (f *fixture) ResumeResponder(string) message.Responder { return f }

func (f *fixture) Post(_ context.Context, _, _ string, m message.Message) error {
	return f.record("post", m)
}
func (f *fixture) FollowUp(_ context.Context, m message.Message) error {
	return f.record("follow-up", m)
}
func (f *fixture) RespondPublicly(_ context.Context, m message.Message) error {
	return f.record("public", m)
}

func (f *fixture) RespondPrivately(_ context.Context, m message.Message, _ bool) error {
	return f.record("private", m)
}

func (f *fixture) newReply(text string) *Entry {
	return &Entry{
		Kind: KindReply, Channel: "10", Responder: f,
		Private: &message.Message{Text: "secret"}, Post: &message.Message{Text: text},
	}
}

func (f *fixture) commit(entry *Entry) *Entry {
	if err := f.Store.Write(func(tx *store.Tx) error { return f.Add(tx, entry) }); err != nil {
		f.t.Fatal(err)
	}
	return entry
}

// restart replaces the outbox, as a new process would.
func (f *fixture) restart() {
	f.Close()
	f.failures = nil
	f.Outbox = New(f.Config)
	if err := f.Resume(f.t.Context(), func(string) bool { return true }); err != nil {
		f.t.Fatal(err)
	}
}

// assertDelivered waits for the outbox to empty, and compares the start of each call.
func (f *fixture) assertDelivered(expectedError error, expected ...string) {
	f.t.Helper()
	f.WaitUntilIdle()
	if !slices.EqualFunc(f.calls, expected, strings.HasPrefix) || !errors.Is(errors.Join(f.givenUp...), expectedError) {
		f.t.Errorf("calls = %q and given up = %v, expected %q and %v", f.calls, f.givenUp, expected, expectedError)
	}
	f.commitUpdate(func(tx *store.Tx) {
		if rows := tx.ListOutboxRows(); rows != nil {
			f.t.Errorf("rows %v are still stored", rows)
		}
	})
}

func repeatTransient(count int) []error { return slices.Repeat([]error{message.ErrTransient}, count) }

func TestReplyUnderFailures(t *testing.T) {
	type failures = map[string][]error
	for name, c := range map[string]struct {
		shouldFollowUp bool
		failures       failures
		expectedError  error
		expected       []string
	}{
		"none": {false, nil, nil, []string{"private secret", "post news"}},
		"outage": {false, failures{"private": repeatTransient(9), "post": repeatTransient(99)}, nil,
			[]string{"private", "post"}},
		"outage past the token's lifetime": {true, failures{"private": repeatTransient(99)}, nil, []string{"post news"}},
		"outage past a day": {false, failures{"post": repeatTransient(9999)}, message.ErrTransient,
			[]string{"private"}},
		"post forbidden": {false, failures{"post": {errPermanent}}, nil,
			[]string{"private", "follow-up news"}},
		"no rate budget": {true, nil, nil, []string{"private", "follow-up news"}},
		"follow-up rejected": {true, failures{"follow-up": {errPermanent}}, nil,
			[]string{"private", "post news"}},
		"follow-up ambiguous": {true, failures{"follow-up": {message.ErrAmbiguous}}, message.ErrAmbiguous,
			[]string{"private"}},
		"both parts rejected": {false, failures{"private": {errPermanent}, "post": {errPermanent}}, errPermanent,
			nil},
	} {
		runWithFixture(t, name, func(f *fixture) {
			f.shouldFollowUp = c.shouldFollowUp
			f.failures = c.failures
			f.Start(f.commit(f.newReply("news")))
			f.assertDelivered(c.expectedError, c.expected...)
		})
	}
}

func TestPostsKeepCommitOrder(t *testing.T) {
	for name, shouldRestart := range map[string]bool{"after an outage": false, "after a restart": true} {
		runWithFixture(t, name, func(f *fixture) {
			f.failures["post"] = repeatTransient(5)
			var entries []*Entry
			for _, text := range []string{"1", "2", "3"} {
				entries = append(entries, f.commit(&Entry{Kind: KindTimer, Channel: "10", Post: &message.Message{Text: text}}))
			}
			for _, entry := range slices.Backward(entries) {
				if err := f.Send(entry); !errors.Is(err, message.ErrDelayed) {
					f.t.Errorf("Send = %v, expected ErrDelayed", err)
				}
			}
			if shouldRestart {
				f.restart()
			}
			f.assertDelivered(nil, "post 1", "post 2", "post 3")
		})
	}
}

func TestRestartNeverRepeatsAFollowUp(t *testing.T) {
	runWithFixture(t, "it may have been sent", func(f *fixture) {
		f.shouldFollowUp = true
		f.commit(f.newReply("news"))
		f.restart()
		f.assertDelivered(message.ErrAmbiguous, "private secret")
	})
}

func TestExpiredTokenKeepsThePrivatePartOutOfTheChannel(t *testing.T) {
	runWithFixture(t, "restart", func(f *fixture) {
		f.commit(f.newReply("news"))
		if err := f.Store.DeleteExpired(time.Now().Add(time.Hour)); err != nil {
			f.t.Fatal(err)
		}
		f.restart()
		f.assertDelivered(nil, "post news")
	})
}

func TestScreenIsCheckedBeforeEveryAttempt(t *testing.T) {
	runWithFixture(t, "a reader is added during an outage", func(f *fixture) {
		f.failures = map[string][]error{"check": {nil, errPermanent}, "post": repeatTransient(1)}
		f.Start(f.commit(&Entry{Kind: KindScreen, Channel: "11", Post: &message.Message{Text: "secret"}}))
		f.assertDelivered(errPermanent)
	})
}

func TestPanicWhileDrawingKeepsTheText(t *testing.T) {
	runWithFixture(t, "nil renderer", func(f *fixture) {
		f.renderer = nil
		f.Start(&Entry{Channel: "10", Post: &message.Message{Text: "news. "}, Chart: new(playerview.Chart)})
		f.assertDelivered(nil, "post news. The map could not be drawn")
	})
}

func TestEntryOlderThanADayIsNotPostedAfterARestart(t *testing.T) {
	runWithFixture(t, "restored backup", func(f *fixture) {
		f.commit(&Entry{Kind: KindReply, Channel: "10", Post: &message.Message{Text: "news"}})
		time.Sleep(maxPostAge + time.Minute)
		f.restart()
		f.assertDelivered(message.ErrAmbiguous)
	})
}
