package engine

import (
	"slices"

	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

var reorientMethods = []playerview.ReorientMethod{playerview.Tracks, playerview.TrueNorth, playerview.NewCourse}

// getMethodRequirements returns the skills that method allows, and its DC.
func (g *Game) getMethodRequirements(method playerview.ReorientMethod) ([]model.Skill, int) {
	switch method {
	case playerview.Tracks:
		return []model.Skill{model.Survival}, g.world.Rules.TracksDC
	case playerview.TrueNorth:
		return []model.Skill{model.Nature}, g.world.Rules.NorthDC
	default:
		return []model.Skill{model.Investigation, model.Perception}, g.world.Rules.ChartDC
	}
}

// Reorient attempts method. It is allowed whether or not the party is lost, because an error would disclose that.
func (g *Game) Reorient(
	method playerview.ReorientMethod, options CheckOptions,
) (playerview.ReorientResult, gmview.ActionResult, error) {
	if slices.Contains(g.party.ThisWatch.Methods, method) {
		return playerview.ReorientResult{}, gmview.ActionResult{}, model.ErrMethodAlreadyTried
	}
	skills, dc := g.getMethodRequirements(method)
	check, err := g.selectBestCheck(g.listEligibleMembers(), skills, dc, options)
	if err != nil {
		return playerview.ReorientResult{}, gmview.ActionResult{}, err
	}
	hasTracks := g.party.LastLostSegment != 0
	attempt := g.attemptReorientation(method, check, options.Total)
	if method == playerview.Tracks && hasTracks && attempt.Roll.IsSuccess() {
		g.countTravelWatch()
	}
	return attempt, g.takeResult(), nil
}

func (g *Game) attemptReorientation(
	method playerview.ReorientMethod, check memberCheck, total *int,
) playerview.ReorientResult {
	p := g.party
	p.ThisWatch.Methods = append(p.ThisWatch.Methods, method)
	g.markBusy(check)
	attempt := playerview.ReorientResult{
		Method: method, Roll: check.rollOrEnter(g.newRoller("reorient", string(method)), total),
	}
	if !attempt.Roll.IsSuccess() {
		return attempt
	}
	p.SkipNextNavigation = p.SkipNextNavigation || method == playerview.NewCourse
	if !p.Lost {
		return attempt
	}
	// A successful roll reports the correction even to a party that was not in doubt.
	p.Doubt = true
	switch method {
	case playerview.Tracks:
		attempt.Retraced = g.retraceSegment(check.member)
	case playerview.TrueNorth:
		if p.Course.Kind == playerview.CourseToDestination {
			p.Course.Kind = playerview.CourseNone
		}
		g.correctPosition()
	case playerview.NewCourse:
		g.chartNewCourse()
	}
	return attempt
}

// retraceSegment moves the party to the start of its latest lost segment, and reports whether more remain.
func (g *Game) retraceSegment(tracker Member) bool {
	p := g.party
	p.Course.Kind = playerview.CourseNone
	if latest, found := g.repository.TravelSegments().Get(p.LastLostSegment); found {
		p.Position = latest.Began
		p.LastLostSegment = latest.PreviousLostSegment
		p.ThisHex = HexVisitFlags{}
		g.recordStep()
		g.ChartCurrentHex()
	}
	if p.LastLostSegment == 0 {
		g.correctPosition()
		return false
	}
	p.Backtracking = true
	p.Tracker = tracker.ID
	return true
}

// continueBacktracking makes the tracker's automatic roll, in a watch with no other attempt.
func (g *Game) continueBacktracking() *playerview.ReorientResult {
	return new(g.attemptReorientation(playerview.Tracks,
		g.newCheck(g.getTracker(), model.Survival, g.world.Rules.TracksDC), nil))
}

// getTracker returns the member who found the tracks or, if that member has left the party, the navigator.
func (g *Game) getTracker() Member {
	if tracker, found := g.findMember(func(m Member) bool { return m.ID == g.party.Tracker }); found {
		return tracker
	}
	return g.getNavigator()
}

// chartNewCourse corrects the position and plans a path to the destination, even one that the party believed it had
// reached.
func (g *Game) chartNewCourse() {
	course := &g.party.Course
	hasDestinationCourse := course.Kind == playerview.CourseToDestination
	if hasDestinationCourse {
		course.Kind = playerview.CourseNone
	}
	g.correctPosition()
	if hasDestinationCourse || course.HasDestination && course.Destination.Hex != g.party.True {
		course.Kind = playerview.CourseToDestination
		g.replanPath()
	}
}

// listReorientOptions lists each method with the member who has the highest probability of success.
func (g *Game) listReorientOptions() []playerview.ReorientOption {
	var options []playerview.ReorientOption
	for _, method := range reorientMethods {
		skills, dc := g.getMethodRequirements(method)
		check, _ := g.selectBestCheck(g.listEligibleMembers(), skills, dc, CheckOptions{})
		options = append(options, playerview.ReorientOption{
			Method: method, CharacterName: check.member.Name, Skill: check.skill, DC: dc,
			Probability: check.ComputeSuccessProbability(), Tried: slices.Contains(g.party.ThisWatch.Methods, method),
		})
	}
	return options
}
