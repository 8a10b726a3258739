package discordtest

import (
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"
)

// RESTFault is an injected failure of a REST request.
type RESTFault int

// The REST faults. Only with LostAnswer does the request take effect.
const (
	// RateLimited is a 429 whose JSON body has a retry_after of 50 ms.
	RateLimited RESTFault = iota + 1
	// RateLimitedHTML is a 429 from the proxy in front of Discord, with only Retry-After: 1.
	RateLimitedHTML
	BadGateway
	ServerError
	// Forbidden is 403 with code 50013.
	Forbidden
	// LostResponse executes the request, and then responds with 502.
	LostResponse
	// Unauthorized is a 401, and ForbiddenHTML a 403 from the proxy in front of Discord.
	Unauthorized
	ForbiddenHTML
	// InvalidForm is a 400 with code 50035, whose errors tree rejects the field 1.description.
	InvalidForm
)

// GatewayFault is an injected failure of a gateway socket.
type GatewayFault int

// The gateway faults. See also [CloseWith].
const (
	// Reconnect sends op 7 and nothing after it.
	Reconnect GatewayFault = iota + 1
	// InvalidSession sends op 9 and ends the session; ResumableSession sends op 9 with true, and keeps it.
	InvalidSession
	ResumableSession
	// UnsolicitedAck sends an unsolicited op 11, and continues normally.
	UnsolicitedAck
	// Silence leaves the socket open, and never sends on it again.
	Silence
	// Drop closes the TCP connection without a close frame.
	Drop
)

// CloseWith closes the socket with a code. 4007 and 4009 also end the session.
func CloseWith(code int) GatewayFault { return GatewayFault(code) }

// HandshakeStage is a point in the gateway's handshake.
type HandshakeStage int

// The handshake stages. BeforeReady and AfterReady also apply to RESUMED.
const (
	BeforeHello HandshakeStage = iota
	BeforeReady
	AfterReady
)

// FaultRates configures random fault injection. Each rate is a probability from 0 to 1.
type FaultRates struct {
	Seed uint64
	// DuplicateRate is the probability that an interaction is dispatched twice.
	DuplicateRate float64
	// RESTFaultRate is the probability that a REST request fails with one of Failures.
	RESTFaultRate float64
	RESTFaults    []RESTFault
	// GatewayFaultRate (per interaction) and HandshakeRate (per stage) are the probabilities of injecting one of Mishaps.
	GatewayFaultRate, HandshakeRate float64
	GatewayFaults                   []GatewayFault
}

type faultState struct {
	restFaults                 []queuedFault[Route, RESTFault]
	gatewayFaults              []queuedFault[HandshakeStage, GatewayFault]
	duplicateCount             int
	latency                    time.Duration
	interactionAge             time.Duration
	withholdAcks, tokenRevoked bool
	rates                      FaultRates
	random                     *rand.Rand
}

type queuedFault[Target comparable, Fault any] struct {
	target Target
	fault  Fault
}

func enqueueFaults[Target comparable, Fault any](queue *[]queuedFault[Target, Fault], target Target, faults []Fault) {
	for _, fault := range faults {
		*queue = append(*queue, queuedFault[Target, Fault]{target, fault})
	}
}

// takeFault dequeues the first fault for one of targets. If there is none, it returns a random fault or zero.
func takeFault[Target comparable, Fault any](
	f *faultState, queue *[]queuedFault[Target, Fault], rate float64, kinds []Fault, targets ...Target,
) Fault {
	for n, p := range *queue {
		if slices.Contains(targets, p.target) {
			*queue = slices.Delete(*queue, n, n+1)
			return p.fault
		}
	}
	return pickRandomFault(f, rate, kinds)
}

func pickRandomFault[Fault any](f *faultState, rate float64, kinds []Fault) (fault Fault) {
	if len(kinds) > 0 && f.sampleRate(rate) {
		return kinds[f.random.IntN(len(kinds))]
	}
	return fault
}

func (f *faultState) sampleRate(rate float64) bool { return rate > 0 && f.random.Float64() < rate }

func (s *Server) updateFaults(change func(*faultState)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.faults)
}

// FailNext queues restFaults for route. Each request consumes one.
func (s *Server) FailNext(route Route, restFaults ...RESTFault) {
	s.updateFaults(func(f *faultState) { enqueueFaults(&f.restFaults, route, restFaults) })
}

// FailNextHandshake queues gatewayFaults for stage. Each handshake that reaches stage consumes one.
func (s *Server) FailNextHandshake(stage HandshakeStage, gatewayFaults ...GatewayFault) {
	s.updateFaults(func(f *faultState) { enqueueFaults(&f.gatewayFaults, stage, gatewayFaults) })
}

// DuplicateNext delivers the next interaction twice. See also [Interaction.Repeat].
func (s *Server) DuplicateNext() { s.updateFaults(func(f *faultState) { f.duplicateCount++ }) }

// SetLatency delays every REST call before it takes effect.
func (s *Server) SetLatency(latency time.Duration) {
	s.updateFaults(func(f *faultState) { f.latency = latency })
}

// SetInteractionAge backdates later interactions by age, as if a stalled socket had delayed their delivery.
func (s *Server) SetInteractionAge(age time.Duration) {
	s.updateFaults(func(f *faultState) { f.interactionAge = age })
}

// WithholdAcks disables or re-enables heartbeat acknowledgements.
func (s *Server) WithholdAcks(withhold bool) {
	s.updateFaults(func(f *faultState) { f.withholdAcks = withhold })
}

// RevokeToken invalidates [Token].
func (s *Server) RevokeToken() { s.updateFaults(func(f *faultState) { f.tokenRevoked = true }) }

// SetFaultRates sets the rates of random faults. The zero value disables them.
func (s *Server) SetFaultRates(rates FaultRates) {
	s.updateFaults(func(f *faultState) {
		f.rates = rates
		f.random = rand.New(rand.NewPCG(rates.Seed, 0))
	})
}

// InjectGatewayFault applies fault to every open socket.
func (s *Server) InjectGatewayFault(fault GatewayFault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for sock := range s.sockets {
		s.applyGatewayFault(sock, fault)
	}
}

// takeRESTFault returns the fault and latency for a request. It counts the requests that never reach callEndpoint.
func (s *Server) takeRESTFault(route Route) (RESTFault, time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f := &s.faults
	fault := takeFault(f, &f.restFaults, f.rates.RESTFaultRate, f.rates.RESTFaults, route, AnyRoute)
	if fault != 0 && fault != LostResponse {
		s.stats.Calls[route]++
		s.changed.notify()
	}
	return fault, f.latency
}

func (s *Server) takeHandshakeFault(stage HandshakeStage) GatewayFault {
	f := &s.faults
	return takeFault(f, &f.gatewayFaults, f.rates.HandshakeRate, f.rates.GatewayFaults, stage)
}

func (s *Server) injectInteractionFaults(i *Interaction) {
	f := &s.faults
	if f.duplicateCount > 0 || f.sampleRate(f.rates.DuplicateRate) {
		f.duplicateCount = max(0, f.duplicateCount-1)
		_ = s.dispatchInteraction(i) // The first dispatch succeeded, so a session exists.
	}
	fault := pickRandomFault(f, f.rates.GatewayFaultRate, f.rates.GatewayFaults)
	index := slices.IndexFunc(s.sessions, func(n *session) bool {
		return n.isConnected() && n.servesGuild(i.actor.Channel.guild)
	})
	if index >= 0 {
		s.applyGatewayFault(s.sessions[index].socket, fault)
	}
}

func (s *Server) applyGatewayFault(sock *socket, fault GatewayFault) {
	switch fault {
	case 0:
		return
	case Reconnect:
		sock.sendOp(opReconnect, nil)
		sock.muted = true
	case InvalidSession:
		sock.sendOp(opInvalidSession, false)
		s.endSession(sock)
	case ResumableSession:
		sock.sendOp(opInvalidSession, true)
		sock.detachSession()
	case UnsolicitedAck:
		sock.sendOp(opHeartbeatAck, nil)
	case Silence:
		sock.muted = true
	case Drop:
		sock.muted = true
		sock.enqueueFrame(frame{})
	case closeInvalidSequence, closeSessionTimedOut:
		s.endSession(sock)
		fallthrough
	default:
		sock.sendClose(int(fault))
	}
	s.changed.notify()
}

func (f RESTFault) writeResponse(w http.ResponseWriter) {
	writeHTML := func(status int) {
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, "<html><body>"+http.StatusText(status)+"</body></html>")
	}
	switch f {
	case RateLimited:
		for name, value := range map[string]string{
			"Limit": "5", "Remaining": "0", "Reset-After": "0.05", "Bucket": "fake", "Scope": "user",
		} {
			w.Header().Set("X-RateLimit-"+name, value)
		}
		w.Header().Set("Retry-After", "1")
		writeResponse(w, http.StatusTooManyRequests,
			mustMarshal(object{"message": "You are being rate limited.", "retry_after": 0.05, "global": false}))
	case RateLimitedHTML:
		w.Header().Set("Retry-After", "1")
		writeHTML(http.StatusTooManyRequests)
	case ServerError:
		writeResponse(w, http.StatusInternalServerError, mustMarshal(apiError{Message: "500: Internal Server Error"}))
	case Forbidden:
		writeResponse(w, http.StatusForbidden, mustMarshal(newAPIError(missingPermissions)))
	case Unauthorized:
		writeResponse(w, http.StatusUnauthorized, mustMarshal(newAPIError(unauthorized)))
	case ForbiddenHTML:
		writeHTML(http.StatusForbidden)
	case InvalidForm:
		writeResponse(w, http.StatusBadRequest, mustMarshal(newFormError("1.description", "Must be 100 or fewer in length.")))
	case BadGateway, LostResponse:
		writeHTML(http.StatusBadGateway)
	}
}
