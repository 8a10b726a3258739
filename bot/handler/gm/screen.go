package gm

import (
	"cmp"
	"slices"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/reply"
	"trackless/bot/render"
	"trackless/engine/model"
	"trackless/store"
)

// ListScreenCommands declares the screen commands.
func ListScreenCommands() []*app.Definition {
	return []*app.Definition{
		app.Define(app.Command[screenOptions]{
			Name: "gm screen", Access: command.GMs, Run: setScreen,
			Help: "Keep every report in a channel or private thread that only GMs can read",
		}),
	}
}

type screenOptions struct {
	Channel command.ChannelID `name:"channel" help:"The channel or private thread"`
	Off     bool              `name:"off" help:"Stop keeping reports there"`
	reply.ConfirmOptions
}

func setScreen(c *app.Context, o screenOptions) (app.Result, error) {
	if o.Off {
		return c.Write(func() (app.Result, error) {
			c.Party.SetScreen("")
			return app.Result{Private: reply.NewEphemeralMessage(render.TextScreenOff)}, nil
		})
	}
	if err := c.Authorize(); err != nil {
		return app.Result{}, err
	}
	if o.Channel == "" && c.Party.Screen() == "" {
		return app.Result{}, model.ErrNoScreen
	}
	channel := cmp.Or(string(o.Channel), c.Party.Screen())
	access, err := c.CheckScreenAccess(c.Ctx, c.Guild, c.Party.ID, channel)
	if err != nil {
		return app.Result{}, err
	}
	if o.Channel == "" && access.CheckApproval() == nil {
		return app.Result{Private: reply.NewEphemeralMessage(render.TextScreenLocation,
			render.FormatChannel(channel))}, nil
	}
	return c.Write(func() (app.Result, error) {
		if err := confirmScreenReaders(c, o.ConfirmOptions, channel, access.ChannelAccess); err != nil {
			return app.Result{}, err
		}
		c.Party.SetScreen(channel)
		c.Party.ApproveScreen(channel, store.ScreenApproval{
			Roles: slices.Concat(access.Roles, access.AdminRoles), UnknownMemberCount: access.UnknownMemberCount,
		})
		c.Party.World.MarkAdminsReported(access.Admins)
		var lines render.Lines
		lines.Addf(render.TextScreenSet, render.FormatChannel(channel))
		lines.Add(render.TextAdminsReadAll)
		admins := slices.Concat(render.FormatMentions("", access.Admins), render.FormatMentions("&", access.AdminRoles))
		if admins != nil {
			lines.Addf(render.TextScreenAdmins, render.Markdown(render.FormatList(admins)))
		}
		return app.Result{Private: reply.NewEphemeralMessage("%s", render.Markdown(lines.String()))}, nil
	})
}

// confirmScreenReaders prompts the GM with the readers of channel that cannot be listed by user.
func confirmScreenReaders(c *app.Context, o reply.ConfirmOptions, channel string, access command.ChannelAccess) error {
	var lines render.Lines
	if access.Roles != nil {
		lines.Addf(render.TextScreenRolesPrompt, render.Markdown(render.FormatList(render.FormatMentions("&", access.Roles))),
			render.FormatChannel(channel))
	}
	if access.UnknownMemberCount > 0 {
		lines.Addf(render.TextScreenMembersPrompt,
			render.FormatChannel(channel), render.FormatCount(access.UnknownMemberCount, "member"))
	}
	if lines == nil {
		return nil
	}
	expected := reply.Fingerprint(access.Roles, access.UnknownMemberCount)
	return o.Check(expected, lines.String(),
		c.NewButton(render.TextScreenConfirmButton, c.Command, command.Args{"channel": channel, "confirm": expected}))
}
