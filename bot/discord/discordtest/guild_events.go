package discordtest

// obfuscatedFlag marks a gateway channel that the bot cannot view. Its name and overwrites are placeholders.
const obfuscatedFlag = 1 << 17

// dispatchChange sends an event of the GUILDS intent, unless the bot is not in the guild or the guild is unavailable.
func (g *Guild) dispatchChange(event string, data any) {
	if g != nil && g.hasMember(g.server.bot) && !g.unavailable {
		g.server.dispatchGuildEvent(g, event, data)
	}
}

// dispatchChange sends CHANNEL_<action>, or THREAD_<action> for a thread that the bot can view.
func (c *Channel) dispatchChange(action string) {
	switch {
	case !c.isThread():
		c.guild.dispatchChange("CHANNEL_"+action, c.toGatewayPayload())
	case c.isVisibleTo(c.server.bot):
		c.guild.dispatchChange("THREAD_"+action, c.toGatewayPayload())
	}
}

// updateRoles runs update, then sends CHANNEL_UPDATE for each channel that the bot gained or lost access to.
func (g *Guild) updateRoles(update func()) {
	wasVisible := map[*Channel]bool{}
	for _, c := range g.channels {
		wasVisible[c] = c.isVisibleTo(g.server.bot)
	}
	update()
	for _, c := range g.channels {
		if c.exists() && !c.isThread() && wasVisible[c] != c.isVisibleTo(g.server.bot) {
			c.dispatchChange("UPDATE")
		}
	}
}

func (r *Role) dispatchChange(action string) {
	r.guild.dispatchChange("GUILD_ROLE_"+action, object{"guild_id": r.guild.ID, "role": r.toPayload()})
}

// toGatewayPayload obfuscates a channel that the bot cannot view, as Discord does.
func (c *Channel) toGatewayPayload() channelPayload {
	payload := c.toPayload()
	if !c.isVisibleTo(c.server.bot) {
		payload.Name = "___hidden___"
		payload.Flags = obfuscatedFlag
		payload.Overwrites = []overwrite{{ID: c.getGuildID(), Deny: ViewChannel}}
	}
	return payload
}
