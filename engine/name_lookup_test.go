package engine_test

import (
	"testing"

	"trackless/engine/model"
)

func TestFindLocation(t *testing.T) {
	g := newTestGame(t, addLocation("Old Mill", "0101", model.Hidden), addLocation("Old Mill Pond", "0202", model.Hidden),
		addLocation("Camp", "0303", model.Hidden), addLocation("Camp", "0404", model.Hidden),
		addLocation("Tower", "0505", model.Hidden))
	for text, expected := range map[string]string{
		"the old-mill": "0101", "old mill p": "0202", "Camp @0404": "0404", "Camp (0404)": "0404", "Tower (a rumour)": "0505",
	} {
		row, err := g.FindLocation(text)
		assertError(t, err, nil)
		assertEqual(t, text, row.Value.Hex.String(), expected)
	}
	for text, expected := range map[string]error{
		"Old": model.ErrAmbiguousName, "Camp": model.ErrAmbiguousLocation,
		"Twr": model.ErrDidYouMean, "Bridge": model.ErrUnknownLocation,
	} {
		_, err := g.FindLocation(text)
		assertError(t, err, expected)
	}
}
