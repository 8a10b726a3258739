package campaigns

import (
	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/parties"
	"trackless/bot/handler/reply"
	"trackless/bot/message"
	"trackless/bot/render"
)

// ListDataCommands declares the data commands.
func ListDataCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[struct{}]{
			Name: "campaign export", Access: command.GMs, IsSlow: true, Run: exportCampaign,
			Help: "Get the world and all of its parties as one file",
		}),
		app.Define(app.Command[campaignFileOptions]{
			Name: "campaign import", PartyOptional: true, IsSlow: true, Run: importCampaign,
			Help: "Restore an exported campaign in this channel, with you as its GM",
		}),
		app.Define(app.Command[reply.ConfirmOptions]{
			Name: "party disband", Access: command.GMs, Write: disbandParty,
			Help: "End this channel's party",
		}),
		app.Define(app.Command[reply.ConfirmOptions]{
			Name: "campaign erase", Access: command.GMs, Write: eraseWorld,
			Help: "Remove this world and all of its parties for good",
		}),
		app.Define(app.Command[reply.ConfirmOptions]{
			Name: "campaign forget", PartyOptional: true, Run: forgetUser,
			Help: "Remove your Discord id from everything stored for this server",
		}),
	}
}

func disbandParty(c *app.Context, o reply.ConfirmOptions) (app.Result, error) {
	expected := reply.Fingerprint(c.Party.ID)
	buttons := []message.Button{reply.NewConfirmButton(c, render.TextDisbandButton, c.Command, expected)}
	if len(c.Party.World.LoadParties()) == 1 {
		buttons = append(buttons,
			reply.NewConfirmButton(c, render.TextDisbandAndEraseButton, "campaign erase", reply.FingerprintWorld(c)))
	}
	prompt := render.FormatMarkdown(render.TextDisbandPrompt, c.Party.Name())
	if err := o.Check(expected, prompt+render.TextIrreversible, buttons...); err != nil {
		return app.Result{}, err
	}
	c.Party.Delete()
	return app.Result{
		Private: reply.NewEphemeralMessage(render.TextDisbandedGM, parties.FormatWorldLabel(c.Party.World.GetSummary())),
		Public:  reply.NewPublicMessage(render.TextDisbanded, c.Party.Name()), SkipUndoRecord: true,
	}, nil
}

func eraseWorld(c *app.Context, o reply.ConfirmOptions) (app.Result, error) {
	world := c.Party.World
	prompt := render.FormatMarkdown(render.TextErasePrompt,
		world.GetState().Name, render.FormatCount(len(world.LoadParties()), "party"))
	expected := reply.FingerprintWorld(c)
	button := reply.NewConfirmButton(c, render.TextEraseButton, c.Command, expected)
	if err := o.Check(expected, prompt+render.TextIrreversible, button); err != nil {
		return app.Result{}, err
	}
	world.Delete()
	return app.Result{
		Private: reply.NewEphemeralMessage(render.TextErasedGM),
		Public:  reply.NewPublicMessage(render.TextErased, c.Party.Name()), SkipUndoRecord: true,
	}, nil
}
