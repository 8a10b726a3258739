package discordtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// optional distinguishes an omitted field, which an edit preserves, from a null or empty one, which it clears.
type optional[T any] struct {
	present bool
	value   T
}

func (o *optional[T]) UnmarshalJSON(data []byte) error {
	o.present = true
	return json.Unmarshal(data, &o.value)
}

func (o optional[T]) getOr(previous T) T {
	if o.present {
		return o.value
	}
	return previous
}

// messageRequest is the body of a request that creates or edits a message.
type messageRequest struct {
	Content         optional[string]      `json:"content"`
	Embeds          optional[[]Embed]     `json:"embeds"`
	Components      optional[[]Component] `json:"components"`
	Attachments     []attachment          `json:"attachments"`
	AllowedMentions *allowedMentions      `json:"allowed_mentions"`
	Flags           int                   `json:"flags"`
	Nonce           json.RawMessage       `json:"nonce"`
	EnforceNonce    bool                  `json:"enforce_nonce"`

	raw json.RawMessage
	req *request
}

type attachment struct {
	ID          json.Number `json:"id"`
	Filename    string      `json:"filename"`
	Description string      `json:"description"`
}

func (s *Server) parseMessageRequest(r *request, raw json.RawMessage) (*messageRequest, *apiError) {
	params := &messageRequest{raw: raw, req: r}
	if s.config.Light {
		scanField(raw, `"flags":`, &params.Flags)
		scanField(raw, `"nonce":`, &params.Nonce)
		scanField(raw, `"enforce_nonce":`, &params.EnforceNonce)
		return params, nil
	}
	var keys map[string]json.RawMessage
	if apiErr := cmp.Or(decodeJSON(raw, params), decodeJSON(raw, &keys)); apiErr != nil {
		return nil, apiErr
	}
	const known = "content embeds components attachments allowed_mentions flags nonce enforce_nonce tts message_reference"
	for key := range keys {
		if !slices.Contains(strings.Fields(known), key) {
			s.recordViolation("a message has the key %q, which Discord would ignore", key)
		}
	}
	return params, nil
}

// scanField decodes the scalar after key without parsing the rest of raw. Only a real key can match, because quotes
// are escaped inside JSON strings.
func scanField(raw []byte, key string, target any) {
	if _, rest, found := bytes.Cut(raw, []byte(key)); found {
		_ = json.Unmarshal(rest[:max(0, bytes.IndexAny(rest, ",}"))], target) // Light mode does not validate.
	}
}

// newMessage returns an empty message. Edits cannot change its visibility.
func (s *Server) newMessage(c *Channel, owner *User, flags int) Message {
	return Message{ID: s.newEventID(), Channel: c, owner: owner, Flags: flags}
}

// applyEdit publishes a new version of m.
func (s *Server) applyEdit(m *Message, params *messageRequest, pings mentionKinds) (*Message, *apiError) {
	if m.Channel.archived {
		return nil, newAPIError(threadArchived)
	}
	if params.Flags&ephemeralFlag != 0 && !m.IsEphemeral() {
		s.recordViolation("an ephemeral message was shown to everyone, because it edited a public one: %s", params.raw)
	}
	next := *m
	next.Edited = true
	next.Flags &^= loadingFlag
	return s.publishMessage(next, params, pings)
}

// publishMessage applies the request's fields to m, validates the result and stores it.
func (s *Server) publishMessage(m Message, params *messageRequest, pings mentionKinds) (*Message, *apiError) {
	m.Raw = params.raw
	if s.config.Light {
		m.Files = params.req.files
		return &m, nil
	}
	var v validator
	m.Content = params.Content.getOr(m.Content)
	m.Embeds = params.Embeds.getOr(m.Embeds)
	m.Components = params.Components.getOr(m.Components)
	m.Files = s.mergeAttachments(&v, m, params)
	v.require(params.Flags&^(suppressEmbedsFlag|ephemeralFlag|suppressNotificationsFlag) == 0,
		"flags", "Flags %d cannot be set.", params.Flags)
	v.checkMentions(params.AllowedMentions)
	if apiErr := v.checkMessage(&m); apiErr != nil {
		return nil, apiErr
	}
	s.storeMessage(&m)
	m.Pinged = m.findPingedUsers(params.AllowedMentions, pings)
	return &m, nil
}

func (s *Server) storeMessage(m *Message) {
	if s.config.Light || m.owner != nil && m.owner.isProbe() {
		return
	}
	if m.Channel.archived {
		m.Channel.archived = false
		m.Channel.dispatchChange("UPDATE")
	}
	m.Viewers = []*User{m.owner}
	if !m.IsEphemeral() {
		m.Viewers = m.Channel.listViewers()
	}
	s.messages[m.ID] = m
	s.history = append(s.history, m)
}

// mergeAttachments returns m's files with the uploaded ones appended. If attachments is present, only the files that it
// lists are kept.
func (s *Server) mergeAttachments(v *validator, m Message, params *messageRequest) []File {
	findIndex := func(file File) int {
		return slices.IndexFunc(params.Attachments, func(a attachment) bool { return a.ID.String() == file.ID })
	}
	for n, a := range params.Attachments {
		known := slices.ContainsFunc(slices.Concat(m.Files, params.req.files), func(file File) bool {
			return file.ID == a.ID.String()
		})
		v.require(known, appendIndex("attachments", n), "Attachment data not found.")
	}
	files := slices.DeleteFunc(slices.Clone(m.Files), func(file File) bool {
		return params.Attachments != nil && findIndex(file) < 0
	})
	for _, file := range params.req.files {
		if n := findIndex(file); n >= 0 {
			file.Name = cmp.Or(params.Attachments[n].Filename, file.Name)
			file.Alt = params.Attachments[n].Description
		} else if m.Edited && params.Attachments != nil && params.req.isV10() {
			s.recordViolation("%s was dropped from an edit, because attachments does not list it", file.Name)
			continue
		}
		file.ID = s.newEventID()
		files = append(files, file)
	}
	return files
}
