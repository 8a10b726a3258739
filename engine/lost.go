package engine

import (
	"cmp"

	"trackless/engine/gmview"
	"trackless/engine/playerview"
)

// applyNavigationFailure makes the party lost and rolls its veer or drift. enteredD10 replaces the veer die unless it
// is 0.
func (g *Game) applyNavigationFailure(enteredD10 int) *gmview.NavigationFailure {
	p := g.party
	failure := &gmview.NavigationFailure{NewlyLost: !p.Lost}
	g.beginLostPeriod()
	if g.world.Rules.RandomHex {
		p.Drift = g.newRoller("drift", "").RollDie(6) - 1
	} else {
		failure.D10 = cmp.Or(enteredD10, g.newRoller("veer", "").RollDie(10))
		failure.Entered = enteredD10 != 0
		p.Veer = p.Veer.ApplyRoll(failure.D10)
	}
	failure.Veer = p.Veer
	if g.world.Rules.OpenPlay {
		g.setDoubt()
	}
	return failure
}

// beginLostPeriod makes the party lost and starts a lost period, unless it is already lost.
func (g *Game) beginLostPeriod() {
	p := g.party
	if p.Lost {
		return
	}
	p.Lost = true
	p.LostPeriodCount++
	g.repository.LostPeriods().Put(p.LostPeriodCount,
		LostPeriod{FirstSegment: p.SegmentCount + 1, Began: p.Clock, Ended: p.Clock, Watches: p.Watch})
}

// setDoubt makes the party aware that it is lost. It does not correct the position.
func (g *Game) setDoubt() {
	if !g.party.Doubt {
		g.party.Doubt, g.result.PlayerEvents.Doubt = true, true
	}
}

// correctPosition ends a lost period. Players get an event only if the party is in doubt or its believed hex is wrong;
// otherwise the event would disclose that it had been lost.
func (g *Game) correctPosition() {
	p := g.party
	if !p.Lost {
		return
	}
	// End the segment, so that this period's recap contains nothing from the next.
	g.writeSegment()
	period, _ := g.repository.LostPeriods().Get(p.LostPeriodCount)
	period.endAt(p)
	period.Finished = true
	g.repository.LostPeriods().Put(p.LostPeriodCount, period)

	isMisplaced := p.Believed != p.True
	if isMisplaced || p.Doubt {
		g.result.PlayerEvents.Correction = &playerview.PositionCorrection{Believed: p.Believed, Actual: p.True}
	}
	g.result.PlayerEvents.Doubt = false
	g.result.GMEvents.Fixed = true
	if p.Course.Kind == playerview.CourseAlongRoute {
		p.Facing = p.FaceMapping.toTrueFace(p.Facing)
		p.Course.Exit = mapFaces(p.Course.Exit, p.FaceMapping.toTrueFace)
	}
	p.Position = Position{
		True: p.True, Believed: p.True, Progress: p.Progress, Facing: p.Facing,
		Behind: mapFaces(p.Behind, p.FaceMapping.toTrueFace), Via: p.Via,
	}
	p.Lost, p.Doubt, p.Backtracking = false, false, false
	p.LastLostSegment = 0
	destinationMoved := g.result.PlayerEvents.Correction != nil && g.correctDestination()
	g.mergeChart()
	g.beginSegment()
	if isMisplaced || destinationMoved {
		g.replanPath()
	}
}
