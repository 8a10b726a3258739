package render

import "trackless/engine/model"

// commandErrorFormats words the errors about commands and their options.
var commandErrorFormats = map[model.ErrorCode]string{
	model.ErrStaleButton: "" +
		"That button is out of date: the game has moved on since. Use the latest message, or `/party status`.",
	model.ErrNoParty: "" +
		"This channel has no party yet. `/party create` makes one, with you as its GM.",
	model.ErrGMOnly: "" +
		"Only a GM of this world can use `/%s`. `/help` shows what you can do; a GM can add you with `/gm add`.",
	model.ErrMembersOnly: "" +
		"Only the party's members can use `/%s`. `/party join` adds your character.",
	model.ErrChartFromSameParty: "" +
		"That is this channel's own party. Use the command in the channel of the party that receives the chart.",
	model.ErrNothingToCopy: "" +
		"That chart has nothing that this party's lacks. `/map reveal` charts a region.",
	model.ErrGMReportNotAllowed: "" +
		"The GM's version goes to GMs only, and only in private. Leave `version` out.",
	model.ErrDestinationAndDirection: "" +
		"Give a destination (`to`) or a direction (`heading`, `follow`), not both.",
	model.ErrAlreadyHalted: "" +
		"The party has already halted. `/course set` gets it moving.",
	model.ErrNoDestination: "" +
		"The party has no destination. Name one with `/course plan to:`.",
	model.ErrChartNeedsWorld: "" +
		"`chart` copies from a party in the same world, so it needs `world` too.",
	model.ErrChannelHasParty: "" +
		"This channel already has a party. Use another channel or a thread, or have its GM `/party disband` it " +
		"first.",
	model.ErrSampleLayout: "" +
		"The sample map is drawn %s. For another layout, add `map:generated`, `map:paper` or `map:blank`.",
	model.ErrStartOffMap: "" +
		"That `start` is off the map. Leave it out to start in %s.",
	model.ErrAttachmentTooLarge: "" +
		"That file is over the limit of %d MiB. Leave out what the game does not need or, if it is a map or a " +
		"campaign, gzip it.",
	model.ErrAttachmentUnreadable: "" +
		"%s could not be read (%v). Attach it again.",
	model.ErrExportTooLarge: "" +
		"Even packed, that file is over Discord's 10 MiB. Whoever runs the bot can copy everything with " +
		"`trackless backup`.",
	model.ErrAdminAddsOnlySelf: "" +
		"An administrator can add only themselves. Ask a GM of this world to add anybody else.",
	model.ErrAdminOutsidePartyChannel: "" +
		"Do that in the party's own channel, where everyone will see it.",
	model.ErrAlreadyGM: "" +
		"They are already a GM of this world. `/gm remove` undoes that.",
	model.ErrNotAGM: "" +
		"They are not a GM of this world. `/campaign parties` shows who is.",
	model.ErrLastGM: "A world needs a GM. `/gm add` another first.",
	model.ErrClockUnchanged: "" +
		"It is %s. Give a `day`, a `time` or both to change that.",
	model.ErrGuildWorldLimit: "" +
		"A server holds up to %d worlds. `/campaign erase` removes one that is finished.",
	model.ErrGuildHexLimit: "" +
		"A server's maps hold up to %d hexes between them, and this would make %d. `/campaign erase` removes a " +
		"world that is finished.",
	model.ErrUnparsableOption: "" +
		"`/%s` cannot take %q. Options are written name:value, and `/help command:%[1]s` lists them.",
	model.ErrMissingSubcommand: "`/%s` goes on with one of: %s.",
	model.ErrUnknownCommand: "" +
		"Trackless has no such command. `/help` lists those it has.",
	model.ErrRangeNeedsLandmark: "" +
		"Only a landmark is sighted from afar. Add `visibility:landmark`, or leave `range` out.",
	model.ErrNoPreviousMap: "" +
		"This world has no previous map. `/map import` and `/map generate` keep the map that they replace.",
	model.ErrUploadExpired: "" +
		"That file is no longer waiting. Attach it to `/map import` again.",
	model.ErrUnknownTerrainLabel: "" +
		"No hex of this map is worded %s. Pick one of the suggestions, or use `/map paint`.",
	model.ErrUnknownOption: "" +
		"`/%s` has no option called %s. `/help` lists what it takes.",
	model.ErrInvisibleText: "`%s` has no visible characters. Type it again.",
	model.ErrMissingOption: "`/%s` needs `%s`: %s.",
	model.ErrTextTooLong: "" +
		"`%s` takes up to %d characters, and that is %d. Please shorten it.",
	model.ErrInvalidOptionValue: "`%s`: %s.",
	model.ErrIntegerOutOfRange: "" +
		"`%s` takes a whole number from %d to %d, not %s.",
	model.ErrInvalidChoice: "`%s` cannot be %s. Choose from: %s.",
	model.ErrJoinForOtherPlayer: "" +
		"Only a GM can enter somebody else's character. Leave `player` out to enter your own.",
	model.ErrNoOwnCharacter: "" +
		"You have no character of your own here. Say which you mean with `who`.",
	model.ErrOtherPlayersCharacter: "" +
		"Only a GM can do that for somebody else's character. Leave `who` out to do it yourself.",
	model.ErrSecretTotalByPlayer: "" +
		"This check is rolled in secret, so only a GM can enter its `total`. Leave it out, and the bot rolls.",
	model.ErrTotalByPlayer: "" +
		"Only a GM can enter a `total` here. Leave it out and the bot rolls, or ask for `/rules set " +
		"player-totals:true`.",
	model.ErrTerrainNeedsDC: "" +
		"`terrain` goes with `terrain-dc` or `forage-dc`, as in `/rules set terrain:forest terrain-dc:15`.",
	model.ErrNoScreen: "" +
		"This party has no screen. Make a channel or private thread that only GMs can read, and give it as " +
		"`channel`.",
	model.ErrScreenQueueFull: "Too many reports were waiting.",
	model.ErrPartyDeleted:    "The party has gone.",
	model.ErrScreenAccessUnknown: "" +
		"Trackless cannot tell who can read that channel (%v). Let the bot view it, and try again.",
	model.ErrScreenIsPublic: "" +
		"Everyone in the server can read that channel. Deny View Channel to @everyone there, or use a private " +
		"thread.",
	model.ErrScreenHasNonGMReader: "" +
		"%s can read that channel and is not a GM of this world. Take away their access, or choose another.",
	model.ErrScreenNotWritable: "" +
		"Trackless cannot post in that channel. Give it View Channel, Send Messages, Embed Links and Attach Files" +
		" there.",
	model.ErrScreenApprovalRevoked: "" +
		"Somebody who may be able to read it has used `/campaign forget`, and can no longer be checked. Look at " +
		"its members, and then use `/gm screen` again.",
	model.ErrScreenHasNewRoles: "" +
		"%s can read it, which you have not accepted. Take that access away, or accept it with `/gm screen`.",
	model.ErrScreenHasUnknownMembers: "" +
		"The thread has %s whom Trackless does not know as a GM. Take that access away, or accept it with `/gm " +
		"screen`.",
	model.ErrWorldSettingsFixed: "" +
		"A world already has its map, layout and hex size. Leave those out when you give `world`.",
	model.ErrPartyLimit: "" +
		"A world holds up to %d parties. `/party disband` one that has finished.",
	model.ErrTooManySlowCommands: "" +
		"This server has several imports or exports under way. Try again when they have finished.",
	model.ErrNoTimer: "" +
		"This party has no timer. `/gm timer hours:24` has it travel on once a day.",
	model.ErrBotNotInGuild: "" +
		"The bot is not a member of this server, so it cannot post by itself. Add it again with the invite link " +
		"from whoever runs it.",
	model.ErrUnknownButton: "" +
		"There is no button %s here. `/party status` shows the present ones.",
	model.ErrMissingMenuChoice: "" +
		"That is a menu. Type its number and a choice, as in `%d %s`.",
	model.ErrFileNotFound: "" +
		"There is no file at %s. Give its path from the folder that Trackless was started in.",
	model.ErrUnknownWorld: "" +
		"You run no world called %s in this server. Pick one of the suggestions, or leave `world` out to make a " +
		"new one.",
	model.ErrUnknownParty: "" +
		"This world has no party called %s. `/campaign parties` lists them.",
	model.ErrUnknownHelpTopic: "" +
		"There is no command called %s. `/help` lists them.",
	model.ErrScreenIsPartyChannel: "" +
		"A party plays in that channel, so it cannot be a screen. Choose one that only GMs can read.",
	model.ErrScreenIsPartyThread: "" +
		"Everyone at a party's table can read that thread. Use a private one.",
}
