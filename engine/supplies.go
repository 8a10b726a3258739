package engine

import (
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// rollForage makes the forager's check. Success gives one ration, and one more for every 2 points above the DC.
func (g *Game) rollForage() *playerview.ForageResult {
	forager, isHeld := g.findRoleHolder(model.Forager)
	if !isHeld || g.party.Pace == model.Fast {
		return nil
	}
	check := g.newCheck(forager, model.Survival, g.world.Rules.ForageDCIn(g.getPerceivedTile().Terrain))
	forage := &playerview.ForageResult{Roll: check.rollOrEnter(g.newRoller("forage", ""), nil)}
	if forage.Roll.IsSuccess() {
		forage.Rations = 1 + (forage.Roll.Total-check.DC)/2
	}
	if gear := &g.party.Gear; gear.TracksRations {
		gear.Rations += forage.Rations
	}
	return forage
}

// consumeRations subtracts one ration for each member, if the party tracks rations.
func (g *Game) consumeRations() *playerview.DawnResult {
	dawn := &playerview.DawnResult{Weather: g.party.Weather}
	if gear := &g.party.Gear; gear.TracksRations {
		memberCount := len(g.ListMembers())
		dawn.Eaten = min(memberCount, gear.Rations)
		gear.Rations -= dawn.Eaten
		dawn.Hungry = memberCount - dawn.Eaten
		dawn.Left = gear.Rations
		g.result.GMEvents.OutOfRations = memberCount > 0 && gear.Rations == 0
		g.result.GMEvents.UnfedCount = dawn.Hungry
	}
	return dawn
}
