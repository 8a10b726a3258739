// Package rest calls Discord's HTTP API, with rate limiting and bounded retries.
//
// It stores a route only while its limit is exhausted, so nothing grows with use and no interaction waits on another.
// No error that it returns holds a URL, because the URLs of interactions hold their tokens.
package rest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"trackless/bot/backoff"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/time/rate"
)

const (
	maxAttempts    = 4
	attemptTimeout = 15 * time.Second
	minRetryDelay  = 100 * time.Millisecond
	// maxRetryDelay bounds how long a rate limit may block a caller.
	maxRetryDelay = 10 * time.Second
	// A full burst and a second's refill add up to Discord's global limit of 50 a second.
	globalRate  = 40
	globalBurst = 10
	// globalRoute stands for Discord's global limit.
	globalRoute = "*"
	// maxIdleConnections is enough for a thousand channels that are all waiting on Discord.
	maxIdleConnections = 1024
	// recentFailurePeriod is how long Discord counts as unreliable after an ambiguous failure.
	recentFailurePeriod = time.Minute
)

// Client makes requests as one bot. It is safe for concurrent use.
type Client struct {
	baseURL, authorization string
	http                   *http.Client
	globalLimiter          *rate.Limiter
	// resetTimes holds the time at which each exhausted route accepts requests again.
	resetTimes  sync.Map
	retryCount  atomic.Int64
	lastFailure atomic.Pointer[time.Time]
	clock       serverClock
}

// New returns a client for the API at apiURL, which names no version.
func New(token, apiURL string) *Client {
	return &Client{
		baseURL:       strings.TrimRight(apiURL, "/") + "/v10",
		authorization: "Bot " + token,
		globalLimiter: rate.NewLimiter(globalRate, globalBurst),
		http: &http.Client{Transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: 5 * time.Second}).DialContext,
			TLSHandshakeTimeout: 5 * time.Second,
			MaxIdleConnsPerHost: maxIdleConnections,
			IdleConnTimeout:     90 * time.Second,
			DisableCompression:  true, // Most responses are discarded unread.
			ForceAttemptHTTP2:   true,
			HTTP2:               &http.HTTP2Config{SendPingTimeout: 30 * time.Second},
		}},
	}
}

// Request is one call.
type Request struct {
	Method, Path string
	Body         Body
	// IsInteraction marks a route whose path holds an interaction's token. Such a route needs no bot token and is
	// outside the global limit.
	IsInteraction bool
	// IsUnrepeatable marks a request that acts twice if it arrives twice. It is not retried after an ambiguous failure.
	IsUnrepeatable bool
}

// getRoute returns what Discord limits a request by: its path as far as the resource type within a guild or channel.
func (r Request) getRoute() string {
	parts := strings.Split(r.Path, "/")
	return r.Method + strings.Join(parts[:min(len(parts), 4)], "/")
}

// Get decodes the JSON at path into result.
func (c *Client) Get(ctx context.Context, path string, result any) error {
	return c.Fetch(ctx, Request{Method: http.MethodGet, Path: path}, result)
}

// Send makes a request and discards the response.
func (c *Client) Send(ctx context.Context, r Request) error { return c.Fetch(ctx, r, nil) }

// GetRetryCount returns how many requests have been sent again.
func (c *Client) GetRetryCount() int64 { return c.retryCount.Load() }

// HasRecentFailure reports whether a request has failed ambiguously within the last minute.
func (c *Client) HasRecentFailure() bool {
	failedAt := c.lastFailure.Load()
	return failedAt != nil && time.Since(*failedAt) < recentFailurePeriod
}

// EstimateDelay returns how long rate limits would delay r.
func (c *Client) EstimateDelay(r Request) time.Duration {
	queueDelay := time.Duration((1 - c.globalLimiter.Tokens()) / globalRate * float64(time.Second))
	return max(queueDelay, c.getResetDelay(globalRoute), c.getResetDelay(r.getRoute()))
}

// CloseIdleConnections closes the connections that are being kept for reuse.
func (c *Client) CloseIdleConnections() { c.http.CloseIdleConnections() }

// Fetch makes a request, and decodes the response into result unless that is nil.
func (c *Client) Fetch(ctx context.Context, r Request, result any) error {
	mayHaveArrived := false
	for failureCount := 0; ; failureCount++ {
		if err := c.waitForRateLimit(ctx, r); err != nil {
			return err
		}
		err := c.sendAttempt(ctx, r, result)
		if err == nil || mayHaveArrived && GetCode(err) == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged {
			return nil
		}
		if IsAmbiguous(err) {
			mayHaveArrived = true
			c.lastFailure.Store(new(time.Now()))
		}
		delay := max(backoff.GetDelay(minRetryDelay, maxRetryDelay, failureCount), GetRetryAfter(err))
		if !IsRetryable(err) || r.IsUnrepeatable && mayHaveArrived || failureCount+1 == maxAttempts ||
			delay > maxRetryDelay || backoff.Sleep(ctx, delay) != nil {
			return err
		}
		c.retryCount.Add(1)
	}
}

func (c *Client) waitForRateLimit(ctx context.Context, r Request) error {
	if r.IsInteraction {
		return nil
	}
	delay := max(c.getResetDelay(globalRoute), c.getResetDelay(r.getRoute()))
	if delay > maxRetryDelay {
		return &Error{Status: http.StatusTooManyRequests, Message: "the bot is rate limited", RetryAfter: delay}
	}
	if err := backoff.Sleep(ctx, delay); err != nil {
		return err
	}
	return c.globalLimiter.Wait(ctx)
}

func (c *Client) blockRoute(route string, delay time.Duration) {
	if delay <= c.getResetDelay(route) {
		return
	}
	resetTime := time.Now().Add(delay)
	c.resetTimes.Store(route, resetTime)
	time.AfterFunc(delay, func() { c.resetTimes.CompareAndDelete(route, resetTime) })
}

func (c *Client) getResetDelay(route string) time.Duration {
	if resetTime, found := c.resetTimes.Load(route); found {
		return time.Until(resetTime.(time.Time))
	}
	return 0
}

func (c *Client) sendAttempt(ctx context.Context, r Request, result any) error {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, r.Method, c.baseURL+r.Path, bytes.NewReader(r.Body.data))
	if err != nil {
		return newUnreachableError(err)
	}
	request.Header["User-Agent"] = []string{"DiscordBot (trackless, 1)"}
	if r.Body.contentType != "" {
		request.Header["Content-Type"] = []string{r.Body.contentType}
	}
	if !r.IsInteraction {
		request.Header["Authorization"] = []string{c.authorization}
	}
	sentAt := time.Now()
	response, err := c.http.Transport.RoundTrip(request)
	if err != nil {
		return newUnreachableError(err)
	}
	defer func() {
		_, _ = io.Copy(io.Discard, response.Body) // Only a drained connection is reused.
		response.Body.Close()
	}()
	if date, err := http.ParseTime(response.Header.Get("Date")); err == nil {
		c.clock.recordDate(date, sentAt, time.Now())
	}
	if !r.IsInteraction && response.Header.Get("X-RateLimit-Remaining") == "0" {
		c.blockRoute(r.getRoute(), parseSeconds(response.Header.Get("X-RateLimit-Reset-After")))
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		responseError := ReadError(response)
		if responseError.isGlobal {
			c.blockRoute(globalRoute, responseError.RetryAfter)
		} else if !r.IsInteraction {
			c.blockRoute(r.getRoute(), responseError.RetryAfter)
		}
		return responseError
	}
	if result == nil {
		return nil
	}
	if err := json.NewDecoder(response.Body).Decode(result); err != nil {
		return fmt.Errorf("cannot read Discord's answer: %w", err)
	}
	return nil
}
