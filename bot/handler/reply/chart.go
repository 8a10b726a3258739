package reply

import (
	"maps"
	"slices"

	"trackless/bot/app"
	"trackless/engine"
	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/playerview"
)

// GetWatchChart returns the chart for a public post, or nil if the world has images turned off.
func GetWatchChart(c *app.Context, events playerview.Events) *playerview.Chart {
	if !c.Game.GetWorld().Rules.Images {
		return nil
	}
	chart := c.Game.GetChart(Zooms[0].GetBounds(c.Game.GetParty().Believed))
	if len(events.Transitions) > 0 {
		path := playerview.Path{Kind: playerview.MarkerBelieved, Hexes: []hex.Hex{events.Transitions[0].From}}
		for _, transition := range events.Transitions {
			path.Hexes = append(path.Hexes, transition.To)
		}
		chart.Paths = append(chart.Paths, path)
	}
	return &chart
}

// Zoom is the size of an image in hexes.
type Zoom struct{ ColumnCount, RowCount int }

// Zooms lists the zoom levels, from that of a watch to the widest that is drawn without deferring.
var Zooms = [...]Zoom{{7, 6}, {13, 11}, {21, 17}, {35, 27}}

// GetBounds returns the bounds of an image centred on h.
func (z Zoom) GetBounds(h hex.Hex) hex.Bounds {
	return hex.NewBoundsAround(h, z.ColumnCount, z.RowCount)
}

// FrameHexes returns padded bounds around focus and as many of hexes as the widest zoom level holds.
func FrameHexes(focus hex.Hex, hexes []hex.Hex) hex.Bounds {
	widest := Zooms[len(Zooms)-1]
	b := hex.Bounds{Min: focus, Max: focus}
	for _, h := range hexes {
		if expanded := b.ExpandToInclude(h); expanded.ColumnCount()+2 <= widest.ColumnCount &&
			expanded.RowCount()+2 <= widest.RowCount {
			b = expanded
		}
	}
	b = b.AddPadding(1)
	minBounds := Zooms[0].GetBounds(b.GetCenter())
	return b.ExpandToInclude(minBounds.Min).ExpandToInclude(minBounds.Max)
}

// GetTrueMap returns the true map within b, cropped to the tiles that exist.
func GetTrueMap(c *app.Context, b hex.Bounds) gmview.TrueMap {
	m := c.Game.GetTrueMap(b)
	visible := slices.DeleteFunc(slices.Collect(maps.Keys(m.Tiles)), func(h hex.Hex) bool { return !b.Contains(h) })
	if len(visible) > 0 {
		m.Bounds = hex.ComputeBounds(slices.Values(visible))
	}
	return m
}

// GetWholeMap returns the true map of every tile, and of the party if it can be outside them.
func GetWholeMap(c *app.Context) *gmview.TrueMap {
	bounds, hasTiles := c.Party.World.GetMapBounds()
	if partyBounds := Zooms[0].GetBounds(c.Game.GetParty().True); !hasTiles {
		bounds = partyBounds
	} else if c.Game.GetWorld().MissingTiles != engine.Bounded {
		bounds = bounds.ExpandToInclude(partyBounds.Min).ExpandToInclude(partyBounds.Max)
	}
	return new(c.Game.GetTrueMap(bounds))
}
