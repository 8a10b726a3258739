package discordtest

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"
)

// ResponseType is the type of an interaction's first response.
type ResponseType int

// The interaction callback types.
const (
	Replied            ResponseType = 4
	Deferred           ResponseType = 5
	DeferredUpdate     ResponseType = 6
	Updated            ResponseType = 7
	AutocompleteResult ResponseType = 8
	OpenedModal        ResponseType = 9
)

func (t InteractionType) allowsResponse(response ResponseType) bool {
	switch response {
	case Replied, Deferred, OpenedModal:
		return t == CommandInteraction || t == ComponentInteraction
	case DeferredUpdate, Updated:
		return t == ComponentInteraction
	}
	return response == AutocompleteResult && t == AutocompleteInteraction
}

func (s *Server) handleCallback(r *request) (any, *apiError) {
	i := s.findInteraction(r.PathValue("interaction_token"))
	switch {
	case i == nil || i.ID != r.PathValue("interaction_id"):
		return nil, newAPIError(unknownInteraction)
	case i.isAcknowledged():
		apiErr := newAPIError(alreadyAcknowledged)
		apiErr.violation = !i.responseLost
		apiErr.detail = " " + i.String()
		return nil, apiErr
	}
	var body struct {
		Type ResponseType    `json:"type"`
		Data json.RawMessage `json:"data"`
	}
	if apiErr := decodeJSON(r.payload, &body); apiErr != nil {
		return nil, apiErr
	}
	if i.isPastAckDeadline() {
		apiErr := newAPIError(unknownInteraction)
		apiErr.violation = body.Type != Deferred // A bot may send a deferral to detect expiry.
		apiErr.detail = ": too late for " + i.String()
		return nil, apiErr
	}
	if !i.kind.allowsResponse(body.Type) {
		return nil, newFormError("type", "Type %d cannot answer an interaction of type %d.", body.Type, i.kind)
	}
	if apiErr := s.applyCallback(i, body.Type, r, body.Data); apiErr != nil {
		return nil, apiErr
	}
	i.response = Response{Type: body.Type, Latency: time.Since(i.createdAt), Choices: i.response.Choices, Raw: r.payload}
	i.responseLost = r.responseLost
	i.changed.notify()
	if r.URL.RawQuery != "" && r.URL.Query().Get("with_response") == "true" {
		return i.toCallbackPayload(), nil
	}
	return nil, nil
}

func (i *Interaction) toCallbackPayload() object {
	resource := object{"type": i.response.Type}
	if i.original != nil {
		resource["message"] = i.original.toPayload()
	}
	return object{"interaction": object{"id": i.ID, "type": i.kind}, "resource": resource}
}

func (s *Server) applyCallback(i *Interaction, response ResponseType, r *request, data json.RawMessage) *apiError {
	if len(data) == 0 || string(data) == "null" {
		data = json.RawMessage("{}")
	}
	switch response {
	case AutocompleteResult:
		return i.handleAutocomplete(data)
	case OpenedModal:
		var m modal
		return cmp.Or(decodeJSON(data, &m), m.validate())
	case DeferredUpdate:
		i.original = i.source
		return nil
	}
	params, apiErr := s.parseMessageRequest(r, data)
	if apiErr != nil {
		return apiErr
	}
	var m *Message
	switch {
	case response == Deferred:
		return s.deferReply(i, params)
	case response == Replied:
		m, apiErr = s.publishMessage(s.newOriginalMessage(i, params.Flags), params, interactionMentionDefaults)
	case i.source == nil || s.getCurrentVersion(i.source) == nil:
		apiErr = newAPIError(unknownMessage)
	default:
		m, apiErr = s.applyEdit(s.getCurrentVersion(i.source), params, interactionMentionDefaults)
	}
	if apiErr == nil {
		i.original = m
		i.recordMessage(m)
	}
	return apiErr
}

func (i *Interaction) handleAutocomplete(data json.RawMessage) *apiError {
	var body struct {
		Choices []Choice `json:"choices"`
	}
	if apiErr := decodeJSON(data, &body); apiErr != nil {
		return apiErr
	}
	var v validator
	v.require(body.Choices != nil, "choices", "This field is required.")
	v.checkChoices("choices", body.Choices, i.focusedType)
	i.response.Choices = body.Choices
	return v.toAPIError()
}

func (s *Server) newOriginalMessage(i *Interaction, flags int) Message {
	m := s.newMessage(i.actor.Channel, i.actor.User, flags)
	if i.kind == CommandInteraction {
		m.Command = i.name
		m.Options = i.options
	}
	return m
}

func (s *Server) deferReply(i *Interaction, params *messageRequest) *apiError {
	if params.Flags&^ephemeralFlag != 0 {
		return newFormError("flags", "A deferred response can only be ephemeral.")
	}
	m := s.newOriginalMessage(i, params.Flags|loadingFlag)
	m.Raw = params.raw
	i.original = &m
	s.storeMessage(i.original)
	return nil
}

// getCurrentVersion returns the current version of m, or nil if it has been deleted.
func (s *Server) getCurrentVersion(m *Message) *Message {
	if m == nil || s.config.Light || m.owner != nil && m.owner.isProbe() {
		return m
	}
	return s.messages[m.ID]
}

func (s *Server) resolveWebhook(r *request) (*Interaction, *apiError) {
	i := s.findInteraction(r.PathValue("webhook_token"))
	switch {
	case i == nil || r.PathValue("webhook_id") != AppID || !i.isAcknowledged() || i.kind == AutocompleteInteraction:
		return nil, newAPIError(unknownWebhook)
	case time.Since(i.createdAt) > s.config.TokenLifetime:
		return nil, newAPIError(expiredToken)
	case !i.actor.Channel.exists():
		return nil, newAPIError(unknownChannel)
	}
	return i, nil
}

func (s *Server) createFollowUp(r *request, i *Interaction) (any, *apiError) {
	params, apiErr := s.parseMessageRequest(r, r.payload)
	if apiErr != nil {
		return nil, apiErr
	}
	// The first follow-up after a deferral replaces the placeholder, and inherits its visibility.
	if m := s.getCurrentVersion(i.original); m != nil && m.IsLoading() {
		return i.recordResult(s.applyEdit(m, params, interactionMentionDefaults))
	}
	followUp := s.newMessage(i.actor.Channel, i.actor.User, params.Flags)
	return i.recordResult(s.publishMessage(followUp, params, interactionMentionDefaults))
}

func (i *Interaction) recordResult(m *Message, apiErr *apiError) (any, *apiError) {
	if apiErr == nil {
		i.recordMessage(m)
	}
	return toMessageResult(m, apiErr)
}

func (i *Interaction) recordMessage(m *Message) {
	if i.original != nil && i.original.ID == m.ID {
		i.original = m
	}
	i.messages = append(i.messages, m)
	i.changed.notify()
}

// reply is a message together with the interaction that it responds to.
type reply struct {
	interaction *Interaction
	message     *Message
}

// resolveReply returns the requested message if the request's interaction token grants access to it.
func (s *Server) resolveReply(r *request) (reply, *apiError) {
	i, apiErr := s.resolveWebhook(r)
	if apiErr != nil {
		return reply{}, apiErr
	}
	var m *Message
	id := r.PathValue("message_id")
	// A message with a nonce was sent by Create Message, so it does not belong to the webhook.
	isRequested := func(m *Message) bool { return m.ID == id && m.nonce == "" }
	if id == "@original" || i.original != nil && id == i.original.ID {
		m = i.original
	} else if index := slices.IndexFunc(i.messages, isRequested); index >= 0 {
		m = i.messages[index]
	}
	if m = s.getCurrentVersion(m); m == nil {
		return reply{}, newAPIError(unknownMessage)
	}
	return reply{i, m}, nil
}

func (s *Server) getReply(_ *request, target reply) (any, *apiError) {
	return target.message.toPayload(), nil
}

func (s *Server) editReply(r *request, target reply) (any, *apiError) {
	params, apiErr := s.parseMessageRequest(r, r.payload)
	if apiErr != nil {
		return nil, apiErr
	}
	return target.interaction.recordResult(s.applyEdit(target.message, params, interactionMentionDefaults))
}

func (s *Server) deleteReply(_ *request, target reply) (any, *apiError) {
	delete(s.messages, target.message.ID)
	if i := target.interaction; i.original != nil && i.original.ID == target.message.ID {
		i.original = nil
	}
	return nil, nil
}
