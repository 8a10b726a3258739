package ruleset

import (
	"testing"

	"trackless/engine/model"
)

func TestDistancePerWatch(t *testing.T) {
	for watchMiles, expected := range map[int][3]float64{12: {9, 12, 15}, 6: {4.5, 6, 7.5}, 1: {0.75, 1, 1.25}} {
		for i, pace := range []model.Pace{model.Slow, model.Normal, model.Fast} {
			actual := float64(Rules{WatchMiles: watchMiles}.DistancePerWatch(pace)) / float64(model.Mile)
			if actual != expected[i] {
				t.Errorf("%s pace at %d miles a watch covers %v, expected %v", pace, watchMiles, actual, expected[i])
			}
		}
	}
}

func TestDCsByTerrain(t *testing.T) {
	expected := map[model.Terrain]struct{ navigation, forage int }{
		model.Plains: {8, 10}, model.Farmland: {8, 10}, model.Scrub: {10, 15}, model.Hills: {10, 15},
		model.Forest: {15, 10}, model.Jungle: {15, 10}, model.Swamp: {15, 15}, model.Mountains: {15, 15},
		model.Water: {15, 15}, model.Desert: {12, 20}, model.Badlands: {12, 20}, model.Tundra: {12, 20},
	}
	defaults, houseRules := DefaultRules(), DefaultRules()
	houseRules.DCByTerrain = true
	for _, terrain := range model.ListTerrains() {
		if actual := defaults.NavigationDCIn(terrain); actual != 12 {
			t.Errorf("navigation in %s is DC %d by default, expected 12", terrain, actual)
		}
		navigation, forage := houseRules.NavigationDCIn(terrain), houseRules.ForageDCIn(terrain)
		if navigation != expected[terrain].navigation || forage != expected[terrain].forage {
			t.Errorf("%s is DC %d to navigate and %d to forage, expected %v", terrain, navigation, forage, expected[terrain])
		}
	}
}
