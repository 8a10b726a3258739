package discordtest

import (
	"encoding/json"
	"net/http"
	"strings"
	"time"
)

// Route is a method and a path, spelt as in Discord's OpenAPI description.
type Route string

// The routes that the fake server serves. Any other request is a violation.
const (
	// AnyRoute matches every route in [Server.FailNext].
	AnyRoute Route = ""

	Callback    Route = "POST /interactions/{interaction_id}/{interaction_token}/callback"
	FollowUp    Route = "POST /webhooks/{webhook_id}/{webhook_token}"
	GetReply    Route = "GET /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
	EditReply   Route = "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
	DeleteReply Route = "DELETE /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"

	PostMessage Route = "POST /channels/{channel_id}/messages"
	EditMessage Route = "PATCH /channels/{channel_id}/messages/{message_id}"

	GetCommands      Route = "GET /applications/{application_id}/commands"
	PutCommands      Route = "PUT /applications/{application_id}/commands"
	GetGuildCommands Route = "GET /applications/{application_id}/guilds/{guild_id}/commands"
	PutGuildCommands Route = "PUT /applications/{application_id}/guilds/{guild_id}/commands"

	// DialGateway is the WebSocket upgrade. It is valid only in [Server.FailNext].
	DialGateway Route = "GET /ws"

	GetGateway          Route = "GET /gateway"
	GetGatewayBot       Route = "GET /gateway/bot"
	GetSelf             Route = "GET /users/@me"
	GetApplication      Route = "GET /applications/@me"
	GetOAuthApplication Route = "GET /oauth2/applications/@me"
	GetChannel          Route = "GET /channels/{channel_id}"
	GetThreadMembers    Route = "GET /channels/{channel_id}/thread-members"
	GetThreadMember     Route = "GET /channels/{channel_id}/thread-members/{user_id}"
	GetGuild            Route = "GET /guilds/{guild_id}"
	GetRoles            Route = "GET /guilds/{guild_id}/roles"
	GetMember           Route = "GET /guilds/{guild_id}/members/{user_id}"
)

func (r Route) needsBotToken() bool {
	return r != GetGateway && r != Callback && !strings.Contains(string(r), "/webhooks/")
}

// endpoint runs under the lock. It returns the value to encode, or nil for 204.
type endpoint func(*request) (any, *apiError)

// withResource returns an endpoint that resolves the resource in the request path, and passes it to serve.
func withResource[T any](resolve func(*request) (T, *apiError), serve func(*request, T) (any, *apiError)) endpoint {
	return func(r *request) (any, *apiError) {
		resource, apiErr := resolve(r)
		if apiErr != nil {
			return nil, apiErr
		}
		return serve(r, resource)
	}
}

func (s *Server) newHandler() http.Handler {
	mux := http.NewServeMux()
	for route, serve := range map[Route]endpoint{
		Callback:            s.handleCallback,
		FollowUp:            withResource(s.resolveWebhook, s.createFollowUp),
		GetReply:            withResource(s.resolveReply, s.getReply),
		EditReply:           withResource(s.resolveReply, s.editReply),
		DeleteReply:         withResource(s.resolveReply, s.deleteReply),
		PostMessage:         withResource(s.resolveChannel, s.postMessage),
		EditMessage:         withResource(s.resolveChannel, s.editMessage),
		GetCommands:         withResource(s.resolveScope, s.getCommands),
		GetGuildCommands:    withResource(s.resolveScope, s.getCommands),
		PutCommands:         withResource(s.resolveScope, s.putCommands),
		PutGuildCommands:    withResource(s.resolveScope, s.putCommands),
		GetGateway:          s.getGateway,
		GetGatewayBot:       s.getGatewayBot,
		GetSelf:             s.getSelf,
		GetApplication:      s.getApplication,
		GetOAuthApplication: s.getApplication,
		GetChannel:          withResource(s.resolveChannel, s.getChannel),
		GetThreadMembers:    withResource(s.listThreadMembers, s.getThreadMembers),
		GetThreadMember:     withResource(s.listThreadMembers, s.getThreadMember),
		GetGuild:            withResource(s.resolveGuild, s.getGuild),
		GetRoles:            withResource(s.resolveGuild, s.getRoles),
		GetMember:           withResource(s.resolveGuild, s.getMember),
	} {
		for _, prefix := range []string{" /api/v9/", " /api/v10/"} {
			mux.HandleFunc(strings.Replace(string(route), " /", prefix, 1), s.wrapEndpoint(route, serve))
		}
	}
	mux.HandleFunc("GET /ws", s.serveGateway)
	mux.HandleFunc("GET /ws/", s.serveGateway)
	mux.HandleFunc("GET /attachments/{id}/{name}", s.serveUpload)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		status, body := s.encodeError(Route(r.Method+" "+r.URL.Path), newAPIError(routeNotFound))
		s.mu.Unlock()
		writeResponse(w, status, body)
	})
	return mux
}

func (s *Server) wrapEndpoint(route Route, serve endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		req, apiErr := s.readRequest(route, r)
		fault, latency := s.takeRESTFault(route)
		time.Sleep(latency)
		w.Header().Set("Date", s.getTime().UTC().Format(http.TimeFormat))
		if fault != 0 && fault != LostResponse {
			fault.writeResponse(w)
			return
		}
		req.responseLost = fault == LostResponse
		status, body := s.callEndpoint(route, serve, req, apiErr)
		if req.responseLost {
			fault.writeResponse(w)
			return
		}
		writeResponse(w, status, body)
	}
}

func (s *Server) callEndpoint(route Route, serve endpoint, req *request, apiErr *apiError) (int, json.RawMessage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.changed.notify()
	s.stats.Calls[route]++
	if route.needsBotToken() && (s.faults.tokenRevoked || req.Header.Get("Authorization") != "Bot "+Token) {
		apiErr = newAPIError(unauthorized)
	}
	var value any
	if apiErr == nil {
		value, apiErr = serve(req)
	}
	if apiErr != nil {
		return s.encodeError(route, apiErr)
	}
	if req.specErr != nil {
		s.recordViolation("%s: does not match the OpenAPI description: %v", route, req.specErr)
	}
	if value == nil {
		return http.StatusNoContent, nil
	}
	return http.StatusOK, mustMarshal(value)
}

func (s *Server) encodeError(route Route, r *apiError) (int, json.RawMessage) {
	if r.violation {
		s.recordViolation("%s: %d %s%s", route, r.Code, r.Message, r.detail)
	}
	return r.status, mustMarshal(r)
}

func writeResponse(w http.ResponseWriter, status int, body json.RawMessage) {
	if body != nil {
		w.Header().Set("Content-Type", "application/json")
	}
	w.WriteHeader(status)
	_, _ = w.Write(body) // The client may have disconnected.
}
