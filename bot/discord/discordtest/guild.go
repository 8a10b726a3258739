package discordtest

import (
	"slices"
	"strconv"
)

// User is an account. It may be a member of several guilds.
type User struct {
	ID, Name string
	server   *Server
	dm       *Channel
}

// Role is a set of permissions in one guild.
type Role struct {
	ID, Name    string
	guild       *Guild
	permissions Permissions
}

// Guild is a Discord server.
type Guild struct {
	ID, Name string
	// Owner, named "Owner", has every permission. Everyone starts with [Ordinary] permissions.
	Owner    *User
	Everyone *Role

	server      *Server
	idTimestamp int // the timestamp bits of ID, which determine the shard
	roles       []*Role
	members     map[*User][]*Role
	channels    []*Channel
	unavailable bool
}

// AddUser creates an account that is in no guild yet.
func (s *Server) AddUser(name string) *User {
	s.mu.Lock()
	defer s.mu.Unlock()
	user := &User{ID: s.newEntityID(), Name: name, server: s}
	s.users[user.ID] = user
	return user
}

// AddGuild creates a guild that contains the bot, and sends GUILD_CREATE. Guilds are assigned to shards round-robin.
func (s *Server) AddGuild(name string) *Guild {
	owner := s.AddUser("Owner")
	s.mu.Lock()
	idTimestamp := entityTimestamp + len(s.guilds)
	g := &Guild{
		ID: strconv.FormatUint(uint64(idTimestamp)<<timestampShift, 10), Name: name, Owner: owner,
		server: s, idTimestamp: idTimestamp, members: map[*User][]*Role{owner: nil},
	}
	g.Everyone = &Role{ID: g.ID, Name: "@everyone", guild: g, permissions: DefaultPermissions}
	g.roles = []*Role{g.Everyone}
	s.guilds = append(s.guilds, g)
	s.mu.Unlock()
	g.AddBot()
	return g
}

// AddBot sends GUILD_CREATE, as when the bot is added again or an outage ends.
func (g *Guild) AddBot() {
	s := g.server
	s.mu.Lock()
	defer s.mu.Unlock()
	if !g.hasMember(s.bot) {
		g.members[s.bot] = nil
	}
	g.unavailable = false
	s.dispatchGuildEvent(g, "GUILD_CREATE", g.toGatewayPayload())
}

// RemoveBot removes the bot from the guild, and sends GUILD_DELETE without the unavailable field.
func (g *Guild) RemoveBot() {
	s := g.server
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(g.members, s.bot)
	s.dispatchGuildEvent(g, "GUILD_DELETE", object{"id": g.ID})
}

// StartOutage sends GUILD_DELETE with unavailable.
func (g *Guild) StartOutage() {
	s := g.server
	s.mu.Lock()
	defer s.mu.Unlock()
	g.unavailable = true
	s.dispatchGuildEvent(g, "GUILD_DELETE", g.toUnavailablePayload())
}

// AddRole creates a role.
func (g *Guild) AddRole(name string, permissions Permissions) *Role {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	role := &Role{ID: g.server.newEntityID(), Name: name, guild: g, permissions: permissions}
	g.roles = append(g.roles, role)
	role.dispatchChange("CREATE")
	return role
}

// SetPermissions replaces the role's permissions.
func (r *Role) SetPermissions(permissions Permissions) {
	r.guild.server.mu.Lock()
	defer r.guild.server.mu.Unlock()
	r.guild.updateRoles(func() {
		r.permissions = permissions
		r.dispatchChange("UPDATE")
	})
}

// AddMember creates an account and adds it to the guild.
func (g *Guild) AddMember(name string, roles ...*Role) *User {
	user := g.server.AddUser(name)
	g.SetMember(user, roles...)
	return user
}

// AddAdmin creates a member with a role that grants [Administrator].
func (g *Guild) AddAdmin(name string) *User {
	return g.AddMember(name, g.AddRole("Admin", Administrator))
}

// SetMember makes the user a member with exactly these roles.
func (g *Guild) SetMember(user *User, roles ...*Role) {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	g.updateRoles(func() {
		g.members[user] = slices.Clone(roles)
		if user == g.server.bot {
			member := g.toMemberPayload(user)
			member.GuildID = g.ID
			g.dispatchChange("GUILD_MEMBER_UPDATE", member)
		}
	})
}

// RemoveMember removes user from the guild.
func (g *Guild) RemoveMember(user *User) {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	delete(g.members, user)
}

func (g *Guild) hasMember(user *User) bool {
	_, ok := g.members[user]
	return ok
}
