package engine

import (
	"slices"

	"trackless/engine/dice"
	"trackless/engine/gmview"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// RollMode is advantage or disadvantage that a user claims for a roll.
type RollMode string

// The roll modes.
const (
	Advantage    RollMode = "advantage"
	Disadvantage RollMode = "disadvantage"
)

// Choices lists the roll modes.
func (RollMode) Choices() []RollMode { return []RollMode{Advantage, Disadvantage} }

// CheckOptions holds the user's inputs to a check.
type CheckOptions struct {
	// Member and Skill, if set, override the selection by highest probability.
	Member   *Member
	Skill    model.Skill
	RollMode RollMode
	Bonus    dice.Expression
	// Total is a result that was rolled externally.
	Total *int
}

// memberCheck is a check with the member who makes it and the skill used.
type memberCheck struct {
	member Member
	skill  model.Skill
	dice.Check
}

// competesWithBearings reports whether checking bearings gives disadvantage on the skill s.
func competesWithBearings(s model.Skill) bool { return s == model.Survival || s == model.Perception }

// newCheck returns the check of m in skill against dc, with Reliable Talent and the disadvantage of checking bearings.
func (g *Game) newCheck(m Member, skill model.Skill, dc int) memberCheck {
	check := memberCheck{m, skill, dice.Check{DC: dc, Modifiers: []dice.Modifier{{Value: m.SkillTotal(skill)}}}}
	if slices.Contains(m.Reliable, skill) {
		check.Floor = 10
	}
	if watchState := g.party.ThisWatch; watchState.Noticed && watchState.Watcher == m.ID && competesWithBearings(skill) {
		check.Disadvantage = []dice.Reason{playerview.ReasonCheckingBearings}
	}
	return check
}

func (check memberCheck) withOptions(options CheckOptions) memberCheck {
	check.Bonus = options.Bonus
	switch options.RollMode {
	case Advantage:
		check.Advantage = append(check.Advantage, playerview.ReasonClaimed)
	case Disadvantage:
		check.Disadvantage = append(check.Disadvantage, playerview.ReasonClaimed)
	}
	return check
}

// selectBestCheck returns the pair from members and skills with the highest probability of meeting dc. options.Member
// and options.Skill, if set, restrict the selection. It fails if options.Skill is not in skills.
func (g *Game) selectBestCheck(
	members []Member, skills []model.Skill, dc int, options CheckOptions,
) (memberCheck, error) {
	if options.Member != nil {
		members = []Member{*options.Member}
	}
	if options.Skill != "" {
		if !slices.Contains(skills, options.Skill) {
			return memberCheck{}, model.ErrWrongSkill.With(options.Skill)
		}
		skills = []model.Skill{options.Skill}
	}
	var best memberCheck
	bestProbability := -1.0
	for _, m := range members {
		for _, skill := range skills {
			check := g.newCheck(m, skill, dc).withOptions(CheckOptions{RollMode: options.RollMode})
			probability := check.ComputeSuccessProbability()
			if probability > bestProbability ||
				probability == bestProbability && m.SkillTotal(skill) > best.member.SkillTotal(best.skill) {
				best, bestProbability = check, probability
			}
		}
	}
	best.Bonus = options.Bonus
	return best, nil
}

// rollOrEnter rolls the check, or uses the total entered if that is not nil.
func (check memberCheck) rollOrEnter(roller dice.Roller, entered *int) playerview.Roll {
	roll := playerview.Roll{CharacterName: check.member.Name, Skill: check.skill}
	if entered != nil {
		roll.Result = check.EnterTotal(*entered)
	} else {
		roll.Result = check.Roll(roller)
	}
	return roll
}

// markBusy prevents the member of check from checking bearings in this watch, if its skill competes with that.
func (g *Game) markBusy(check memberCheck) {
	if state := &g.party.ThisWatch; competesWithBearings(check.skill) && !slices.Contains(state.Busy, check.member.ID) {
		state.Busy = append(state.Busy, check.member.ID)
	}
}

// recordSecretRoll reports roll to the GM. If the party is lost, it also stores any roll but a search for the recap.
func (g *Game) recordSecretRoll(roll gmview.SecretRoll) {
	g.result.GMEvents.Rolls = append(g.result.GMEvents.Rolls, roll)
	if g.party.Lost && roll.Kind != gmview.Search {
		g.segment.Rolls = append(g.segment.Rolls, roll)
	}
}
