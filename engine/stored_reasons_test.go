package engine_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"trackless/engine/dice"
	"trackless/engine/gmview"
	"trackless/engine/model"
)

// The expected values are the strings that release 1.0.0 stored.
func TestStoredProficiencyReasons(t *testing.T) {
	for _, c := range []struct {
		training   model.Training
		hasCompass bool
		time       model.TimeOfDay
		expected   dice.Reason
	}{
		{model.Proficient, false, model.Morning, "proficiency"},
		{model.Proficient, false, model.Night, "proficiency (halved: night)"},
		{model.Proficient, true, model.Morning, "proficiency (doubled: compass)"},
		{model.Proficient, true, model.Night, "proficiency (doubled: compass, halved: night)"},
		{model.Half, false, model.Night, "proficiency (halved: half training)"},
		{model.Half, true, model.Night, "proficiency (doubled: compass, halved: half training)"},
		{model.Expertise, true, model.Morning, "proficiency (doubled: expertise)"},
		{model.Expertise, true, model.Night, "proficiency (doubled: expertise, halved: night)"},
	} {
		g := newTestGame(t, addCharacter(model.Character{Name: "Mira", Proficiency: 3, Training: c.training}),
			setGear(model.Gear{Compass: c.hasCompass}), setClock(1, c.time), travelToward("N"))
		assertEqual(t, fmt.Sprint("reason for ", c), g.getRoll(gmview.Navigation).Modifiers[1].Reason, c.expected)
	}
}

func TestStoredRecognitionTrigger(t *testing.T) {
	var roll gmview.SecretRoll
	assertError(t, json.Unmarshal([]byte(`{"purpose":"recognition","about":"the terrain changed"}`), &roll), nil)
	assertEqual(t, "trigger", roll.Trigger, gmview.TriggerTerrainChanged)
}
