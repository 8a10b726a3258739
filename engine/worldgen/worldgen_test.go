package worldgen

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"testing"

	"trackless/engine/hex"
	"trackless/engine/model"
)

// floodFill returns the land hexes that are reachable from a hex through the faces that getFaces returns.
func floodFill(worldMap *model.Map, from hex.Hex, getFaces func(model.Tile) hex.FaceSet) map[hex.Hex]bool {
	reached := map[hex.Hex]bool{from: true}
	for queue := []hex.Hex{from}; len(queue) > 0; queue = queue[1:] {
		for f := range getFaces(worldMap.Tiles[queue[0]]).All() {
			next := worldMap.Layout.GetNeighbor(queue[0], f)
			if tile, ok := worldMap.Tiles[next]; ok && tile.Terrain != model.Water && !reached[next] {
				reached[next] = true
				queue = append(queue, next)
			}
		}
	}
	return reached
}

func getAllFaces(model.Tile) hex.FaceSet     { return hex.AllFaces }
func getRouteFaces(t model.Tile) hex.FaceSet { return t.Routes.RoadlikeFaces() }
func isSettlement(location model.Location) bool {
	return location.Kind == model.Village || location.Kind == model.Town || location.Kind == model.City
}

// invalidTextPattern matches a hex label, an unexpanded placeholder or an empty string.
var invalidTextPattern = regexp.MustCompile(`\d{4}|[{}|]|^$`)

// checkMap asserts the invariants that the sample map and generated maps share.
func checkMap(t *testing.T, worldMap *model.Map, columnCount, rowCount int) {
	t.Helper()
	if len(worldMap.Tiles) != columnCount*rowCount ||
		worldMap.Bounds() != (hex.Bounds{Min: newHex(1, 1), Max: newHex(columnCount, rowCount)}) {
		t.Fatalf("%d hexes in %v, expected %d by %d", len(worldMap.Tiles), worldMap.Bounds(), columnCount, rowCount)
	}
	for h, tile := range worldMap.Tiles {
		if !slices.Contains(model.ListTerrains(), tile.Terrain) || len(tile.Label) > model.MaxTerrainLabelLength ||
			tile.Terrain == model.Water && tile.Routes.RoadlikeFaces() != 0 {
			t.Fatalf("hex %v has invalid tile %+v", h, tile)
		}
	}
	names := map[string]bool{}
	visibilities := map[model.Visibility]bool{}
	for _, location := range worldMap.Locations {
		tile := worldMap.Tiles[location.Hex]
		switch {
		case names[location.Name], len(location.Name) > model.MaxNameLength,
			len(location.Description) > model.MaxDescriptionLength,
			invalidTextPattern.MatchString(location.Name), invalidTextPattern.MatchString(location.Description),
			invalidTextPattern.MatchString(location.Notes):
			t.Fatalf("duplicate name or invalid text: %+v", location)
		case tile.Terrain == model.Water, location.Visibility == model.Roadside && tile.Routes == model.Routes{}:
			t.Fatalf("location %+v is on invalid tile %+v", location, tile)
		case (location.Visibility == model.Landmark) != (location.Range > 0):
			t.Fatalf("Range must be positive exactly for landmarks: %+v", location)
		}
		names[location.Name] = true
		visibilities[location.Visibility] = true
	}
	if len(visibilities) != 4 || len(worldMap.Locations) > model.MaxLocations ||
		!isSettlement(worldMap.Locations[0]) || worldMap.ChooseStart() != worldMap.Locations[0].Hex {
		t.Fatalf(
			"%d locations, visibilities %v, first location %+v", len(worldMap.Locations), visibilities, worldMap.Locations[0],
		)
	}
	land := floodFill(worldMap, worldMap.ChooseStart(), getAllFaces)
	routeReachable := floodFill(worldMap, worldMap.ChooseStart(), getRouteFaces)
	for _, location := range worldMap.Locations {
		if isSettlement(location) && land[location.Hex] && !routeReachable[location.Hex] {
			t.Fatalf("no road or track leads to %s", location.Name)
		}
	}
}

func TestSampleSatisfiesInvariants(t *testing.T) {
	worldMap := NewSample()
	checkMap(t, worldMap, 20, 14)
	for _, kind := range model.ListRouteKinds() {
		if worldMap.CountRouteLinks(kind) == 0 {
			t.Errorf("no %s", kind)
		}
	}
	land := floodFill(worldMap, worldMap.ChooseStart(), getAllFaces)
	kinds := map[model.LocationKind]bool{}
	for _, location := range worldMap.Locations {
		kinds[location.Kind] = true
		if !land[location.Hex] {
			t.Errorf("%s is unreachable by land", location.Name)
		}
	}
	if len(kinds) != len(model.Site.Choices()) {
		t.Errorf("expected every location kind, actual %v", kinds)
	}
}

func TestSampleHasLocationsNorthOfStart(t *testing.T) {
	worldMap := NewSample()
	isVisible := func(location model.Location) bool {
		return location.Range > 0 && worldMap.Layout.GetDistance(location.Hex, worldMap.ChooseStart()) <= location.Range
	}
	if worldMap.Tiles[worldMap.ChooseStart()].Routes.Road == 0 || !slices.ContainsFunc(worldMap.Locations, isVisible) {
		t.Error("the start needs a road and a landmark in sight")
	}
	difficultCount, locationCount := 0, 0
	for h := worldMap.ChooseStart(); h.Row > 3; {
		if worldMap.Tiles[h].Routes.Through(0) != model.CrossCountry {
			t.Errorf("a route leads north from %v", h)
		}
		h = worldMap.Layout.GetNeighbor(h, 0)
		if worldMap.Tiles[h].Terrain == model.Water {
			t.Errorf("%v is water", h)
		} else if !worldMap.Tiles[h].Terrain.IsOpen() {
			difficultCount++
		}
		if slices.ContainsFunc(worldMap.Locations, func(location model.Location) bool { return location.Hex == h }) {
			locationCount++
		}
	}
	if difficultCount != 3 || locationCount != 3 {
		t.Errorf("%d difficult hexes and %d locations, expected 3 of each", difficultCount, locationCount)
	}
}

func TestGeneratedMapsSatisfyInvariants(t *testing.T) {
	terrains := map[model.Terrain]bool{}
	sizes := [][2]int{{4, 4}, {4, 4}, {5, 4}, {4, 60}, {60, 4}, {8, 8}, {12, 10}, {20, 14}, {30, 20}}
	for seed := range 180 {
		size := sizes[seed%len(sizes)]
		layout := hex.FlatEven.Choices()[seed%4]
		t.Run(fmt.Sprint(seed, size, layout), func(t *testing.T) {
			g := runGenerator(int64(seed-100), size[0], size[1], layout)
			checkMap(t, g.worldMap, size[0], size[1])
			checkRivers(t, g)
			mainlandSize := len(floodFill(g.worldMap, g.worldMap.ChooseStart(), getAllFaces))
			counted := map[hex.Hex]bool{}
			for h, tile := range g.worldMap.Tiles {
				terrains[tile.Terrain] = true
				if tile.Terrain == model.Water || counted[h] {
					continue
				}
				landmass := floodFill(g.worldMap, h, getAllFaces)
				maps.Copy(counted, landmass)
				if len(landmass) > mainlandSize {
					t.Fatalf("the start is on %d hexes of land, but %v is on %d", mainlandSize, h, len(landmass))
				}
			}
		})
	}
	if len(terrains) != len(model.ListTerrains()) {
		t.Errorf("expected every terrain, actual %v", terrains)
	}
}

// checkRivers asserts that each river hex has exactly one outflow, so that every river ends in water or at the edge.
func checkRivers(t *testing.T, g *generator) {
	t.Helper()
	for _, c := range g.filterCells(g.isLand) {
		river, outflowCount := g.worldMap.Tiles[g.getHex(c)].Routes.River, 0
		for f := range river.All() {
			if next := g.adjacency[c][f]; next == noCell || g.filledElevation[next] < g.filledElevation[c] {
				outflowCount++
			}
		}
		if river != 0 && outflowCount != 1 {
			t.Fatalf("the river in %v has %d outflows, expected 1", g.getHex(c), outflowCount)
		}
	}
}

func TestGenerateIsDeterministic(t *testing.T) {
	hashMap := func(seed int64) string {
		return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, *Generate(seed, 40, 30, hex.PointyOdd))))
	}
	// GMs share seeds. A change to the generator or its word lists changes this hash, and needs a changelog entry.
	const expected = "c10e97c2b2c3ff6f"
	if actual := hashMap(1); actual != expected || hashMap(2) == expected {
		t.Errorf("seed 1 gives %s, expected %s; seed 2 gives %s", actual, expected, hashMap(2))
	}
}

func TestGenerateClampsDimensions(t *testing.T) {
	checkMap(t, Generate(1, -3, MaxSize+1, hex.FlatOdd), MinSize, MaxSize)
}

func TestGenerateAtMaxSize(t *testing.T) {
	checkMap(t, Generate(1, MaxSize, MaxSize, hex.FlatEven), MaxSize, MaxSize)
}

func BenchmarkGenerate(b *testing.B) {
	for _, size := range []int{30, 100, MaxSize} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				Generate(1, size, size, hex.FlatEven)
			}
		})
	}
}
