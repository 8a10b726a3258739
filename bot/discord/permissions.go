package discord

import (
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"trackless/bot/message"
	"trackless/bot/render"
)

// permissions is Discord's bit set.
type permissions uint64

const (
	// postPermissions is what a post needs, besides the permission to send.
	postPermissions = discordgo.PermissionViewChannel | discordgo.PermissionEmbedLinks | discordgo.PermissionAttachFiles
	// invitePermissions is what the invite link asks for.
	invitePermissions int64 = postPermissions | discordgo.PermissionSendMessages |
		discordgo.PermissionSendMessagesInThreads
)

func (p permissions) has(all permissions) bool { return p&all == all }

func listMessageChannelTypes() []discordgo.ChannelType {
	return []discordgo.ChannelType{
		discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildVoice, discordgo.ChannelTypeGuildNews,
		discordgo.ChannelTypeGuildNewsThread, discordgo.ChannelTypeGuildPublicThread,
		discordgo.ChannelTypeGuildPrivateThread, discordgo.ChannelTypeGuildStageVoice,
	}
}

type channel struct {
	ID     string                `json:"id"`
	Type   discordgo.ChannelType `json:"type"`
	Parent string                `json:"parent_id"`
}

func (c channel) isThread() bool {
	return c.Type >= discordgo.ChannelTypeGuildNewsThread && c.Type <= discordgo.ChannelTypeGuildPrivateThread
}

func (c channel) isPrivateThread() bool { return c.Type == discordgo.ChannelTypeGuildPrivateThread }

func (c channel) getPostPermissions() permissions {
	if c.isThread() {
		return postPermissions | discordgo.PermissionSendMessagesInThreads
	}
	return postPermissions | discordgo.PermissionSendMessages
}

// channelDetails is a channel with what decides who may use it.
type channelDetails struct {
	channel
	Guild      string      `json:"guild_id"`
	Overwrites []overwrite `json:"permission_overwrites"`
	// MemberCount is the number of users in a thread. Discord stops counting at 50.
	MemberCount int `json:"member_count"`
	Thread      struct {
		Locked bool `json:"locked"`
	} `json:"thread_metadata"`
}

type overwrite struct {
	ID    string                            `json:"id"`
	Type  discordgo.PermissionOverwriteType `json:"type"`
	Allow permissions                       `json:"allow,string"`
	Deny  permissions                       `json:"deny,string"`
}

type member struct {
	Roles   []string `json:"roles"`
	hasLeft bool
}

type guild struct {
	// ID is also the id of the @everyone role.
	ID    string `json:"id"`
	Owner string `json:"owner_id"`
	Roles []role `json:"roles"`
}

type role struct {
	ID          string      `json:"id"`
	Permissions permissions `json:"permissions,string"`
	Tags        struct {
		// BotID is set on the role that Discord manages for a bot, which nobody else can hold.
		BotID string `json:"bot_id"`
	} `json:"tags"`
}

var errUnknownRole = fmt.Errorf("%s; %w", render.TextRolesChanged, message.ErrTransient)

// computePermissions returns what user, who has roles, may do in a channel with overwrites.
func (g guild) computePermissions(user string, roles []string, overwrites []overwrite) (permissions, error) {
	var p permissions
	for _, id := range append([]string{g.ID}, roles...) {
		index := slices.IndexFunc(g.Roles, func(r role) bool { return r.ID == id })
		if index < 0 {
			return 0, errUnknownRole
		}
		p |= g.Roles[index].Permissions
	}
	if p.has(discordgo.PermissionAdministrator) || user != "" && user == g.Owner {
		return ^permissions(0), nil
	}
	// @everyone's overwrite applies first, then all the roles' as one, then the member's.
	var layers [3]overwrite
	for _, o := range overwrites {
		var layer *overwrite
		switch {
		case o.Type == discordgo.PermissionOverwriteTypeRole && o.ID == g.ID:
			layer = &layers[0]
		case o.Type == discordgo.PermissionOverwriteTypeRole && slices.Contains(roles, o.ID):
			layer = &layers[1]
		case o.Type == discordgo.PermissionOverwriteTypeMember && o.ID == user:
			layer = &layers[2]
		default:
			continue
		}
		layer.Allow |= o.Allow
		layer.Deny |= o.Deny
	}
	for _, layer := range layers {
		p = p&^layer.Deny | layer.Allow
	}
	return p &^ discordgo.PermissionAdministrator, nil // No overwrite makes an administrator.
}
