package engine

import (
	"errors"

	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

const (
	// MaxRunWatches is the maximum length of a run: one week.
	MaxRunWatches = 42
	// travelWatchesPerDay is the number of travel watches after which travel is a forced march.
	travelWatchesPerDay = 2
	hoursPerWatch       = 4
)

// ErrNoCourse is returned by Advance for a party that has no course and is not resting.
var ErrNoCourse = errors.New("the party has no course")

// AdvanceOptions holds the GM's inputs to one or more watches.
type AdvanceOptions struct {
	Heading hex.Direction
	Weather model.Weather
	Rest    bool
	// MaxWatches is the maximum length of a run, which rests between days of travel. Zero plays one watch, at any time of
	// day.
	MaxWatches int
	// CheckOptions applies to every navigation check. Its Total, VeerDie and EncounterDie each apply to one roll.
	CheckOptions
	VeerDie, EncounterDie int
}

// Advance plays one watch, or a run of watches that stops at the first event that needs the GM.
func (g *Game) Advance(options AdvanceOptions) (gmview.AdvanceResult, error) {
	p := g.party
	if options.Heading != "" {
		g.SetHeading(options.Heading)
	}
	canAdvance := func() bool { return options.Rest || p.Course.Kind != playerview.CourseNone || p.Backtracking }
	if !canAdvance() && !g.isWatchSpent() {
		return gmview.AdvanceResult{}, ErrNoCourse
	}
	shouldRest := func() bool {
		return options.Rest || options.MaxWatches > 0 &&
			(p.TravelWatchesToday >= travelWatchesPerDay || p.Clock.Time.IsDark() || p.Clock.Time == model.Dawn)
	}
	return g.runWatches(&options, shouldRest, func(result gmview.AdvanceResult) bool {
		return !result.Interrupted && len(result.Watches) < options.MaxWatches && canAdvance()
	})
}

// Camp rests until the next morning, unless an event interrupts it. It keeps the course.
func (g *Game) Camp(options AdvanceOptions) (gmview.AdvanceResult, error) {
	isBeforeMorning := func(gmview.AdvanceResult) bool { return g.party.Clock.Time != model.Morning }
	return g.runWatches(&options, func() bool { return true }, isBeforeMorning)
}

func (g *Game) runWatches(
	options *AdvanceOptions, shouldRest func() bool, shouldContinue func(gmview.AdvanceResult) bool,
) (gmview.AdvanceResult, error) {
	if options.Weather != "" {
		g.party.Weather = options.Weather
	}
	var result gmview.AdvanceResult
	for {
		watch, gmEvents, err := g.playWatch(options, shouldRest())
		if err != nil {
			return gmview.AdvanceResult{}, err
		}
		result.Watches, result.GMEvents = append(result.Watches, watch), append(result.GMEvents, gmEvents)
		mustStop := gmEvents.Encounter != nil || len(watch.Discoveries) > 0 || watch.Doubt ||
			watch.StopReason != playerview.NotStopped || watch.Activity == playerview.Backtracked && watch.Correction != nil
		// Hunger does not set mustStop, because a camp has only one watch left after dawn.
		result.Interrupted = result.Interrupted || mustStop || gmEvents.UnfedCount > 0
		if mustStop || !shouldContinue(result) {
			return result, nil
		}
	}
}

// isWatchSpent reports whether the party has used the current watch to re-orient.
func (g *Game) isWatchSpent() bool { return len(g.party.ThisWatch.Methods) > 0 }

// playWatch plays one watch in rule order: movement, the encounter check, roles, the clock.
func (g *Game) playWatch(options *AdvanceOptions, isResting bool) (playerview.WatchResult, gmview.Events, error) {
	p := g.party
	w := playerview.WatchResult{Clock: p.Clock, Weather: p.Weather, Course: p.Course.toView(), Pace: p.Pace}
	var bearings memberCheck
	var checksBearings bool
	switch {
	case g.isWatchSpent():
		w.Activity = playerview.Reoriented
		g.result.GMEvents.NavigationExemption.Kind = gmview.ExemptWhileReorienting
	case isResting:
		w.Activity = playerview.Rested
	case p.Backtracking:
		w.Activity = playerview.Backtracked
		w.Tracking = g.continueBacktracking()
		g.countTravelWatch()
	default:
		w.Activity = playerview.Travelled
		bearings, checksBearings = g.startBearingsCheck()
		var err error
		if w.Distance, err = g.travelForWatch(options); err != nil {
			return w, gmview.Events{}, err
		}
		g.countTravelWatch()
	}

	g.checkForEncounter(options, w.Activity)
	if checksBearings {
		w.Bearings = bearings.member.Name
		g.rollRecognition(bearings, gmview.NoTrigger, g.newRoller("notice", ""), nil)
	}
	if w.Activity == playerview.Travelled {
		w.Forage = g.rollForage()
	}
	w.Dawn = g.advanceClock()

	result := g.takeResult()
	w.Events = result.PlayerEvents
	w.Hex, w.TerrainName = p.Believed, g.getPerceivedTile().DisplayName()
	return w, result.GMEvents, nil
}

// countTravelWatch counts a watch of travel. For a forced march, it reports the DCs of the saves to the GM.
func (g *Game) countTravelWatch() {
	g.party.TravelWatchesToday++
	if forcedCount := g.party.TravelWatchesToday - travelWatchesPerDay; forcedCount > 0 {
		for hour := range hoursPerWatch {
			g.result.GMEvents.MarchDCs = append(g.result.GMEvents.MarchDCs,
				g.world.Rules.MarchDC+(forcedCount-1)*hoursPerWatch+hour+1)
		}
	}
}

// advanceClock starts the next watch. It returns nil unless that watch is a dawn.
func (g *Game) advanceClock() *playerview.DawnResult {
	p := g.party
	g.endSegment()
	if p.Clock.Time == model.DeepNight {
		g.saveDay()
	}
	p.Watch++
	p.Clock = p.Clock.Next()
	p.ThisWatch = WatchState{}
	if p.Clock.Time != model.Dawn {
		return nil
	}
	return g.playDawn()
}

// beginDay writes a segment, so that other parties can detect a party that does not move all day.
func (g *Game) beginDay() {
	g.party.TravelWatchesToday = 0
	g.beginSegment()
	g.writeSegment()
	g.detectOtherParties(g.segment.listSteps())
}
