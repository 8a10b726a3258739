package engine

import (
	"slices"

	"trackless/engine/dice"
	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// getNavigator returns the holder of the role, or else the member with the highest Survival.
func (g *Game) getNavigator() Member {
	if holder, isHeld := g.findRoleHolder(model.Navigator); isHeld {
		return holder
	}
	return slices.MaxFunc(g.listEligibleMembers(), func(a, b Member) int { return a.Survival - b.Survival })
}

// getProficiencyModifier returns the part of a navigation check that depends on character.Training. The proficiency
// bonus is doubled at most once and halved at most once, then rounded down.
func getProficiencyModifier(character model.Character, hasCompass, isNight bool) dice.Modifier {
	bonus := character.Proficiency
	switch training := character.Training; {
	case training == model.Untrained:
		return dice.Modifier{}
	case training == model.Expertise && isNight:
		return dice.Modifier{Value: bonus, Reason: playerview.ReasonExpertiseAtNight}
	case training == model.Expertise:
		return dice.Modifier{Value: bonus * 2, Reason: playerview.ReasonExpertise}
	case training == model.Half && hasCompass:
		return dice.Modifier{Value: bonus, Reason: playerview.ReasonHalfTrainingCompass}
	case training == model.Half:
		return dice.Modifier{Value: bonus / 2, Reason: playerview.ReasonHalfTraining}
	case hasCompass && isNight:
		return dice.Modifier{Value: bonus, Reason: playerview.ReasonCompassAtNight}
	case hasCompass:
		return dice.Modifier{Value: bonus * 2, Reason: playerview.ReasonCompass}
	case isNight:
		return dice.Modifier{Value: bonus / 2, Reason: playerview.ReasonProficiencyAtNight}
	default:
		return dice.Modifier{Value: bonus, Reason: playerview.ReasonProficiency}
	}
}

var paceReasons = map[model.Pace]dice.Reason{
	model.Slow: playerview.ReasonSlowPace, model.Fast: playerview.ReasonFastPace,
}

// getAbilityModifier returns the Survival total of c without its proficiency.
func getAbilityModifier(c model.Character) int {
	return c.Survival - getProficiencyModifier(c, false, false).Value
}

// GetNavigationBonus returns the navigation modifier of c by day, with a compass and at night.
func GetNavigationBonus(c model.Character) model.NavigationBonus {
	return model.NavigationBonus{
		Day:     c.Survival,
		Compass: getAbilityModifier(c) + getProficiencyModifier(c, true, false).Value,
		Night:   getAbilityModifier(c) + getProficiencyModifier(c, false, true).Value,
	}
}

// navigationConditions holds the inputs to a navigation check other than the navigator, the gear and the weather.
type navigationConditions struct {
	terrain                model.Terrain
	pace                   model.Pace
	isNight, hasDirections bool
	// isOnRevealedHex is set if RevealRegion charted the party's believed hex.
	isOnRevealedHex      bool
	isDestinationInSight bool
}

func (g *Game) newNavigationCheck(c navigationConditions) memberCheck {
	p := g.party
	m := g.getNavigator()
	check := g.newCheck(m, model.Survival, g.world.Rules.NavigationDCIn(c.terrain))
	check.Modifiers = []dice.Modifier{{Value: getAbilityModifier(m.Character), Reason: playerview.ReasonAbility}}
	if m.Training != model.Untrained {
		check.Modifiers = append(check.Modifiers, getProficiencyModifier(m.Character, p.Gear.Compass, c.isNight))
	}
	if modifier := g.world.Rules.PaceModifier(c.pace); modifier != 0 {
		check.Modifiers = append(check.Modifiers, dice.Modifier{Value: modifier, Reason: paceReasons[c.pace]})
	}
	if p.Gear.Map != model.NoMap || c.isOnRevealedHex {
		check.Advantage = append(check.Advantage, playerview.ReasonMap)
	}
	if c.hasDirections {
		check.Advantage = append(check.Advantage, playerview.ReasonDirections)
	}
	if c.isDestinationInSight {
		check.Advantage = append(check.Advantage, playerview.ReasonDestinationInSight)
	}
	if p.Weather.IsInclement() {
		check.Disadvantage = append(check.Disadvantage, dice.Reason(p.Weather))
	}
	return check
}

// getExemption returns the reason why travel on route in terrain needs no navigation check, or the zero value.
func (g *Game) getExemption(route model.Route, terrain model.Terrain) gmview.NavigationExemption {
	if g.world.Rules.IsGuidedBy(route, g.party.Gear.Boat) {
		return gmview.NavigationExemption{Kind: gmview.ExemptOnRoute, Route: route}
	}
	if m, found := g.findMember(func(m Member) bool { return slices.Contains(m.Favoured, terrain) }); found {
		return gmview.NavigationExemption{Kind: gmview.ExemptInFavouredTerrain, CharacterName: m.Name}
	}
	return gmview.NavigationExemption{}
}

// rollNavigation makes the watch's navigation check. It consumes options.Total and options.VeerDie.
func (g *Game) rollNavigation(terrain model.Terrain, options *AdvanceOptions) {
	p := g.party
	c := navigationConditions{
		terrain: terrain, pace: p.Pace, isNight: p.Clock.Time.IsDark(), isOnRevealedHex: g.isRevealed(p.Believed),
	}
	if p.Course.Kind == playerview.CourseToDestination {
		c.hasDirections = g.hasDirections(p.Course.Destination.Hex)
		c.isDestinationInSight = g.isDestinationInSight(p.Course.Destination.Hex)
	}
	check := g.newNavigationCheck(c).withOptions(options.CheckOptions)
	secretRoll := gmview.SecretRoll{
		Kind: gmview.Navigation, Roll: check.rollOrEnter(g.newRoller("navigation", ""), options.Total),
	}
	if !secretRoll.IsSuccess() {
		secretRoll.Failure = g.applyNavigationFailure(options.VeerDie)
	}
	options.Total = nil
	options.VeerDie = 0
	g.recordSecretRoll(secretRoll)
}
