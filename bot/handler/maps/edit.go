package maps

import (
	"strings"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/reply"
	"trackless/bot/render"
	"trackless/engine/hex"
	"trackless/engine/model"
)

// ListEditCommands declares the edit commands.
func ListEditCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[terrainOptions]{
			Name: "map paint", Access: command.GMs, Write: setTerrain,
			Help: "Set the terrain of a hex, or of those around it",
		}),
		app.Define(app.Command[routeOptions]{
			Name: "map route", Access: command.GMs, Write: editRoute,
			Help: "Lay or remove a road, track, trail or river",
		}),
	}
}

type terrainOptions struct {
	Hex     hex.Hex       `name:"hex" help:"The hex" required:"" autocomplete:"hex"`
	Terrain model.Terrain `name:"terrain" help:"Its terrain" required:""`
	Radius  int           `name:"radius" help:"Also paint this many hexes around it" min:"0" max:"20"`
	Wording string        `name:"wording" help:"What players hear it called, such as fir forest" max:"40"`
}

func setTerrain(c *app.Context, o terrainOptions) (app.Result, error) {
	var hexCount int
	err := c.EditMap(func() (err error) {
		hexCount, err = c.Game.SetTerrain(o.Hex, o.Radius, o.Terrain, o.Wording)
		return err
	})
	if o.Radius == 0 {
		return app.Result{GM: reply.NewGMMessage(render.TextHexPainted, o.Hex, o.Terrain)}, err
	}
	report := reply.NewGMMessage(render.TextRegionPainted, render.FormatCount(hexCount, "hex"), o.Hex, o.Terrain)
	return app.Result{GM: report}, err
}

type routeOptions struct {
	Kind   model.Route `name:"kind" help:"The kind of route" required:""`
	Hexes  waypoints   `name:"hexes" help:"Waypoints, as 1010 1008 1207; the hexes between are filled in" required:"" max:"1000"`
	Remove bool        `name:"remove" help:"Remove the route instead"`
}

// waypoints is hex numbers with spaces, commas, dashes or arrows between them.
type waypoints []hex.Hex

func (w *waypoints) UnmarshalText(text []byte) error {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" ;>→", r) }
	for _, word := range strings.FieldsFunc(string(text), isSeparator) {
		// A comma or a dash may also be part of one label, as in 3,4 or 103.-4.
		parts := strings.FieldsFunc(word, func(r rune) bool { return r == ',' || r == '-' })
		if len(parts) > 0 && len(parts[0]) != 4 || strings.Contains(word, ".") {
			parts = []string{strings.TrimRight(word, ",-")}
		}
		for _, part := range parts {
			h, err := hex.Parse(part)
			if err != nil {
				return err
			}
			*w = append(*w, h)
		}
	}
	return nil
}

func editRoute(c *app.Context, o routeOptions) (app.Result, error) {
	var line []hex.Hex
	err := c.EditMap(func() (err error) {
		line, err = c.Game.EditRoute(o.Kind, o.Hexes, o.Remove)
		return err
	})
	return app.Result{GM: reply.NewGMMessage("%s", render.Markdown(render.FormatRouteEdit(o.Kind, line, o.Remove)))}, err
}
