package dice

import "slices"

// Reason is the code for the cause of a modifier, advantage or disadvantage.
type Reason string

// Modifier is a number added to a check, with its reason.
type Modifier struct {
	Value  int    `json:"value"`
	Reason Reason `json:"for"`
}

// Check holds the parameters of a d20 roll against a difficulty class.
type Check struct {
	DC        int        `json:"dc"`
	Modifiers []Modifier `json:"add,omitempty"`
	// Advantage and Disadvantage list their reasons. Any of one cancels all of the other.
	Advantage    []Reason   `json:"advantage,omitempty"`
	Disadvantage []Reason   `json:"disadvantage,omitempty"`
	Bonus        Expression `json:"bonus,omitempty"`
	// Floor is the minimum effective value of the d20.
	Floor int `json:"floor,omitempty"`
}

// Result is a check and its rolled values.
type Result struct {
	Check
	// D20s is empty when the total was rolled elsewhere and entered.
	D20s        []int `json:"d20,omitempty"`
	BonusRolled int   `json:"bonusRolled,omitempty"`
	Total       int   `json:"total"`
}

// GetNetAdvantage is +1 with advantage, -1 with disadvantage, and 0 with both or neither.
func (c Check) GetNetAdvantage() int { return min(len(c.Advantage), 1) - min(len(c.Disadvantage), 1) }

// computeTotal returns the score for two d20s, before the bonus dice.
func (c Check) computeTotal(kept, other int) int {
	if c.GetNetAdvantage()*(other-kept) > 0 {
		kept = other
	}
	total := max(kept, c.Floor)
	for _, modifier := range c.Modifiers {
		total += modifier.Value
	}
	return total
}

// Roll rolls the check. It always rolls two d20s, so that advantage does not change the values of later dice.
func (c Check) Roll(roller Roller) Result {
	r := Result{Check: c, D20s: []int{roller.RollDie(20), roller.RollDie(20)}, BonusRolled: c.Bonus.Roll(roller)}
	r.Total = c.computeTotal(r.D20s[0], r.D20s[1]) + r.BonusRolled
	if c.GetNetAdvantage() == 0 {
		r.D20s = r.D20s[:1]
	}
	return r
}

// EnterTotal returns the result for a total that was rolled externally.
func (c Check) EnterTotal(total int) Result { return Result{Check: c, Total: total} }

// ComputeSuccessProbability returns the exact probability of success.
func (c Check) ComputeSuccessProbability() float64 {
	totals := make([]int, 400)
	for pair := range totals {
		totals[pair] = c.computeTotal(pair/20+1, pair%20+1)
	}
	slices.Sort(totals)
	minBonus, _ := c.Bonus.GetRange()
	failureProbability := 0.0
	for i, p := range c.Bonus.computeDistribution() {
		failureCount, _ := slices.BinarySearch(totals, c.DC-minBonus-i)
		failureProbability += p * float64(failureCount) / 400
	}
	return min(max(1-failureProbability, 0), 1)
}

// IsSuccess reports whether the total met the DC.
func (r Result) IsSuccess() bool { return r.Total >= r.DC }

// IsEntered reports whether the total was rolled elsewhere.
func (r Result) IsEntered() bool { return len(r.D20s) == 0 }
