package render

import "trackless/bot/message"

// The texts about requests and delivery. Those with verbs are formats for FormatMarkdown.
const (
	// TextDone is the private part of a GM's command that has nothing secret to say. It keeps the options hidden.
	TextDone            = "Done."
	TextPostedInChannel = "Done. The result is in the channel."
	TextAlreadyDone     = "That has been done already."
	TextImageFailed     = "The map could not be drawn. Reference "
	TextActionBy        = " by "

	TextInternalError = "Something went wrong inside Trackless"
	TextDiskFull      = "The bot's disk is full"
	TextNotDone       = "%s, so that was not done. The game is as it was. Try again; if it keeps happening, give " +
		"whoever runs the bot this reference: `%s`."
	TextErrorID = " Whoever runs the bot can find `%s` in its log."

	TextNoGuild = "Trackless runs expeditions in a server's channels, so it cannot help here. " +
		"Try `/help` in a server that has it."
	TextRateLimited = "That is more commands than Trackless takes from one person at once. " +
		"Nothing has changed: wait a moment and try again."
	TextChannelBusy = "Trackless is busy with earlier commands in this channel. " +
		"Nothing has changed: wait for them and try again."
	TextUnknownParent = "Discord would not say which channel this is. " +
		"Nothing has changed: check that the bot can view the channel, and try again."
	TextPanic         = "Something went wrong inside Trackless. `/party status` shows where things stand."
	TextReplyRejected = "Discord would not take the reply, but whatever the command changed still stands. " +
		"`/party status` shows it."

	TextScreenPostFailed = "**A report did not reach the screen**, and went nowhere else; `/watch log` has it. "
	TextPostFailed       = "**A post did not reach the party's channel**; `/watch log` has it. "
	TextPostUncertain    = "**A post may not have reached the party's channel**; `/watch log` has it."
	TextTimerPostFailed  = "The latest run could not be posted; `/watch log` has it. "
	TextTimerCannotPost  = "Trackless cannot post in the party's channel. "
	TextGivePermissions  = "Give it View Channel, Send Messages, Embed Links and Attach Files there."
	TextTimerNoCourse    = "The party has no course."
	TextTimerNoTerrain   = "Hex %s has no terrain yet. `/map paint` gives it one."
	TextNewAdmin         = "**%s is a server administrator**, takes part in this world, and can read the screen."
	TextSomebody         = "Somebody"
	TextPlayerOf         = "The player of "
)

// NewNotice returns a message from the bot itself, about no game.
func NewNotice(text string) message.Message {
	return message.Message{Text: text, Color: message.ColorNotice}
}

// FormatMention shows the name of a user or, if id starts with &, of a role. It pings nobody.
func FormatMention[T ~string](id T) Markdown { return Markdown("<@" + FormatMarkdown("%s", id) + ">") }

// FormatMentions shows users or, with the prefix &, roles.
func FormatMentions(prefix string, ids []string) (mentions []Markdown) {
	for _, id := range ids {
		mentions = append(mentions, FormatMention(prefix+id))
	}
	return mentions
}

// FormatChannel shows a link to a channel.
func FormatChannel[T ~string](id T) Markdown { return Markdown("<#" + FormatMarkdown("%s", id) + ">") }

// The reasons that a channel cannot be used.
const (
	TextDiscordUnreachable = "Discord could not be reached"
	TextRequestRejected    = "Discord turned the request down (HTTP %d, code %d)"
	TextChannelDeleted     = "that channel no longer exists"
	TextChannelHidden      = "the bot cannot see that channel; give it View Channel there, or mention it in a private " +
		"thread to add it"
	TextChannelReadOnly = "the bot may not post in that channel; give it Send Messages (or Send Messages in Threads), " +
		"Embed Links and Attach Files there"
	TextThreadClosed          = "that thread is closed; open and unlock it"
	TextChannelInOtherGuild   = "that channel is not in this server"
	TextPermissionsIncomplete = "that channel's permissions could not be read in full"
	TextRolesChanged          = "the server's roles changed while they were being checked"
)
