package render

// The texts of the party commands. Those with verbs are formats for FormatMarkdown.
const (
	TextDefaultPartyName   = "The party"
	TextBlankWorldName     = "Blank world"
	TextBlankWorldHint     = "Every hex is plains until you `/map paint` it or `/map import` a map."
	TextPaperWorldName     = "Paper world"
	TextPaperWorldHint     = "You will be asked for each new hex's terrain as the party reaches it."
	TextGeneratedWorldName = "Generated world"
	TextGeneratedWorldHint = "The map was generated from seed %d. `/map generate` makes another."
	TextSampleWorldPrefix  = "This is "
	TextSampleWorldSuffix  = ", ready to play. `/map import` brings your own map instead."
	TextPartyGathers       = "The party gathers in %s."
	TextJoinHint           = "Players: `/party join` adds your character."
	TextYouAreGM           = "You are the GM. "
	TextFirstWatchHint     = "Pick a way below to run the first watch."
	TextMemberJoins        = "**%s** joins the party."
	TextMemberRenamed      = "**%s** is now **%s**, since a player has one character. A GM can add a sidekick."
	TextMemberUpdated      = "**%s** has a new sheet."
	TextMemberLeaves       = "**%s** leaves the party."
	TextRoleAssigned       = "**%s** %s"
	TextGearPrompt         = "The party has %s. Give `map`, `compass`, `boat` or `rations` to change that."
	TextGearSet            = "The party now has %s."
	TextRationsUntracked   = " Rations are no longer counted."
	TextNumberedPartyName  = "Party %d"
	TextMovePartyPrompt    = "" +
		"This world already has a party called **%s**, in %s. Choose another `name`, or move that party here."
	TextMovePartyButton = "Move it here"
	TextSharedWorldHint = "It shares %s with your other parties, and has its own chart, clock and secrets."
	TextPartyResumes    = "The party takes up its journey here."
)
