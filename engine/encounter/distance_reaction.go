package encounter

import (
	"trackless/engine/dice"
	"trackless/engine/gmview"
	"trackless/engine/model"
)

// RollDistance rolls the initial distance of an encounter in terrain. It is halved if isNight is set.
func RollDistance(terrain model.Terrain, isNight bool, roller dice.Roller) (feet int) {
	feet = dice.Expression{{Count: getDistanceDieCount(terrain), Sides: 6}}.Roll(roller) * 10
	if isNight {
		return feet / 2
	}
	return feet
}

// getDistanceDieCount returns the number of d6, in units of ten feet, for the encounter distance in terrain.
func getDistanceDieCount(terrain model.Terrain) int {
	switch terrain {
	case model.Forest, model.Jungle, model.Swamp:
		return 2
	case model.Scrub, model.Hills, model.Mountains, model.Badlands:
		return 4
	default:
		return 6
	}
}

// RollReaction rolls 2d6 for the mood of the encountered creatures.
func RollReaction(roller dice.Roller) (total int, mood gmview.Mood) {
	switch total = roller.RollDie(6) + roller.RollDie(6); {
	case total == 2:
		return total, gmview.Hostile
	case total <= 5:
		return total, gmview.Unfriendly
	case total <= 8:
		return total, gmview.Wary
	case total <= 11:
		return total, gmview.Curious
	default:
		return total, gmview.Friendly
	}
}
