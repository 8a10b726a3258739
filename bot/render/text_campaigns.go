package render

// The texts of the campaign commands. Those with verbs are formats for FormatMarkdown.
const (
	TextNoChannel          = "waiting for a channel"
	TextPartyList          = "%s\n\nRun by %s. `/party create world:` in another channel seats another party."
	TextChartCopiedGM      = "Copied %s and %s, as %s drew them."
	TextChartCopied        = "The party copies the chart of **%s** onto its own."
	TextReportFileSuffix   = " report"
	TextPlayerReport       = "The expedition so far, as the party knows it."
	TextGMReportFileSuffix = " report GM"
	TextGMReport           = "" +
		"The expedition so far, with every secret. `version:players` gives one that is fit to post."
	TextIrreversible = "" +
		" That cannot be undone; `/campaign export` saves a copy first. To keep things as they are, do nothing."
	TextDisbandButton         = "Disband the party"
	TextDisbandAndEraseButton = "Disband it and erase the world"
	TextDisbandPrompt         = "Disband **%s**, with its chart and journal?"
	TextDisbandedGM           = "" +
		"The party is gone. Its world is kept, as %s: `/party create world:` seats a new party there."
	TextDisbanded        = "The GM disbands **%s**."
	TextErasePrompt      = "Erase **%s**, with its map, tables and %s?"
	TextEraseButton      = "Erase everything"
	TextErasedGM         = "The world and everything in it is erased. `/party create` starts afresh."
	TextErased           = "The campaign of **%s** has been erased."
	TextCampaignExported = "" +
		"The whole campaign, with %s. It holds every secret, so keep it from the players. `/campaign import` " +
		"restores it in any server."
	TextCampaignOverLimits  = "it holds more than a world can"
	TextWaitingPartyCommand = "- /party create name:%s world:%s"
	TextCampaignImported    = "" +
		"The campaign is restored, with you as its only GM. `/gm add`, `/gm screen` and `/gm timer` set up the " +
		"rest."
	TextWaitingParties  = " Its other parties are waiting; seat each from its own channel:\n"
	TextMoreInPartyList = " in `/campaign parties`"
	TextForgotten       = "" +
		"Nothing stored for this server now holds your id. It was taken from %s, left in play with no player, and" +
		" from %s."
	TextForgetPrompt = "" +
		"You run %s in this server, and would stop being a GM there. A world left with no GM waits for an " +
		"administrator's `/gm add`; `/campaign erase` removes it instead."
	TextForgetButton = "Forget me"
)
