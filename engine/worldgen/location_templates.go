package worldgen

import (
	"trackless/engine/model"
)

// locationTemplate defines a type of location. templateExpander expands its name, description and notes.
type locationTemplate struct {
	kind       model.LocationKind
	visibility model.Visibility
	// terrains lists the allowed terrains; nil allows all. Each visibility needs a template that is allowed in every cell.
	terrains                 []model.Terrain
	name, description, notes string
}

func listLocationTemplates() []locationTemplate {
	var (
		upland = []model.Terrain{model.Hills, model.Mountains, model.Badlands}
		wooded = []model.Terrain{model.Forest, model.Jungle}
		open   = []model.Terrain{model.Plains, model.Farmland, model.Scrub, model.Tundra, model.Hills}
		arid   = []model.Terrain{model.Desert, model.Badlands, model.Scrub}
		humid  = []model.Terrain{model.Swamp, model.Jungle}
	)
	return []locationTemplate{{
		model.Tower, model.Landmark, nil, "{person}'s {Spire|Needle|Folly|Beacon}",
		"A thin tower of {black glass|white brick|green copper}, taller than it has any right to be. {Birds will not land " +
			"on it|A light moves in the top window|It has no door}.",
		"{The wizard is dead, and the familiar is keeping up appearances|Each floor stands in a different year|It is the " +
			"top of something far larger, which is slowly rising}.",
	}, {
		model.Wonder, model.Landmark, nil, "The {grim} {King|Queen|Giant|Sentinel}",
		"A stone figure as tall as a cliff, {sunk to the waist|kneeling, with its sword broken|shading its eyes with one " +
			"hand}. {Swallows nest in its mouth|Its face has been chiselled away}.",
		"{A stair inside leads to a room behind the eyes, lately lived in|It turns a little each year, and will soon face " +
			"the nearest town|It is a petrified titan, and the cure is known}.",
	}, {
		model.Wonder, model.Landmark, wooded, "The {fair} {Tree|Bough|Elder}",
		"One tree stands three times the height of the rest, {with clouds caught in its crown|in blossom whatever the " +
			"season}.",
		"{Its dryad is dying, and something is gnawing the roots|A skyship is wedged in the top branches, cargo and all}.",
	}, {
		model.Wonder, model.Landmark, upland, "The {grim} {Horn|Chimney|Tooth|Anvil}",
		"A bare pinnacle that {trails a plume of yellow smoke|hums in the wind|draws lightning from a clear sky}.",
		"{Fire giants have relit the forge beneath it|A roc nests on top, on a heap of wagons}. {home} would pay to know.",
	}, {
		model.Stronghold, model.Prominent, nil, "{root}{guard|watch|hold|helm} {Keep|Castle|Fort}",
		"A square keep behind a {dry ditch|new palisade|wall patched with gravestones}. The banner shows a {black|golden|" +
			"headless} {hound|boar|heron}.",
		"{The garrison has had no pay for a year|The lord has been dead since spring, and the steward forges his letters|" +
			"Hobgoblins hold it, in the old garrison's livery}. They have designs on {home}.",
	}, {
		model.Shrine, model.Prominent, nil, "The {fair} {Abbey|Cloister|Priory}",
		"Low cloisters around a garden, where {monks keep bees in silence|nuns copy maps from memory|one hymn has been " +
			"sung in shifts for a century}.",
		"Travellers get a bed and healing. {The cellar holds a penitent vampire|The abbot will pay for news of a runaway " +
			"novice|The library has a book that must be read to every night}.",
	}, {
		model.Ruin, model.Prominent, nil, "The {grim} {Walls|Arches|Court|Halls}",
		"Roofless streets of a forgotten town. {Every hearth is swept|The statues have all been turned to face the wall|" +
			"The paving has melted and set again}.",
		"{Ghouls keep up the old civic offices|The treasury is intact, and so is its golem|Its people come back for one " +
			"night a year}. The folk of {home} descend from those who fled.",
	}, {
		model.Shrine, model.Prominent, open, "The {Seven|Nine|Twelve} {Sisters|Dancers|Judges|Pipers}",
		"A ring of standing stones, {furred with orange lichen|warm to the touch|each with a hole at eye height}.",
		"{Whoever sleeps inside wakes in another such ring|There is one more stone than there was, and a drover is missing}.",
	}, {
		model.Inn, model.Roadside, nil, "The {beast} and {thing}",
		"A {rambling|stone-built|lopsided} inn with {a fire that has never gone out|a tree growing through the taproom|" +
			"stables better kept than its beds}.",
		"The host, {person}, {tips off bandits about rich guests|is a retired assassin with one job left|holds a letter " +
			"for someone of the party's description}.",
	}, {
		model.Inn, model.Roadside, nil, "The {fair} {beast}",
		"A walled coaching house, smelling of {onions and wet dog|mulled wine|fresh paint}. {The shutters are barred at " +
			"dusk|A one-armed fiddler plays for soup}.",
		"{One room is always let, to a guest nobody has seen|The cellar joins a smugglers' tunnel|A courier died here last " +
			"night, with the message undelivered}.",
	}, {
		model.Shrine, model.Roadside, nil, "Saint {person}'s {Well|Rest|Cross|Stone}",
		"A wayside shrine, heaped with {worn-out boots|ribbons and small coins|candle ends}.",
		"{An offering brings a dream of the next danger on the way|Spies leave messages under the third step|The saint is " +
			"buried here, and is not quite dead}.",
	}, {
		model.Site, model.Roadside, nil, "{person}'s {Camp|Halt|Gallows|Cairn}",
		"A circle of burnt wagons, {long overgrown|still smelling of smoke}. {Someone has left fresh flowers|There are no " +
			"bones}.",
		"{The strongbox was buried before the attack, ten paces north|One guard sold the rest, and now lives well}. The " +
			"caravan was bound for {home}.",
	}, {
		model.Cave, model.Roadside, upland, "The {root}{vein|seam|delve} Mine",
		"A timbered shaft above a fan of spoil. {The winding rope has been cut from below|Knocking comes from deep inside}.",
		"{The miners broke into a duergar road|The silver is real, and so is the grick colony}. The owner lives in {home}.",
	}, {
		model.Tower, model.Roadside, nil, "The {grim} {Tollhouse|Watch|Turret}",
		"A stump of a watchtower, with {a chain across the way|a brazier laid ready on top|washing hung from the " +
			"battlements}.",
		"{An ogre takes the toll, and gives receipts|The last soldier has not heard that the war is over}.",
	}, {
		model.Ruin, model.Hidden, nil, "The Tomb of {person} the {grim}",
		"Steps lead down to a bronze door, {sealed with lead|scratched on the inside|standing a hand's breadth open}.",
		"{A wight guards a crown that makes its wearer obeyed and disliked|The coffin holds only a map and an apology|" +
			"Robbers are trapped on the second level}.",
	}, {
		model.Lair, model.Hidden, nil, "The {grim} {Den|Pit|Warren|Hollow}",
		"A trampled hollow, rank with musk and littered with {split bones|chewed harness|scraps of armour}.",
		"{A one-eyed owlbear|A troll with a toothache|A chimera|A grey old worg} lairs here, and has been taking stock " +
			"from {home}.",
	}, {
		model.Cave, model.Hidden, nil, "The {fair} {Grotto|Deeps|Stair|Caverns}",
		"A crack in the ground opens into halls of {dripping crystal|pale, glowing fungus|ancient painted hunts}.",
		"{A river at the bottom leads to the world below|A cult meets here, and its leader is well respected|An oracle " +
			"lives here, and is tired of being right}.",
	}, {
		model.Lair, model.Hidden, nil, "{person}'s {Hideout|Roost|Bolthole}",
		"Huts under {nets and brushwood|an overhang}, with a lookout's perch and {a stolen bell|a row of good horses}.",
		"Twenty bandits, {most of them evicted farmers|led by a disgraced paladin|holding a hostage who has taken charge}. " +
			"They have a friend in {home}.",
	}, {
		model.Lair, model.Hidden, humid, "{Granny|Auntie|Mother} {root}{tooth|shanks|wart}'s House",
		"A hut on stilts, hung with {eel skins|little cages|other people's keys}. The kettle is already on.",
		"A green hag sells true answers for {memories|years|names}. Half of {home} is in her debt.",
	}, {
		model.Wonder, model.Hidden, wooded, "The {fair} {Glade|Pool|Ring}",
		"A clearing where {it is always dusk|the leaves fall upwards|a table is laid for twelve}.",
		"A crossing to the fey lands. {An hour here is a day outside|Its warden wants a stolen song returned}.",
	}, {
		model.Ruin, model.Hidden, arid, "The {grim} {Cistern|Ziggurat|Observatory}",
		"The wind has uncovered {a tiled dome|a stair flanked by stone lions}. The air from within is cool and damp.",
		"{There is water for an army, and a naga that rations it|A mummy still charts the stars, and has seen something " +
			"coming}.",
	}, {
		model.Lair, model.Hidden, upland, "The {grim} {Eyrie|Maw|Ledge}",
		"A cave mouth high in a cliff, the rock below it {scorched|scored by claws|white with frost}.",
		"A young dragon, {newly evicted by its mother|brooding a stone that it thinks is an egg}, has begun to count the " +
			"roofs of {home}.",
	}}
}
