package discordtest

import "slices"

func (s *Server) getGateway(*request) (any, *apiError) { return object{"url": s.getGatewayURL()}, nil }

func (s *Server) getGatewayBot(*request) (any, *apiError) {
	return object{"url": s.getGatewayURL(), "shards": s.config.ShardCount, "session_start_limit": object{
		"total": dailyIdentifyLimit, "remaining": max(0, s.config.RemainingIdentifies-s.stats.Identifies),
		"reset_after": 24 * 60 * 60 * 1000, "max_concurrency": s.config.ShardCount,
	}}, nil
}

func (s *Server) getSelf(*request) (any, *apiError) { return s.bot.toPayload(), nil }

func (s *Server) getApplication(*request) (any, *apiError) {
	return object{"id": AppID, "name": s.bot.Name, "bot": s.bot.toPayload(), "bot_public": true, "flags": 0}, nil
}

func (s *Server) resolveChannel(r *request) (*Channel, *apiError) {
	c := s.channels[r.PathValue("channel_id")]
	switch {
	case c == nil:
		return nil, newAPIError(unknownChannel)
	case !c.isVisibleTo(s.bot):
		return nil, newAPIError(missingAccess)
	}
	return c, nil
}

func (s *Server) getChannel(_ *request, c *Channel) (any, *apiError) {
	return c.toPayload(), nil
}

func (s *Server) listThreadMembers(r *request) ([]object, *apiError) {
	c, apiErr := s.resolveChannel(r)
	if apiErr != nil {
		return nil, apiErr
	}
	if !c.isThread() {
		return nil, newAPIError(wrongChannelType)
	}
	members := []object{}
	for _, user := range c.members {
		member := object{"id": c.ID, "user_id": user.ID, "join_timestamp": fixedTimestamp, "flags": 0}
		if r.URL.Query().Get("with_member") == "true" {
			member["member"] = c.guild.toMemberPayload(user)
		}
		members = append(members, member)
	}
	return members, nil
}

func (s *Server) getThreadMembers(_ *request, members []object) (any, *apiError) {
	if !s.config.MembersIntent {
		return nil, newAPIError(missingAccess)
	}
	return members, nil
}

func (s *Server) getThreadMember(r *request, members []object) (any, *apiError) {
	n := slices.IndexFunc(members, func(member object) bool { return member["user_id"] == r.PathValue("user_id") })
	if n < 0 {
		return nil, newAPIError(unknownMember)
	}
	return members[n], nil
}

func (s *Server) resolveGuild(r *request) (*Guild, *apiError) {
	for _, g := range s.guilds {
		if g.ID == r.PathValue("guild_id") && g.hasMember(s.bot) {
			return g, nil
		}
	}
	return nil, newAPIError(unknownGuild)
}

func (s *Server) getGuild(_ *request, g *Guild) (any, *apiError) {
	return g.toPayload(), nil
}

func (s *Server) getRoles(_ *request, g *Guild) (any, *apiError) {
	return g.toRolePayloads(), nil
}

func (s *Server) getMember(r *request, g *Guild) (any, *apiError) {
	user := s.users[r.PathValue("user_id")]
	if !g.hasMember(user) {
		return nil, newAPIError(unknownMember)
	}
	return g.toMemberPayload(user), nil
}
