package discord_test

import (
	"testing"

	"trackless/bot/command"
	"trackless/bot/discord"
	"trackless/bot/discord/discordtest"
	"trackless/bot/message"
)

func newImageMessage(text string) message.Message {
	return message.Message{
		Text: text, Image: &message.File{Name: "map.png", Data: []byte(text)},
		Buttons: [][]message.Button{{{Label: "Next", CustomID: "next"}}},
	}
}

func TestFirstResponseWithFileIsDeferredWithSameVisibility(t *testing.T) {
	for expected, result := range map[string]reply{
		"private: " + canary: {Private: new(newImageMessage(canary))},
		"public: news":       {Public: new(newImageMessage("news"))},
	} {
		f := newFixture(t).startBot(discord.Config{}, newConstantHandler(result))
		interaction := f.sendCommand(f.gm, "watch advance", nil)
		f.assertResponseType(interaction, discordtest.Deferred)
		if fileCount := len(f.awaitMessage(interaction, 1).Files); fileCount != 1 {
			t.Errorf("%s: %d files, expected 1", expected, fileCount)
		}
		f.assertHistory(expected)
	}
}

func TestUpdateWithFileIsDeferredAndReplacesMessage(t *testing.T) {
	f := newFixture(t).startBot(discord.Config{}, func(r command.Request) reply {
		return reply{Private: new(newImageMessage(canary + r.CustomID)), Replace: r.CustomID != ""}
	})
	original := f.awaitMessage(f.sendCommand(f.gm, "watch advance", nil), 1)
	interaction, err := f.gm.PressButton(original, "Next")
	f.requireNoError(err)
	f.assertResponseType(interaction, discordtest.DeferredUpdate)
	updated := f.awaitMessage(interaction, 1)
	if updated.ID != original.ID || len(updated.Files) != 1 || string(updated.Files[0].Data) != canary+"next" {
		t.Errorf("got %+v, expected message %s with only the new file", updated, original.ID)
	}
}

func TestFailedPublicUploadIsPostedAndLeavesNoLoadingMessage(t *testing.T) {
	f := newFixture(t).startBot(discord.Config{}, newConstantHandler(reply{Public: new(newImageMessage("news"))}))
	f.discord.FailNext(discordtest.EditReply, discordtest.Forbidden)
	f.sendCommand(f.gm, "watch advance", nil)
	f.waitForLog("outcome=")
	if messages := f.channel.ListMessages(); len(messages) != 1 || len(messages[0].Files) != 1 {
		t.Errorf("the channel holds %+v, expected only the post", messages)
	}
}
