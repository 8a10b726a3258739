package playerview

import "trackless/engine/dice"

// The reasons for a modifier, advantage or disadvantage. A model.Weather is also a reason for disadvantage.
// The values are stored with each roll, so they must not change.
const (
	ReasonAbility  dice.Reason = "ability"
	ReasonSlowPace dice.Reason = "slow pace"
	ReasonFastPace dice.Reason = "fast pace"

	ReasonProficiency         dice.Reason = "proficiency"
	ReasonProficiencyAtNight  dice.Reason = "proficiency (halved: night)"
	ReasonHalfTraining        dice.Reason = "proficiency (halved: half training)"
	ReasonHalfTrainingCompass dice.Reason = "proficiency (doubled: compass, halved: half training)"
	ReasonCompass             dice.Reason = "proficiency (doubled: compass)"
	ReasonCompassAtNight      dice.Reason = "proficiency (doubled: compass, halved: night)"
	ReasonExpertise           dice.Reason = "proficiency (doubled: expertise)"
	ReasonExpertiseAtNight    dice.Reason = "proficiency (doubled: expertise, halved: night)"

	ReasonClaimed            dice.Reason = "claimed"
	ReasonMap                dice.Reason = "map"
	ReasonDirections         dice.Reason = "directions"
	ReasonDestinationInSight dice.Reason = "destination in sight"
	ReasonCheckingBearings   dice.Reason = "checking bearings"
)
