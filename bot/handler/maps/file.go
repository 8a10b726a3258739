// Package maps handles showing, editing, importing and replacing a world's map.
package maps

import (
	"cmp"
	"fmt"
	mathrand "math/rand/v2"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/reply"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/bot/upload"
	"trackless/engine"
	"trackless/engine/format/mapfile"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/worldgen"
)

// ListFileCommands declares the file commands.
func ListFileCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[importOptions]{
			Name: "map import", Access: command.GMs, IsSlow: true, Run: importMap,
			Help: "Bring in a Worldographer map, Text Mapper text or a spreadsheet hex key",
		}),
		app.Define(app.Command[labelOptions]{
			Name: "map terrain", Access: command.GMs, Run: setTerrainByLabel,
			Help: "Say which terrain an imported map's word stands for",
		}),
		app.Define(app.Command[exportOptions]{
			Name: "map export", Access: command.GMs, IsSlow: true, Read: exportMap,
			Help: "Get the whole map as a hex key or a picture",
		}),
		app.Define(app.Command[generateOptions]{
			Name: "map generate", Access: command.GMs, IsSlow: true, Run: generateMap,
			Help: "Replace the map with a new region made from a seed",
		}),
		app.Define(app.Command[reply.ConfirmOptions]{
			Name: "map restore", Help: "Bring back the map that was last replaced, with the parties' charts of it",
			Access: command.GMs, IsSlow: true, Run: restoreMap,
		}),
	}
}

type importOptions struct {
	File   *command.Attachment `name:"file" help:"A .wxx, Text Mapper, CSV, TSV or XLSX file" required:""`
	Layout hex.Layout          `name:"layout" help:"For a spreadsheet: how its hexes lie (as the present map's unless given)"`
	replaceOptions
	// UploadID identifies the file, which is stored until the GM confirms.
	UploadID int64 `name:"upload"`
}

func importMap(c *app.Context, o importOptions) (app.Result, error) {
	var data []byte
	err := c.Read(func() error {
		o.Layout = cmp.Or(o.Layout, c.Game.GetWorld().Layout)
		if o.File == nil {
			if data = c.Party.World.LoadUpload(o.UploadID); len(data) == 0 {
				return model.ErrUploadExpired
			}
		}
		return nil
	})
	if err == nil && o.File != nil {
		data, err = c.Download(o.File, mapfile.MaxBytes)
	}
	if err != nil {
		return app.Result{}, err
	}
	parsed, err := upload.MapParser.Parse(c.Ctx, data, string(o.Layout))
	if err != nil {
		return app.Result{}, err
	}
	if parsed.LocationsOnly {
		return c.Write(func() (app.Result, error) { return importLocations(c, parsed) })
	}
	if !parsed.LayoutStated {
		parsed.Warnings = append(parsed.Warnings, fmt.Sprintf(render.TextLayoutAssumed, parsed.Layout))
	}
	return replaceMap(c, parsed, o.replaceOptions, func() command.Args {
		return command.Args{"layout": o.Layout, "upload": c.Party.World.SaveUpload(data)}
	})
}

func importLocations(c *app.Context, parsed *mapfile.ImportResult) (app.Result, error) {
	imported, err := c.Game.ImportLocations(parsed.Locations)
	if err != nil {
		return app.Result{}, err
	}
	warnings := parsed.Warnings
	for _, location := range imported.Renamed {
		c.UpdateKnownLocation(location.Key, location.Value)
		warnings = append(warnings, fmt.Sprintf(render.TextNameCorrected, location.Value.Hex, location.Value.Name))
	}
	report := render.FormatLocationImport(imported.AddedCount, imported.UpdatedCount, imported.OffMap, warnings)
	return app.Result{GM: report}, c.CheckTextLimit(model.ListTexts(parsed.Locations)...)
}

type generateOptions struct {
	Columns int    `name:"columns" help:"Hexes from west to east (30 unless given)" min:"4" max:"500"`
	Rows    int    `name:"rows" help:"Hexes from north to south (20 unless given)" min:"4" max:"500"`
	Seed    *int64 `name:"seed" help:"The same seed makes the same map"`
	replaceOptions
}

func generateMap(c *app.Context, o generateOptions) (app.Result, error) {
	if err := c.Authorize(); err != nil {
		return app.Result{}, err
	}
	seed := ChooseSeed(o.Seed)
	generated := &mapfile.ImportResult{
		Map: worldgen.Generate(seed, cmp.Or(o.Columns, DefaultColumns), cmp.Or(o.Rows, DefaultRows),
			c.Game.GetWorld().Layout),
		Format: fmt.Sprintf("seed %d", seed),
	}
	return replaceMap(c, generated, o.replaceOptions, func() command.Args {
		return c.CopyOptions().With(command.Args{"seed": seed})
	})
}

// addLabelMenus adds to m the terrain labels that are unmapped, with a menu for each of the most frequent.
func addLabelMenus(c *app.Context, m *message.GMMessage) {
	var choices []message.Choice
	for _, terrain := range model.ListTerrains() {
		choices = append(choices, message.Choice{Label: render.CapitalizeFirst(terrain), Value: string(terrain)})
	}
	var lines render.Lines
	for _, word := range c.Party.World.ListUnmappedLabels() {
		lines.Addf("%s (%s)", word.Label, render.FormatCount(word.HexCount, "hex"))
		if len(m.Menus) < 5 {
			m.Menus = append(m.Menus, message.SelectMenu{
				Placeholder: word.Label + render.TextLabelMenuSuffix, Choices: choices,
				CustomID: c.EncodeCustomID("map terrain", command.Args{"word": word.Label}, "terrain"),
			})
		}
	}
	if lines != nil {
		m.Fields = append(m.Fields, message.Field{
			Name:  render.TextUnknownLabelsField,
			Value: lines.JoinTruncated(800, "") + render.TextUnknownLabelsHint,
		})
	}
}

type labelOptions struct {
	Word    string        `name:"word" help:"The map's own word" required:"" max:"40" autocomplete:"wording"`
	Terrain model.Terrain `name:"terrain" help:"The terrain that it stands for" required:""`
	Wording string        `name:"wording" help:"What players hear it called (the map's word unless given)" max:"40"`
}

func setTerrainByLabel(c *app.Context, o labelOptions) (app.Result, error) {
	result, err := c.Write(func() (app.Result, error) { return mapLabel(c, o) })
	if err == nil {
		c.ReadAfterWrite(func() { addLabelMenus(c, result.GM) })
	}
	return result, err
}

func mapLabel(c *app.Context, o labelOptions) (app.Result, error) {
	var hexCount int
	err := c.EditMap(func() error {
		if hexCount = c.Party.World.SetTerrainByLabel(o.Word, o.Terrain, o.Wording); hexCount == 0 {
			return model.ErrUnknownTerrainLabel.With(o.Word)
		}
		return nil
	})
	if err != nil {
		return app.Result{}, err
	}
	c.Party.World.SaveAndClearUndo()
	report := reply.NewGMMessage(render.TextLabelMapped,
		o.Word, o.Terrain, render.FormatCount(hexCount, "hex"), cmp.Or(o.Wording, o.Word))
	return app.Result{GM: report, SkipUndoRecord: true}, nil
}

type exportOptions struct {
	Format string `name:"format" help:"csv (the default) is a hex key that imports back; png is a picture" choices:"csv,png"`
}

func exportMap(c *app.Context, o exportOptions) (app.Result, error) {
	if o.Format == "png" {
		return app.Result{GM: reply.NewGMMessage(render.TextMapImageExported), TrueMap: reply.GetWholeMap(c)}, nil
	}
	report := reply.NewGMMessage(render.TextMapKeyExported)
	file, err := exportHexKey(c, "map")
	report.Files = []message.File{file}
	return app.Result{GM: report}, err
}

func exportHexKey(c *app.Context, title string) (message.File, error) {
	world := c.Game.GetWorld()
	var missingTiles string
	if world.MissingTiles != engine.Bounded {
		missingTiles = string(world.MissingTiles)
	}
	return reply.NewFile(title, ".csv", mapfile.EncodeKey(c.Game.LoadMap(), missingTiles, world.Rules.HexMiles))
}

// ChooseSeed returns the given seed, or a random one if it is nil.
func ChooseSeed(given *int64) int64 {
	if given != nil {
		return *given
	}
	return mathrand.Int64N(1_000_000_000)
}

// The default size of a generated map.
const (
	DefaultColumns = 30
	DefaultRows    = 20
)
