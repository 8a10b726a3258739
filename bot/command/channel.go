package command

import (
	"context"

	"trackless/bot/message"
)

// ChannelClient is what a transport can do outside an interaction.
type ChannelClient interface {
	message.Sender
	// GetChannelAccess returns who can read a channel or thread of guild now. It looks for readers among users, and
	// uses gms to account for the members of a private thread. Any doubt is an error, whose text is fit for a GM.
	GetChannelAccess(ctx context.Context, guild, channel string, users, gms []string) (ChannelAccess, error)
}

// ChannelAccess is who can read a channel.
type ChannelAccess struct {
	// Everyone is whether @everyone can.
	Everyone bool
	// Readers are those of the users asked about who can, apart from administrators, who are in Admins.
	Readers, Admins []string
	// AdminRoles are the roles that can read every channel of the guild.
	AdminRoles []string
	// Roles are the other roles that let their members read it, apart from the bot's own.
	Roles []string
	// Members are the users whose own overwrite lets them read it, apart from the bot.
	Members []string
	// UnknownMemberCount is the number of members of a private thread besides the bot, GMs and Admins.
	UnknownMemberCount int
	// Parent is the channel whose readers all can, if this is a public thread of it.
	Parent string
	// CanPost is whether the bot can send messages with embeds and files there.
	CanPost bool
}
