package discordtest

import (
	"strings"
	"testing"
)

func TestGuildsIntentReceivesChanges(t *testing.T) {
	fixture := newFixture(t, Config{})
	withoutIntent := fixture.connectClient(object{})
	subscriber := fixture.connectClient(object{"intents": guildsIntent})
	subscriber.expectFrame("GUILD_CREATE")
	expectEvent := func(event, substring string) {
		t.Helper()
		if data := string(subscriber.expectFrame(event).D); !strings.Contains(data, substring) {
			t.Errorf("%s data %s does not contain %s", event, data, substring)
		}
	}

	screen := fixture.guild.AddChannel("screen")
	expectEvent("CHANNEL_CREATE", `"name":"screen","guild_id":"`+fixture.guild.ID)
	role := fixture.guild.AddRole("Bots", 0)
	expectEvent("GUILD_ROLE_CREATE", `"role":{"id":"`+role.ID)
	screen.SetRoleOverwrite(role, ViewChannel, 0)
	expectEvent("CHANNEL_UPDATE", `{"id":"`+role.ID+`","type":0,"allow":"1024"`)
	screen.Restrict()
	expectEvent("CHANNEL_UPDATE", `"flags":131072`)
	fixture.guild.SetMember(fixture.player, role) // No event: other members require a privileged intent.
	fixture.guild.SetMember(fixture.Bot(), role)
	expectEvent("GUILD_MEMBER_UPDATE", `"roles":["`+role.ID)
	expectEvent("CHANNEL_UPDATE", `"name":"screen"`)
	role.SetPermissions(ManageGuild)
	expectEvent("GUILD_ROLE_UPDATE", `"permissions":"32"`)

	thread := screen.AddPrivateThread("notes", fixture.gm) // No event: the bot is not a member.
	thread.SetMembers(fixture.gm, fixture.Bot())
	expectEvent("THREAD_CREATE", `"member_count":2`)
	thread.SetThreadState(true, false)
	expectEvent("THREAD_UPDATE", `"archived":true`)
	fixture.mustCallAPI("POST", getMessagesPath(thread), `{"content":"a"}`)
	expectEvent("THREAD_UPDATE", `"archived":false`)
	thread.Delete()
	expectEvent("THREAD_DELETE", thread.ID)
	screen.Delete()
	expectEvent("CHANNEL_DELETE", screen.ID)

	must(fixture.gm.In(fixture.channel).SendRawInteraction(CommandInteraction, object{"name": "help"}))
	withoutIntent.expectFrame("INTERACTION_CREATE")
}
