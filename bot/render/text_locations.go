package render

// The texts of the location commands. Those with verbs are formats for FormatMarkdown.
const (
	TextDisclosureHeld   = "On hold: %s. It is posted when the party's position is fixed. `/watch undo` cancels it."
	TextDisclosurePrompt = "" +
		"The party is lost: it is in %s and believes that it is in %s. This post gives true hexes, which can show" +
		" the players that their chart is wrong. Nothing has been posted."
	TextHoldButton       = "Hold until the position is fixed"
	TextPostNowButton    = "Post now"
	TextHeldRegion       = "the country around %s"
	TextRemovedLocation  = "a removed place"
	TextHeldLocation     = "**%s** (%s)"
	TextHeldField        = "On hold until the position is fixed"
	TextHeldDropped      = "A post on hold was dropped. "
	TextRegionRevealedGM = "Charted %s and %s, where they truly lie. Hidden places stay hidden."
	TextRegionRevealed   = "The party adds the country around %s to its chart."
	TextSearches         = "%s searches for %s%s."
	TextSearchFailed     = " There is no sign of it."
	TextNotesButton      = "Notes (GM)"
	TextNoKnownLocations = "" +
		"The party knows of no places yet. It finds them as it travels, or hears of them from the GM."
	TextNoLocations         = "There are no places here. `/location add` makes one."
	TextPastLastPage        = "The list ends before this page."
	TextLocationsTitle      = "Places"
	TextPreviousButton      = "Previous"
	TextNextButton          = "Next"
	TextLocationAddedPrefix = "Added "
	TextLocationInPartyHex  = "\nThe party is in that hex now. `/location divine` has it find the place at once."
	TextLocationSavedPrefix = "Saved "
	TextLocationRemoved     = "Removed **%s** from %s. `/watch undo` brings it back."
	TextDivination          = "Divination shows the way."
	TextPlanButton          = "Plan the way"
)
