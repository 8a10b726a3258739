// Package outbox delivers every message: replies, screen reports and timer posts.
//
// An entry is committed with its action and deleted once delivered, so it survives an outage or a restart. Each step
// of delivery is safe to repeat, apart from a follow-up, which is never repeated. Posts keep their order in a channel.
package outbox

import (
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"trackless/bot/message"
	"trackless/bot/render/mapimage"
	"trackless/engine/gmview"
	"trackless/engine/playerview"
	"trackless/store"
)

// Kind is what an entry is for.
type Kind string

// The kinds of entry.
const (
	KindReply  Kind = "reply"
	KindScreen Kind = "screen"
	KindTimer  Kind = "timer"
	// KindNotice is a post whose failure needs no report.
	KindNotice Kind = "notice"
)

// Entry is the messages of one action for one channel. Its exported fields are stored as JSON.
type Entry struct {
	Kind    Kind
	Guild   string
	Channel string
	PartyID int64
	Nonce   string

	// Responder is nil unless the entry answers an interaction.
	Responder message.Responder `json:"-"`
	Private   *message.Message
	Replace   bool
	// TrueMap is drawn into Private. It can be large, and is not stored.
	TrueMap *gmview.TrueMap `json:"-"`
	// Secrets are the journal entries that become unread if Private is not delivered.
	Secrets store.JournalRange
	// LastUnreadID is the last of the unread journal entries that Private shows.
	LastUnreadID int64

	// Post goes to Channel. Chart is drawn into it or, if it is nil, into Private.
	Post  *message.Message
	Chart *playerview.Chart
	// IsRedirected is set if Channel is not the interaction's.
	IsRedirected bool
	UseFollowUp  bool

	rowID     int64
	createdAt time.Time
	isResumed bool
	turn      *turn
}

// Config is what an Outbox depends on.
type Config struct {
	Store  *store.Store
	Sender message.Sender
	Log    *slog.Logger
	Now    func() time.Time
	// CheckScreen runs before each attempt at an entry of KindScreen, which is sent only if it returns nil.
	CheckScreen func(context.Context, *Entry) error
	// OnPostFailure is told of each stored entry whose post is given up.
	OnPostFailure func(*Entry, error)
}

// Outbox delivers entries.
type Outbox struct {
	Config
	renderer   *mapimage.Renderer
	imageSlots *semaphore.Weighted

	// retryContext ends on Close.
	retryContext context.Context
	stopRetries  context.CancelFunc
	deliveries   activityCounter

	mutex sync.Mutex
	// lastTurns holds the latest turn of each channel that has undelivered posts.
	lastTurns map[string]*turn
	// finishedIDs are the rows that wait for deletionMutex.
	finishedIDs   []int64
	deletionMutex sync.Mutex
}

// New returns an outbox. Call Resume before adding entries.
func New(config Config) *Outbox {
	o := &Outbox{
		Config: config, renderer: mapimage.NewRenderer(), lastTurns: map[string]*turn{},
		imageSlots: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))),
	}
	o.retryContext, o.stopRetries = context.WithCancel(context.Background())
	return o
}

// Add stores entry with the action of tx. The commit fixes its position in the channel, after which the caller
// must pass it to Send.
func (o *Outbox) Add(tx *store.Tx, entry *Entry) error {
	entry.createdAt = o.Now()
	row := store.OutboxRow{Guild: entry.Guild, CreatedAt: entry.createdAt.Unix()}
	if entry.Responder != nil {
		row.Token = entry.Responder.GetToken()
		entry.UseFollowUp = entry.Post != nil && entry.Private != nil && !entry.IsRedirected &&
			entry.Responder.ShouldFollowUp()
	}
	encoded, err := json.Marshal(entry, json.OmitZeroStructFields(true), jsontext.AllowInvalidUTF8(true))
	row.Entry = string(encoded)
	entry.rowID = tx.AddOutboxRow(row)
	tx.AfterCommit(func() { o.reserveTurn(entry) })
	return err
}

// Send delivers entry, which need not have been stored. It returns the result once that is known, or ErrDelayed as
// soon as delivery has to wait, and then goes on in the background.
func (o *Outbox) Send(entry *Entry) error { return <-o.Start(entry) }

// Start is Send without the wait.
func (o *Outbox) Start(entry *Entry) <-chan error {
	if entry.rowID == 0 {
		entry.createdAt = o.Now()
		o.reserveTurn(entry)
	}
	d := &delivery{Outbox: o, Entry: entry, result: make(chan error, 1)}
	o.deliveries.start(d.run)
	return d.result
}

// Resume starts delivering the stored entries of the guilds for which isServed is true.
func (o *Outbox) Resume(ctx context.Context, isServed func(guild string) bool) error {
	return o.Store.Read(ctx, func(tx *store.Tx) error {
		for _, row := range tx.ListOutboxRows() {
			if !isServed(row.Guild) {
				continue
			}
			entry := &Entry{rowID: row.ID, createdAt: time.Unix(row.CreatedAt, 0), isResumed: true}
			if err := json.Unmarshal([]byte(row.Entry), entry); err != nil {
				return fmt.Errorf("decode outbox row %d: %T", row.ID, err) // Its text could quote a secret.
			}
			if row.Token != "" {
				entry.Responder = o.Sender.ResumeResponder(row.Token)
			}
			o.reserveTurn(entry)
			o.Start(entry)
		}
		return nil
	})
}

// WaitUntilIdle returns once no delivery is in progress.
func (o *Outbox) WaitUntilIdle() { o.deliveries.wait() }

// Close stops retrying, and waits for the attempts in progress. What is undelivered stays stored for Resume.
func (o *Outbox) Close() {
	o.stopRetries()
	o.WaitUntilIdle()
}
