package travel

import (
	"trackless/bot/app"
	"trackless/bot/render"
	"trackless/engine"
	"trackless/engine/dice"
	"trackless/engine/model"
)

// ClaimOptions is the modifiers that a user states for a roll.
type ClaimOptions struct {
	Roll  engine.RollMode `name:"roll" help:"Roll with advantage or disadvantage"`
	Bonus dice.Expression `name:"bonus" help:"Dice or a number to add, such as 1d4" max:"12"`
}

// CheckOptions is the options of a command that makes a skill check.
type CheckOptions struct {
	ClaimOptions
	Who   string `name:"who" help:"GM only: who rolls (the best at it unless given)" autocomplete:"member"`
	Total *int   `name:"total" help:"GM only, unless a house rule allows it: a total rolled elsewhere" min:"-20" max:"99"`
	// Best is for the buttons that offer the party's best roller, whoever presses them.
	Best bool `name:"best"`
}

// BuildCheckOptions selects who rolls, and rejects a total that the caller may not enter.
func BuildCheckOptions(c *app.Context, o CheckOptions, skill model.Skill, isPublic bool) (engine.CheckOptions, error) {
	check := engine.CheckOptions{Skill: skill, RollMode: o.Roll, Bonus: o.Bonus, Total: o.Total}
	if o.Total != nil && !c.IsGM {
		if !isPublic {
			return check, model.ErrSecretTotalByPlayer
		}
		if !c.Game.GetWorld().Rules.PlayerTotals {
			return check, model.ErrTotalByPlayer
		}
	}
	if o.Best || c.IsGM && o.Who == "" {
		return check, nil
	}
	m, err := c.FindOwnMember(o.Who)
	check.Member = &m
	return check, err
}

// FormatClaims lists the modifiers that a player has stated for a secret roll.
func FormatClaims(c *app.Context, o ClaimOptions) string {
	var claims []string
	if o.Roll != "" {
		claims = append(claims, string(o.Roll))
	}
	if len(o.Bonus) > 0 {
		claims = append(claims, render.TextClaimedBonusPrefix+o.Bonus.String())
	}
	if claims == nil || c.IsGM {
		return ""
	}
	return render.TextClaimsPrefix + render.FormatList(claims) + ")"
}
