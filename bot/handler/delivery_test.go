package handler

import (
	"context"
	"errors"
	"strings"
	"testing"

	"trackless/bot/message"
	"trackless/bot/message/messagetest"
)

// expiredResponder cannot deliver a private reply.
type expiredResponder struct{ messagetest.Recorder }

func (*expiredResponder) RespondPrivately(context.Context, message.Message, bool) error {
	return message.ErrNeverAnswered
}

func TestUndeliveredReportStartsTheNextOneAndIsThenRead(t *testing.T) {
	t.Parallel()
	fixture := newTestService(t).getChannel("1", "10").createParty("map:blank seed:773")
	fixture.mustRun(gmUser, "/course set heading:N")
	for _, line := range []string{"/watch advance total:1 veer:1", "/watch advance total:30"} {
		request := fixture.newRequest(parseAction(t, gmUser, line))
		request.Responder = new(expiredResponder)
		if err := fixture.ExecuteCommand(t.Context(), request); !errors.Is(err, message.ErrNeverAnswered) {
			t.Fatalf("error = %v, expected ErrNeverAnswered", err)
		}
		if posts := fixture.takePosts(fixture.channel); len(posts) != 1 || gmTermPattern.MatchString(extractText(posts...)) {
			t.Errorf("the channel got %s, expected only the public part", extractText(posts...))
		}
	}
	for _, expected := range []bool{true, false} {
		report := extractText(fixture.mustRun(gmUser, "/watch advance total:30").gms...)
		if strings.Contains(report, "Day 1, Morning:") != expected {
			t.Errorf("expected the first watch's secret to be shown = %t, in %s", expected, report)
		}
	}
}
