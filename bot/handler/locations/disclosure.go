package locations

import (
	"cmp"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/reply"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/playerview"
	"trackless/store"
)

// disclosureTiming is the GM's answer to the prompt before a post that would show the party that it is lost.
type disclosureTiming string

const (
	discloseNow      disclosureTiming = "now"
	discloseAfterFix disclosureTiming = "hold"
)

type timingOptions struct {
	Timing disclosureTiming `name:"timing"`
}

// discloseOrPrompt posts disclosure, unless its true hexes could contradict a lost party's chart. It then asks the
// GM, with buttons that repeat the command with buttonOptions.
func discloseOrPrompt(
	c *app.Context, disclosure engine.Disclosure, o timingOptions, buttonOptions command.Args,
) (app.Result, error) {
	if o.Timing == discloseNow || disclosure.Knowledge == playerview.Rumour || !c.Game.ContradictsChart() {
		return disclose(c, disclosure)
	}
	if o.Timing == discloseAfterFix {
		report := reply.NewGMMessage(render.TextDisclosureHeld, describeDisclosure(c, disclosure))
		return app.Result{GM: report}, c.Game.HoldDisclosure(disclosure)
	}
	newButton := func(label string, timing disclosureTiming, style message.ButtonStyle) message.Button {
		return reply.WithStyle(c.NewButton(label, c.Command, buttonOptions.With(command.Args{"timing": timing})), style)
	}
	return app.Result{}, app.NewPrompt(
		render.FormatMarkdown(render.TextDisclosurePrompt,
			c.Game.GetParty().True, c.Game.GetParty().Believed),
		reply.ArrangeButtons(1, newButton(render.TextHoldButton, discloseAfterFix, message.StylePrimary),
			newButton(render.TextPostNowButton, discloseNow, message.StyleDanger)))
}

func disclose(c *app.Context, disclosure engine.Disclosure) (app.Result, error) {
	if disclosure.Location == 0 {
		return discloseRegion(c, disclosure.Center, disclosure.Radius)
	}
	return discloseLocation(c, disclosure.Location, disclosure.Knowledge)
}

func describeDisclosure(c *app.Context, disclosure engine.Disclosure) render.Markdown {
	if disclosure.Location == 0 {
		return render.Markdown(render.FormatMarkdown(render.TextHeldRegion, disclosure.Center))
	}
	location, _ := c.Game.GetLocation(disclosure.Location)
	name := cmp.Or(location.Value.Name, render.TextRemovedLocation)
	return render.Markdown(render.FormatMarkdown(render.TextHeldLocation, name, disclosure.Knowledge))
}

// ListHeldDisclosures returns the status field that shows a GM what is on hold, if anything is.
func ListHeldDisclosures(c *app.Context) []message.Field {
	var lines render.Lines
	for _, disclosure := range c.Game.ListHeldDisclosures() {
		lines.Add(render.CapitalizeFirst(describeDisclosure(c, disclosure)))
	}
	if lines == nil {
		return nil
	}
	return []message.Field{{Name: render.TextHeldField, Value: lines.JoinTruncated(message.MaxFieldValueLength, "")}}
}

// ReleaseHeldDisclosures adds the held disclosures to result, unless the party is still lost.
func ReleaseHeldDisclosures(c *app.Context, result *app.Result) {
	if c.Game.GetParty().Lost {
		return
	}
	var public, secret render.Lines
	for _, disclosure := range c.Game.TakeHeldDisclosures() {
		released, err := disclose(c, disclosure)
		if err != nil {
			secret.Add(render.TextHeldDropped + render.FormatErrorForJournal(err))
			continue
		}
		public.Add(released.Public.Text)
		if released.GM != nil {
			secret.Add(released.GM.Text)
		}
	}
	if public != nil {
		result.Public = cmp.Or(result.Public, reply.NewPublicMessage(""))
		result.Public.Text = render.JoinParagraphs(result.Public.Text, public.String())
		result.Chart = reply.GetWatchChart(c, playerview.Events{})
	}
	if secret != nil {
		result.GM = cmp.Or(result.GM, reply.NewGMMessage(""))
		result.GM.Text = render.JoinParagraphs(result.GM.Text, secret.String())
	}
	if result.Entries != nil && len(public)+len(secret) > 0 {
		result.Entries = append(result.Entries,
			store.JournalEntry{Clock: c.Game.GetParty().Clock, Public: public.String(), Secret: secret.String()})
	}
}

type revealOptions struct {
	Hex    hex.Hex `name:"hex" help:"The middle of the region" required:"" autocomplete:"hex"`
	Radius *int    `name:"radius" help:"How many hexes around it (2 unless given)" min:"0" max:"20"`
	timingOptions
}

func revealRegion(c *app.Context, o revealOptions) (app.Result, error) {
	disclosure := engine.Disclosure{Center: o.Hex, Radius: *cmp.Or(o.Radius, new(2))}
	return discloseOrPrompt(c, disclosure, o.timingOptions, command.Args{"hex": o.Hex, "radius": disclosure.Radius})
}

func discloseRegion(c *app.Context, center hex.Hex, radius int) (app.Result, error) {
	hexes, locations, err := c.Game.RevealRegion(center, radius)
	if err != nil {
		return app.Result{}, err
	}
	result := app.Result{
		GM: reply.NewGMMessage(render.TextRegionRevealedGM, render.FormatCount(hexes, "hex"),
			render.FormatCount(locations, "place")),
		Public: reply.NewPublicMessage(render.TextRegionRevealed, center),
	}
	if c.Game.GetWorld().Rules.Images {
		region := hex.NewBoundsAround(center, 2*radius+1, 2*radius+1)
		result.Chart = new(c.Game.GetChart(
			reply.FrameHexes(center, c.Game.GetWorld().Layout.TraceLine(region.Min, region.Max))))
	}
	return result, nil
}

// ListRevealCommands declares the reveal commands.
func ListRevealCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[revealOptions]{
			Name: "map reveal", Access: command.GMs, Write: revealRegion,
			Help: "Put a region on the party's chart, as when it buys a map",
		}),
	}
}
