package campaigns

import (
	"cmp"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/parties"
	"trackless/bot/handler/reply"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/bot/upload"
	"trackless/engine/model"
	"trackless/store"
	"trackless/store/campaignfile"
)

func exportCampaign(c *app.Context, _ struct{}) (app.Result, error) {
	var campaign campaignfile.Campaign
	err := c.Read(func() error {
		campaign = c.Party.Export()
		return nil
	})
	if err != nil {
		return app.Result{}, err
	}
	data, err := campaign.Encode()
	if err != nil {
		return app.Result{}, err
	}
	file, err := reply.NewFile(c.Party.World.GetState().Name, ".trackless.json", data)
	report := reply.NewGMMessage(render.TextCampaignExported,
		render.FormatCount(len(campaign.Parties), "party"))
	report.Files = []message.File{file}
	return app.Result{GM: report}, err
}

type campaignFileOptions struct {
	File *command.Attachment `name:"file" help:"A file from /campaign export" required:""`
}

func importCampaign(c *app.Context, o campaignFileOptions) (app.Result, error) {
	checkCapacity := func(hexCount int) error {
		return cmp.Or(parties.CheckChannelIsFree(c), c.CheckGuildQuota(1, hexCount))
	}
	if err := c.Read(func() error { return checkCapacity(0) }); err != nil {
		return app.Result{}, err
	}
	data, err := c.Download(o.File, message.MaxFileBytes)
	if err != nil {
		return app.Result{}, err
	}
	campaign, err := upload.CampaignParser.Parse(c.Ctx, data, "")
	if err != nil {
		return app.Result{}, err
	}
	if !campaign.IsWithinLimits(app.MaxParties) {
		return app.Result{}, model.ErrCorruptCampaign.With(render.TextCampaignOverLimits)
	}
	var result app.Result
	err = c.Store.WithCampaign(campaign, func(worldID int64) error {
		result, err = c.Write(func() (app.Result, error) {
			if err := checkCapacity(campaign.CountHexes()); err != nil {
				return app.Result{}, err
			}
			world := c.Tx.ClaimWorld(worldID, c.Guild, c.User)
			return parties.ResumeParty(c, world.LoadParties()[0], formatWaitingParties(world)), nil
		})
		return err
	})
	return result, err
}

// formatWaitingParties says how to resume an imported world's other parties.
func formatWaitingParties(world *store.WorldHandle) string {
	var lines render.Lines
	for _, handle := range world.LoadParties()[1:] {
		lines.Addf(render.TextWaitingPartyCommand, handle.Name(), parties.FormatWorldLabel(world.GetSummary()))
	}
	text := render.TextCampaignImported
	if lines != nil {
		text += render.TextWaitingParties + lines.JoinTruncated(2000, render.TextMoreInPartyList)
	}
	return text
}
