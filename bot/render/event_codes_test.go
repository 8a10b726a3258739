package render

import (
	"strings"
	"testing"

	"trackless/engine/gmview"
	"trackless/engine/model"
)

func TestNavigationExemptionText(t *testing.T) {
	for expected, exemption := range map[string]gmview.NavigationExemption{
		"on the river":             {Kind: gmview.ExemptOnRoute, Route: model.River},
		`M\*'s favoured terrain`:   {Kind: gmview.ExemptInFavouredTerrain, CharacterName: "M*"},
		"a freshly charted course": {Kind: gmview.ExemptAfterNewCourse},
		"the party spent the watch on finding the way, and did not travel": {Kind: gmview.ExemptWhileReorienting},
	} {
		actual := FormatGMEvents(gmview.Events{NavigationExemption: exemption})
		if actual != "No navigation check: "+expected+"." {
			t.Errorf("%+v is %q, expected the reason %q", exemption, actual, expected)
		}
	}
}

func TestMoodText(t *testing.T) {
	for mood, expected := range []string{"hostile", "unfriendly", "wary", "curious", "friendly"} {
		actual := FormatEncounter(gmview.Encounter{Mood: gmview.Mood(mood)})
		if !strings.Contains(actual, " · "+expected+" (") {
			t.Errorf("mood %d is %q, expected %q", mood, actual, expected)
		}
	}
}
