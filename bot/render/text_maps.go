package render

// The texts of the map commands. Those with verbs are formats for FormatMarkdown.
const (
	TextHexPainted    = "Painted %s as %s."
	TextRegionPainted = "Painted %s around %s as %s."
	TextNameCorrected = "The name of a place in %s was corrected to %s."
	TextLayoutAssumed = "" +
		"The file does not say how its hexes lie, so they were read as %s. If the picture looks sheared, import " +
		"it again with another layout."
	TextLabelMenuSuffix    = " is…"
	TextUnknownLabelsField = "Terrain words that Trackless does not know"
	TextUnknownLabelsHint  = "" +
		"\nSay what each is below, or with `/map terrain`. Until then you are asked when the party gets there."
	TextLabelMapped = "" +
		"%s now counts as %s, in %s. Players hear it called %s; `/map terrain` changes either. Undo does not " +
		"reach past this."
	TextMapImageExported = "The whole map, secrets and all."
	TextMapKeyExported   = "The whole map as a hex key, secrets and all. `/map import` reads it back, edited or not."
	TextMapReplaced      = "The map is in place, from %s: %s."
	TextAnd              = " and "
	TextRestorePrompt    = "" +
		"Restore the previous map, with %s, for every party in this world? Each gets back its chart of that map. " +
		"The present map becomes the previous one, and undo does not reach past this."
	TextRestoreButton = "Restore the map"
	TextMapRestored   = "The previous map is back: %s."
	TextReplacePrompt = "" +
		"The new map has %s. It will **replace** this world's %s and %s, for every party in it. `/map restore` " +
		"can bring the present map back, until the next replacement. To keep things as they are, do nothing."
	TextReplaceDeletesPrevious = "\nThe map before it, with %s and %s, will be **deleted**."
	TextReplaceButton          = "Replace the map"
	TextPartyRelocated         = "%s had nowhere to stand on it, and went to **%s**. `/gm move` sets another hex."
	TextPartyStays             = "The party stays in %s. `/gm move` sets another hex."
	TextLocationsForgotten     = "%s no longer knows of %s that this map lacks: %s."
	TextChartTitle             = "The party's chart"
	TextTrueMapTitle           = "The true map"
	TextWestButton             = "West"
	TextNorthButton            = "North"
	TextSouthButton            = "South"
	TextEastButton             = "East"
	TextZoomInButton           = "Zoom in"
	TextZoomOutButton          = "Zoom out"
	TextCenterButton           = "To the party"
	TextShareButton            = "Share"
	TextShareOngoingButton     = "Share, and tell them they are lost"
	TextShareOngoingPrompt     = "" +
		"The party is still lost, and this recap shows the players where it really is. Nothing has been posted."
	TextEarlierButton = "Earlier"
	TextLaterButton   = "Later"
)
