package travel

import (
	"errors"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/reply"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
)

// ListWatchCommands declares the watch commands.
func ListWatchCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[advanceOptions]{
			Name: "watch advance", Access: command.GMs, Run: advanceWatch,
			Help: "Let a watch pass, or travel on until something happens",
		}),
		app.Define(app.Command[campOptions]{
			Name: "watch camp", Access: command.GMs, Write: makeCamp,
			Help: "Rest until Morning",
		}),
	}
}

type campOptions struct {
	Weather   model.Weather `name:"weather" help:"Change the weather; rain, fog, snow and storm hinder navigation"`
	Encounter int           `name:"encounter" help:"Your own d12 for the first encounter check" min:"1" max:"12"`
}

type advanceOptions struct {
	Heading hex.Direction `name:"heading" help:"Set this heading first"`
	Rest    bool          `name:"rest" help:"Stay put, keeping the course"`
	Watches int           `name:"watches" help:"Travel on for up to this many watches, camping between marches; 6 is a day" min:"1" max:"42"`
	campOptions
	ClaimOptions
	Total *int `name:"total" help:"Your own total for the first navigation check" min:"-20" max:"99"`
	Veer  int  `name:"veer" help:"Your own d10 for the veer, should that check fail" min:"1" max:"10"`

	Follow model.Route `name:"follow"`
	// Hex and Terrain answer the prompt for a hex with no terrain.
	Hex     *hex.Hex      `name:"hex"`
	Terrain model.Terrain `name:"terrain"`
}

func advanceWatch(c *app.Context, o advanceOptions) (app.Result, error) {
	var isTerrainSet bool
	if o.Hex != nil {
		var err error
		if isTerrainSet, err = setMissingTerrain(c, *o.Hex, o.Terrain); err != nil {
			return app.Result{}, err
		}
	}
	return c.Write(func() (app.Result, error) {
		options := engine.AdvanceOptions{
			Heading: o.Heading, Weather: o.Weather, Rest: o.Rest, VeerDie: o.Veer, EncounterDie: o.Encounter,
			RollMode: o.Roll, Bonus: o.Bonus, Total: o.Total,
		}
		if o.Watches > 1 {
			options.MaxWatches = o.Watches
		}
		if o.Follow != "" {
			if err := followRoute(c, o.Follow, o.Heading); err != nil {
				return app.Result{}, err
			}
			options.Heading = ""
		}
		advance, err := c.Game.Advance(options)
		if err != nil {
			return app.Result{}, convertToPrompt(c, err)
		}
		result := reply.NewAdvanceResult(c, advance, c.Party.ListUnread())
		if isTerrainSet {
			result.GM.Footer = render.TextWrongTerrainHint
		}
		pauseTimerIfInterrupted(c, advance, result.GM)
		return result, nil
	})
}

// setMissingTerrain is a separate action, so that it is kept if the watch then prompts for another hex.
// It reports false, and is no action, if the hex has been given a terrain since the prompt.
func setMissingTerrain(c *app.Context, h hex.Hex, terrain model.Terrain) (isTerrainSet bool, err error) {
	err = c.WriteStep("map paint", func(step *app.Context) (app.Result, error) {
		err := step.EditMap(func() (err error) {
			isTerrainSet, err = step.Game.SetMissingTerrain(h, terrain)
			return err
		})
		if !isTerrainSet {
			return app.Result{SkipUndoRecord: true}, err
		}
		return app.Result{GM: reply.NewGMMessage(render.TextHexPainted, h, terrain)}, err
	})
	return isTerrainSet, err
}

// convertToPrompt turns an error about missing input into a prompt for it.
func convertToPrompt(c *app.Context, err error) error {
	// The run is rolled back, so the buttons are bound to the stored party.
	c.SetParty(c.Tx.LoadParty(c.Guild, c.Party.ID))
	if errors.Is(err, engine.ErrNoCourse) {
		return app.NewPrompt(render.TextNoCoursePrompt, reply.NewHeadingButtons(c, c.Game.GetPlayerView(), c.CopyOptions()))
	}
	missing, ok := errors.AsType[*engine.MissingTerrainError](err)
	if !ok {
		return err
	}
	var buttons []message.Button
	for _, terrain := range model.ListTerrains() {
		options := c.CopyOptions().With(command.Args{"hex": missing.Hex, "terrain": terrain})
		buttons = append(buttons, c.NewButton(render.CapitalizeFirst(terrain), c.Command, options))
	}
	prompt := render.FormatMarkdown(render.TextTerrainPrompt, missing.Hex)
	if missing.Believed != missing.Hex {
		prompt += render.FormatMarkdown(render.TextTerrainPromptLost, missing.Believed)
	}
	return app.NewPrompt(prompt+render.TextTerrainPromptHint, reply.ArrangeButtons(3, buttons...))
}

func makeCamp(c *app.Context, o campOptions) (app.Result, error) {
	advance, err := c.Game.Camp(engine.AdvanceOptions{Weather: o.Weather, EncounterDie: o.Encounter})
	if err != nil {
		return app.Result{}, err
	}
	result := reply.NewAdvanceResult(c, advance, c.Party.ListUnread())
	pauseTimerIfInterrupted(c, advance, result.GM)
	return result, nil
}
