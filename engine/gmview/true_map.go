package gmview

import (
	"trackless/engine/playerview"
)

// TrueMap is a scene of the true map. Only a GM may see it.
type TrueMap struct{ playerview.Scene }

// ShowRecap replaces the paths and tokens of s with the believed and true paths of r.
func ShowRecap(s *playerview.Scene, r Recap) {
	s.Paths = []playerview.Path{
		{Kind: playerview.MarkerBelieved, Hexes: r.Believed}, {Kind: playerview.MarkerTrue, Hexes: r.True},
	}
	s.Tokens = nil
	if last := len(r.True) - 1; last >= 0 {
		s.Tokens = []playerview.Token{
			{Kind: playerview.MarkerTrue, Hex: r.True[last]}, {Kind: playerview.MarkerBelieved, Hex: r.Believed[last]},
		}
	}
	if r.Diverged {
		s.Tokens = append(s.Tokens, playerview.Token{Kind: playerview.MarkerDivergence, Hex: r.DivergenceHex})
	}
}
