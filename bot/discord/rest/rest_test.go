package rest_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"trackless/bot/discord/rest"
)

// serve answers every request alike, or with a status of zero closes the connection.
func serve(t *testing.T, status int, body string) (url string, calls *atomic.Int64) {
	calls = new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		if status == 0 {
			panic(http.ErrAbortHandler)
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	return server.URL, calls
}

func TestRetriesAreBounded(t *testing.T) {
	for name, c := range map[string]struct {
		status         int
		body           string
		isUnrepeatable bool
		calls          int64
	}{
		"connection closed":               {0, "", false, 4},
		"server error":                    {500, "<html>", false, 4},
		"unrepeatable, connection closed": {0, "", true, 1},
		"unrepeatable, bad gateway":       {502, "", true, 1},
		"unrepeatable, short rate limit":  {429, `{"retry_after":0.01}`, true, 4},
		"long rate limit":                 {429, `{"retry_after":3600}`, false, 1},
		"forbidden":                       {403, `{"code":50013}`, false, 1},
		"already acknowledged":            {400, `{"code":40060}`, false, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url, calls := serve(t, c.status, c.body)
			err := rest.New("s3cr3t", url).Send(t.Context(), rest.Request{
				Method: http.MethodPost, Path: "/webhooks/1/s3cr3t", Body: rest.Encode(
					"hello"), IsInteraction: true, IsUnrepeatable: c.isUnrepeatable,
			})
			if err == nil || strings.Contains(err.Error(), "s3cr3t") || rest.GetStatus(err) != c.status ||
				calls.Load() != c.calls {
				t.Errorf("got %v after %d calls", err, calls.Load())
			}
		})
	}
}

func TestGlobalLimitHoldsBackAllButInteractions(t *testing.T) {
	url, calls := serve(t, 429, `{"retry_after":3600,"global":true}`)
	client := rest.New("token", url)
	for _, interaction := range []bool{false, false, true} {
		if err := client.Send(t.Context(),
			rest.Request{Method: http.MethodGet, Path: "/", IsInteraction: interaction}); rest.GetStatus(err) != 429 {
			t.Errorf("got %v", err)
		}
	}
	if calls.Load() != 2 {
		t.Errorf("%d calls, expected 2", calls.Load())
	}
}

func TestDownload(t *testing.T) {
	url, _ := serve(t, 200, "12345")
	client := rest.New("token", url)
	if _, err := client.Download(t.Context(), url, 4); !errors.Is(err, rest.TooLargeError{Limit: 4}) {
		t.Errorf("got %v", err)
	}
	broken, _ := serve(t, 0, "")
	if _, err := client.Download(t.Context(), broken+"/map.csv?hm=s3cr3t", 4); err == nil ||
		strings.Contains(err.Error(), "s3cr3t") {
		t.Errorf("got %v", err)
	}
}

func TestASpentRouteIsLeftAloneAndOthersAreNot(t *testing.T) {
	var calls atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		w.Header().Set("X-RateLimit-Remaining", "0")
		w.Header().Set("X-RateLimit-Reset-After", "3600.5")
	}))
	defer server.Close()
	client := rest.New("token", server.URL)
	for _, c := range []struct {
		path string
		sent bool
	}{{"/guilds/1/members/7", true}, {"/guilds/1/members/8", false}, {"/guilds/2/members/7", true}, {"/guilds/1", true}} {
		calls.Store(0)
		if err := client.Get(t.Context(), c.path, nil); (err == nil) != c.sent || (calls.Load() == 1) != c.sent {
			t.Errorf("%s: %d calls and %v, expected sent: %v", c.path, calls.Load(), err, c.sent)
		}
	}
}
