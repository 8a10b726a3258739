package synonym

import (
	"slices"

	"trackless/engine/model"
)

// terrainSynonym is a terrain, its label on a map, and the comma-separated words that name it.
type terrainSynonym struct {
	terrain model.Terrain
	label   string
	// keywords apply to maps and to encounter tables.
	keywords string
	// mapKeywords apply only to maps. A table's title is free text, in which "ice" or "broken" need not be a habitat.
	mapKeywords string
}

// terrainSynonyms is in order of precedence: "forest hills" is hills.
var terrainSynonyms = []terrainSynonym{
	{model.Water, "kelp beds", "", "kelp"},
	{model.Mountains, "volcano", "", "volcano,volcanoes"},
	{model.Mountains, "", "mountain", "mountainous,peak,alpine,mtn,mt"},
	{model.Swamp, "marsh", "marsh,marshes", "marshland,marshy"},
	{model.Swamp, "fen", "fen", "fenland"},
	{model.Swamp, "bog", "bog", "mire"},
	{model.Swamp, "mud flats", "", "mud,mudflat"},
	{model.Swamp, "", "swamp,wetland", "swamp2,swampland,swampy,bayou,mangrove"},
	{model.Badlands, "lava fields", "", "lava"},
	{model.Badlands, "broken ground", "", "broken,rough"},
	{model.Badlands, "", "badland", "canyon,mesa"},
	{model.Hills, "", "hill,highland", "hilly,foothill,upland,downs"},
	{model.Jungle, "", "jungle,rainforest", ""},
	{model.Forest, "", "forest", "forested,wooded,taiga"},
	{model.Forest, "woods", "wood", ""},
	{model.Forest, "light woods", "woodland", "tree,fir,grove"},
	{model.Tundra, "glacier", "", "glacier"},
	{model.Tundra, "", "tundra,arctic", ""},
	{model.Tundra, "snowfields", "", "snow,snowfield"},
	{model.Tundra, "ice", "", "ice"},
	{model.Desert, "dunes", "", "dune"},
	{model.Desert, "", "desert", "sand"},
	{model.Badlands, "barren ground", "barren,wasteland", "waste"},
	{model.Scrub, "moor", "", "moor,moorland"},
	{model.Scrub, "heath", "heath", "heathland"},
	{model.Scrub, "", "scrub,scrubland,brush", "shrub,shrubland,bush,bushes,brushland,chaparral"},
	{model.Farmland, "", "farmland,farm,field", "cultivated,cropland,orchard"},
	{model.Plains, "steppe", "steppe", ""},
	{model.Plains, "savanna", "savanna,savannah", ""},
	{model.Plains, "pasture", "", "grazing,pasture"},
	{model.Plains, "meadow", "", "meadow"},
	{model.Plains, "beach", "", "beach,beaches"},
	{model.Plains, "mossy ground", "", "moss"},
	{model.Plains, "grassland", "grassland", "grass,grassy"},
	{model.Plains, "", "plain,prairie", "clear"},
	{model.Water, "reefs", "", "reef"},
	{model.Water, "shallows", "", "shoal,shallow"},
	{model.Water, "lake", "lake", "loch"},
	{model.Water, "ocean", "ocean", ""},
	{model.Water, "sea", "sea", ""},
	{model.Water, "", "water", ""},
}

// habitatOnlySynonyms apply only to encounter tables. On a map, "river" is a route.
var habitatOnlySynonyms = []terrainSynonym{
	{terrain: model.Farmland, keywords: "rural,settled"},
	{terrain: model.Water, keywords: "river,aquatic"},
}

var (
	mapIndex     = NewIndex(terrainSynonyms, func(s terrainSynonym) string { return s.keywords + "," + s.mapKeywords })
	habitatIndex = NewIndex(slices.Concat(terrainSynonyms, habitatOnlySynonyms),
		func(s terrainSynonym) string { return s.keywords })
)

// MatchMapTerrain returns the tile for the lower-case words of a terrain name on a map.
func MatchMapTerrain(words ...string) (model.Tile, bool) {
	match, found := mapIndex.FindEntry(words...)
	return model.Tile{Terrain: match.terrain, Label: match.label}, found
}

// MatchHabitat returns the terrain that a lower-case word names in an encounter table, or model.TerrainUnset.
func MatchHabitat(word string) model.Terrain {
	match, _ := habitatIndex.FindEntry(word)
	return match.terrain
}
