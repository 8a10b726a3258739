package app

import (
	"cmp"
	"crypto/rand"
	"errors"
	"slices"
	"strconv"

	"trackless/bot/command"
	"trackless/bot/message"
	"trackless/bot/outbox"
	"trackless/bot/render"
	"trackless/engine/model"
	"trackless/store"
	"trackless/store/dbfile"
)

// nonceLength is the most that Discord takes.
const nonceLength = 25

// routeMessages is the only function that chooses recipients. It returns the entry for the caller and the party's
// channel, and the entry for the screen. Either is nil if it would be empty.
func (c *Context) routeMessages(result Result, journal store.JournalRange) (reply, screenReport *outbox.Entry) {
	reply = c.newEntry(outbox.KindReply, c.Channel, (*message.Message)(result.Public))
	reply.Chart = result.Chart
	if c.Party != nil && c.Party.Screen() != "" && result.GM != nil {
		// The report has no buttons, which would act on the screen's channel.
		screenReport = c.newEntry(outbox.KindScreen, c.Party.Screen(), &message.Message{
			Title: result.GM.Title, Text: result.GM.Text, Fields: slices.Clone(result.GM.Fields), Color: result.GM.Color,
			MentionUser: result.GM.MentionUser, Footer: c.Party.Name() + " · /" + c.Command,
		})
	}
	if c.Responder == nil {
		reply.Kind = outbox.KindTimer
		if reply.Post == nil {
			return nil, screenReport
		}
		return reply, screenReport
	}

	reply.Responder = c.Responder
	reply.Replace = result.Replace && c.CustomID != ""
	reply.Private = (*message.Message)(result.Private)
	if c.ID != 0 {
		reply.Nonce = strconv.FormatInt(c.ID, 10)
	}
	if c.IsGM && result.GM != nil {
		reply.Private = (*message.Message)(result.GM)
		reply.TrueMap = result.TrueMap
		reply.Secrets = journal
		reply.LastUnreadID = result.LastUnreadID
	}
	// No player would see a post in the screen's thread.
	reply.IsRedirected = c.Party != nil && c.Party.Screen() == c.Channel && c.Party.Channel() != c.Channel
	if reply.IsRedirected {
		reply.Channel = c.Party.Channel()
	}
	// A public first response would show everyone the command's options.
	if reply.IsRedirected || c.definition != nil && c.definition.Access == command.GMs {
		reply.Private = cmp.Or(reply.Private, &message.Message{Text: render.TextDone, Color: message.ColorDefault})
	}
	return reply, screenReport
}

func (c *Context) newEntry(kind outbox.Kind, channel string, post *message.Message) *outbox.Entry {
	entry := &outbox.Entry{Kind: kind, Guild: c.Guild, Channel: channel, Post: post, Nonce: rand.Text()[:nonceLength]}
	if c.Party != nil {
		entry.PartyID = c.Party.ID
	}
	return entry
}

// respond sends the reply to the request, whose handler has returned result and err.
func (c *Context) respond(result Result, err error) error {
	switch {
	case errors.Is(err, store.ErrDuplicateInteraction):
		return message.ErrDuplicate
	case err != nil && c.replyEntry != nil:
		c.LogError(err) // The action stands, and so does its reply.
		return c.outbox.Send(c.replyEntry)
	case err != nil:
		result = Result{Private: c.formatError(err)}
		result.Private.IsRejection = true
	}
	reply, _ := c.routeMessages(result, store.JournalRange{})
	if c.replyEntry != nil {
		c.replyEntry.TrueMap = reply.TrueMap // The handler may have added it after the commit.
		reply = c.replyEntry
	}
	return c.outbox.Send(reply)
}

func (c *Context) formatError(err error) *message.EphemeralMessage {
	if userError, ok := model.AsUserError(err); ok {
		return render.FormatUserError(userError)
	}
	if prompt, ok := errors.AsType[*promptError](err); ok {
		return (*message.EphemeralMessage)(&prompt.Message)
	}
	cause := render.TextInternalError
	if dbfile.IsDiskFull(err) {
		cause = render.TextDiskFull
	}
	text := render.FormatMarkdown(render.TextNotDone, cause, c.LogError(err))
	return &message.EphemeralMessage{Text: text, Color: message.ColorWarning}
}
