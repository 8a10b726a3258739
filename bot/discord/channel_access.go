package discord

import (
	"context"
	"errors"
	"slices"

	"github.com/bwmarrin/discordgo"

	"trackless/bot/command"
	"trackless/bot/discord/rest"
	"trackless/bot/render"
)

var (
	errOtherGuild            = errors.New(render.TextChannelInOtherGuild)
	errPermissionsIncomplete = errors.New(render.TextPermissionsIncomplete)
)

// accessCheck is a channel or thread, with all that decides who can read it. A thread has its parent's overwrites.
type accessCheck struct {
	channelDetails
	client *Client
	entry  *guildEntry
	guild  guild
	// threadMembers holds the lookups made so far in a private thread.
	threadMembers map[string]bool
}

// GetChannelAccess implements command.ChannelClient.
func (c *Client) GetChannelAccess(
	ctx context.Context, guildID, channelID string, users, gms []string,
) (access command.ChannelAccess, err error) {
	check, err := c.newAccessCheck(ctx, guildID, channelID)
	if err != nil {
		return access, err
	}
	self, err := c.getSelfID(ctx)
	if err != nil {
		return access, err
	}
	if access, err = check.describeRoles(self); err != nil {
		return access, err
	}
	granted, err := check.getUserPermissions(ctx, self, true) // The bot is told of changes to its own roles.
	if err != nil {
		return access, err
	}
	access.CanPost = check.allowsPosts(granted)
	for _, user := range users {
		// If no role admits a reader, a user's roles show only whether they are an administrator.
		rolesMatter := access.Everyone || access.Roles != nil || slices.Contains(access.Members, user)
		isInvited, err := check.isThreadMember(ctx, user)
		if err == nil {
			granted, err = check.getUserPermissions(ctx, user, !rolesMatter && !isInvited)
		}
		switch {
		case err != nil:
			return access, err
		case granted.has(discordgo.PermissionAdministrator):
			access.Admins = append(access.Admins, user)
		case granted.has(discordgo.PermissionViewChannel):
			access.Readers = append(access.Readers, user)
		}
	}
	access.UnknownMemberCount, err = check.countUnknownMembers(ctx, slices.Concat([]string{self}, gms, access.Admins))
	return access, err
}

func (c *Client) newAccessCheck(ctx context.Context, guildID, channelID string) (_ *accessCheck, err error) {
	check := &accessCheck{client: c, entry: c.cache.getEntry(guildID), threadMembers: map[string]bool{}}
	path := "/channels/" + channelID
	if check.channelDetails, err = getCached[channelDetails](ctx, c, check.entry, path, true); err != nil {
		return nil, err
	}
	if check.isPrivateThread() {
		check.entry.responses.Delete(path) // Its member count changes with no event.
	}
	if check.Guild != guildID {
		return nil, errOtherGuild
	}
	if check.isThread() {
		parent, err := getCached[channelDetails](ctx, c, check.entry, "/channels/"+check.Parent, true)
		if err != nil {
			return nil, err
		}
		check.Overwrites = parent.Overwrites
	}
	if check.guild, err = getCached[guild](ctx, c, check.entry, "/guilds/"+guildID, true); err != nil {
		return nil, err
	}
	if check.Overwrites == nil || check.guild.Owner == "" {
		return nil, errPermissionsIncomplete
	}
	return check, nil
}

// describeRoles returns the part of the access that needs no member lookup. self is the bot's user id.
func (a *accessCheck) describeRoles(self string) (access command.ChannelAccess, err error) {
	everyone, err := a.guild.computePermissions("", nil, a.Overwrites)
	if err != nil {
		return access, err
	}
	access.Everyone = everyone.has(discordgo.PermissionViewChannel) && !a.needsInvitation(everyone)
	if a.isThread() && !a.isPrivateThread() {
		access.Parent = a.Parent
	}
	for _, o := range a.Overwrites {
		if o.Type != discordgo.PermissionOverwriteTypeRole && o.ID != self && a.admitsReader(o.Allow, everyone) {
			access.Members = append(access.Members, o.ID)
		}
	}
	for _, role := range a.guild.Roles {
		switch granted, err := a.guild.computePermissions("", []string{role.ID}, a.Overwrites); {
		case err != nil:
			return access, err
		case role.ID == a.Guild || role.Tags.BotID == self:
		case granted.has(discordgo.PermissionAdministrator):
			access.AdminRoles = append(access.AdminRoles, role.ID)
		case a.admitsReader(granted&^everyone, everyone):
			access.Roles = append(access.Roles, role.ID)
		}
	}
	return access, nil
}

// admitsReader reports whether the permissions in added can let somebody read the channel without an invitation.
// In a private thread that takes two permissions, which may come from different roles.
func (a *accessCheck) admitsReader(added, everyone permissions) bool {
	if a.needsInvitation(everyone) {
		return added.has(discordgo.PermissionManageThreads)
	}
	return added.has(discordgo.PermissionViewChannel)
}

// countUnknownMembers returns the number of members of a private thread who are not in knownUsers.
func (a *accessCheck) countUnknownMembers(ctx context.Context, knownUsers []string) (int, error) {
	if !a.isPrivateThread() {
		return 0, nil
	}
	count := a.MemberCount
	for i := 0; i < len(knownUsers) && count > 0; i++ {
		isMember, err := a.isThreadMember(ctx, knownUsers[i])
		if err != nil {
			return 0, err
		}
		if isMember {
			count--
		}
	}
	return count, nil
}

// getUserPermissions returns no permissions for a user who has left the guild or is outside a private thread.
func (a *accessCheck) getUserPermissions(ctx context.Context, user string, useCache bool) (permissions, error) {
	path := getMemberPath(a.Guild, user)
	found, err := getCached[member](ctx, a.client, a.entry, path, useCache)
	if isUnknownMember(err) {
		a.entry.responses.Store(path, member{hasLeft: true})
		return 0, nil
	}
	if err != nil || found.hasLeft {
		return 0, err
	}
	granted, err := a.guild.computePermissions(user, found.Roles, a.Overwrites)
	if err != nil || !granted.has(discordgo.PermissionViewChannel) {
		return 0, err
	}
	if a.needsInvitation(granted) {
		if isMember, err := a.isThreadMember(ctx, user); !isMember {
			return 0, err
		}
	}
	return granted, nil
}

// isThreadMember reports whether the channel is a private thread that user has been added to.
func (a *accessCheck) isThreadMember(ctx context.Context, user string) (bool, error) {
	if isMember, isKnown := a.threadMembers[user]; isKnown || !a.isPrivateThread() {
		return isMember, nil
	}
	err := a.client.api.Get(ctx, "/channels/"+a.ID+"/thread-members/"+user, nil)
	if err != nil && !isUnknownMember(err) {
		return false, wrapChannelError(err)
	}
	a.threadMembers[user] = err == nil
	return err == nil, nil
}

// isUnknownMember accepts only Discord's own error codes, because a bare 404 may be a proxy's.
func isUnknownMember(err error) bool {
	code := rest.GetCode(err)
	return code == discordgo.ErrCodeUnknownMember || code == discordgo.ErrCodeUnknownUser
}

func getMemberPath(guildID, user string) string { return "/guilds/" + guildID + "/members/" + user }

// needsInvitation reports whether a user with granted must have been added to the channel to read it.
func (a *accessCheck) needsInvitation(granted permissions) bool {
	return a.isPrivateThread() && !granted.has(discordgo.PermissionManageThreads)
}

func (a *accessCheck) allowsPosts(granted permissions) bool {
	required := a.getPostPermissions()
	if a.Thread.Locked {
		required |= discordgo.PermissionManageThreads
	}
	return slices.Contains(listMessageChannelTypes(), a.Type) && granted.has(required)
}
