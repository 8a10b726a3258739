package gm

import (
	"cmp"
	"crypto/rand"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/reply"
	"trackless/bot/render"
	"trackless/bot/upload"
	"trackless/engine/format/tablefile"
	"trackless/engine/model"
)

// ListEncounterCommands declares the encounter commands.
func ListEncounterCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[tableFileOptions]{
			Name: "encounter import", Access: command.GMs, IsSlow: true, Run: importTables,
			Help: "Bring in your tables: a list, CSV, Markdown or Foundry JSON",
		}),
		app.Define(app.Command[struct{}]{
			Name: "encounter list", Access: command.GMs, Read: listTables,
			Help: "List this world's encounter tables",
		}),
		app.Define(app.Command[tableOptions]{
			Name: "encounter remove", Access: command.GMs, Write: removeTable,
			Help: "Remove one of your tables",
		}),
		app.Define(app.Command[rollOptions]{
			Name: "encounter roll", Access: command.GMs, Read: rollEncounter,
			Help: "Roll an encounter for your own use; no time passes",
		}),
	}
}

type tableFileOptions struct {
	File    *command.Attachment `name:"file" help:"The table" required:""`
	Terrain model.Terrain       `name:"terrain" help:"Use it in this terrain only"`
	Time    model.TimeFilter    `name:"time" help:"Use it by day or at night only"`
	Name    string              `name:"name" help:"What to call it; a table of the same name is replaced" max:"60"`
}

func importTables(c *app.Context, o tableFileOptions) (app.Result, error) {
	if err := c.Authorize(); err != nil {
		return app.Result{}, err
	}
	data, err := c.Download(o.File, tablefile.MaxBytes)
	if err != nil {
		return app.Result{}, err
	}
	parsed, err := upload.TableParser.Parse(c.Ctx, data, o.File.Name)
	if err != nil {
		return app.Result{}, err
	}
	tables := parsed.Tables
	if o.Name != "" && len(tables) > 1 {
		o.Name = ""
		parsed.Warnings = append(parsed.Warnings, render.TextTableNamesKept)
	}
	return c.Write(func() (app.Result, error) {
		var lines render.Lines
		for _, t := range tables {
			t.Name = cmp.Or(o.Name, t.Name)
			t.TimeFilter = cmp.Or(o.Time, t.TimeFilter)
			if len(tables) == 1 || t.Terrain == "" {
				t.Terrain = cmp.Or(o.Terrain, t.Terrain)
			}
			replaced, err := c.Game.AddEncounterTable(t)
			if err != nil {
				return app.Result{}, err
			}
			verb := render.TextTableAdded
			if replaced {
				verb = render.TextTableReplaced
			}
			lines.Addf("%s %s · %s", verb, render.Markdown(render.FormatEncounterTable(t)),
				render.FormatCount(len(t.Entries), "result"))
		}
		report := render.JoinParagraphs(lines.JoinTruncated(1500, render.TextMoreInTableList),
			render.FormatWarnings(parsed.Warnings))
		return app.Result{GM: reply.NewGMMessage("%s", render.Markdown(report))}, c.Game.CheckTextSize()
	})
}

func listTables(c *app.Context, _ struct{}) (app.Result, error) {
	var lines render.Lines
	for _, t := range c.Game.ListEncounterTables() {
		lines.Add(render.FormatEncounterTable(t))
	}
	if lines == nil {
		return app.Result{GM: reply.NewGMMessage(render.TextBuiltinTables)}, nil
	}
	return app.Result{GM: reply.NewGMMessage(render.TextTableList, render.Markdown(lines.JoinTruncated(3900, "")))}, nil
}

type tableOptions struct {
	Name string `name:"name" help:"The table" required:"" autocomplete:"table"`
}

func removeTable(c *app.Context, o tableOptions) (app.Result, error) {
	name, err := c.Game.RemoveEncounterTable(o.Name)
	return app.Result{GM: reply.NewGMMessage(render.TextTableRemoved, name)}, err
}

type rollOptions struct {
	Name    string           `name:"name" help:"The table (the one that fits unless given)" autocomplete:"table" max:"60"`
	Terrain model.Terrain    `name:"terrain" help:"The terrain (the party's unless given)"`
	Time    model.TimeFilter `name:"time" help:"Day or night (as it is now unless given)" choices:"day,night"`
}

func rollEncounter(c *app.Context, o rollOptions) (app.Result, error) {
	encounter, err := c.Game.RollEncounter(o.Name, o.Terrain, o.Time, rand.Text())
	return app.Result{GM: reply.NewGMMessage("%s", render.Markdown(render.FormatEncounter(encounter)))}, err
}
