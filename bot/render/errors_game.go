package render

import "trackless/engine/model"

// gameErrorFormats words the errors about the rules and the stored game.
var gameErrorFormats = map[model.ErrorCode]string{
	model.ErrNothingToReveal: "" +
		"The map has nothing within %d hexes of %s. `/map paint` adds ground.",
	model.ErrWrongSkill: "" +
		"This check cannot be made with %s. Leave out `skill` to use the best one that serves.",
	model.ErrNoRouteHere: "" +
		"The party can see no %s here. `/party status` lists the ways that leave its hex.",
	model.ErrHexOutOfRange: "Hex %s is out of range: %v.",
	model.ErrRumourAsDestination: "" +
		"The party has only heard of %s and has no idea where it lies. Set a heading or a hex, or seek " +
		"directions.",
	model.ErrHeldDisclosureLimit: "" +
		"A party can have up to %d posts on hold. Tell it this one after its position is fixed.",
	model.ErrLocationRemoved: "That place is no longer on the map.",
	model.ErrAlreadySearched: "" +
		"The party has already searched for %s this watch. It can again after the next `/watch advance`.",
	model.ErrRumourNotSearchable: "" +
		"A rumour of %s is too little to search by. The party needs directions or a quality map.",
	model.ErrEncounterTableLimit: "" +
		"A world holds up to %d encounter tables. `/encounter remove` makes room.",
	model.ErrLocationLimit: "" +
		"A map holds up to %d places. `/location remove` makes room.",
	model.ErrDuplicateLocation: "" +
		"Hex %s already has a place called %s. `/location edit` changes it.",
	model.ErrHexLimit: "" +
		"A map holds up to %d hexes, and this would add more. Paint within the hexes it has.",
	model.ErrRouteTooLong: "" +
		"One command lays up to %d hexes of route. Lay it in parts.",
	model.ErrRouteTooShort: "" +
		"A route needs at least two different hexes, as in `hexes:1010 1008 1207`.",
	model.ErrDuplicateMember: "" +
		"The party already has a %s. Choose another name.",
	model.ErrMemberLimit: "" +
		"A party holds up to %d characters. `/party leave` makes room.",
	model.ErrTextLimit: "" +
		"A world holds up to %d MiB of text in its map and tables, or %d MiB once compressed, so that it can " +
		"always be exported. Shorten or remove some notes.",
	model.ErrAmbiguousName: "%s could be %s. Give more of the name.",
	model.ErrAmbiguousLocation: "" +
		"More than one place is called %s. Add the hex, as in %s @%s.",
	model.ErrAlreadyAtDestination: "" +
		"By its own reckoning the party is already at %s. `/location find` searches the hex for a place.",
	model.ErrNoPathToDestination: "" +
		"The party's chart shows no way to %s: it is cut off, or too far to plan. Choose a nearer hex, or set a " +
		"heading.",
	model.ErrRegionOutOfRange: "That reaches a hex that is out of range: %v.",
	model.ErrHexOffMap: "" +
		"Hex %s is off the map. `/map show` shows what is on it, and `/map paint` adds to it.",
	model.ErrBearingsAlreadyChecked: "" +
		"The party has already checked its bearings this watch. It can again after the next `/watch advance`.",
	model.ErrMemberBusy: "" +
		"Whoever has tried Survival or Perception this watch cannot also check bearings. Let another member try, " +
		"or wait for the next watch.",
	model.ErrMethodAlreadyTried: "" +
		"The party has already tried that this watch. Try another way with `/reorient`, or again after the next " +
		"`/watch advance`.",
	model.ErrNoLostPeriod: "" +
		"There is nothing to look back on yet. Once the party has been lost and has found its way again, `/map " +
		"recap` shows where it really went.",
	model.ErrLostPeriodOutOfRange: "" +
		"The party has not been lost that often. The latest to look back on is number %d.",
	model.ErrNothingToUndo: "" +
		"There is nothing more to undo: it reaches back %d actions, and not past a new party, a new map or `/map " +
		"terrain`. `/gm move` and `/gm clock` set things by hand.",
	model.ErrUndoConflict: "" +
		"The latest action (%s) cannot be undone, because it changed the world, and play has gone on in another " +
		"channel since. Undo that there first, or set things by hand.",
	model.ErrUndoRemovesLastGM: "" +
		"Undoing %s would leave this world with no GM. `/gm add` another first.",
	model.ErrUnknownEncounterTable: "" +
		"There is no table called %s. `/encounter list` shows them all.",
	model.ErrUnknownLocation: "" +
		"There is no place called %s. `/location list` shows them all, and `/location add` makes one.",
	model.ErrLocationNotKnown: "" +
		"The party knows of no place called %s. `/location list` shows those it does.",
	model.ErrUnknownMember: "" +
		"Nobody in the party is called %s. `/party status` lists its members.",
	model.ErrDidYouMean: "%s Did you mean %s?",
}
