package parties

import (
	"cmp"
	"crypto/rand"
	"fmt"

	"trackless/bot/app"
	"trackless/bot/handler/maps"
	"trackless/bot/handler/reply"
	"trackless/bot/render"
	"trackless/engine"
	"trackless/engine/dice"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/engine/ruleset"
	"trackless/engine/worldgen"
	"trackless/store"
)

// ListCreateCommands declares the create commands.
func ListCreateCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[createOptions]{
			Name: "party create", PartyOptional: true, Run: createParty,
			Help: "Start a party in this channel, with you as its GM",
		}),
	}
}

type createOptions struct {
	Name     string     `name:"name" help:"What the party is called" max:"60"`
	Map      string     `name:"map" help:"sample (the default), generated, paper (yours is in a book) or blank (all plains)" choices:"sample,generated,paper,blank"`
	Start    *hex.Hex   `name:"start" help:"The hex to start in, such as 1010"`
	HexMiles int        `name:"hex-miles" help:"Miles across a hex (12 unless given)" min:"1" max:"100"`
	Layout   hex.Layout `name:"layout" help:"Which way hexes point, and which columns sit lower or rows further right"`
	Seed     *int64     `name:"seed" help:"Makes the dice and any generated map repeatable; keep it secret"`
	World    string     `name:"world" help:"Seat the party in a world that you already run" autocomplete:"world"`
	Chart    string     `name:"chart" help:"With world: start from this party's chart and familiar places" autocomplete:"party"`
	// Move is the id of the party that the GM has agreed to bring here, and Version its version at that time.
	Move    int64  `name:"move"`
	Version string `name:"version"`
}

func createParty(c *app.Context, o createOptions) (app.Result, error) {
	if o.Move != 0 {
		return c.Write(func() (app.Result, error) { return moveParty(c, o.Move, o.Version) })
	}
	if o.World != "" {
		return c.Write(func() (app.Result, error) { return joinWorld(c, o) })
	}
	if o.Chart != "" {
		return app.Result{}, model.ErrChartNeedsWorld
	}
	world, region, hint, err := newWorld(o)
	if err != nil {
		return app.Result{}, err
	}
	return c.WriteWithMap(region, func(m store.StagedMap) (app.Result, error) {
		if err := cmp.Or(CheckChannelIsFree(c), c.CheckGuildQuota(1, m.HexCount)); err != nil {
			return app.Result{}, err
		}
		handle := c.Tx.CreateWorld(c.Guild, c.User, world, m)
		return startParty(c, handle, cmp.Or(o.Name, render.TextDefaultPartyName), o, hint)
	})
}

// CheckChannelIsFree fails if the channel has a party of its own.
func CheckChannelIsFree(c *app.Context) error {
	if c.Party != nil && c.Party.Channel() == c.Channel {
		return model.ErrChannelHasParty
	}
	return nil
}

func newWorld(o createOptions) (world engine.World, region *model.Map, hint string, err error) {
	world = engine.World{Layout: cmp.Or(o.Layout, hex.FlatEven), MissingTiles: engine.Bounded,
		Rules: ruleset.DefaultRules()}
	world.Rules.HexMiles = cmp.Or(o.HexMiles, world.Rules.HexMiles)
	region = model.NewMap(world.Layout)
	switch o.Map {
	case "blank":
		world.Name = render.TextBlankWorldName
		world.MissingTiles = engine.DefaultPlains
		hint = render.TextBlankWorldHint
	case "paper":
		world.Name = render.TextPaperWorldName
		world.MissingTiles = engine.AskGM
		hint = render.TextPaperWorldHint
	case "generated":
		seed := maps.ChooseSeed(o.Seed)
		region = worldgen.Generate(seed, maps.DefaultColumns, maps.DefaultRows, world.Layout)
		world.Name = render.TextGeneratedWorldName
		hint = fmt.Sprintf(render.TextGeneratedWorldHint, seed)
	default:
		if region = worldgen.NewSample(); region.Layout != world.Layout {
			return world, nil, "", model.ErrSampleLayout.With(region.Layout)
		}
		world.Name = worldgen.SampleName
		world.Rules.Climate = model.Temperate
		hint = render.TextSampleWorldPrefix + worldgen.SampleName + render.TextSampleWorldSuffix
	}
	world.Start = hex.Hex{Col: 10, Row: 10}
	if len(region.Tiles) > 0 {
		world.Start = region.ChooseStart()
	}
	if o.Start != nil {
		world.Start = *o.Start
	}
	return world, region, hint, nil
}

func startParty(
	c *app.Context, world *store.WorldHandle, name string, o createOptions, hint string,
) (app.Result, error) {
	seed := dice.Seed(rand.Text())
	if o.Seed != nil {
		seed = dice.Seed(fmt.Sprint(*o.Seed))
	}
	var source *store.PartyHandle
	if o.Chart != "" {
		var err error
		if source, err = FindParty(world, o.Chart); err != nil {
			return app.Result{}, err
		}
	}
	c.SetParty(world.CreateParty(c.Channel, c.Parent, engine.NewParty(name, seed)))
	if source != nil {
		c.Game.CopyChart(source.Game, true)
	}
	outcome, err := c.Game.PlaceAtStart(*cmp.Or(o.Start, new(world.GetState().Start)))
	if err != nil {
		return app.Result{}, model.ErrStartOffMap.With(world.GetState().Start)
	}
	party := c.Game.GetPlayerView()
	post := reply.NewPublicMessage(render.TextPartyGathers, party.Hex)
	post.Title = render.FormatMarkdown("%s", party.Name)
	post.Text = render.JoinParagraphs(post.Text, render.FormatPlayerEvents(outcome.PlayerEvents))
	c.Party.AppendJournal(store.JournalEntry{Clock: party.Clock, Public: post.Text,
		Secret: render.FormatGMEvents(outcome.GMEvents)})
	world.Save()

	post.Text = render.JoinParagraphs(post.Text, render.TextJoinHint)
	post.Footer = render.FormatPosition(party)
	report := reply.NewGMMessage("%s", render.Markdown(render.JoinParagraphs(
		render.TextYouAreGM+hint, render.FormatGMEvents(outcome.GMEvents), render.TextFirstWatchHint)))
	report.Buttons = reply.NewHeadingButtons(c, party, nil)
	chart := reply.GetWatchChart(c, playerview.Events{})
	return app.Result{GM: report, Public: post, Chart: chart, SkipUndoRecord: true}, nil
}
