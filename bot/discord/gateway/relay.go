package gateway

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"trackless/bot/discord/rest"
)

// The gateway opcodes that a relay handles.
const (
	opIdentify       = 2
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

const (
	// handshakeFrameCount is the number of frames that discordgo reads while it holds its session lock.
	handshakeFrameCount = 2
	// maxControlFrameSize is an upper bound, in bytes, for non-dispatch frames after the handshake.
	maxControlFrameSize = 256
	// bufferSize fits a burst of interactions in one read.
	bufferSize = 16 << 10
)

var (
	errReconnect        = errors.New("reconnect requested")
	errInvalidSession   = errors.New("the session is no longer valid")
	errHeartbeatTimeout = errors.New("heartbeat acknowledgement timed out")
)

// relay is one connection to Discord, forwarded to discordgo through a pipe. It drops the frames that discordgo
// mishandles, so that every failure reaches discordgo as a closed pipe and reaches the shard as an error.
type relay struct {
	url string
	// parentCtx is cancelled on shutdown, and ctx when this connection ends.
	parentCtx, ctx context.Context
	cancel         context.CancelCauseFunc
	goroutines     sync.WaitGroup

	upstream       *websocket.Conn
	forwardedCount int
	// sentIdentify is whether an IDENTIFY was written to Discord. It may be read after waitForClose returns.
	sentIdentify bool
	// heartbeatTimeout is the maximum interval between heartbeat acknowledgements.
	heartbeatTimeout time.Duration
}

func newRelay(parentCtx context.Context) *relay {
	ctx, cancel := context.WithCancelCause(parentCtx)
	return &relay{parentCtx: parentCtx, ctx: ctx, cancel: cancel}
}

// waitForClose blocks until the connection and its goroutines have ended, and returns the cause.
func (r *relay) waitForClose() error {
	<-r.ctx.Done()
	r.goroutines.Wait()
	return context.Cause(r.ctx)
}

// dialGateway connects to Discord and returns discordgo's end of the pipe.
func (r *relay) dialGateway(_, _ string) (net.Conn, error) {
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment, ReadBufferSize: bufferSize, NetDialContext: r.dialSocket}
	address := strings.TrimRight(r.url, "/") + "/?v=10&encoding=json"
	discord, response, err := dialer.DialContext(r.ctx, address, nil) //nolint:bodyclose // The connection owns it.
	if errors.Is(err, websocket.ErrBadHandshake) {
		return nil, rest.ReadError(response)
	} else if err != nil {
		return nil, err
	}
	r.upstream = discord
	sessionEnd, relayEnd := net.Pipe()
	r.goroutines.Go(func() { r.cancel(r.forwardFrames(relayEnd)) })
	r.goroutines.Go(func() {
		<-r.ctx.Done()
		if r.parentCtx.Err() != nil {
			// A normal closure shows the bot as offline at once. It invalidates the session, so only shutdown sends it.
			closeFrame := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
			_ = discord.WriteControl(websocket.CloseMessage, closeFrame, time.Now().Add(time.Second))
		}
		discord.Close()
		relayEnd.Close()
	})
	return sessionEnd, nil
}

// dialSocket dials a connection whose reads fail when r.ctx is cancelled, even during the WebSocket upgrade.
func (r *relay) dialSocket(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err == nil {
		context.AfterFunc(r.ctx, func() { _ = conn.SetReadDeadline(time.Now()) })
	}
	return conn, err
}

func (r *relay) forwardFrames(pipe net.Conn) error {
	session, err := acceptUpgrade(pipe)
	if err != nil {
		return err
	}
	// The default handler echoes the close code, which could invalidate a resumable session.
	r.upstream.SetCloseHandler(func(int, string) error { return nil })
	r.goroutines.Go(func() { r.cancel(r.forwardOutbound(session)) })
	return r.forwardInbound(session)
}

func (r *relay) forwardOutbound(session *websocket.Conn) error {
	for {
		messageType, frame, err := session.ReadMessage()
		if err != nil {
			return err
		}
		var header struct {
			Op int `json:"op"`
		}
		if json.Unmarshal(frame, &header) == nil && header.Op == opIdentify {
			r.sentIdentify = true
		}
		// Write errors are ignored, because the reader may still receive a close code.
		_ = r.upstream.WriteMessage(messageType, frame)
	}
}

func (r *relay) forwardInbound(session *websocket.Conn) error {
	var frame bytes.Buffer
	for {
		frame.Reset()
		messageType, reader, err := r.upstream.NextReader()
		if err == nil {
			_, err = frame.ReadFrom(reader)
		}
		if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
			return errHeartbeatTimeout
		} else if err != nil {
			return err
		}
		forward, err := r.filterFrame(frame.Bytes())
		if err != nil {
			return err
		}
		if !forward {
			continue
		}
		r.forwardedCount++
		if err := session.WriteMessage(messageType, frame.Bytes()); err != nil {
			return err
		}
	}
}

// filterFrame reports whether to forward frame to discordgo, or returns an error that ends the connection.
func (r *relay) filterFrame(frame []byte) (forward bool, err error) {
	inHandshake := r.forwardedCount < handshakeFrameCount
	if maskEventName(frame) || !inHandshake && len(frame) > maxControlFrameSize {
		return true, nil
	}
	var control struct {
		Op   int             `json:"op"`
		Data json.RawMessage `json:"d"`
	}
	if err := json.Unmarshal(frame, &control); err != nil {
		return false, err
	}
	switch control.Op {
	case opReconnect:
		return false, errReconnect
	case opInvalidSession:
		if string(control.Data) == "true" {
			return false, errReconnect
		}
		return false, errInvalidSession
	case opHello:
		var hello struct {
			Millis int64 `json:"heartbeat_interval"`
		}
		if json.Unmarshal(control.Data, &hello) != nil || hello.Millis <= 0 {
			return false, errors.New("HELLO has no valid heartbeat_interval")
		}
		r.heartbeatTimeout = 2 * time.Duration(hello.Millis) * time.Millisecond
		return true, r.upstream.SetReadDeadline(time.Now().Add(r.heartbeatTimeout))
	case opHeartbeatAck:
		if inHandshake {
			return false, nil
		}
		return true, r.upstream.SetReadDeadline(time.Now().Add(r.heartbeatTimeout))
	}
	return true, nil
}

// maskEventName lower-cases the name of a frequent or large event in frame, and reports whether it did. discordgo then
// treats the event as unknown and delivers its raw JSON without decoding it into unused structs.
func maskEventName(frame []byte) bool {
	for _, name := range [...][2]string{
		{`"t":"INTERACTION_CREATE"`, `"t":"interaction_create"`},
		{`"t":"GUILD_CREATE"`, `"t":"guild_create"`},
	} {
		if index := bytes.Index(frame, []byte(name[0])); index >= 0 {
			copy(frame[index:], name[1])
			return true
		}
	}
	return false
}

func unmaskEventName(name string) string { return strings.ToUpper(name) }

// acceptUpgrade accepts discordgo's WebSocket upgrade request on pipe.
func acceptUpgrade(pipe net.Conn) (*websocket.Conn, error) {
	stream := bufio.NewReadWriter(bufio.NewReader(pipe), bufio.NewWriter(pipe))
	request, err := http.ReadRequest(stream.Reader)
	if err != nil {
		return nil, err
	}
	upgrader := websocket.Upgrader{
		WriteBufferSize: bufferSize,
		Error:           func(http.ResponseWriter, *http.Request, int, error) {},
	}
	return upgrader.Upgrade(pipeResponseWriter{pipe: pipe, stream: stream}, request, nil)
}

// pipeResponseWriter implements only Hijack, the one method that a successful upgrade calls.
type pipeResponseWriter struct {
	http.ResponseWriter
	pipe   net.Conn
	stream *bufio.ReadWriter
}

func (h pipeResponseWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return h.pipe, h.stream, nil
}
