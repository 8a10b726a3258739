package travel

import (
	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/reply"
	"trackless/bot/render"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// ListReorientCommands declares the reorient commands.
func ListReorientCommands() []*app.Definition {
	newHandler := func(method playerview.ReorientMethod) app.Handler[CheckOptions] {
		return func(c *app.Context, o CheckOptions) (app.Result, error) { return attemptReorient(c, method, o, "") }
	}
	chartCourse := func(c *app.Context, o chartOptions) (app.Result, error) {
		return attemptReorient(c, playerview.NewCourse, o.CheckOptions, o.Skill)
	}
	return []*app.Definition{
		app.Define(app.Command[CheckOptions]{
			Name: "reorient notice", Access: command.Members, Write: checkBearings,
			Help: "Check whether the party is still on course (Survival, rolled in secret)",
		}),
		app.Define(app.Command[CheckOptions]{
			Name: "reorient tracks", Access: command.Members, Write: newHandler(playerview.Tracks),
			Help: "Spend the watch following the party's own tracks back (Survival)",
		}),
		app.Define(app.Command[CheckOptions]{
			Name: "reorient north", Access: command.Members, Write: newHandler(playerview.TrueNorth),
			Help: "Spend the watch finding true north (Nature)",
		}),
		app.Define(app.Command[chartOptions]{
			Name: "reorient chart", Access: command.Members, Write: chartCourse,
			Help: "Spend the watch charting a new course (Investigation or Perception)",
		}),
	}
}

type chartOptions struct {
	CheckOptions
	Skill model.Skill `name:"skill" help:"The skill to use (the better one unless given)" choices:"investigation,perception"`
}

func checkBearings(c *app.Context, o CheckOptions) (app.Result, error) {
	check, err := BuildCheckOptions(c, o, "", false)
	if err != nil {
		return app.Result{}, err
	}
	who, outcome, err := c.Game.CheckBearings(check)
	if err != nil {
		return app.Result{}, err
	}
	intro := render.FormatMarkdown(render.TextBearingsChecked,
		who, FormatClaims(c, o.ClaimOptions))
	if !outcome.PlayerEvents.Doubt {
		intro += render.TextBearingsUnchanged
	}
	return reply.NewActionResult(c, intro, outcome), nil
}

func attemptReorient(
	c *app.Context, method playerview.ReorientMethod, o CheckOptions, skill model.Skill,
) (app.Result, error) {
	check, err := BuildCheckOptions(c, o, skill, true)
	if err != nil {
		return app.Result{}, err
	}
	before := c.Game.GetPlayerView().Course
	attempt, outcome, err := c.Game.Reorient(method, check)
	if err != nil {
		return app.Result{}, err
	}
	result := reply.NewActionResult(c, render.FormatReorientResult(attempt, outcome.PlayerEvents), outcome)
	result.Public.Title = render.FormatMethodName(method)
	if outcome.PlayerEvents.Correction != nil {
		result.Public.Text += render.FormatCourseAfterFix(before, c.Game.GetPlayerView().Course)
	}
	result.Public.Footer += render.TextTakesTheWatch
	if attempt.Retraced {
		result.Chart = reply.GetWatchChart(c, playerview.Events{})
	}
	return result, nil
}
