package discordtest

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
)

const (
	// maxBacklog is the number of events that a session can replay. After missing more, it cannot resume.
	maxBacklog = 4096

	guildsIntent      = 1
	membersIntent     = 1 << 1
	privilegedIntents = 1<<8 | 1<<15 // presences and message content, never granted
	allIntents        = 1<<26 - 1
)

// session is one shard's stream of events, which outlives its sockets.
type session struct {
	id                  string
	shardID, shardCount int
	intents             int
	seq                 int
	backlog             [maxBacklog][]byte // a ring buffer, indexed by sequence number
	socket              *socket
}

func (sess *session) isConnected() bool { return sess.socket != nil && !sess.socket.muted }

// servesGuild reports whether this shard receives the events of g. Shard 0 receives DMs, for which g is nil.
func (sess *session) servesGuild(g *Guild) bool {
	if g == nil {
		return sess.shardID == 0
	}
	return g.idTimestamp%sess.shardCount == sess.shardID
}

func (sess *session) dispatchEvent(event string, data json.RawMessage) {
	sess.seq++
	frame := fmt.Appendf(make([]byte, 0, len(data)+64),
		`{"op":0,"s":%d,"t":"%s","d":%s}`, sess.seq, event, []byte(data))
	sess.backlog[sess.seq%maxBacklog] = frame
	if sess.socket != nil {
		sess.socket.sendText(frame)
	}
}

func (sock *socket) detachSession() {
	if sock.session != nil {
		sock.session.socket = nil
		sock.session = nil
	}
}

func (s *Server) endSession(sock *socket) {
	s.sessions = slices.DeleteFunc(s.sessions, func(sess *session) bool { return sess == sock.session })
	sock.detachSession()
}

func (s *Server) handleIdentify(sock *socket, params sessionRequest) {
	shard := cmp.Or(params.Shard, &[2]int{0, 1})
	switch {
	case shard[0] < 0 || shard[0] >= shard[1]:
		s.closeForViolation(sock, closeInvalidShard, fmt.Sprint("requested shard ", *shard))
	case params.Intents&^allIntents != 0:
		s.closeForViolation(sock, closeInvalidIntents, "requested intents that do not exist")
	case params.Intents&privilegedIntents != 0, params.Intents&membersIntent != 0 && !s.config.MembersIntent:
		s.closeForViolation(sock, closeDisallowedIntents, "requested privileged intents")
	case s.stats.Identifies > s.config.RemainingIdentifies:
		s.faults.tokenRevoked = true
		s.closeForViolation(sock, closeAuthenticationFailed, "exceeded the daily limit of identifies, which resets the token")
	default:
		s.sessions = slices.DeleteFunc(s.sessions, func(old *session) bool {
			return !old.isConnected() && old.shardID == shard[0]
		})
		sock.session = &session{
			id: rand.Text(), shardID: shard[0], shardCount: shard[1], intents: params.Intents, socket: sock,
		}
		s.sessions = append(s.sessions, sock.session)
		s.sendReady(sock.session)
	}
}

func (s *Server) sendReady(sess *session) {
	guilds := slices.DeleteFunc(slices.Clone(s.guilds), func(g *Guild) bool {
		return !sess.servesGuild(g) || !g.hasMember(s.bot)
	})
	stubs := make([]object, len(guilds))
	for i, g := range guilds {
		stubs[i] = g.toUnavailablePayload()
	}
	sess.dispatchEvent("READY", mustMarshal(object{
		"v": 10, "session_id": sess.id, "resume_gateway_url": s.getGatewayURL() + "/resume",
		"shard": []int{sess.shardID, sess.shardCount},
		"user":  s.bot.toPayload(), "application": object{"id": AppID, "flags": 0}, "guilds": stubs,
	}))
	for _, g := range guilds {
		if sess.intents&guildsIntent != 0 && !g.unavailable {
			sess.dispatchEvent("GUILD_CREATE", mustMarshal(g.toGatewayPayload()))
		}
	}
}

func (s *Server) handleResume(sock *socket, params sessionRequest) {
	index := slices.IndexFunc(s.sessions, func(sess *session) bool { return sess.id == params.SessionID })
	if index < 0 || s.sessions[index].seq-params.Seq > maxBacklog {
		sock.sendOp(opInvalidSession, false)
		return
	}
	sess := s.sessions[index]
	if params.Seq < 0 || params.Seq > sess.seq {
		s.closeForViolation(sock, closeInvalidSequence, "resumed from an event that was never sent")
		return
	}
	if old := sess.socket; old != nil {
		old.detachSession()
		s.applyGatewayFault(old, Drop)
	}
	sock.session = sess
	sess.socket = sock
	for seq := params.Seq + 1; seq <= sess.seq; seq++ {
		sock.sendText(sess.backlog[seq%maxBacklog])
	}
	sess.dispatchEvent("RESUMED", json.RawMessage("{}"))
}

// dispatchGuildEvent sends a guild's event to the sessions that requested the GUILDS intent.
func (s *Server) dispatchGuildEvent(g *Guild, event string, data any) {
	for _, sess := range s.sessions {
		if sess.servesGuild(g) && sess.intents&guildsIntent != 0 {
			sess.dispatchEvent(event, mustMarshal(data))
		}
	}
}

// dispatchInteraction sends an interaction to every session of its shard, as happens when two bots share a token.
func (s *Server) dispatchInteraction(i *Interaction) error {
	err := ErrOffline
	for _, sess := range s.sessions {
		if sess.servesGuild(i.actor.Channel.guild) {
			sess.dispatchEvent("INTERACTION_CREATE", i.event)
			err = nil
		}
	}
	return err
}
