package discordtest

import (
	"slices"
	"strconv"
)

// Permissions is Discord's bit set.
type Permissions uint64

// The permissions that the fake server acts on.
const (
	Administrator Permissions = 1 << 3
	ManageGuild   Permissions = 1 << 5
	ViewChannel   Permissions = 1 << 10
	SendMessages  Permissions = 1 << 11
	EmbedLinks    Permissions = 1 << 14
	AttachFiles   Permissions = 1 << 15
	UseCommands   Permissions = 1 << 31
	ManageThreads Permissions = 1 << 34
	SendInThreads Permissions = 1 << 38

	// DefaultPermissions is what @everyone has in a new guild.
	DefaultPermissions = ViewChannel | SendMessages | EmbedLinks | AttachFiles | UseCommands | SendInThreads

	allPermissions Permissions = 1<<51 - 1
)

// MarshalText writes the set as Discord does, as a decimal string.
func (p Permissions) MarshalText() ([]byte, error) {
	return strconv.AppendUint(nil, uint64(p), 10), nil
}

func (p Permissions) has(required Permissions) bool { return p&required == required }

type channelType int

const (
	textChannel     channelType = 0
	dmChannel       channelType = 1
	categoryChannel channelType = 4
	publicThread    channelType = 11
	privateThread   channelType = 12
)

// Channel is a text channel, a thread or a DM.
type Channel struct {
	ID, Name string

	server             *Server
	kind               channelType
	guild              *Guild   // nil in a DM
	parent             *Channel // a thread's channel, or a channel's category
	overwrites         []overwrite
	members            []*User // of a thread or DM
	archived, locked   bool
	recentInteractions []*Interaction // light mode only: the eviction order for Server.interactions
	recentNonces       []string       // light mode only: the eviction order for Server.postsByNonce
}

type overwrite struct {
	ID    string      `json:"id"`
	Type  int         `json:"type"` // 0 for a role, 1 for a member
	Allow Permissions `json:"allow"`
	Deny  Permissions `json:"deny"`
}

// AddChannel creates a text channel that @everyone can use. It is inside a category, so it has a parent_id that must
// not be mistaken for a thread's.
func (g *Guild) AddChannel(name string) *Channel {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	if len(g.channels) == 0 {
		g.server.addChannel(&Channel{Name: "Text channels", kind: categoryChannel, guild: g})
	}
	return g.server.addChannel(&Channel{Name: name, kind: textChannel, guild: g, parent: g.channels[0]})
}

// AddThread creates a public thread.
func (c *Channel) AddThread(name string) *Channel { return c.addThread(name, publicThread, nil) }

// AddPrivateThread creates a thread for its members and those with [ManageThreads]. The bot is in it only if listed.
func (c *Channel) AddPrivateThread(name string, members ...*User) *Channel {
	return c.addThread(name, privateThread, slices.Clone(members))
}

func (c *Channel) addThread(name string, kind channelType, members []*User) *Channel {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	return c.server.addChannel(&Channel{Name: name, kind: kind, guild: c.guild, parent: c, members: members})
}

// DM returns the user's direct message channel with the bot.
func (u *User) DM() *Channel {
	s := u.server
	s.mu.Lock()
	defer s.mu.Unlock()
	if u.dm == nil {
		u.dm = s.addChannel(&Channel{kind: dmChannel, members: []*User{u, s.bot}})
	}
	return u.dm
}

func (s *Server) addChannel(c *Channel) *Channel {
	c.ID = s.newEntityID()
	c.server = s
	s.channels[c.ID] = c
	if c.guild != nil {
		c.guild.channels = append(c.guild.channels, c)
		c.dispatchChange("CREATE")
	}
	return c
}

// SetRoleOverwrite replaces the channel's overwrite for role. Threads inherit their parent's overwrites.
func (c *Channel) SetRoleOverwrite(role *Role, allow, deny Permissions) {
	c.setOverwrite(overwrite{role.ID, 0, allow, deny})
}

// SetMemberOverwrite replaces the channel's overwrite for a member.
func (c *Channel) SetMemberOverwrite(user *User, allow, deny Permissions) {
	c.setOverwrite(overwrite{user.ID, 1, allow, deny})
}

func (c *Channel) setOverwrite(o overwrite) {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	c.overwrites = append(slices.DeleteFunc(c.overwrites, func(old overwrite) bool { return old.ID == o.ID }), o)
	c.dispatchChange("UPDATE")
}

// Restrict denies [ViewChannel] to @everyone and allows it to users. Include the bot if it must post there.
func (c *Channel) Restrict(users ...*User) {
	c.SetRoleOverwrite(c.guild.Everyone, 0, ViewChannel)
	for _, user := range users {
		c.SetMemberOverwrite(user, ViewChannel, 0)
	}
}

// SetMembers replaces a thread's members.
func (c *Channel) SetMembers(members ...*User) {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	wasVisible := c.isVisibleTo(c.server.bot)
	c.members = slices.Clone(members)
	if !wasVisible {
		c.dispatchChange("CREATE")
	}
}

// SetThreadState archives or locks a thread. An archived thread rejects edits until a new message unarchives it.
func (c *Channel) SetThreadState(archived, locked bool) {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	c.archived = archived
	c.locked = locked
	c.dispatchChange("UPDATE")
}

// Delete removes the channel and its threads, with no event for the threads. Their messages stay in the history.
func (c *Channel) Delete() {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	c.dispatchChange("DELETE")
	for id, other := range c.server.channels {
		if other == c || other.parent == c {
			delete(c.server.channels, id)
		}
	}
}

func (c *Channel) exists() bool { return c.server.channels[c.ID] != nil }

func (c *Channel) isThread() bool { return c.kind == publicThread || c.kind == privateThread }

func (c *Channel) getGuildID() string {
	if c.guild == nil {
		return ""
	}
	return c.guild.ID
}

func (c *Channel) isVisibleTo(user *User) bool { return c.getPermissions(user).has(ViewChannel) }

// getSendPermission returns the permission required to post in c.
func (c *Channel) getSendPermission() Permissions {
	if c.isThread() {
		return SendInThreads
	}
	return SendMessages
}

func (c *Channel) getPermissions(user *User) Permissions {
	switch {
	case user.isProbe(), c.guild == nil && slices.Contains(c.members, user):
		return DefaultPermissions
	case c.guild == nil || !c.guild.hasMember(user):
		return 0
	case !c.isThread():
		return c.applyOverwrites(user, c.guild.members[user])
	}
	inherited := c.parent.getPermissions(user)
	if c.kind == privateThread && !inherited.has(ManageThreads) && !slices.Contains(c.members, user) {
		return 0
	}
	return inherited
}

// applyOverwrites applies the overwrites in Discord's order: @everyone, all the member's roles together, the member.
func (c *Channel) applyOverwrites(user *User, roles []*Role) Permissions {
	granted := c.guild.Everyone.permissions
	for _, role := range roles {
		granted |= role.permissions
	}
	if user == c.guild.Owner || granted.has(Administrator) {
		return allPermissions
	}
	for _, ids := range [][]string{{c.guild.ID}, getRoleIDs(roles), {user.ID}} {
		var allow, deny Permissions
		for _, o := range c.overwrites {
			if slices.Contains(ids, o.ID) {
				allow |= o.Allow
				deny |= o.Deny
			}
		}
		granted = granted&^deny | allow
	}
	return granted
}

func getRoleIDs(roles []*Role) []string {
	ids := make([]string, len(roles))
	for i, role := range roles {
		ids[i] = role.ID
	}
	return ids
}

// listViewers returns the users other than the bot who can view c, sorted by id.
func (c *Channel) listViewers() []*User {
	var viewers []*User
	for _, user := range c.server.users {
		if user != c.server.bot && c.isVisibleTo(user) {
			viewers = append(viewers, user)
		}
	}
	slices.SortFunc(viewers, compareUserIDs)
	return viewers
}

// ParentID is the id of a thread's channel.
func (c *Channel) ParentID() string { return c.parent.ID }
