package app

import (
	"context"
	"slices"
	"strconv"

	"trackless/store"
)

// HandleGuildLeave starts the retention period of a guild that has removed the bot.
func (s *Service) HandleGuildLeave(_ context.Context, guild string) error {
	return s.Store.Write(func(tx *store.Tx) error {
		tx.MarkGuildRemoved(guild, s.Now())
		return nil
	})
}

// HandleGuildJoin records that the bot is in guild.
func (s *Service) HandleGuildJoin(_ context.Context, guild string) error {
	return s.Store.Write(func(tx *store.Tx) error {
		tx.UnmarkGuildRemoved(guild)
		return nil
	})
}

// SyncGuilds takes the guilds of one shard, and so notices those that came or went while the bot was stopped.
func (s *Service) SyncGuilds(_ context.Context, shard, shardCount int, guilds []string) error {
	guilds = slices.Sorted(slices.Values(guilds))
	return s.Store.Write(func(tx *store.Tx) error {
		for _, guild := range guilds {
			tx.UnmarkGuildRemoved(guild)
		}
		for _, guild := range tx.ListGuilds() {
			// The terminal's guild has no number.
			id, err := strconv.ParseUint(guild, 10, 64)
			_, isPresent := slices.BinarySearch(guilds, guild)
			if err == nil && (id>>22)%uint64(max(shardCount, 1)) == uint64(shard) && !isPresent && !tx.IsGuildRemoved(guild) {
				tx.MarkGuildRemoved(guild, s.Now())
			}
		}
		return nil
	})
}
