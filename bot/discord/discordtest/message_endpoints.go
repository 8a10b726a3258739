package discordtest

import (
	"cmp"
	"slices"
	"strings"
)

// postMessage implements Create Message. Unlike an interaction response, it requires channel permissions.
func (s *Server) postMessage(r *request, c *Channel) (any, *apiError) {
	params, apiErr := s.parseMessageRequest(r, r.payload)
	if apiErr != nil {
		return nil, apiErr
	}
	if apiErr := c.validatePost(params); apiErr != nil {
		return nil, apiErr
	}
	nonce := params.getNonce()
	if first := s.postsByNonce[nonce]; first != nil && params.EnforceNonce {
		return first.toPayload(), nil
	}
	created := s.newMessage(c, nil, params.Flags)
	created.nonce = nonce
	m, apiErr := s.publishMessage(created, params, channelMentionDefaults)
	if apiErr == nil && nonce != "" {
		s.recordNonce(m)
	}
	return toMessageResult(m, apiErr)
}

// recordNonce indexes m by its nonce, and adds it to the messages of the interaction whose id equals the nonce.
func (s *Server) recordNonce(m *Message) {
	if i := s.interactions[m.nonce]; i != nil {
		i.recordMessage(m)
	}
	s.postsByNonce[m.nonce] = cmp.Or(s.postsByNonce[m.nonce], m)
	if !s.config.Light {
		return
	}
	c := m.Channel
	c.recentNonces = append(c.recentNonces, m.nonce)
	if len(c.recentNonces) > lightRetentionCount {
		delete(s.postsByNonce, c.recentNonces[0])
		c.recentNonces = slices.Delete(c.recentNonces, 0, 1)
	}
}

func (params *messageRequest) getNonce() string {
	if string(params.Nonce) == "null" {
		return ""
	}
	return strings.Trim(string(params.Nonce), `"`)
}

func (c *Channel) validatePost(params *messageRequest) *apiError {
	granted := c.getPermissions(c.server.bot)
	needed := c.getSendPermission()
	if len(params.Embeds.value) > 0 {
		needed |= EmbedLinks
	}
	if len(params.req.files) > 0 {
		needed |= AttachFiles
	}
	switch {
	case c.kind == categoryChannel:
		return newAPIError(wrongChannelType)
	case !granted.has(needed):
		return newAPIError(missingPermissions)
	case c.locked && !granted.has(ManageThreads):
		return newAPIError(threadLocked)
	case params.req.ContentLength > maxRequestSize:
		return newAPIError(requestTooLarge)
	}
	var v validator
	v.require(params.Flags&ephemeralFlag == 0, "flags", "A channel message cannot be ephemeral.")
	v.checkLength("nonce", params.getNonce(), 0, 25)
	return v.toAPIError()
}

func (s *Server) editMessage(r *request, c *Channel) (any, *apiError) {
	m := s.messages[r.PathValue("message_id")]
	if m == nil || !c.hasPublicMessage(m) {
		return nil, newAPIError(unknownMessage)
	}
	params, apiErr := s.parseMessageRequest(r, r.payload)
	if apiErr != nil {
		return nil, apiErr
	}
	return toMessageResult(s.applyEdit(m, params, channelMentionDefaults))
}

func toMessageResult(m *Message, apiErr *apiError) (any, *apiError) {
	if apiErr != nil {
		return nil, apiErr
	}
	return m.toPayload(), nil
}
