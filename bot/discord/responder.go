package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"

	"trackless/bot/discord/rest"
	"trackless/bot/errorlog"
	"trackless/bot/message"
	"trackless/bot/render"
)

// responder is the message.Responder of one interaction.
type responder struct {
	client                 *Client
	id, application, token string
	channel                string
	// canPost is whether the bot has the permissions for Create Message in channel.
	canPost bool
	// canUpdate is whether the pressed button's message is ephemeral. All who saw a message see its update.
	canUpdate bool

	mutex sync.Mutex
	// isAttempted is set once a first response may have reached Discord, and isAcknowledged once one is known to have.
	isAttempted, isAcknowledged bool
	// isPrivate and isLoading describe the acknowledged response.
	isPrivate, isLoading bool
}

// ResumeResponder implements message.Sender.
func (c *Client) ResumeResponder(token string) message.Responder {
	r := &responder{client: c, isAttempted: true}
	r.id, token, _ = strings.Cut(token, "/")
	r.application, r.token, _ = strings.Cut(token, "/")
	return r
}

func (r *responder) GetToken() string { return r.id + "/" + r.application + "/" + r.token }

// deferResponse defers the interaction, unless a response has been attempted. The deferral is private because the
// reply may be. It reports whether the interaction is acknowledged.
func (r *responder) deferResponse(ctx context.Context) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !r.isAttempted {
		payload := &messagePayload{Flags: discordgo.MessageFlagsEphemeral}
		if err := r.acknowledge(ctx, discordgo.InteractionResponseChannelMessageWithSource, payload, true); err != nil {
			r.client.log.Warn("cannot defer a reply", "error", err)
		}
	}
	return r.isAcknowledged
}

func (r *responder) RespondPrivately(ctx context.Context, m message.Message, replace bool) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	err := r.respond(ctx, m, discordgo.MessageFlagsEphemeral, replace)
	if err == nil || errors.Is(err, message.ErrTransient) || errors.Is(err, message.ErrAlreadyAnswered) {
		return err
	}
	errorID := errorlog.Write(r.client.log, "cannot deliver a private reply", "error", err)
	if status := rest.GetStatus(err); status == http.StatusBadRequest || status == http.StatusRequestEntityTooLarge {
		// The caller gets err whether or not this arrives.
		_ = r.respond(ctx, newErrorNotice(render.TextReplyRejected, errorID), discordgo.MessageFlagsEphemeral, false)
	}
	return err
}

func (r *responder) RespondPublicly(ctx context.Context, m message.Message) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	err := r.respond(ctx, m, 0, false)
	if err != nil && r.isLoading && !r.isPrivate && !errors.Is(err, message.ErrTransient) {
		// If the loading message cannot be deleted either, Discord expires it.
		_ = r.client.api.Send(ctx, r.newOriginalRequest(http.MethodDelete, rest.Body{}))
	}
	return err
}

// respond takes the interaction from any state to having m as its response. With files it defers and then edits,
// because an upload can outlast the three seconds that Discord allows for a first response.
func (r *responder) respond(ctx context.Context, m message.Message, flags discordgo.MessageFlags, replace bool) error {
	payload, files := newPayload(m)
	responseType := discordgo.InteractionResponseChannelMessageWithSource
	if replace && r.canUpdate {
		responseType = discordgo.InteractionResponseUpdateMessage
		payload.includeEmptyFields()
	} else {
		payload.Flags = flags
	}
	if !r.isAcknowledged {
		if err := r.acknowledge(ctx, responseType, payload, len(files) > 0); err != nil {
			return err
		}
	}
	switch isPrivate := flags != 0; {
	case r.isPrivate && !isPrivate:
		return message.ErrResponseIsPrivate
	case isPrivate && !r.isPrivate:
		return message.ErrAlreadyAnswered
	case !r.isLoading:
		return nil
	}
	payload.Flags = 0 // An edit cannot set the ephemeral flag.
	payload.includeEmptyFields()
	err := r.client.api.Send(ctx, r.newOriginalRequest(http.MethodPatch, rest.Encode(payload, files...)))
	r.isLoading = err != nil
	return classifyInteractionError(err)
}

// acknowledge sends the first response: payload itself or, if isDeferral is set, a deferral with its visibility.
func (r *responder) acknowledge(
	ctx context.Context, responseType discordgo.InteractionResponseType, payload *messagePayload, isDeferral bool,
) error {
	isUpdate := responseType == discordgo.InteractionResponseUpdateMessage
	var data any = payload
	if isDeferral {
		data = map[string]any{"flags": payload.Flags}
		responseType = discordgo.InteractionResponseDeferredChannelMessageWithSource
		if isUpdate {
			responseType = discordgo.InteractionResponseDeferredMessageUpdate
		}
	}
	wasAttempted := r.isAttempted
	r.isAttempted = true
	err := r.sendCallback(ctx, responseType, data)
	code := rest.GetCode(err)
	isExpired := code == discordgo.ErrCodeUnknownInteraction
	isDuplicate := code == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged
	switch {
	case err == nil:
		r.isAcknowledged = true
		r.isPrivate = isUpdate || payload.Flags != 0
		r.isLoading = isDeferral
		return nil
	case isExpired && isDeferral && !wasAttempted:
		return message.ErrNeverAnswered
	case isExpired || isDuplicate && wasAttempted:
		return r.fetchState(ctx, isUpdate)
	case isDuplicate:
		return message.ErrAlreadyAnswered
	default:
		return classifyInteractionError(err)
	}
}

// fetchState asks Discord what became of an earlier attempt at a first response.
func (r *responder) fetchState(ctx context.Context, isUpdate bool) error {
	var original struct {
		Flags discordgo.MessageFlags `json:"flags"`
	}
	err := r.client.api.Fetch(ctx, r.newOriginalRequest(http.MethodGet, rest.Body{}), &original)
	if code := rest.GetCode(err); code == discordgo.ErrCodeUnknownWebhook || code == discordgo.ErrCodeUnknownMessage {
		return message.ErrNeverAnswered
	}
	r.isAcknowledged = err == nil
	r.isPrivate = original.Flags&discordgo.MessageFlagsEphemeral != 0
	// A deferred update has no loading flag.
	r.isLoading = err == nil && (isUpdate || original.Flags&discordgo.MessageFlagsLoading != 0)
	return classifyInteractionError(err)
}

func (r *responder) ShouldFollowUp() bool { return !r.canPost || !r.client.reservePost(r.channel) }

func (r *responder) FollowUp(ctx context.Context, m message.Message) error {
	payload, files := newPayload(m)
	err := r.client.api.Send(ctx, rest.Request{
		Method: http.MethodPost, Path: r.getWebhookPath(), Body: rest.Encode(payload, files...),
		IsInteraction: true, IsUnrepeatable: true,
	})
	if rest.IsAmbiguous(err) {
		return fmt.Errorf("%w: %w", message.ErrAmbiguous, err)
	}
	return err
}

func (r *responder) sendCallback(ctx context.Context, responseType discordgo.InteractionResponseType, data any) error {
	body := struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data any                               `json:"data"`
	}{responseType, data}
	return r.client.api.Send(ctx, rest.Request{
		Method: http.MethodPost, Path: "/interactions/" + r.id + "/" + r.token + "/callback", Body: rest.Encode(body),
		IsInteraction: true,
	})
}

func (r *responder) getWebhookPath() string { return "/webhooks/" + r.application + "/" + r.token }

func (r *responder) newOriginalRequest(method string, body rest.Body) rest.Request {
	return rest.Request{Method: method, Path: r.getWebhookPath() + "/messages/@original", Body: body, IsInteraction: true}
}

// classifyInteractionError marks err as transient. On these routes a 401 is not: it means that the token has expired.
func classifyInteractionError(err error) error {
	if rest.IsRetryable(err) {
		return fmt.Errorf("%w: %w", message.ErrTransient, err)
	}
	return err
}

func newErrorNotice(text, errorID string) message.Message {
	return render.NewNotice(text + fmt.Sprintf(render.TextErrorID, errorID))
}
