package discord_test

import (
	"slices"
	"testing"

	"trackless/bot/command"
	"trackless/bot/discord"
	"trackless/bot/discord/discordtest"
)

// screenFixture has a hidden channel and five players.
type screenFixture struct {
	*fixture
	screen    *discordtest.Channel
	playerIDs []string
}

func newScreenFixture(t *testing.T) screenFixture {
	f := screenFixture{fixture: newFixture(t)}
	f.screen = f.guild.AddChannel("screen")
	f.screen.Restrict(f.discord.Bot(), f.gm.User)
	f.playerIDs = []string{f.player.ID}
	for _, name := range []string{"A", "B", "C", "D"} {
		f.playerIDs = append(f.playerIDs, f.guild.AddMember(name).ID)
	}
	f.startBot(discord.Config{}, nil)
	f.waitForLog("commands are registered")
	return f
}

// checkAccess returns the screen's access and how many requests that took.
func (f screenFixture) checkAccess() (access command.ChannelAccess, requestCount int) {
	before := f.discord.GetStats().Calls
	access, err := f.client.GetChannelAccess(f.Context(), f.guild.ID, f.screen.ID, f.playerIDs, nil)
	f.requireNoError(err)
	for route, count := range f.discord.GetStats().Calls {
		requestCount += count - before[route]
	}
	return access, requestCount
}

func (f screenFixture) checkAccessAfterCommand() (command.ChannelAccess, int) {
	f.awaitMessage(f.sendCommand(f.gm, "help", nil), 1)
	return f.checkAccess()
}

func TestScreenCheckNeedsNoRequestOnlyRightAfterAnInteraction(t *testing.T) {
	f := newScreenFixture(t)
	f.checkAccessAfterCommand()
	if _, requestCount := f.checkAccess(); requestCount != 8 {
		t.Errorf("%d requests with no interaction since the last check, expected 8", requestCount)
	}
	if access, requestCount := f.checkAccessAfterCommand(); requestCount != 0 || access.Readers != nil {
		t.Errorf("%d requests and readers %v after an interaction, expected none", requestCount, access.Readers)
	}
}

func TestCachedScreenCheckSeesANewReader(t *testing.T) {
	for name, admitPlayer := range map[string]func(screenFixture){
		"own overwrite": func(f screenFixture) { f.screen.SetMemberOverwrite(f.player, discordtest.ViewChannel, 0) },
		"everyone":      func(f screenFixture) { f.screen.SetRoleOverwrite(f.guild.Everyone, discordtest.ViewChannel, 0) },
		"role given with no event": func(f screenFixture) {
			role := f.guild.AddRole("Readers", 0)
			f.screen.SetRoleOverwrite(role, discordtest.ViewChannel, 0)
			f.checkAccessAfterCommand()
			f.guild.SetMember(f.player, role)
		},
		"event lost with the session": func(f screenFixture) {
			f.discord.InjectGatewayFault(discordtest.Silence)
			f.screen.SetMemberOverwrite(f.player, discordtest.ViewChannel, 0)
			f.discord.InjectGatewayFault(discordtest.CloseWith(4009))
			f.requireNoError(f.discord.WaitForStats(
				func(s discordtest.Stats) bool { return s.Identifies == 2 && s.Connected == 1 }))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newScreenFixture(t)
			f.checkAccessAfterCommand()
			f.checkAccessAfterCommand()
			admitPlayer(f)
			if access, _ := f.checkAccessAfterCommand(); !slices.Contains(access.Readers, f.player.ID) {
				t.Errorf("access = %+v, expected the player among the readers", access)
			}
		})
	}
}
