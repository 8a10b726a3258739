package discord

import (
	"context"
	"encoding/json/v2"
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"

	"trackless/bot/command"
	"trackless/bot/discord/gateway"
	"trackless/bot/errorlog"
	"trackless/bot/message"
	"trackless/bot/render"
)

// autocompleteTimeout is when Discord stops waiting for choices.
const autocompleteTimeout = 3 * time.Second

// job is one interaction, from its arrival to its outcome.
type job struct {
	interaction
	request   command.Request
	responder *responder
	arrivedAt time.Time
	// isReplayed is whether the gateway delivered the interaction while resuming a session.
	isReplayed bool
	// deferralTimer defers the interaction if nothing has answered it.
	deferralTimer *time.Timer
}

// dispatchInteraction queues an interaction, or rejects it.
func (b *Bot) dispatchInteraction(e gateway.Event) error {
	j := &job{arrivedAt: time.Now(), isReplayed: e.Replayed}
	if err := json.Unmarshal(e.Data, &j.interaction, decodeOptions); err != nil {
		return err
	}
	if j.Token == "" {
		return errors.New("the interaction has no token")
	}
	j.responder = b.client.newResponder(&j.interaction)
	j.request = b.client.newRequest(&j.interaction, j.responder)
	if !j.isReplayed {
		b.client.cache.recordInteraction(j.request)
	}
	switch isDuplicate, _ := b.recentIDs.ContainsOrAdd(j.ID, struct{}{}); {
	case isDuplicate:
		b.recordOutcome(j, outcomeDuplicate)
	case j.Type == discordgo.InteractionApplicationCommandAutocomplete:
		b.runUnqueued(j, func() outcome { return b.respondWithChoices(j) })
	case j.Type != discordgo.InteractionApplicationCommand && j.Type != discordgo.InteractionMessageComponent:
		b.recordOutcome(j, outcomeDropped)
	case j.request.Guild == "" || j.request.User == "":
		b.reject(j, outcomeNoGuild, render.TextNoGuild)
	case b.isRateLimited(j.request.User, j.arrivedAt):
		b.reject(j, outcomeLimited, render.TextRateLimited)
	default:
		j.deferralTimer = time.AfterFunc(b.getDeferralDelay(j), func() { j.responder.deferResponse(b.workContext) })
		if !b.channelQueue.Add(j.request.Channel, func() { b.recordOutcome(j, b.runCommand(j)) }) {
			j.deferralTimer.Stop()
			b.reject(j, outcomeBusy, render.TextChannelBusy)
		}
	}
	return nil
}

// runUnqueued answers outside the channel's queue, or drops the interaction if too many such answers are in progress.
func (b *Bot) runUnqueued(j *job, respond func() outcome) {
	isStarted := b.unqueued.TryGo(func() error {
		defer errorlog.RecoverPanic(b.log, nil)
		b.recordOutcome(j, respond())
		return nil
	})
	if !isStarted {
		b.recordOutcome(j, outcomeDropped)
	}
}

func (b *Bot) reject(j *job, reason outcome, text string) {
	b.runUnqueued(j, func() outcome { return b.sendNotice(j, render.NewNotice(text), reason) })
}

// sendNotice answers with the transport's own message, and returns result unless that fails.
func (b *Bot) sendNotice(j *job, notice message.Message, result outcome) outcome {
	if j.responder.RespondPrivately(b.workContext, notice, false) != nil {
		return outcomeUndelivered
	}
	return result
}

func (b *Bot) runCommand(j *job) (result outcome) {
	defer j.deferralTimer.Stop()
	defer errorlog.RecoverPanic(b.log, func(errorID string) {
		result = b.sendNotice(j, newErrorNotice(render.TextPanic, errorID), outcomeFailed)
	})
	if err := b.resolveParent(b.workContext, j); err != nil {
		errorID := errorlog.Write(b.log, "cannot look up a channel", "error", err)
		return b.sendNotice(j, newErrorNotice(render.TextUnknownParent, errorID), outcomeFailed)
	}
	if b.commands.ShouldDefer(j.request) && !j.responder.deferResponse(b.workContext) {
		return outcomeExpired
	}
	slots := b.commandSlots.getOrCreate(j.request.Guild)
	if slots.Acquire(b.workContext, 1) != nil {
		return outcomeDropped
	}
	defer slots.Release(1)
	if !b.confirmNotExpired(j) {
		// Discord has told the user that the command failed, so they will repeat it.
		return outcomeExpired
	}
	switch err := b.commands.ExecuteCommand(b.workContext, j.request); {
	case err == nil:
		return outcomeAnswered
	case errors.Is(err, message.ErrDuplicate):
		// The first copy's response is left as it is. Only a deferral needs filling in.
		if !j.deferralTimer.Stop() || b.commands.ShouldDefer(j.request) {
			b.sendNotice(j, render.NewNotice(render.TextAlreadyDone), outcomeDuplicate)
		}
		return outcomeDuplicate
	case errors.Is(err, message.ErrAlreadyAnswered):
		return outcomeDuplicate
	case errors.Is(err, message.ErrDelayed):
		return outcomeDelayed
	default:
		return outcomeUndelivered
	}
}

// getDeferralDelay returns the time left until the interaction must be deferred. It is not positive if the
// interaction may have reached the age Config.DeferAfter.
func (b *Bot) getDeferralDelay(j *job) time.Duration {
	age, isKnown := b.client.api.GetMaxAge(j.ID)
	if j.isReplayed || !isKnown {
		return 0
	}
	return b.config.DeferAfter - max(age, time.Since(j.arrivedAt))
}

// confirmNotExpired reports whether the command may run. If the interaction may be late, Discord decides that by
// accepting or rejecting a deferral.
func (b *Bot) confirmNotExpired(j *job) bool {
	// The delay is recomputed because the timer does not count time during a system suspend.
	if delay := b.getDeferralDelay(j); j.deferralTimer.Stop() && delay > 0 {
		j.deferralTimer.Reset(delay)
		return true
	}
	return j.responder.deferResponse(b.workContext)
}

func (b *Bot) respondWithChoices(j *job) outcome {
	ctx, cancel := context.WithTimeout(b.workContext, autocompleteTimeout)
	defer cancel()
	option := j.getFocusedOption()
	choices, result := b.completeOption(ctx, j, option.Name)
	data := map[string]any{"choices": convertChoices(choices, option.Type)}
	if err := j.responder.sendCallback(ctx, discordgo.InteractionApplicationCommandAutocompleteResult, data); err != nil {
		b.log.Debug("cannot deliver autocomplete choices", "command", j.request.Command, "error", err)
		return outcomeUndelivered
	}
	return result
}

func (b *Bot) completeOption(ctx context.Context, j *job, option string) (choices []message.Choice, result outcome) {
	defer errorlog.RecoverPanic(b.log, func(string) { result = outcomeFailed })
	if j.request.Guild == "" || j.request.User == "" {
		return nil, outcomeNoGuild
	}
	slots := b.autocompleteSlots.getOrCreate(j.request.Guild)
	if !slots.TryAcquire(1) {
		return nil, outcomeBusy
	}
	defer slots.Release(1)
	if b.resolveParent(ctx, j) != nil {
		return nil, outcomeFailed
	}
	return b.commands.CompleteOption(ctx, j.request, option), outcomeAnswered
}

// resolveParent sets the request's Parent if its channel is a thread. Any other channel's parent is a category. It
// asks Discord only if the interaction does not say.
func (b *Bot) resolveParent(ctx context.Context, j *job) error {
	if j.Channel.ID == "" || j.Channel.isThread() && j.Channel.Parent == "" {
		if err := b.client.api.Get(ctx, "/channels/"+j.request.Channel, &j.Channel); err != nil {
			return err
		}
	}
	if j.Channel.isThread() {
		j.request.Parent = j.Channel.Parent
	}
	return nil
}
