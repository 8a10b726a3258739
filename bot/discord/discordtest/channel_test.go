package discordtest

import (
	"strings"
	"testing"
)

func TestViewersFollowOverwrites(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	scouts := fixture.guild.AddRole("Scouts", 0)
	barred := fixture.guild.AddRole("Barred", 0)
	fixture.guild.AddAdmin("Ada")
	fixture.guild.AddMember("Sam", scouts, barred)
	fixture.guild.SetMember(fixture.player, scouts)
	fixture.AddUser("Stranger")
	viewers := func(c *Channel) string {
		fixture.mustCallAPI("POST", getMessagesPath(c), `{"content":"a"}`)
		messages := c.ListMessages()
		return joinNames(messages[len(messages)-1].Viewers)
	}
	assertEqual(t, viewers(fixture.channel), "Owner Gwen Pat Ada Sam")
	assertEqual(t, viewers(fixture.channel.AddPrivateThread("screen", fixture.gm, fixture.Bot())), "Owner Gwen Ada")
	assertEqual(t, viewers(fixture.gm.DM()), "Gwen")

	fixture.channel.Restrict(fixture.Bot())
	fixture.channel.SetRoleOverwrite(scouts, ViewChannel, 0)
	fixture.channel.SetRoleOverwrite(barred, 0, ViewChannel)
	fixture.channel.SetMemberOverwrite(fixture.player, 0, ViewChannel)
	assertEqual(t, viewers(fixture.channel), "Owner Ada Sam")
	assertEqual(t, viewers(fixture.channel.AddThread("aside")), "Owner Ada Sam")
}

func TestGrantingAccessRevealsHistory(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	fixture.channel.Restrict(fixture.Bot())
	fixture.mustCallAPI("POST", getMessagesPath(fixture.channel), `{"content":"secret"}`)
	assertEqual(t, getContents(fixture.player.ListVisibleMessages()), nil)
	fixture.channel.Restrict(fixture.player)
	assertEqual(t, getContents(fixture.player.ListVisibleMessages()), []string{"secret"})
}

func TestPostingNeedsPermission(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	thread := fixture.channel.AddThread("aside")
	for denied, expected := range map[Permissions][2]errorCode{
		ViewChannel: {50001, 50001}, SendMessages: {50013, 0}, SendInThreads: {0, 50013},
		EmbedLinks: {50013, 50013}, AttachFiles: {50013, 50013},
	} {
		fixture.channel.SetMemberOverwrite(fixture.Bot(), 0, denied)
		for n, c := range []*Channel{fixture.channel, thread} {
			assertEqual(t, fixture.callAPI("POST", getMessagesPath(c), `{"embeds":[{"title":"a"}]}`, "a.png").Code, expected[n])
		}
	}
	thread.SetThreadState(true, true)
	assertEqual(t, fixture.callAPI("POST", getMessagesPath(thread), `{"content":"a"}`, "a.png").status, 403)
	fixture.channel.Delete()
	assertEqual(t, fixture.callAPI("POST", getMessagesPath(thread), `{"content":"a"}`).Code, 10003)
}

func TestEnforcedNonceDeduplicatesPosts(t *testing.T) {
	const post = `{"content":"a","nonce":"n","enforce_nonce":true}`
	fixture := newConnectedFixture(t, Config{})
	fixture.FailNext(PostMessage, LostResponse)
	assertEqual(t, fixture.callAPI("POST", getMessagesPath(fixture.channel), post).status, 502)
	assertEqual(t, len(fixture.channel.ListMessages()), 1)
	fixture.mustCallAPI("POST", getMessagesPath(fixture.channel), post)
	assertEqual(t, len(fixture.channel.ListMessages()), 1)
}

func TestGetEndpoints(t *testing.T) {
	fixture := newConnectedFixture(t, Config{ShardCount: 3, MembersIntent: true})
	thread := fixture.channel.AddPrivateThread("screen", fixture.gm, fixture.Bot())
	fixture.channel.SetMemberOverwrite(fixture.player, 0, SendMessages)
	for path, expected := range map[string]string{
		"/channels/" + fixture.channel.ID:                                 `"type":1,"allow":"0","deny":"2048"`,
		"/channels/" + thread.ID:                                          `"parent_id":"` + fixture.channel.ID,
		"/channels/" + thread.ID + "/thread-members":                      fixture.gm.ID,
		"/channels/" + thread.ID + "/thread-members/" + fixture.player.ID: "10007",
		"/guilds/" + fixture.guild.ID + "/roles":                          "@everyone",
		"/guilds/1":                                                       "10004",
		"/users/@me":                                                      AppID,
		"/applications/@me":                                               AppID,
		"/gateway/bot":                                                    `"shards":3`,
		"/applications/" + AppID + "/commands":                            `"name":"paint"`,
		"/applications/" + AppID + "/guilds/" + fixture.guild.ID + "/commands": "[]",
	} {
		if body := fixture.callAPI("GET", path, "").body; !strings.Contains(body, expected) {
			t.Errorf("GET %s: %s does not contain %s", path, body, expected)
		}
	}
	assertEqual(t, fixture.GetStats().Calls[GetChannel], 2)
	assertEqual(t, fixture.callAPI("GET", "/nowhere", "").status, 404)
	fixture.assertViolation("/nowhere")
}

func TestListingThreadMembersNeedsTheIntent(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	members := "/channels/" + fixture.channel.AddPrivateThread("screen", fixture.gm, fixture.Bot()).ID + "/thread-members"
	assertEqual(t, fixture.callAPI("GET", members, "").Code, 50001)
	fixture.mustCallAPI("GET", members+"/"+fixture.gm.ID, "")
}

func TestPostWithInteractionIDNonceBelongsToInteraction(t *testing.T) {
	for _, light := range []bool{false, true} {
		fixture := newConnectedFixture(t, Config{Light: light})
		i := fixture.runPaintCommand()
		fixture.mustCallAPI("POST", getCallbackPath(i), `{"type":4,"data":{"content":"a","flags":64}}`)
		fixture.mustCallAPI("POST", getMessagesPath(fixture.channel), `{"content":"b","nonce":"other","enforce_nonce":true}`)
		post := `{"content":"c","nonce":"` + i.ID + `","enforce_nonce":true}`
		first := fixture.callAPI("POST", getMessagesPath(fixture.channel), post)
		assertEqual(t, fixture.callAPI("POST", getMessagesPath(fixture.channel), post).body, first.body)
		assertEqual(t, len(i.ListMessages()), 2)
		public := must(i.AwaitMessage(2))
		assertEqual(t, string(public.Raw), post)
		assertEqual(t, fixture.callAPI("GET", getFollowUpPath(i)+"/messages/"+public.ID, "").Code, unknownMessage)

		fixture.mustCallAPI("POST", getMessagesPath(fixture.channel), `{"content":"c","nonce":"`+i.ID+`"}`)
		assertEqual(t, len(i.ListMessages()), 3)
	}
}

func TestAppPermissionsFollowOverwrites(t *testing.T) {
	fixture := newConnectedFixture(t, Config{})
	fixture.channel.SetMemberOverwrite(fixture.Bot(), 0, AttachFiles)
	must(fixture.gm.In(fixture.channel).SendCommand("map paint", Options{"hex": "1", "channel": "hexcrawl"}))
	expected := `"app_permissions":` + string(mustMarshal(DefaultPermissions&^AttachFiles))
	assertEqual(t, strings.Count(string(fixture.bot.expectFrame("INTERACTION_CREATE").D), expected), 2)
}
