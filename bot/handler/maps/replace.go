package maps

import (
	"cmp"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/reply"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/engine"
	"trackless/engine/format/mapfile"
	"trackless/engine/model"
	"trackless/engine/text"
	"trackless/store"
)

type replaceOptions struct {
	// Replace is the fingerprint of the world whose map the GM has agreed to replace.
	Replace string `name:"replace"`
}

// replaceMap makes next the world's map. If that replaces any content it prompts first, with a button whose options
// getArgs returns.
func replaceMap(
	c *app.Context, next *mapfile.ImportResult, o replaceOptions, getArgs func() command.Args,
) (app.Result, error) {
	var oldMapFiles []message.File
	var expected string
	var previous store.MapSettings
	err := c.Read(func() error {
		expected = reply.FingerprintWorld(c)
		previous, _ = c.Party.World.GetPreviousMap()
		if o.Replace != "" && o.Replace != expected {
			return model.ErrStaleButton
		}
		if o.Replace != "" {
			// The old map stays in the database, so one that cannot be exported is no reason to refuse.
			if file, err := exportHexKey(c, "old map"); err == nil {
				oldMapFiles = []message.File{file}
			}
		}
		return cmp.Or(c.CheckGuildQuota(0, len(next.Tiles)-c.Party.World.GetState().HexCount),
			c.Game.CheckTextSizeWithMap(next.Map))
	})
	if err != nil {
		return app.Result{}, err
	}
	current := c.Game.GetWorld()
	if o.Replace == "" && current.HexCount+current.LocationCount+previous.HexCount+previous.LocationCount > 0 {
		return c.Write(func() (app.Result, error) { return promptToReplace(c, next, getArgs()), nil })
	}
	result, err := c.WriteWithMap(next.Map, func(m store.StagedMap) (app.Result, error) {
		world := c.Game.GetWorld()
		if reply.FingerprintWorld(c) != expected {
			return app.Result{}, model.ErrStaleButton
		}
		settings := store.MapSettings{
			StagedMap: m, Layout: next.Layout, Start: world.Start,
			MissingTiles: cmp.Or(engine.MissingTilePolicy(next.MissingTiles), engine.Bounded),
			HexMiles:     cmp.Or(next.HexMiles, world.Rules.HexMiles),
		}
		if len(next.Tiles) > 0 {
			settings.Start = next.ChooseStart()
		}
		summary := render.FormatMarkdown(render.TextMapReplaced, next.Format,
			render.Markdown(render.FormatMapCounts(next.Map)))
		return switchMap(c, settings, summary, render.FormatWarnings(next.Warnings)), nil
	})
	if err != nil {
		return app.Result{}, err
	}
	result.GM.Files = oldMapFiles
	return addWholeMap(c, result), nil
}

func restoreMap(c *app.Context, o reply.ConfirmOptions) (app.Result, error) {
	result, err := c.Write(func() (app.Result, error) {
		world := c.Party.World
		previous, found := world.GetPreviousMap()
		if !found {
			return app.Result{}, model.ErrNoPreviousMap
		}
		if err := c.CheckGuildQuota(0, previous.HexCount-world.GetState().HexCount); err != nil {
			return app.Result{}, err
		}
		counts := render.FormatCount(previous.HexCount, "hex") + render.TextAnd +
			render.FormatCount(previous.LocationCount, "place")
		expected := reply.FingerprintWorld(c)
		prompt := render.FormatMarkdown(render.TextRestorePrompt, counts)
		button := reply.NewConfirmButton(c, render.TextRestoreButton, c.Command, expected)
		if err := o.Check(expected, prompt, button); err != nil {
			return app.Result{}, err
		}
		return switchMap(c, previous, render.FormatMarkdown(render.TextMapRestored, counts), ""), nil
	})
	if err != nil {
		return app.Result{}, err
	}
	return addWholeMap(c, result), nil
}

// addWholeMap adds the image and the terrain menus to a committed result.
func addWholeMap(c *app.Context, result app.Result) app.Result {
	c.ReadAfterWrite(func() {
		result.TrueMap = reply.GetWholeMap(c)
		addLabelMenus(c, result.GM)
	})
	return result
}

func promptToReplace(c *app.Context, next *mapfile.ImportResult, args command.Args) app.Result {
	world := c.Party.World
	prompt := reply.NewEphemeralMessage(render.TextReplacePrompt,
		render.Markdown(render.FormatMapCounts(next.Map)), render.FormatCount(world.GetState().HexCount,
			"hex"), render.FormatCount(world.GetState().LocationCount, "place"))
	if previous, _ := world.GetPreviousMap(); previous.HexCount+previous.LocationCount > 0 {
		prompt.Text += render.FormatMarkdown(render.TextReplaceDeletesPrevious,
			render.FormatCount(previous.HexCount, "hex"), render.FormatCount(previous.LocationCount, "place"))
	}
	prompt.Color = message.ColorWarning
	prompt.IsRejection = true
	button := c.NewButton(render.TextReplaceButton, c.Command,
		args.With(command.Args{"replace": reply.FingerprintWorld(c)}))
	prompt.Buttons = reply.ArrangeButtons(1, reply.WithStyle(button, message.StyleDanger))
	return app.Result{Private: prompt, SkipUndoRecord: true}
}

// switchMap gives the world the map next, and reports summary, what became of each party, and warnings.
func switchMap(c *app.Context, next store.MapSettings, summary, warnings string) app.Result {
	world := c.Party.World
	world.DeleteUpload()
	lines := render.Lines{summary}
	for i, migration := range world.ReplaceMap(next) {
		handle := world.LoadParties()[i]
		if migration.Moved {
			lines.Addf(render.TextPartyRelocated, handle.Name(), handle.Game.GetParty().True)
		} else if handle == c.Party {
			lines.Addf(render.TextPartyStays, handle.Game.GetParty().True)
		}
		if names := migration.ForgottenLocations; names != nil {
			lines.Addf(render.TextLocationsForgotten, handle.Name(), render.FormatCount(len(names), "place"),
				text.Truncate(render.FormatList(names), 200))
		}
	}
	c.Party.AppendJournal(store.JournalEntry{Clock: c.Game.GetParty().Clock, Secret: summary})
	world.SaveAndClearUndo()
	report := reply.NewGMMessage("%s", render.Markdown(render.JoinParagraphs(lines.JoinTruncated(1200, ""), warnings)))
	return app.Result{GM: report, SkipUndoRecord: true}
}
