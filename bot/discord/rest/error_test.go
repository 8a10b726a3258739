package rest_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"trackless/bot/discord/rest"
)

func TestRetryAfterHoldsLaterRequests(t *testing.T) {
	for name, c := range map[string]struct {
		retryAfter, body  string
		expectedCallCount int64
	}{
		"HTML holds every route": {"3600", "<html>", 1},
		"HTTP date":              {"Fri, 01 Jan 2027 01:00:00 GMT", "", 1},
		"JSON holds one route":   {"3600", `{"retry_after":3600}`, 2},
	} {
		var callCount atomic.Int64
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			callCount.Add(1)
			w.Header().Set("Date", "Fri, 01 Jan 2027 00:00:00 GMT")
			w.Header().Set("Retry-After", c.retryAfter)
			w.WriteHeader(http.StatusTooManyRequests)
			_, _ = io.WriteString(w, c.body)
		}))
		t.Cleanup(server.Close)
		client := rest.New("token", server.URL)
		for _, path := range []string{"/channels/1", "/channels/1", "/guilds/1"} {
			if delay := rest.GetRetryAfter(client.Get(t.Context(), path, nil)); delay < 50*time.Minute {
				t.Errorf("%s: %s has a delay of %v, expected about an hour", name, path, delay)
			}
		}
		if callCount.Load() != c.expectedCallCount {
			t.Errorf("%s: %d calls, expected %d", name, callCount.Load(), c.expectedCallCount)
		}
	}
}

func FuzzReadError(f *testing.F) {
	f.Add(`{"code":50035,"errors":{"0":{"name":{"_errors":[{"message":"Too long."}]}}}}`, "1")
	f.Add(`{"retry_after":1e300,"errors":{"_errors":[7]}}`, "-1")
	f.Fuzz(func(t *testing.T, body, retryAfter string) {
		err := rest.ReadError(&http.Response{
			StatusCode: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {retryAfter}},
			Body: io.NopCloser(strings.NewReader(body)),
		})
		if err.RetryAfter < 0 || err.Message == "" || !rest.IsTransient(err) {
			t.Errorf("got %+v, expected a transient error with a message and no negative delay", err)
		}
	})
}
