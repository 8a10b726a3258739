package outbox

import (
	"cmp"
	"context"
	"errors"
	"time"

	"trackless/bot/backoff"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/engine/model"
	"trackless/engine/panicerror"
	"trackless/store"
)

const (
	minRetryDelay, maxRetryDelay = 250 * time.Millisecond, 30 * time.Second
	// maxPostAge is how long a post is retried. After that the GM is told, and the journal has it.
	maxPostAge = 24 * time.Hour
	// maxTurnWait is how long an interaction waits for earlier posts, within Discord's three seconds.
	maxTurnWait = 500 * time.Millisecond
)

var errInterrupted = errors.New("delivery was interrupted by shutdown, and resumes at the next start")

// delivery is the state of sending one entry.
type delivery struct {
	*Outbox
	*Entry
	result chan error
}

func (d *delivery) run() {
	privateError, postError := d.sendParts()
	isInterrupted := errors.Is(cmp.Or(postError, privateError), errInterrupted)
	if postError != nil && !isInterrupted {
		d.Log.Warn("cannot deliver a post", "kind", d.Kind, "guild", d.Guild, "error", describeFailure(postError))
		if d.rowID != 0 {
			d.OnPostFailure(d.Entry, postError)
		}
	}
	d.sendResult(cmp.Or(postError, privateError))
	d.releaseTurn(d.Entry, isInterrupted)
	if d.rowID != 0 && !isInterrupted {
		d.deleteRow(d.rowID)
	}
}

// sendParts sends the private part first, because a public first response shows everyone the command's options.
func (d *delivery) sendParts() (privateError, postError error) {
	defer func() {
		if value := recover(); value != nil {
			postError = panicerror.FromRecovered(value)
		}
	}()
	if d.Private == nil && d.Responder != nil {
		return d.respondWithPost()
	}
	if d.Private != nil {
		privateError = d.sendPrivate()
	}
	switch {
	case d.Post == nil || errors.Is(privateError, message.ErrAlreadyAnswered) && d.rowID == 0:
		return privateError, nil
	case errors.Is(privateError, errInterrupted):
		return nil, privateError
	}
	return privateError, d.sendPost(privateError)
}

// sendPrivate never falls back on the channel. Secrets that it cannot deliver wait for the GM's next report.
func (d *delivery) sendPrivate() error {
	err := store.ErrTokenExpired
	if d.Responder != nil {
		m := d.preparePrivate()
		err = d.retryAttempt(store.TokenLifetime, func(ctx context.Context) error {
			return d.Responder.RespondPrivately(ctx, m, d.Replace)
		})
	}
	switch {
	case err == nil && d.LastUnreadID != 0:
		d.commitUpdate(func(tx *store.Tx) { tx.MarkRead(d.PartyID, d.LastUnreadID) })
	case err != nil && !errors.Is(err, errInterrupted) && d.Secrets.Last != 0:
		d.commitUpdate(func(tx *store.Tx) {
			if party := tx.LoadParty(d.Guild, d.PartyID); party != nil {
				party.MarkUnread(d.Secrets)
			}
		})
	}
	return err
}

// respondWithPost makes the post the interaction's response or, if that cannot be, posts it after a private notice.
func (d *delivery) respondWithPost() (privateError, postError error) {
	err := message.ErrResponseIsPrivate
	// A resumed entry may have been delivered, which only RespondPublicly can tell.
	if d.isResumed && d.waitForTurn() != nil {
		return nil, errInterrupted
	}
	if d.waitForTurnWithin(maxTurnWait) {
		m := d.preparePost()
		err = d.retryAttempt(store.TokenLifetime,
			func(ctx context.Context) error { return d.Responder.RespondPublicly(ctx, m) })
	}
	switch {
	case err == nil || errors.Is(err, message.ErrAlreadyAnswered):
		return err, nil
	case errors.Is(err, errInterrupted):
		return nil, err
	case errors.Is(err, message.ErrResponseIsPrivate):
		err = d.Responder.RespondPrivately(context.Background(), render.NewNotice(render.TextPostedInChannel), false)
		d.UseFollowUp = d.rowID == 0 && d.Responder.ShouldFollowUp()
	}
	return err, d.sendPost(err)
}

// sendPost may follow up only if privateError is nil: any sooner, the follow-up would become the private response.
func (d *delivery) sendPost(privateError error) error {
	mayHaveFollowedUp := d.UseFollowUp && !errors.Is(privateError, message.ErrNeverAnswered)
	// An old entry, as from a restored backup, may have been delivered under a nonce that Discord has forgotten.
	if d.isResumed && (mayHaveFollowedUp || d.Now().Sub(d.createdAt) > maxPostAge) {
		return message.ErrAmbiguous
	}
	if err := d.waitForTurn(); err != nil {
		return err
	}
	m := d.preparePost()
	canFollowUp := d.Responder != nil && privateError == nil && !d.IsRedirected && !d.isResumed
	if canFollowUp && d.UseFollowUp {
		canFollowUp = false
		if err := d.Responder.FollowUp(context.Background(), m); err == nil || errors.Is(err, message.ErrAmbiguous) {
			return err
		}
	}
	err := d.retryAttempt(maxPostAge, func(ctx context.Context) error {
		if d.Kind == KindScreen {
			if err := d.CheckScreen(ctx, d.Entry); err != nil {
				return err
			}
		}
		return d.Sender.Post(ctx, d.Channel, d.Nonce, m)
	})
	if err != nil && canFollowUp && !errors.Is(err, errInterrupted) && !errors.Is(err, message.ErrTransient) {
		return d.Responder.FollowUp(context.Background(), m) // A follow-up needs no permission in the channel.
	}
	return err
}

// retryAttempt repeats attempt after transient failures until the entry is maxAge old.
func (d *delivery) retryAttempt(maxAge time.Duration, attempt func(context.Context) error) error {
	for failureCount := 0; ; failureCount++ {
		err := attempt(context.Background())
		if !errors.Is(err, message.ErrTransient) || d.Now().Sub(d.createdAt) > maxAge {
			return err
		}
		d.sendResult(message.ErrDelayed)
		if backoff.Sleep(d.retryContext, backoff.GetDelay(minRetryDelay, maxRetryDelay, failureCount)) != nil {
			return errInterrupted
		}
	}
}

func (d *delivery) waitForTurnWithin(timeout time.Duration) bool {
	if d.turn.previous == nil {
		return true
	}
	select {
	case <-d.turn.previous.done:
		return !d.turn.previous.isInterrupted
	case <-time.After(timeout):
		return false
	}
}

func (d *delivery) waitForTurn() error {
	if d.waitForTurnWithin(maxTurnWait) {
		return nil
	}
	d.sendResult(message.ErrDelayed)
	<-d.turn.previous.done
	if d.turn.previous.isInterrupted {
		return errInterrupted
	}
	return nil
}

// sendResult gives Send its result. Only the first call counts.
func (d *delivery) sendResult(err error) {
	select {
	case d.result <- err:
	default:
	}
}

// deleteRow deletes the row with id together with those that finish while an earlier deletion is being committed.
func (o *Outbox) deleteRow(id int64) {
	o.mutex.Lock()
	o.finishedIDs = append(o.finishedIDs, id)
	isFirst := len(o.finishedIDs) == 1
	o.mutex.Unlock()
	if !isFirst {
		return
	}
	o.deletionMutex.Lock()
	defer o.deletionMutex.Unlock()
	o.mutex.Lock()
	ids := o.finishedIDs
	o.finishedIDs = nil
	o.mutex.Unlock()
	o.commitUpdate(func(tx *store.Tx) { tx.DeleteOutboxRows(ids) })
}

// commitUpdate logs a failure, which at worst repeats a step that is safe to repeat.
func (o *Outbox) commitUpdate(update func(*store.Tx)) {
	err := o.Store.Write(func(tx *store.Tx) error {
		update(tx)
		return nil
	})
	if err != nil {
		o.Log.Warn("cannot record a delivery", "error", err)
	}
}

// describeFailure leaves out the arguments of a user error, which may be users' ids.
func describeFailure(err error) error {
	if userError, ok := model.AsUserError(err); ok {
		return userError.Code
	}
	return err
}
