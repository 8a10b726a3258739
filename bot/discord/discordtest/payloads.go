package discordtest

import (
	"encoding/json"
	"maps"
	"strings"
)

// object is a JSON object. Payloads on the hot path use structs instead, which encode faster.
type object = map[string]any

const fixedTimestamp = "2020-01-01T00:00:00+00:00"

// mustMarshal encodes the fake server's own values, for which encoding cannot fail.
func mustMarshal(value any) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

// emptyIfNil creates a nil slice encode as [].
func emptyIfNil[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

func compareUserIDs(a, fixture *User) int { return strings.Compare(a.ID, fixture.ID) }

type userPayload struct {
	ID            string `json:"id"`
	Username      string `json:"username"`
	GlobalName    string `json:"global_name"`
	Discriminator string `json:"discriminator"`
	Bot           bool   `json:"bot,omitempty"`
}

func (u *User) toPayload() *userPayload {
	return &userPayload{u.ID, strings.ToLower(u.Name), u.Name, "0", u.ID == AppID}
}

type memberPayload struct {
	GuildID     string       `json:"guild_id,omitempty"`
	User        *userPayload `json:"user,omitempty"`
	Roles       []string     `json:"roles"`
	JoinedAt    string       `json:"joined_at"`
	Permissions Permissions  `json:"permissions,omitempty"`
}

func (g *Guild) toMemberPayload(user *User) *memberPayload {
	return &memberPayload{User: user.toPayload(), Roles: getRoleIDs(g.members[user]), JoinedAt: fixedTimestamp}
}

type channelPayload struct {
	ID             string         `json:"id"`
	Type           channelType    `json:"type"`
	Name           string         `json:"name,omitempty"`
	GuildID        string         `json:"guild_id,omitempty"`
	ParentID       string         `json:"parent_id,omitempty"`
	Overwrites     []overwrite    `json:"permission_overwrites,omitzero"`
	Thread         object         `json:"thread_metadata,omitempty"`
	MemberCount    int            `json:"member_count,omitempty"`
	Recipients     []*userPayload `json:"recipients,omitempty"`
	Permissions    Permissions    `json:"permissions,omitempty"`
	AppPermissions *Permissions   `json:"app_permissions,omitempty"`
	Flags          int            `json:"flags"`
}

// toPartialPayload is the partial channel of an interaction, which has no overwrites.
func (c *Channel) toPartialPayload() channelPayload {
	payload := channelPayload{ID: c.ID, Type: c.kind, Name: c.Name, GuildID: c.getGuildID()}
	if c.parent != nil {
		payload.ParentID = c.parent.ID
	}
	if c.isThread() {
		payload.Thread = object{
			"archived": c.archived, "locked": c.locked,
			"auto_archive_duration": 1440, "archive_timestamp": fixedTimestamp,
		}
	}
	if c.kind == dmChannel {
		payload.Recipients = []*userPayload{c.members[0].toPayload()}
	}
	return payload
}

func (c *Channel) toPayload() channelPayload {
	payload := c.toPartialPayload()
	if c.guild != nil && !c.isThread() {
		payload.Overwrites = emptyIfNil(c.overwrites)
	}
	if c.isThread() {
		payload.MemberCount = len(c.members)
	}
	return payload
}

func (r *Role) toPayload() object {
	return object{"id": r.ID, "name": r.Name, "permissions": r.permissions}
}

func (g *Guild) toRolePayloads() []object {
	roles := make([]object, len(g.roles))
	for i, role := range g.roles {
		roles[i] = role.toPayload()
		roles[i]["position"] = i
	}
	return roles
}

func (g *Guild) toPayload() object {
	return object{"id": g.ID, "name": g.Name, "owner_id": g.Owner.ID, "roles": g.toRolePayloads()}
}

func (g *Guild) toUnavailablePayload() object { return object{"id": g.ID, "unavailable": true} }

// toGatewayPayload is the guild of GUILD_CREATE. Without a privileged intent, its only listed member is the bot.
func (g *Guild) toGatewayPayload() object {
	channels := []channelPayload{}
	threads := []channelPayload{}
	for _, c := range g.channels {
		switch {
		case !c.exists():
		case !c.isThread():
			channels = append(channels, c.toGatewayPayload())
		case c.isVisibleTo(g.server.bot) && !c.archived:
			threads = append(threads, c.toPayload())
		}
	}
	payload := g.toPayload()
	maps.Copy(payload, object{
		"channels": channels, "threads": threads, "joined_at": fixedTimestamp,
		"members": []*memberPayload{g.toMemberPayload(g.server.bot)}, "member_count": len(g.members),
	})
	return payload
}

type messagePayload struct {
	ID        string       `json:"id"`
	ChannelID string       `json:"channel_id"`
	Type      int          `json:"type"`
	Author    *userPayload `json:"author"`
	Timestamp string       `json:"timestamp"`
	Body
	Attachments []File `json:"attachments"`
}

func (m *Message) toPayload() *messagePayload {
	body := m.Body
	body.Embeds = emptyIfNil(body.Embeds)
	body.Components = emptyIfNil(body.Components)
	return &messagePayload{
		ID: m.ID, ChannelID: m.Channel.ID, Author: m.Channel.server.bot.toPayload(), Timestamp: fixedTimestamp,
		Body: body, Attachments: emptyIfNil(m.Files),
	}
}

type interactionPayload struct {
	ID             string          `json:"id"`
	ApplicationID  string          `json:"application_id"`
	Type           InteractionType `json:"type"`
	Token          string          `json:"token"`
	Version        int             `json:"version"`
	Data           any             `json:"data"`
	GuildID        string          `json:"guild_id,omitempty"`
	ChannelID      string          `json:"channel_id"`
	Channel        channelPayload  `json:"channel"`
	Member         *memberPayload  `json:"member,omitempty"`
	User           *userPayload    `json:"user,omitempty"`
	Message        *messagePayload `json:"message,omitempty"`
	AppPermissions Permissions     `json:"app_permissions"`
	Locale         string          `json:"locale"`
	Context        int             `json:"context"`
	Entitlements   [0]int          `json:"entitlements"`
	Owners         struct {
		Guild string `json:"0"`
	} `json:"authorizing_integration_owners"`
	SizeLimit int `json:"attachment_size_limit"`
}

func (i *Interaction) toPayload(data any) interactionPayload {
	user := i.actor.User
	c := i.actor.Channel
	payload := interactionPayload{
		ID: i.ID, ApplicationID: AppID, Type: i.kind, Token: i.Token, Version: 1, Data: data,
		GuildID: c.getGuildID(), ChannelID: c.ID, Channel: c.toPartialPayload(),
		AppPermissions: c.getPermissions(c.server.bot), Locale: "en-GB", SizeLimit: maxFileSize,
	}
	if i.source != nil {
		payload.Message = i.source.toPayload()
	}
	if c.guild == nil {
		payload.User = user.toPayload()
		payload.Context = dmContext
		payload.Owners.Guild = "0"
		return payload
	}
	payload.Member = c.guild.toMemberPayload(user)
	payload.Owners.Guild = c.guild.ID
	payload.Member.Permissions = c.getPermissions(user)
	return payload
}
