package engine

import (
	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/playerview"
)

// PlaceAtStart sets the initial position of a new party.
func (g *Game) PlaceAtStart(start hex.Hex) (gmview.ActionResult, error) {
	if err := g.checkOnMap(start); err != nil {
		return gmview.ActionResult{}, err
	}
	g.party.Position = Position{True: start, Believed: start}
	g.beginSegment()
	g.observeHex()
	return g.takeResult(), nil
}

// MoveParty moves the party to the center of the hex to. If believed is nil, it also corrects the position. Otherwise
// it keeps the veer, and the party becomes lost if believed differs from to.
func (g *Game) MoveParty(to hex.Hex, believed *hex.Hex) (gmview.ActionResult, error) {
	if err := g.checkOnMap(to); err != nil {
		return gmview.ActionResult{}, err
	}
	p := g.party
	if believed == nil {
		believed = &to
		g.correctPosition()
		// The correction refers to the previous position, so it is not reported.
		g.result.PlayerEvents = playerview.Events{}
	}
	if *believed != to {
		g.beginLostPeriod()
	}
	moved := *believed != p.Believed
	position := Position{True: to, Believed: *believed, Veer: p.Veer, FaceMapping: newFaceMapping(p.Veer)}
	if !moved && p.Lost {
		// The believed hex is unchanged, so the players' view of the position must not change.
		position.Progress, position.Facing, position.Behind = p.Progress, p.Facing, p.Behind
	}
	// Tracks cannot be followed across a move by the GM.
	p.LastLostSegment = 0
	p.Position = position
	g.beginSegment()
	g.observeHex()
	if moved && p.Course.Kind == playerview.CourseAlongRoute {
		p.Course.Kind = playerview.CourseNone
	}
	if moved {
		g.replanPath()
	}
	return g.takeResult(), nil
}

// SetVeer sets the veer. A nonzero v makes the party lost; zero does not end a lost period.
func (g *Game) SetVeer(v gmview.Veer) {
	g.party.Veer = v
	if v != 0 {
		g.beginLostPeriod()
	}
}
