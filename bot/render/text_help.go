package render

// The texts of /help and autocomplete. Those with verbs are formats for FormatMarkdown.
const (
	TextChoiceBelievedHex = " (where the party believes it is)"
	TextChoiceTrueHex     = " (where the party really is)"
	TextChoicePartyHex    = " (the party)"
	TextChoiceNeighbor    = " (%s of the party)"
	TextChoiceAsTyped     = " (%s, as typed)"
	TextChoiceRumour      = "a rumour"
	TextHelpNoParty       = "" +
		"Trackless runs hexcrawl travel, and can lose the party without telling the players.\n1. `/party create` " +
		"starts a party here on a sample map, with you as its GM.\n2. Players `/party join`.\n3. `/watch advance` " +
		"lets four hours of travel pass."
	TextHelpGM = "" +
		"You are a GM here. `/watch advance` lets a watch pass: you get the truth in private, and the channel " +
		"gets what the party believes. `/party status` shows both, and `/watch undo` takes back a mistake."
	TextHelpMember = "" +
		"`/course set` chooses the way, and the GM lets time pass. Off the road the party can get lost, and you " +
		"will not be told: `/reorient notice` checks your bearings, and the other `/reorient` commands find the " +
		"way again."
	TextHelpVisitor = "" +
		"A party travels in this channel. `/party join` adds your character, and `/party status` shows where it " +
		"believes it is."
	TextHelpTitle         = "Trackless"
	TextHelpFooter        = "/help command: explains any one of them"
	TextHelpCommandsField = "What you can use here"
)
