package discord

import (
	"context"
	"sync"

	"github.com/bwmarrin/discordgo"

	"trackless/bot/discord/rest"
)

// guildSyncState tracks whether every guild event that the gateway delivered has been stored.
type guildSyncState struct {
	mutex        sync.Mutex
	pendingCount int
	// incompleteShards holds the shards that have lost a guild event since their last READY.
	incompleteShards map[int]bool
}

// beginEvent counts an event of shard as pending. A READY lists all guilds, so it supersedes any lost event.
func (s *guildSyncState) beginEvent(shard int, isReady bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.pendingCount++
	if isReady {
		delete(s.incompleteShards, shard)
	}
}

// endEvent completes an event that was passed to beginEvent.
func (s *guildSyncState) endEvent(shard int, isStored bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.pendingCount--
	if !isStored {
		s.incompleteShards[shard] = true
	}
}

func (s *guildSyncState) isComplete() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.pendingCount == 0 && len(s.incompleteShards) == 0
}

// IsGuildListCurrent reports whether every shard is connected, and its READY and later guild events are stored.
func (b *Bot) IsGuildListCurrent() bool {
	// In this order, because Connected is true only after each shard's READY has been counted as pending.
	return b.IsConnected() && b.guildSync.isComplete()
}

// IsGuildMember asks the REST API whether the bot is in guild. Any response but a definite answer is an error.
func (b *Bot) IsGuildMember(ctx context.Context, guild string) (bool, error) {
	err := b.client.api.Get(ctx, "/guilds/"+guild, nil)
	if isGuildInaccessible(err) {
		return false, nil
	}
	return err == nil, err
}

// isGuildInaccessible reports whether err is Discord's response on a guild route to a bot that is not a member.
func isGuildInaccessible(err error) bool {
	code := rest.GetCode(err)
	return code == discordgo.ErrCodeUnknownGuild || code == discordgo.ErrCodeMissingAccess
}
