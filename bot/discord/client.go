package discord

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/time/rate"

	"trackless/bot/command"
	"trackless/bot/discord/rest"
	"trackless/bot/message"
	"trackless/bot/render"
)

const (
	// replyPostRate and replyPostBurst are the part of the global rate limit that replies may use. The rest is for
	// screens and timers, which cannot follow up.
	replyPostRate  = 30
	replyPostBurst = 10
	// maxDelayAfterFailure is how long a reply may wait for the rate limit while follow-ups are likely to be lost.
	maxDelayAfterFailure = 2 * time.Second
)

// Client reaches Discord's REST API. It needs no gateway connection.
type Client struct {
	token string
	api   *rest.Client
	log   *slog.Logger
	// self is the bot's own user, once that has been looked up.
	self        atomic.Pointer[entity]
	cache       permissionCache
	replyBudget *rate.Limiter
}

var _ command.ChannelClient = (*Client)(nil)

// NewClient returns a client for the API at apiURL, such as https://discord.com/api. The token has no "Bot " prefix.
func NewClient(token, apiURL string, log *slog.Logger) *Client {
	return &Client{
		token: token, api: rest.New(token, apiURL), log: log, cache: newPermissionCache(),
		replyBudget: rate.NewLimiter(replyPostRate, replyPostBurst),
	}
}

// Post implements message.Sender.
func (c *Client) Post(ctx context.Context, channel, nonce string, m message.Message) error {
	payload, files := newPayload(m)
	payload.Nonce = nonce
	payload.EnforceNonce = true
	return wrapChannelError(c.api.Send(ctx, newPostRequest(channel, rest.Encode(payload, files...))))
}

func newPostRequest(channel string, body rest.Body) rest.Request {
	return rest.Request{Method: http.MethodPost, Path: "/channels/" + channel + "/messages", Body: body}
}

// reservePost reports whether the rate limits allow a reply's public part to go by Post.
func (c *Client) reservePost(channel string) bool {
	if c.api.HasRecentFailure() {
		return c.api.EstimateDelay(newPostRequest(channel, rest.Body{})) <= maxDelayAfterFailure
	}
	return c.replyBudget.Allow() && c.api.EstimateDelay(newPostRequest(channel, rest.Body{})) <= 0
}

func (c *Client) getSelfID(ctx context.Context) (string, error) {
	if self := c.self.Load(); self != nil {
		return self.ID, nil
	}
	var self entity
	if err := c.api.Get(ctx, "/users/@me", &self); err != nil {
		return "", wrapChannelError(err)
	}
	c.self.Store(&self)
	return self.ID, nil
}

// channelError is a failure to use a channel. Its text is for a GM.
type channelError struct {
	text  string
	cause error
}

func (e channelError) Error() string { return e.text }
func (e channelError) Unwrap() error { return e.cause }

func (e channelError) Is(target error) bool {
	return target == message.ErrTransient && rest.IsTransient(e.cause)
}

func wrapChannelError(err error) error {
	if err == nil {
		return nil
	}
	text := render.TextDiscordUnreachable // The cause would name the operator's hosts.
	switch code := rest.GetCode(err); code {
	case discordgo.ErrCodeUnknownChannel:
		text = render.TextChannelDeleted
	case discordgo.ErrCodeMissingAccess:
		text = render.TextChannelHidden
	case discordgo.ErrCodeMissingPermissions:
		text = render.TextChannelReadOnly
	case discordgo.ErrCodePerformedOperationOnArchivedThread, discordgo.ErrCodeThreadIsLocked:
		text = render.TextThreadClosed
	default:
		if status := rest.GetStatus(err); status != 0 {
			text = fmt.Sprintf(render.TextRequestRejected, status, code)
		}
	}
	return channelError{text, err}
}
