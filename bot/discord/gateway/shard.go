package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"trackless/bot/backoff"
	"trackless/bot/discord/rest"
)

const (
	// stableDuration is the connection lifetime after which the backoff resets.
	stableDuration = 10 * time.Second
	// minReconnectDelay lets discordgo's goroutines exit. Its reader and its heartbeat may each close the session, and the
	// second close would otherwise affect the next connection.
	minReconnectDelay = 100 * time.Millisecond
	// maxResumeAttempts is the number of failed resumes after which the shard starts a new session.
	maxResumeAttempts = 4
	// silentLogLevel disables discordgo's logging, which can include tokens and event payloads.
	silentLogLevel = discordgo.LogError - 1
)

var errHandshakeTimeout = errors.New("the handshake timed out")

// shard maintains one gateway connection.
type shard struct {
	gateway        *Gateway
	id, shardCount int
	log            *slog.Logger
	// initialInfo is used for the first identify; later ones fetch it again.
	initialInfo                 *gatewayInfo
	dailyLimiter, bucketLimiter *rate.Limiter
	// hasIdentifyReservation is whether an identify was reserved from the daily limits and not yet sent.
	hasIdentifyReservation bool

	// session is nil when there is none to resume.
	session *discordgo.Session
	// disconnected signals that the session has closed its previous connection.
	disconnected chan struct{}

	// mu guards the fields below, and is held while an event is handled.
	mu  sync.Mutex
	url string
	// handshakeTimer runs until the connection is ready. It is nil between connections.
	handshakeTimer *time.Timer
	readyAt        time.Time
	stopped        bool
}

func (s *shard) run(ctx context.Context) error {
	defer s.withLock(func() { s.stopped = true })
	failedResumeCount := 0
	for failureCount := 0; ; failureCount++ {
		if s.session == nil {
			url, err := s.waitForIdentify(ctx)
			if err != nil {
				return err
			}
			s.createSession(url)
			failedResumeCount = maxResumeAttempts // A session cannot be resumed before its first READY.
		}
		readyAt, endedAt, cause := s.runConnection(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := toFatalError(cause); err != nil {
			return err
		}
		failedResumeCount++
		if !readyAt.IsZero() {
			failedResumeCount = 0
			if endedAt.Sub(readyAt) > stableDuration {
				failureCount = 0
			}
		}
		if failedResumeCount >= maxResumeAttempts || endsSession(cause) {
			s.session = nil
		}
		s.gateway.reconnectCount.Add(1)
		// Time spent closing counts towards the delay, because interactions expire after 3 s.
		delay := s.gateway.config.Timeouts.getBackoffDelay(failureCount)
		delay = max(delay-time.Since(endedAt), min(delay, minReconnectDelay)).Round(time.Millisecond)
		delay = max(delay, rest.GetRetryAfter(cause))
		s.log.Info("disconnected from Discord", "cause", cause, "resumable", s.session != nil, "retry_in", delay)
		if err := backoff.Sleep(ctx, delay); err != nil {
			return err
		}
	}
}

func (s *shard) createSession(url string) {
	session, _ := discordgo.New("Bot " + s.gateway.config.Token) // The error is always nil.
	session.LogLevel = silentLogLevel
	session.ShouldReconnectOnError = false
	session.StateEnabled = false
	session.Compress = false
	session.SyncEvents = true
	session.Identify.Intents = discordgo.IntentsGuilds
	session.ShardID = s.id
	session.ShardCount = s.shardCount
	session.Client = &http.Client{Transport: stubTransport{}}

	disconnected := make(chan struct{}, 1)
	session.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) {
		select {
		case disconnected <- struct{}{}:
		default:
		}
	})
	session.AddHandler(s.dispatchEvent)
	s.session = session
	s.disconnected = disconnected
	s.withLock(func() { s.url = url })
}

// runConnection connects and blocks until the connection ends. readyAt is zero if the handshake did not complete.
func (s *shard) runConnection(ctx context.Context) (readyAt, endedAt time.Time, cause error) {
	r := newRelay(ctx)
	s.withLock(func() {
		r.url = s.url
		s.handshakeTimer = time.AfterFunc(s.gateway.config.Timeouts.Handshake, func() { r.cancel(errHandshakeTimeout) })
	})
	s.session.Dialer = &websocket.Dialer{NetDial: r.dialGateway, ReadBufferSize: bufferSize}
	select {
	case <-s.disconnected: // Discard the signal from a second close of the previous connection.
	default:
	}
	err := s.session.Open()
	if err != nil {
		r.cancel(err)
	}
	cause = r.waitForClose()
	endedAt = time.Now()
	if r.sentIdentify {
		s.hasIdentifyReservation = false
	}
	s.withLock(func() {
		s.handshakeTimer.Stop()
		readyAt = s.readyAt
		s.readyAt = time.Time{}
		s.handshakeTimer = nil
	})
	if !readyAt.IsZero() {
		s.gateway.readyCount.Add(-1)
	}
	if err == nil && toFatalError(cause) == nil {
		// discordgo's Close sleeps for 1 s, and the session cannot be reopened sooner.
		select {
		case <-s.disconnected:
		case <-ctx.Done():
		}
	}
	return readyAt, endedAt, cause
}

func (s *shard) dispatchEvent(_ *discordgo.Session, e *discordgo.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopped {
		return
	}
	if e.Type == "READY" {
		var ready struct {
			ResumeURL string `json:"resume_gateway_url"`
		}
		if json.Unmarshal(e.RawData, &ready) == nil && ready.ResumeURL != "" {
			s.url = ready.ResumeURL
		}
	}
	if (e.Type == "READY" || e.Type == "RESUMED") && s.handshakeTimer != nil && s.handshakeTimer.Stop() {
		s.readyAt = time.Now()
		s.gateway.readyMutex.Lock()
		defer s.gateway.readyMutex.Unlock()
		s.gateway.readyCount.Add(1)
		s.log.Info("connected to Discord")
	}
	s.gateway.config.Handle(Event{
		Type: unmaskEventName(e.Type), Data: e.RawData, ShardID: s.id, ShardCount: s.shardCount, Replayed: s.readyAt.IsZero(),
	})
}

func (s *shard) withLock(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

// stubTransport answers discordgo's only HTTP request, for the gateway URL. The relay's dialer ignores that URL.
type stubTransport struct{}

func (stubTransport) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://relay"}`))}, nil
}
