package discordtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const (
	opHeartbeat      = 1
	opIdentify       = 2
	opPresence       = 3
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

const (
	closeUnknownOpcode        = 4001
	closeDecodeError          = 4002
	closeNotAuthenticated     = 4003
	closeAuthenticationFailed = 4004
	closeAlreadyAuthenticated = 4005
	closeInvalidSequence      = 4007
	closeSessionTimedOut      = 4009
	closeInvalidShard         = 4010
	closeInvalidVersion       = 4012
	closeInvalidIntents       = 4013
	closeDisallowedIntents    = 4014
)

const (
	dailyIdentifyLimit = 1000
	maxClientFrameSize = 4096
)

// socket is one gateway connection.
type socket struct {
	conn      *websocket.Conn
	sendQueue chan frame
	session   *session
	// muted is set once the socket is silent or closing. It then sends nothing and ignores received frames.
	muted bool
}

type frame struct {
	messageType int
	data        []byte
}

func (s *Server) getGatewayURL() string { return "ws://" + s.addr + "/ws" }

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	var fault RESTFault
	s.updateFaults(func(f *faultState) { fault = takeFault(f, &f.restFaults, 0, nil, DialGateway) })
	if fault != 0 {
		fault.writeResponse(w)
		return
	}
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	// sendQueue can hold a full replay, so that no send blocks under the lock.
	sock := &socket{conn: conn, sendQueue: make(chan frame, 2*maxBacklog)}
	go sock.writeFrames()
	s.registerSocket(sock, r.URL.Query().Get("v"))
	for {
		_, data, err := conn.ReadMessage()
		if err != nil {
			s.unregisterSocket(sock, err)
			return
		}
		s.handleFrame(sock, data)
	}
}

func (sock *socket) writeFrames() {
	defer sock.conn.Close()
	for f := range sock.sendQueue {
		if f.data == nil || sock.conn.WriteMessage(f.messageType, f.data) != nil {
			return
		}
		if f.messageType == websocket.CloseMessage {
			// Closing with unread input would reset the connection, and could lose the code.
			_ = sock.conn.SetReadDeadline(time.Now().Add(time.Second))
		}
	}
}

func (sock *socket) enqueueFrame(f frame) {
	select {
	case sock.sendQueue <- f:
	default:
		sock.conn.Close() // Discord also disconnects a client that stops reading.
	}
}

func (sock *socket) sendText(data []byte) {
	if !sock.muted {
		sock.enqueueFrame(frame{websocket.TextMessage, data})
	}
}

func (sock *socket) sendOp(op int, d any) {
	sock.sendText(mustMarshal(object{"op": op, "d": d, "s": nil, "t": nil}))
}

func (sock *socket) sendClose(code int) {
	sock.muted = true
	sock.enqueueFrame(frame{websocket.CloseMessage, websocket.FormatCloseMessage(code, fmt.Sprint("Closed with ", code))})
}

func (s *Server) registerSocket(sock *socket, version string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.changed.notify()
	s.stats.Dials++
	s.sockets[sock] = true
	if version != "9" && version != "10" {
		s.closeForViolation(sock, closeInvalidVersion, "requested version "+version)
	}
	s.applyGatewayFault(sock, s.takeHandshakeFault(BeforeHello))
	sock.sendOp(opHello, object{"heartbeat_interval": s.config.HeartbeatInterval.Milliseconds()})
}

func (s *Server) unregisterSocket(sock *socket, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.changed.notify()
	if !sock.muted && websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway) {
		s.endSession(sock)
	}
	sock.detachSession()
	sock.muted = true
	delete(s.sockets, sock)
	close(sock.sendQueue)
}

// closeForViolation records a protocol violation and closes sock with code.
func (s *Server) closeForViolation(sock *socket, code int, fault string) {
	s.recordViolation("gateway: closed with %d because the bot %s", code, fault)
	sock.sendClose(code)
}

func (s *Server) handleFrame(sock *socket, data []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.changed.notify()
	var f struct {
		Op int             `json:"op"`
		D  json.RawMessage `json:"d"`
	}
	switch {
	case sock.muted:
	case len(data) > maxClientFrameSize || json.Unmarshal(data, &f) != nil:
		s.closeForViolation(sock, closeDecodeError, "sent a frame that is too long or is not JSON")
	case f.Op == opHeartbeat:
		s.stats.Heartbeats++
		if !s.faults.withholdAcks {
			sock.sendOp(opHeartbeatAck, nil)
		}
	case f.Op == opIdentify || f.Op == opResume:
		s.handleSessionRequest(sock, f.Op, f.D)
	case f.Op != opPresence:
		s.closeForViolation(sock, closeUnknownOpcode, fmt.Sprint("sent op ", f.Op))
	case sock.session == nil:
		s.closeForViolation(sock, closeNotAuthenticated, "sent a presence before identifying")
	}
}

// sessionRequest is the payload of IDENTIFY or RESUME.
type sessionRequest struct {
	Token     string  `json:"token"`
	Intents   int     `json:"intents"`
	Shard     *[2]int `json:"shard"`
	SessionID string  `json:"session_id"`
	Seq       int     `json:"seq"`
}

func (s *Server) handleSessionRequest(sock *socket, op int, data json.RawMessage) {
	start := s.handleIdentify
	count := &s.stats.Identifies
	if op == opResume {
		start = s.handleResume
		count = &s.stats.Resumes
	}
	*count++
	var params sessionRequest
	switch {
	case json.Unmarshal(data, &params) != nil:
		s.closeForViolation(sock, closeDecodeError, "sent a malformed identify or resume")
	case sock.session != nil:
		s.closeForViolation(sock, closeAlreadyAuthenticated, "authenticated twice on one socket")
	case s.faults.tokenRevoked || strings.TrimPrefix(params.Token, "Bot ") != Token:
		sock.sendClose(closeAuthenticationFailed)
	default:
		fault := s.takeHandshakeFault(BeforeReady)
		s.applyGatewayFault(sock, fault)
		if fault == 0 || fault == UnsolicitedAck {
			start(sock, params)
		}
		if sock.session != nil {
			s.applyGatewayFault(sock, s.takeHandshakeFault(AfterReady))
		}
	}
}
