package main

import (
	"strconv"

	"trackless/bot/discord/discordtest"
)

// The script uses the terminal's names for users and channels.
const (
	gmUser        = "gm"
	mainChannel   = "table"
	terminalGuild = "terminal"
)

// guildFixture is a fake server with the datasets' guilds. Ids are sequential, so every fixture has the same ones.
type guildFixture struct {
	discord  *discordtest.Server
	guild    *discordtest.Guild
	users    map[string]*discordtest.User
	channels map[string]*discordtest.Channel
	// idsByName holds the id of each user and channel.
	idsByName     map[string]string
	extraGuildIDs []string
}

func startGuildFixture(config discordtest.Config, extraGuildCount int) (*guildFixture, error) {
	discord, err := discordtest.Start(config)
	if err != nil {
		return nil, err
	}
	f := &guildFixture{
		discord: discord, guild: discord.AddGuild("Game"), idsByName: map[string]string{},
		users: map[string]*discordtest.User{}, channels: map[string]*discordtest.Channel{},
	}
	for _, name := range []string{gmUser, "player", "guest"} {
		f.users[name] = f.guild.AddMember(name)
		f.idsByName[name] = f.users[name].ID
	}
	for _, name := range []string{mainChannel, "north", "south", "spare", "screen"} {
		f.channels[name] = f.guild.AddChannel(name)
		f.idsByName[name] = f.channels[name].ID
	}
	f.channels["screen"].Restrict(f.users[gmUser], discord.Bot())
	for index := range extraGuildCount {
		f.extraGuildIDs = append(f.extraGuildIDs, discord.AddGuild("Extra "+strconv.Itoa(index)).ID)
	}
	return f, nil
}
