package engine

import (
	"reflect"
	"slices"
	"strconv"

	"trackless/engine/dice"
	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/ruleset"
)

// maxRollMagnitude bounds each number in a stored roll. It is above the largest total of a dice.Expression.
const maxRollMagnitude = 1_000_000

// IsValid reports whether each rotation is from 0 to 5, and m is a permutation of the six faces.
func (m FaceMapping) IsValid() bool {
	var isUsed [6]bool
	for face, turn := range m {
		if turn < 0 || turn > 5 || isUsed[(face+turn)%6] {
			return false
		}
		isUsed[(face+turn)%6] = true
	}
	return true
}

// IsValid reports whether play could have produced t.
func (t WatchState) IsValid() bool {
	isNegative := func(id MemberID) bool { return id < 0 }
	return t.Calls >= 0 && t.Calls <= maxRollMagnitude && t.Watcher >= 0 && (t.Noticed || t.Watcher == 0) &&
		!slices.ContainsFunc(t.Busy, isNegative) &&
		!slices.ContainsFunc(t.Searched, func(id LocationID) bool { return id < 1 }) &&
		IsSubset(t.Methods, reorientMethods)
}

// IsSubset reports whether every element of values is in allowed, and none is repeated.
func IsSubset[T comparable](values, allowed []T) bool {
	for i, value := range values {
		if !slices.Contains(allowed, value) || slices.Contains(values[:i], value) {
			return false
		}
	}
	return true
}

// AreValidRules reports whether each field of rules is within its min and max tags, or is one of its type's choices.
func AreValidRules(rules ruleset.Rules) bool {
	for field, value := range reflect.ValueOf(rules).Fields() {
		minimum, _ := strconv.Atoi(field.Tag.Get("min"))
		maximum, _ := strconv.Atoi(field.Tag.Get("max"))
		if value.CanInt() && !isInRange(int(value.Int()), minimum, maximum) ||
			value.Kind() == reflect.String && !slices.Contains(model.ListChoices(field.Type), value.String()) {
			return false
		}
	}
	return areValidDCs(rules.TerrainDCs) && areValidDCs(rules.ForageDCs)
}

func areValidDCs(dcs map[model.Terrain]int) bool {
	const maxDC = 40
	for terrain, dc := range dcs {
		if !slices.Contains(model.ListTerrains(), terrain) || !isInRange(dc, 1, maxDC) {
			return false
		}
	}
	return true
}

// IsValidSegmentRoll reports whether a TravelSegment can hold roll. isValidLabel checks each of its strings.
func IsValidSegmentRoll(roll gmview.SecretRoll, isValidLabel func(string) bool) bool {
	reasons := slices.Concat(roll.Advantage, roll.Disadvantage)
	numbers := []int{roll.DC, roll.BonusRolled, roll.Total}
	for _, modifier := range roll.Modifiers {
		reasons = append(reasons, modifier.Reason)
		numbers = append(numbers, modifier.Value)
	}
	isOutOfRange := func(n int) bool { return !isInRange(n, -maxRollMagnitude, maxRollMagnitude) }
	if failure := roll.Failure; failure != nil && (roll.Kind != gmview.Navigation ||
		!isInRange(failure.D10, 0, 10) || !isInRange(int(failure.Veer), -gmview.MaxVeer, gmview.MaxVeer)) {
		return false
	}
	return (roll.Kind == gmview.Navigation || roll.Kind == gmview.Recognition) && roll.CharacterName != "" &&
		slices.Contains(roll.Skill.Choices(), roll.Skill) && hasValidD20s(roll.Result) &&
		!slices.ContainsFunc(numbers, isOutOfRange) &&
		isValidLabel(string(roll.Trigger)) && isValidLabel(roll.CharacterName) &&
		!slices.ContainsFunc(reasons, func(reason dice.Reason) bool { return !isValidLabel(string(reason)) })
}

func hasValidD20s(result dice.Result) bool {
	expectedCount := 1
	if result.GetNetAdvantage() != 0 {
		expectedCount = 2
	}
	return (result.IsEntered() || len(result.D20s) == expectedCount) && isInRange(result.Floor, 0, 20) &&
		!slices.ContainsFunc(result.D20s, func(d20 int) bool { return !isInRange(d20, 1, 20) })
}

func isInRange(value, minimum, maximum int) bool { return minimum <= value && value <= maximum }
