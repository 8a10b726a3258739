package gm

import (
	"maps"
	"reflect"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/reply"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/engine/model"
	"trackless/engine/ruleset"
)

// ListRulesCommands declares the rules commands.
func ListRulesCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[struct{}]{
			Name: "rules show", Access: command.GMs, Read: showRules,
			Help: "See this world's rules, each with its default",
		}),
		app.Define(app.Command[ruleOptions]{
			Name: "rules set", Access: command.GMs, Write: setRules,
			Help: "Change this world's rules",
		}),
	}
}

type ruleOptions struct {
	ruleset.Rules
	Terrain   model.Terrain `name:"terrain" help:"The terrain that terrain-dc and forage-dc are for"`
	TerrainDC *int          `name:"terrain-dc" help:"With terrain: its own navigation DC; 0 clears it" min:"0" max:"40"`
	ForageDC  *int          `name:"forage-dc" help:"With terrain: its own DC to forage; 0 clears it" min:"0" max:"40"`
	Reset     bool          `name:"reset" help:"First put back every default but the hex size and climate"`
}

// rule is one house rule's option and value.
type rule struct {
	command.Option
	value any
}

func listRules(rules ruleset.Rules) (all []rule) {
	for _, o := range command.ListOptions[ruleset.Rules]() {
		all = append(all, rule{o, reflect.ValueOf(rules).FieldByIndex(o.FieldIndex).Interface()})
	}
	return all
}

func showRules(c *app.Context, _ struct{}) (app.Result, error) {
	rules := c.Game.GetWorld().Rules
	var changed, unchanged render.Lines
	defaults := listRules(ruleset.DefaultRules())
	for i, r := range listRules(rules) {
		if r.value == defaults[i].value {
			unchanged.Addf(render.TextDefaultRule, render.Markdown(r.Name), r.value, r.Help)
		} else {
			changed.Addf(render.TextChangedRule, render.Markdown(r.Name), r.value, defaults[i].value, r.Help)
		}
	}
	return app.Result{GM: &message.GMMessage{
		Title: render.TextRulesTitle, Text: render.JoinParagraphs(changed.String(),
			render.TextDefaultRulesHeading+unchanged.String()),
		Color: message.ColorSecret, Footer: render.TextRulesFooter,
		Fields: []message.Field{{Name: render.TextTerrainDCsField, Value: render.FormatTerrainDCs(rules)}},
	}}, nil
}

func setRules(c *app.Context, o ruleOptions) (app.Result, error) {
	before := c.Game.GetWorld().Rules
	o.Rules = before
	if o.Reset {
		o.Rules = ruleset.DefaultRules()
		o.HexMiles = before.HexMiles
		o.Climate = before.Climate
	}
	if err := c.BindOptions(&o); err != nil {
		return app.Result{}, err
	}
	if (o.Terrain != "") != (o.TerrainDC != nil || o.ForageDC != nil) {
		return app.Result{}, model.ErrTerrainNeedsDC
	}
	o.TerrainDCs = withDC(o.TerrainDCs, o.Terrain, o.TerrainDC)
	o.ForageDCs = withDC(o.ForageDCs, o.Terrain, o.ForageDC)
	c.Game.SetRules(o.Rules)

	var lines render.Lines
	old := listRules(before)
	for i, r := range listRules(o.Rules) {
		if r.value != old[i].value {
			lines.Addf(render.TextRuleSet, render.Markdown(r.Name), r.value, old[i].value)
		}
	}
	if o.Terrain != "" {
		lines.Addf(render.TextTerrainDCsSet, o.Terrain, o.NavigationDCIn(o.Terrain), o.ForageDCIn(o.Terrain))
	}
	if o.Reset {
		lines.Add(render.TextRulesReset)
	}
	if lines == nil {
		return app.Result{GM: reply.NewGMMessage(render.TextRulesUnchanged), SkipUndoRecord: true}, nil
	}
	return app.Result{GM: reply.NewGMMessage("%s", render.Markdown(lines.String()))}, nil
}

// withDC returns a copy with one terrain's DC set or cleared, since the store compares the new rules with the old.
func withDC(dcs map[model.Terrain]int, terrain model.Terrain, dc *int) map[model.Terrain]int {
	if dc == nil {
		return dcs
	}
	changed := map[model.Terrain]int{}
	maps.Copy(changed, dcs)
	changed[terrain] = *dc
	if *dc == 0 {
		delete(changed, terrain)
	}
	return changed
}
