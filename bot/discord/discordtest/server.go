// Package discordtest is a fake Discord server on loopback, for tests and benchmarks. It serves the gateway and REST
// (v9 and v10), enforces Discord's documented limits and visibility rules, and records each message's viewers.
//
//	discord := discordtest.New(t, discordtest.Config{})
//	guild := discord.AddGuild("Table")
//	channel := guild.AddChannel("hexcrawl")
//	gm, player := guild.AddMember("Gwen"), guild.AddMember("Pat")
//	// Start the bot with discord.URL() and discordtest.Token, then:
//	err := discord.AwaitReady()
//	messages, err := gm.In(channel).Do("watch advance", discordtest.Options{"heading": "N"})
//	public := player.Saw()
//
// [Actor] sends interactions and [Interaction] collects the bot's responses. [Server.FailNext], [Server.Sabotage],
// [Server.Disrupt] and [Server.SetChaos] inject faults. All methods are safe for concurrent use.
package discordtest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"
)

const (
	// Token is the only bot token that the fake server accepts.
	Token = "fake.bot.token"
	// AppID is the id of both the application and its bot user.
	AppID = "500000000000000001"
)

// ErrTimeout means that an awaited condition did not hold within [Config.WaitTimeout].
var ErrTimeout = errors.New("timed out")

// Config configures a Server. The zero value behaves as Discord does; defaults are in parentheses.
type Config struct {
	// AckTimeout is the timeout for a first response (3 s); TokenLife is an interaction token's lifetime (15 min).
	AckTimeout, TokenLifetime time.Duration
	// HeartbeatInterval is the heartbeat_interval in HELLO (41.25 s).
	HeartbeatInterval time.Duration
	// WaitTimeout is the timeout of every blocking method (10 s).
	WaitTimeout time.Duration
	// ClockOffset is how far Discord's clock, in ids and Date headers, is ahead of the host's.
	ClockOffset time.Duration
	// ShardCount is the recommended number of shards (1).
	ShardCount int
	// RemainingIdentifies is the remaining daily identify limit (1000).
	RemainingIdentifies int
	// BarrierCommand is the command that [Interaction.All] runs. It must respond to any user without side effects
	// ("help").
	BarrierCommand string
	// MembersIntent grants the privileged GUILD_MEMBERS intent. Without it a thread's members cannot be listed,
	// only looked up one by one.
	MembersIntent bool
	// Spec, if set, is also used to validate what the bot sends.
	Spec *Spec
	// Light is for load tests. Messages are not validated, and have only Raw, Flags and the names and sizes of files.
	// There is no history, and each channel retains only its latest interactions and nonces.
	Light bool
}

// Stats counts the bot's connections and requests.
type Stats struct {
	// Dials counts gateway sockets. Identifies and Resumes count attempts, successful or not.
	Dials, Identifies, Resumes, Heartbeats int
	// Connected is the number of sockets that have a session.
	Connected int
	// Calls counts requests, failed ones included.
	Calls map[Route]int
}

// Server is a running fake server.
type Server struct {
	config Config
	addr   string
	http   *http.Server
	closed chan struct{}

	mu         sync.Mutex // guards everything below, and every guild, channel, user and interaction
	changed    notifier
	stats      Stats
	violations []string
	faults     faultState

	lastEntityID, lastEventID uint64
	bot                       *User
	users                     map[string]*User
	guilds                    []*Guild
	channels                  map[string]*Channel
	commands                  map[string][]Command // by guild id; "" is global
	uploads                   []*Upload
	interactions              map[string]*Interaction // by id
	postsByNonce              map[string]*Message     // the first channel message with each nonce
	messages                  map[string]*Message     // the current version, by id
	history                   []*Message              // every version, in order
	sockets                   map[*socket]bool
	sessions                  []*session
}

// Start serves a fake server on a free loopback port.
func Start(config Config) (*Server, error) {
	config.AckTimeout = cmp.Or(config.AckTimeout, 3*time.Second)
	config.TokenLifetime = cmp.Or(config.TokenLifetime, 15*time.Minute)
	config.HeartbeatInterval = cmp.Or(config.HeartbeatInterval, 41250*time.Millisecond)
	config.WaitTimeout = cmp.Or(config.WaitTimeout, 10*time.Second)
	config.ShardCount = cmp.Or(config.ShardCount, 1)
	config.RemainingIdentifies = cmp.Or(config.RemainingIdentifies, dailyIdentifyLimit)
	config.BarrierCommand = cmp.Or(config.BarrierCommand, "help")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the fake Discord server: %w", err)
	}
	s := &Server{
		config: config, addr: listener.Addr().String(), closed: make(chan struct{}),
		stats:        Stats{Calls: map[Route]int{}},
		channels:     map[string]*Channel{},
		commands:     map[string][]Command{},
		interactions: map[string]*Interaction{},
		messages:     map[string]*Message{},
		postsByNonce: map[string]*Message{},
		sockets:      map[*socket]bool{},
	}
	s.bot = &User{ID: AppID, Name: "Bot", server: s}
	s.users = map[string]*User{AppID: s.bot}
	s.http = &http.Server{Handler: s.newHandler()}
	go func() { _ = s.http.Serve(listener) }() // Serve ends only on Close.
	return s, nil
}

// TB is the part of testing.TB that New needs.
type TB interface {
	Helper()
	Cleanup(func())
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// New starts a Server that closes with the test, and fails the test for each violation that was not taken.
func New(t TB, config Config) *Server {
	t.Helper()
	s, err := Start(config)
	if err != nil {
		t.Fatalf("%v", err)
	}
	t.Cleanup(func() {
		s.Close()
		for _, violation := range s.TakeViolations() {
			t.Errorf("Discord API violation: %s", violation)
		}
	})
	return s
}

// Close closes every connection and unblocks every waiting method.
func (s *Server) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case <-s.closed:
		return
	default:
	}
	close(s.closed)
	s.http.Close()
	for socket := range s.sockets {
		socket.conn.Close()
	}
}

// URL is the value for DISCORD_API_URL: http://127.0.0.1:PORT/api.
func (s *Server) URL() string { return "http://" + s.addr + "/api" }

// Bot is the bot's own user, a member of every guild, for use in roles, overwrites and threads.
func (s *Server) Bot() *User { return s.bot }

// TakeViolations returns and clears the bot's violations of Discord's rules. It excludes injected faults, and errors
// that a correct bot can receive, such as a missing permission or an unknown channel.
func (s *Server) TakeViolations() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	taken := s.violations
	s.violations = nil
	return taken
}

// maxViolations bounds memory use when every request of a load test is a violation.
const maxViolations = 1000

func (s *Server) recordViolation(format string, args ...any) {
	if len(s.violations) < maxViolations {
		s.violations = append(s.violations, fmt.Sprintf(format, args...))
	}
}

// GetStats returns a snapshot of the statistics.
func (s *Server) GetStats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.computeStats()
	stats.Calls = maps.Clone(stats.Calls)
	return stats
}

func (s *Server) computeStats() Stats {
	stats := s.stats
	for _, session := range s.sessions {
		if session.isConnected() {
			stats.Connected++
		}
	}
	return stats
}

// WaitForStats waits until condition returns true. condition must not call the Server or retain its argument.
func (s *Server) WaitForStats(condition func(Stats) bool) error {
	return s.waitUntil(&s.changed, func() bool { return condition(s.computeStats()) })
}

// AwaitConnected waits until every shard is connected. After killing a bot, first wait for Connected == 0.
func (s *Server) AwaitConnected() error { return s.waitUntil(&s.changed, s.isFullyConnected) }

// AwaitReady waits until every shard is connected and some commands are registered.
func (s *Server) AwaitReady() error {
	return s.waitUntil(&s.changed, func() bool { return s.isFullyConnected() && len(s.commands) > 0 })
}

func (s *Server) isFullyConnected() bool {
	connectedCount := s.computeStats().Connected
	return slices.ContainsFunc(s.sessions, func(session *session) bool {
		return session.isConnected() && connectedCount >= session.shardCount
	})
}

// notifier wakes the goroutines that wait for a change. It allocates only while there is one.
type notifier struct{ wake chan struct{} }

func (n *notifier) notify() {
	if n.wake != nil {
		close(n.wake)
		n.wake = nil
	}
}

// waitUntil blocks until condition, which runs under the lock, returns true.
func (s *Server) waitUntil(changed *notifier, condition func() bool) error {
	timer := time.NewTimer(s.config.WaitTimeout)
	defer timer.Stop()
	for {
		s.mu.Lock()
		if condition() {
			s.mu.Unlock()
			return nil
		}
		if changed.wake == nil {
			changed.wake = make(chan struct{})
		}
		wake := changed.wake
		s.mu.Unlock()
		select {
		case <-wake:
		case <-timer.C:
			return fmt.Errorf("%w after %v%s", ErrTimeout, s.config.WaitTimeout, s.formatLastViolation())
		case <-s.closed:
			return net.ErrClosed
		}
	}
}

// formatLastViolation returns a suffix for timeout errors, since a violation is their most likely cause.
func (s *Server) formatLastViolation() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.violations) == 0 {
		return ""
	}
	return "; the latest violation was " + s.violations[len(s.violations)-1]
}

const (
	discordEpoch   = 1420070400000
	timestampShift = 22
	// entityTimestamp is a snowflake's time in 2019, divisible by every shard count up to 16.
	entityTimestamp = 720720 * 200000
)

// newEntityID returns an id for a user, role or channel. Ids are deterministic across runs.
func (s *Server) newEntityID() string {
	s.lastEntityID++
	return strconv.FormatUint(entityTimestamp<<timestampShift+s.lastEntityID, 10)
}

// newEventID returns a snowflake with the current timestamp, for an interaction or a message.
func (s *Server) newEventID() string { return s.newBackdatedID(0) }

// newBackdatedID returns an event id whose timestamp is age in the past.
func (s *Server) newBackdatedID(age time.Duration) string {
	s.lastEventID = max(s.lastEventID+1, uint64(s.getTime().UnixMilli()-discordEpoch)<<timestampShift)
	return strconv.FormatUint(s.lastEventID-uint64(age.Milliseconds())<<timestampShift, 10)
}

func (s *Server) getTime() time.Time { return time.Now().Add(s.config.ClockOffset) }
