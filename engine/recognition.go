package engine

import (
	"slices"
	"strconv"

	"trackless/engine/dice"
	"trackless/engine/gmview"
	"trackless/engine/model"
)

// CheckBearings makes a member's recognition check, and returns the member's name. The roll and its disadvantage apply
// whether or not the party is lost.
func (g *Game) CheckBearings(options CheckOptions) (string, gmview.ActionResult, error) {
	watchState := &g.party.ThisWatch
	if watchState.Noticed {
		return "", gmview.ActionResult{}, model.ErrBearingsAlreadyChecked
	}
	available := slices.DeleteFunc(slices.Clone(g.listEligibleMembers()),
		func(m Member) bool { return slices.Contains(watchState.Busy, m.ID) })
	if len(available) == 0 || options.Member != nil && slices.Contains(watchState.Busy, options.Member.ID) {
		return "", gmview.ActionResult{}, model.ErrMemberBusy
	}
	if holder, isHeld := g.findRoleHolder(model.Bearings); isHeld && !slices.Contains(watchState.Busy, holder.ID) {
		available = []Member{holder}
	}
	check, err := g.selectBestCheck(available, []model.Skill{model.Survival}, g.world.Rules.NoticeDC, options)
	if err != nil {
		return "", gmview.ActionResult{}, err
	}
	watchState.Noticed = true
	watchState.Watcher = check.member.ID
	g.rollRecognition(check, gmview.NoTrigger, g.newRoller("notice", ""), options.Total)
	return check.member.Name, g.takeResult(), nil
}

// startBearingsCheck returns the check of the member with the Bearings role, if that member can make it in this watch,
// and starts the member's disadvantage. The check is created first, because the disadvantage does not apply to it.
func (g *Game) startBearingsCheck() (memberCheck, bool) {
	watchState := &g.party.ThisWatch
	holder, isHeld := g.findRoleHolder(model.Bearings)
	if !isHeld || watchState.Noticed || slices.Contains(watchState.Busy, holder.ID) {
		return memberCheck{}, false
	}
	check := g.newCheck(holder, model.Survival, g.world.Rules.NoticeDC)
	watchState.Noticed = true
	watchState.Watcher = holder.ID
	return check, true
}

// triggerRecognition makes the extra secret check that a lost party gets at most once in each hex.
func (g *Game) triggerRecognition(trigger gmview.RecognitionTrigger) {
	if p := g.party; p.Lost && !p.Doubt && !p.ThisHex.Rechecked {
		p.ThisHex.Rechecked = true
		g.rollExtraRecognition(trigger, p.True.String()+p.Believed.String(), nil)
	}
}

// CallForRecognition is the extra check that a GM may call for at any time.
func (g *Game) CallForRecognition(total *int) gmview.ActionResult {
	g.party.ThisWatch.Calls++
	g.rollExtraRecognition(gmview.TriggerGM, strconv.Itoa(g.party.ThisWatch.Calls), total)
	return g.takeResult()
}

func (g *Game) rollExtraRecognition(trigger gmview.RecognitionTrigger, subject string, total *int) {
	g.rollRecognition(g.newCheck(g.getNavigator(), model.Survival, g.world.Rules.NoticeDC), trigger,
		g.newRoller("recognition", subject), total)
}

func (g *Game) rollRecognition(check memberCheck, trigger gmview.RecognitionTrigger, roller dice.Roller, total *int) {
	roll := check.rollOrEnter(roller, total)
	g.recordSecretRoll(gmview.SecretRoll{
		Kind: gmview.Recognition, Trigger: trigger, Roll: roll, Irrelevant: !g.party.Lost,
	})
	if g.party.Lost && roll.IsSuccess() {
		g.setDoubt()
	}
}

// isChartedLocationAbsent reports whether the believed hex has a charted location that would be found on entry, but
// that is not in the true hex.
func (g *Game) isChartedLocationAbsent() bool {
	p := g.party
	if p.Believed == p.True || p.Doubt || g.world.LocationCount == 0 {
		return false
	}
	return slices.ContainsFunc(g.listChartedLocations(p.Believed), func(known knowledgeRow) bool {
		location, exists := g.repository.Locations().Get(known.Key)
		return exists && location.Hex != p.True && known.Value.isFoundOnEntry(location)
	})
}
