package engine

import (
	"slices"

	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/model"
)

// TravelSegment is one entry of the travel log: a watch of travel, a move by the GM, a secret roll while lost, or the
// start of a day.
type TravelSegment struct {
	Clock model.GameTime
	Began Position
	Steps []TravelStep
	Rolls []gmview.SecretRoll
	// PreviousLostSegment is the key of the segment below this one on the stack of lost travel, or 0.
	PreviousLostSegment int
}

// TravelStep is one hex entered.
type TravelStep struct {
	True     hex.Hex `json:"true"`
	Believed hex.Hex `json:"believed"`
}

// listSteps returns the starting position of s, followed by its steps.
func (s TravelSegment) listSteps() []TravelStep {
	return append([]TravelStep{{s.Began.True, s.Began.Believed}}, s.Steps...)
}

// LostPeriod is one period of being lost, from FirstSegment to LastSegment.
type LostPeriod struct {
	FirstSegment, LastSegment int
	Began, Ended              model.GameTime
	// Watches is the party's watch count at the start of the period or, once Finished is set, the period's length.
	Watches  int
	Finished bool
}

// endAt ends the period at the current state of party, which converts Watches to a length.
func (l *LostPeriod) endAt(party *Party) {
	l.LastSegment = party.SegmentCount
	l.Ended = party.Clock
	l.Watches = party.Watch - l.Watches
}

func (g *Game) beginSegment() {
	g.segment = TravelSegment{Clock: g.party.Clock, Began: g.party.Position}
}

func (g *Game) recordStep() {
	g.segment.Steps = append(g.segment.Steps, TravelStep{g.party.True, g.party.Believed})
}

// endSegment writes the current segment if it has steps or rolls, and begins another.
func (g *Game) endSegment() {
	if len(g.segment.Steps)+len(g.segment.Rolls) > 0 {
		g.writeSegment()
	}
	g.beginSegment()
}

func (g *Game) writeSegment() {
	g.party.SegmentCount++
	g.repository.TravelSegments().Put(g.party.SegmentCount, g.segment)
	g.detectOtherParties(g.segment.Steps)
	g.beginSegment()
}

// pushLostSegment writes the current segment and pushes it on the stack of lost travel, for backtracking.
func (g *Game) pushLostSegment() {
	g.segment.PreviousLostSegment = g.party.LastLostSegment
	g.writeSegment()
	g.party.LastLostSegment = g.party.SegmentCount
}

// detectOtherParties reports to the GM each other party that was in a true hex of steps on the current segment's day.
func (g *Game) detectOtherParties(steps []TravelStep) {
	if !g.world.Shared || len(steps) == 0 {
		return
	}
	isVisited := newSet(steps, func(step TravelStep) hex.Hex { return step.True })
	overlaps := &g.result.GMEvents.PartyOverlaps
	isReported := newSet(*overlaps, func(overlap gmview.PartyOverlap) gmview.PartyOverlap { return overlap })
	for _, other := range g.repository.ListOtherPartiesSegments(g.segment.Clock.Day) {
		for _, step := range other.Value.listSteps() {
			overlap := gmview.PartyOverlap{Party: other.Key, Hex: step.True, Day: g.segment.Clock.Day}
			if isVisited[step.True] && !isReported[overlap] {
				isReported[overlap] = true
				*overlaps = append(*overlaps, overlap)
			}
		}
	}
}

// maxRecapSegments bounds a recap, which must fit in one image and one message.
const maxRecapSegments = 120

// GetRecap returns the lost period with number, or the latest if number is 0, and the count of periods. Unless
// includeOngoing is set, it ignores an unfinished period, so players may see the result.
func (g *Game) GetRecap(number int, includeOngoing bool) (gmview.Recap, int, error) {
	count := g.party.LostPeriodCount
	if latest, _ := g.repository.LostPeriods().Get(count); count > 0 && !latest.Finished && !includeOngoing {
		count--
	}
	if count == 0 {
		return gmview.Recap{}, 0, model.ErrNoLostPeriod
	}
	if number > count {
		return gmview.Recap{}, 0, model.ErrLostPeriodOutOfRange.With(count)
	}
	if number == 0 {
		number = count
	}
	period, _ := g.repository.LostPeriods().Get(number)
	if !period.Finished {
		period.endAt(g.party)
	}
	recap := gmview.Recap{
		Number: number, Began: period.Began, Ended: period.Ended, Finished: period.Finished, WatchCount: period.Watches,
		Truncated: period.LastSegment-period.FirstSegment >= maxRecapSegments,
	}
	segments := g.repository.TravelSegments().ListBetween(period.FirstSegment,
		min(period.LastSegment, period.FirstSegment+maxRecapSegments-1))
	for _, s := range joinSegments(segments) {
		recap.True, recap.Believed = append(recap.True, s.True), append(recap.Believed, s.Believed)
		recap.Diverged = recap.Diverged || s.True != s.Believed
		if !recap.Diverged || len(recap.True) == 1 {
			recap.DivergenceHex = s.True
		}
	}
	for _, segment := range segments {
		for _, roll := range segment.Value.Rolls {
			recap.Rolls = append(recap.Rolls, gmview.TimedRoll{Clock: segment.Value.Clock, SecretRoll: roll})
		}
	}
	return recap, count, nil
}

// joinSegments concatenates the steps of segments, without consecutive duplicates.
func joinSegments(segments []Row[int, TravelSegment]) []TravelStep {
	return slices.Compact(slices.Concat(mapSlice(listValues(segments), TravelSegment.listSteps)...))
}
