package render

// The texts of `trackless play`.
const (
	TextTerminalWelcome = "" +
		"**Trackless.** You are the GM. Mira and Tobin stand in Wickford, on the Lantern Coast. Try:\n" +
		"  `/watch advance heading:N`   four hours of travel; repeat it until they are lost\n" +
		"  `/party status`              the truth, and what the party believes\n" +
		"  `seat player`                see only what Mira's player would; `seat gm` comes back\n" +
		"  `/reorient tracks`           try to find the way again\n"
	TextTerminalResumed = "Trackless. Your game is as you left it: `/party status` shows how it stands.\n"
	TextTerminalTips    = "A number presses a button, Tab completes and `channel NAME` starts another table.\n" +
		"`/help` lists the rest and `quit` leaves."
	TextTerminalNameMissing = "" +
		"Give a name: `seat gm`, `seat player`, `seat` and any other name for a newcomer, or `channel north`."
	TextTerminalPrivate   = "Only you"
	TextTerminalRejection = "Only you (nothing has changed)"
	TextTerminalPublic    = "Everyone"
	TextTerminalImage     = "Picture: "
	TextTerminalFile      = "File: "
	TextTerminalNotSaved  = "not saved (%s)"
	TextTerminalMenuHint  = " type the number and one of: "
)
