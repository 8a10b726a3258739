package campaigns

import (
	"slices"

	"trackless/bot/app"
	"trackless/bot/handler/reply"
	"trackless/bot/render"
	"trackless/store"
)

func forgetUser(c *app.Context, o reply.ConfirmOptions) (app.Result, error) {
	var screens []store.Screen
	defer c.SkipUserRecord()
	err := c.Read(func() error {
		screens = c.Tx.ListScreensHiddenFrom(c.Guild, c.User)
		return confirmForget(c, o)
	})
	if err != nil {
		return app.Result{}, err
	}
	screens = slices.DeleteFunc(screens, func(screen store.Screen) bool { return isScreenSafeToForget(c, screen) })
	return c.Write(func() (app.Result, error) {
		if err := confirmForget(c, o); err != nil {
			return app.Result{}, err
		}
		for _, screen := range screens {
			if handle := c.Tx.LoadParty(c.Guild, screen.PartyID); handle != nil {
				handle.RevokeScreenApproval(screen.Channel)
			}
		}
		characterCount, worldCount := c.Tx.ForgetUser(c.Guild, c.User)
		return app.Result{SkipUndoRecord: true, Private: reply.NewEphemeralMessage(
			render.TextForgotten,
			render.FormatCount(characterCount, "character"), render.FormatCount(worldCount, "world"))}, nil
	})
}

// confirmForget prompts a caller who is a GM, unless o confirms exactly the worlds that they run.
func confirmForget(c *app.Context, o reply.ConfirmOptions) error {
	var worldIDs []int64
	for _, world := range c.Tx.ListWorldsByGM(c.Guild, c.User) {
		worldIDs = append(worldIDs, world.ID)
	}
	if worldIDs == nil {
		return nil
	}
	expected := reply.Fingerprint(worldIDs)
	return o.Check(expected, render.FormatMarkdown(render.TextForgetPrompt,
		render.FormatCount(len(worldIDs), "world")),
		reply.NewConfirmButton(c, render.TextForgetButton, c.Command, expected))
}

// isScreenSafeToForget reports whether screen stays checked without the caller's id. Only a private thread depends
// on stored ids, because Discord does not list its members.
func isScreenSafeToForget(c *app.Context, screen store.Screen) bool {
	access, err := c.Channels.GetChannelAccess(c.Ctx, c.Guild, screen.Channel, []string{c.User}, nil)
	return err == nil && (len(access.Readers) == 0 || slices.Contains(access.Members, c.User))
}
