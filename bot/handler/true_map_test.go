package handler

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"trackless/bot/handler/reply"
	"trackless/engine/playerview"
	"trackless/store"
)

func TestTrueMapPathIsContinuous(t *testing.T) {
	t.Parallel()
	fixture := newTestService(t).getChannel("1", "10").createParty("map:blank")
	for _, line := range []string{"/watch advance heading:N total:1 veer:1", "/gm move hex:1414",
		"/watch advance total:20"} {
		fixture.mustRun(gmUser, "%s", line)
	}
	drawn := map[playerview.MarkerKind][]string{}
	fixture.readParty(func(s *store.PartyHandle) {
		for _, path := range s.Game.GetTrueMap(reply.Zooms[1].GetBounds(s.Game.GetParty().True)).Paths {
			path.Hexes = slices.Compact(path.Hexes)
			for i := 1; i < len(path.Hexes); i++ {
				drawn[path.Kind] = append(drawn[path.Kind], path.Hexes[i-1].String()+" "+path.Hexes[i].String())
			}
		}
	})
	expected := map[playerview.MarkerKind][]string{playerview.MarkerTrue: {"1010 0910", "1414 1413"},
		playerview.MarkerBelieved: {"1010 1009"}}
	if diff := cmp.Diff(expected, drawn); diff != "" {
		t.Error(diff)
	}
}
