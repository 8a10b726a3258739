package discord_test

import (
	"crypto/rand"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"trackless/bot/command"
	"trackless/bot/discord"
	"trackless/bot/discord/discordtest"
	"trackless/bot/message"
)

func TestChannelAccess(t *testing.T) {
	const view = discordtest.ViewChannel
	// Each case starts from a channel that only the bot can see, and a player with two roles.
	type scene struct {
		*fixture
		red, blue *discordtest.Role
	}
	// red is whether that role is let in by name, and inherited whether the readers are those of a thread's channel.
	type verdict struct{ everyone, player, canPost, red, inherited, invited bool }
	for name, c := range map[string]struct {
		arrange  func(scene) *discordtest.Channel
		expected verdict
	}{
		"hidden": {func(s scene) *discordtest.Channel { return s.channel }, verdict{canPost: true}},
		"open": {func(s scene) *discordtest.Channel { return s.guild.AddChannel("open") },
			verdict{everyone: true, player: true, canPost: true}},
		"one role's allowance beats another's denial": {func(s scene) *discordtest.Channel {
			s.channel.SetRoleOverwrite(s.red, view, 0)
			s.channel.SetRoleOverwrite(s.blue, 0, view)
			return s.channel
		}, verdict{red: true, player: true, canPost: true}},
		"a member's overwrite beats a role's": {func(s scene) *discordtest.Channel {
			s.channel.SetMemberOverwrite(s.player, 0, view)
			s.channel.SetRoleOverwrite(s.red, view, 0)
			return s.channel
		}, verdict{red: true, canPost: true}},
		"player has left": {func(s scene) *discordtest.Channel {
			s.guild.RemoveMember(s.player)
			return s.guild.AddChannel("open")
		}, verdict{everyone: true, canPost: true}},
		"no attachments": {func(s scene) *discordtest.Channel {
			s.channel.SetMemberOverwrite(s.discord.Bot(), view, discordtest.AttachFiles)
			return s.channel
		}, verdict{}},
		"public thread of a hidden channel": {func(s scene) *discordtest.Channel { return s.channel.AddThread("t") },
			verdict{inherited: true, canPost: true}},
		"public thread": {func(s scene) *discordtest.Channel {
			return s.guild.AddChannel("open").AddThread("t")
		}, verdict{inherited: true, everyone: true, player: true, canPost: true}},
		"locked thread": {func(s scene) *discordtest.Channel {
			thread := s.channel.AddThread("t")
			thread.SetThreadState(true, true)
			return thread
		}, verdict{inherited: true}},
		"private thread": {func(s scene) *discordtest.Channel {
			return s.guild.AddChannel("open").AddPrivateThread("t", s.discord.Bot())
		}, verdict{canPost: true}},
		"private thread with the player": {func(s scene) *discordtest.Channel {
			return s.guild.AddChannel("open").AddPrivateThread("t", s.discord.Bot(), s.player)
		}, verdict{player: true, canPost: true, invited: true}},
		"private thread whose channel the player cannot see": {func(s scene) *discordtest.Channel {
			return s.channel.AddPrivateThread("t", s.discord.Bot(), s.player)
		}, verdict{canPost: true, invited: true}},
		"player manages threads": {func(s scene) *discordtest.Channel {
			s.red.SetPermissions(discordtest.ManageThreads)
			return s.guild.AddChannel("open").AddPrivateThread("t", s.discord.Bot())
		}, verdict{red: true, player: true, canPost: true}},
		"everyone manages threads": {func(s scene) *discordtest.Channel {
			s.guild.Everyone.SetPermissions(discordtest.DefaultPermissions | discordtest.ManageThreads)
			return s.guild.AddChannel("open").AddPrivateThread("t")
		}, verdict{everyone: true, player: true, canPost: true}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			s := scene{f, f.guild.AddRole("Red", 0), f.guild.AddRole("Blue", 0)}
			adminRole := f.guild.AddRole("Chiefs", discordtest.Administrator)
			admin := f.guild.AddMember("Ada", adminRole)
			f.guild.SetMember(f.player, s.red, s.blue)
			f.channel.Restrict(f.discord.Bot())

			channel := c.arrange(s)
			actual, err := f.client.GetChannelAccess(t.Context(), f.guild.ID, channel.ID,
				[]string{f.guild.Owner.ID, f.player.ID, admin.ID}, nil)
			f.requireNoError(err)
			expected := command.ChannelAccess{
				Everyone: c.expected.everyone, CanPost: c.expected.canPost,
				Admins: []string{f.guild.Owner.ID, admin.ID}, AdminRoles: []string{adminRole.ID},
			}
			if c.expected.player {
				expected.Readers = []string{f.player.ID}
			}
			if c.expected.red {
				expected.Roles = []string{s.red.ID}
			}
			if c.expected.inherited {
				expected.Parent = channel.ParentID()
			}
			if c.expected.invited {
				expected.UnknownMemberCount = 1
			}
			if diff := cmp.Diff(expected, actual); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestChannelAccessFailsClosed(t *testing.T) {
	f := newFixture(t)
	thread := f.channel.AddPrivateThread("screen", f.discord.Bot())
	for _, route := range []discordtest.Route{
		discordtest.GetSelf, discordtest.GetChannel, discordtest.GetGuild, discordtest.GetMember, discordtest.GetThreadMember,
	} {
		f.client = discord.NewClient(discordtest.Token, f.discord.URL(), f.logger)
		f.discord.FailNext(route, discordtest.Forbidden)
		if actual, err := f.client.GetChannelAccess(t.Context(), f.guild.ID, thread.ID, []string{f.player.ID},
			nil); err == nil {
			t.Errorf("%s failed, yet got %+v", route, actual)
		}
	}
	_, err := f.client.GetChannelAccess(t.Context(), f.discord.AddGuild("Other").ID, thread.ID, nil, nil)
	if err == nil || !strings.Contains(err.Error(), "not in this server") {
		t.Errorf("got %v", err)
	}
}

func TestPost(t *testing.T) {
	f := newFixture(t)
	post := func() error {
		return f.client.Post(t.Context(), f.channel.ID, rand.Text()[:20], message.Message{Text: "news"})
	}
	f.discord.FailNext(discordtest.PostMessage, discordtest.LostResponse)
	f.requireNoError(post())
	f.requireNoError(post())
	if posts := len(f.channel.ListMessages()); posts != 2 {
		t.Errorf("%d posts, expected 2", posts)
	}
	assertFailure := func(text string) {
		t.Helper()
		if err := post(); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got %v, expected %q", err, text)
		}
	}
	f.channel.SetMemberOverwrite(f.discord.Bot(), 0, discordtest.SendMessages)
	assertFailure("Send Messages")
	f.channel.SetMemberOverwrite(f.discord.Bot(), 0, discordtest.ViewChannel)
	assertFailure("View Channel")
	f.channel.Delete()
	assertFailure("no longer exists")
}
