package worldgen

import (
	"trackless/engine/model"
)

// listSampleLocations returns the sample map's locations. The first is the starting town. The notes share one plot:
// three lanterns keep a dragon asleep under the lake, and one has been stolen.
func listSampleLocations() []model.Location {
	return []model.Location{{
		Name: "Wickford", Hex: newHex(10, 8), Kind: model.Town, Visibility: model.Prominent,
		Description: "A market town astride a five-arched bridge, smelling of tallow and new bread. Every house keeps a " +
			"candle in its north window.",
		Notes: "Three lanterns keep a dragon asleep under the lake: at the Pale Lantern, Gannet Light and the " +
			"Drowned Abbey. The first went dark nine nights ago. Reeve Oda Marl offers 200 gp to have it lit.",
	}, {
		Name: "The Pale Lantern", Hex: newHex(11, 6), Kind: model.Tower, Visibility: model.Landmark, Range: 3,
		Description: "A white lighthouse on a bare hill, days from any sea. Its great lamp is dark, and the door hangs open.",
		Notes: "The flame was carried off alive in a jar. The keeper hides in the cistern; she saw goblins take it " +
			"north into the firs, led by a man in Highwarden grey.",
	}, {
		Name: "The Nine Listeners", Hex: newHex(10, 6), Kind: model.Shrine, Visibility: model.Prominent,
		Description: "Nine grey stones lean together in the gorse, each carved with a single ear. The wind drops as you " +
			"step between them.",
		Notes: "Tell the stones a true secret and they whisper someone else's. The latest, in a man's voice: \"Leave " +
			"the jar at the Hollow Oak until the new moon.\"",
	}, {
		Name: "The Hollow Oak", Hex: newHex(10, 4), Kind: model.Lair, Visibility: model.Hidden,
		Description: "One dead oak, wide as a barn, stands among the firs. Rope ladders hang from it, and white light " +
			"leaks through the bark.",
		Notes: "Fourteen goblins guard the stolen flame and have not slept since, for it sings. Their boss, Nettle, " +
			"would swap it for a quiet night and a better offer.",
	}, {
		Name: "Barrow of the First Keeper", Hex: newHex(10, 3), Kind: model.Ruin, Visibility: model.Prominent,
		Description: "A long mound in the heather, its doorway black with ancient soot. No snow or frost will lie on it.",
		Notes: "The wight within still trims a lamp. She teaches the rite of relighting to anyone who brings oil, " +
			"and attacks anyone who brings none.",
	}, {
		Name: "Port Sorrel", Hex: newHex(4, 8), Kind: model.City, Visibility: model.Prominent,
		Description: "Red roofs tumble down to a harbour thick with masts. Gulls, bells and fishwives compete from dawn.",
		Notes: "Boats can be hired here. The Chandlers' Guild has been watering the lantern oil for years, and will " +
			"pay well to keep that out of any inquiry.",
	}, {
		Name: "Gannet Light", Hex: newHex(3, 3), Kind: model.Tower, Visibility: model.Landmark, Range: 2,
		Description: "A black tower on the last rock of the headland. Its green flame is turned inland, away from the ships.",
		Notes: "Old Tam Hallow has oil for twelve more nights. His new assistant is a doppelganger in the " +
			"castellan's pay, and has grown fond of him.",
	}, {
		Name: "The Goose and Compass", Hex: newHex(7, 9), Kind: model.Inn, Visibility: model.Roadside,
		Description: "A thatched inn, papered inside with maps left by guests. No two of them agree.",
		Notes: "One map, behind the dartboard, gives true directions to the Drowned Abbey. The goose is a druid, and " +
			"the landlord's wife.",
	}, {
		Name: "The Drowned Abbey", Hex: newHex(7, 11), Kind: model.Ruin, Visibility: model.Hidden,
		Description: "A belfry rises from the reeds. Far down in the flooded nave, a blue lamp is burning under the water.",
		Notes: "Lizardfolk have tended this lantern since the monks drowned, and think poorly of people who lose " +
			"theirs. They lend a spark only against a hostage.",
	}, {
		Name: "Cockle End", Hex: newHex(11, 12), Kind: model.Village, Visibility: model.Prominent,
		Description: "Cottages made from upturned boats line a beach of white shells. The children stare, then try to sell " +
			"you a crab.",
		Notes: "The nets have been bringing up lake fish, fleeing down the river. One had a black scale the size of " +
			"a plate lodged in its gills.",
	}, {
		Name: "The Stag's Parliament", Hex: newHex(15, 12), Kind: model.Wonder, Visibility: model.Roadside,
		Description: "Beeches ring a sunken lawn, and every bough is hung with antlers. The turf is worn into benches.",
		Notes: "The beasts of the forest meet here at dusk and can speak while they do. They are debating whether to " +
			"leave the country, and know every path in it.",
	}, {
		Name: "Tollman's Gibbet", Hex: newHex(15, 8), Kind: model.Site, Visibility: model.Roadside,
		Description: "An iron cage creaks at the fork. The skeleton inside points north with one hand and holds out the " +
			"other.",
		Notes: "For a coin it answers one question about who has passed, by pointing. Whoever robs it of its 31 sp " +
			"is followed.",
	}, {
		Name: "Merefoot", Hex: newHex(14, 5), Kind: model.Village, Visibility: model.Prominent,
		Description: "A village of stilt houses by a lake like dark glass. Everyone wears felt shoes and speaks in whispers.",
		Notes:       "The lake has begun to rise and fall by a hand's breadth, slowly, like breath. The elders have packed.",
	}, {
		Name: "Highwarden", Hex: newHex(16, 3), Kind: model.Stronghold, Visibility: model.Prominent,
		Description: "A grey keep wedged in the mouth of a pass. New ballistae line the walls, all aimed at the lake below.",
		Notes: "Castellan Edric Vane is having the lanterns put out. He means to wake the dragon, kill it and pay " +
			"his debts from its hoard. He has badly misjudged its size.",
	}, {
		Name: "The Weeping Mine", Hex: newHex(7, 3), Kind: model.Cave, Visibility: model.Roadside,
		Description: "The trail ends at a timbered shaft that drips warm water. A row of picks leans neatly by the entrance.",
		Notes: "The crystal for the lanterns' lenses came from here. The miners are alive, four levels down, as the " +
			"unwilling guests of a lonely stone giant.",
	}, {
		Name: "The Glass Scar", Hex: newHex(19, 4), Kind: model.Wonder, Visibility: model.Hidden,
		Description: "A trench of green glass runs dead straight through the dunes. Shapes in armour hang inside it like " +
			"flies in amber.",
		Notes: "This is the last army that fought the dragon awake. Its general's spear, the only weapon that ever " +
			"hurt the beast, lies six feet down.",
	}}
}
