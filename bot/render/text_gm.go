package render

// The texts of the GM's tools, rules and encounter tables. Those with verbs are formats for FormatMarkdown.
const (
	TextTableNamesKept  = "The file holds several tables, so they keep their own names."
	TextTableAdded      = "Added"
	TextTableReplaced   = "Replaced"
	TextMoreInTableList = " in `/encounter list`"
	TextBuiltinTables   = "" +
		"This world uses the built-in tables, one for each terrain by day and at night. `/encounter import` " +
		"brings your own."
	TextTableList      = "%s\n\nThe closest fit is used. Where none fits, the built-in tables are."
	TextTableRemoved   = "Removed the table **%s**. `/watch undo` brings it back."
	TextGMAdded        = "%s is now a GM of this world, and can see its secrets."
	TextGMAddedEntry   = "A GM was added."
	TextAdminAddedSelf = "" +
		"%s, a server administrator, has made themselves a GM of this world, and can see its secrets."
	TextAdminAddedSelfEntry = "A server administrator made themselves a GM."
	TextGMRemoved           = "%s is no longer a GM of this world."
	TextGMRemovedEntry      = "A GM was removed."
	TextPartyMoved          = "The party is now in %s, %s."
	TextPartyMovedGM        = "Moved the party to %s."
	TextStillLostAfterMove  = "\nIt is still lost: leave `believed` out to fix its position."
	TextVeerSetPrefix       = "Set the veer to "
	TextStillLostAfterVeer  = " The party is still lost: `/gm move` fixes its position."
	TextClockSet            = "It is now %s."
	TextDefaultRule         = "`%s` %v · %s"
	TextChangedRule         = "`%s` **%v** (default %v) · %s"
	TextRulesTitle          = "House rules"
	TextDefaultRulesHeading = "**At their defaults**\n"
	TextRulesFooter         = "/rules set changes them, for every party in this world"
	TextTerrainDCsField     = "DCs by terrain"
	TextRuleSet             = "`%s` is now **%v** (it was %v)."
	TextTerrainDCsSet       = "In %s, navigation is now DC %d and foraging DC %d."
	TextRulesReset          = "The other rules are at their defaults."
	TextRulesUnchanged      = "The rules are already so. `/rules show` lists them all."
	TextScreenOff           = "The screen is down. Reports come to you privately, and stay in `/watch log`."
	TextScreenLocation      = "Reports are kept in %s. Give another `channel`, or `off:true`."
	TextScreenSet           = "" +
		"Every report for this party now also goes to %s, with the secret dice of players' commands. Who can read" +
		" it is checked before each post."
	TextAdminsReadAll     = "The server's owner and administrators can read any channel."
	TextScreenAdmins      = "Here that means %s."
	TextScreenRolesPrompt = "" +
		"Everyone with %s can read %s. Trackless cannot list a role's members, so make sure that they are all " +
		"GMs, and stay so."
	TextScreenMembersPrompt = "%s has %s whom Trackless does not know as a GM. Make sure that no player is among them."
	TextScreenConfirmButton = "No player can read it"
)
