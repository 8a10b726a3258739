package store

import (
	"cmp"
	"context"
	"slices"
	"time"
)

const (
	// RetentionPeriod is how long a guild's data outlasts the bot's removal from it.
	RetentionPeriod = 30 * 24 * time.Hour
	// temporaryLifetime is how long interaction ids, waiting uploads and unfinished imports are kept.
	temporaryLifetime = time.Hour
)

// ListGuilds lists the guilds that have any stored data.
func (tx *Tx) ListGuilds() []string {
	return tx.queryColumn[string]("SELECT guild FROM world WHERE guild <> '' UNION SELECT guild FROM party_sequence")
}

// ListRemovedGuilds lists the guilds that are in their retention period.
func (tx *Tx) ListRemovedGuilds() []string {
	return tx.queryColumn[string]("SELECT guild FROM departure")
}

// ListExpiredGuilds lists the guilds that removed the bot more than RetentionPeriod before now.
func (tx *Tx) ListExpiredGuilds(now time.Time) []string {
	return tx.queryColumn[string]("SELECT guild FROM departure WHERE made_at < ?", now.Add(-RetentionPeriod).Unix())
}

func (s *Store) loadRemovedGuilds(ctx context.Context) error {
	return s.Read(ctx, func(tx *Tx) error {
		for _, guild := range tx.ListRemovedGuilds() {
			s.removedGuilds.Store(guild, true)
		}
		return nil
	})
}

// IsGuildRemoved reports whether guild is in its retention period.
func (tx *Tx) IsGuildRemoved(guild string) bool {
	_, removed := tx.store.removedGuilds.Load(guild)
	return removed
}

// MarkGuildRemoved starts the retention period of guild, unless it has begun.
func (tx *Tx) MarkGuildRemoved(guild string, now time.Time) {
	tx.exec("INSERT INTO departure (guild, made_at) VALUES (?, ?) ON CONFLICT DO NOTHING", guild, now.Unix())
	tx.AfterCommit(func() { tx.store.removedGuilds.Store(guild, true) })
}

// UnmarkGuildRemoved ends the retention period of guild, if it has one.
func (tx *Tx) UnmarkGuildRemoved(guild string) {
	if tx.IsGuildRemoved(guild) {
		tx.exec("DELETE FROM departure WHERE guild = ?", guild)
		tx.AfterCommit(func() { tx.store.removedGuilds.Delete(guild) })
	}
}

// ExtendRetention restarts the retention period of guild, if it has one. Commands can still arrive from a guild that
// the bot is not in.
func (tx *Tx) ExtendRetention(guild string, now time.Time) {
	if tx.IsGuildRemoved(guild) {
		tx.exec("UPDATE departure SET made_at = ? WHERE guild = ?", now.Unix(), guild)
	}
}

// DeleteExpiredGuild deletes the data of guild if its retention period ended before now, and returns how many worlds
// it deleted. The caller must first confirm with Discord that the bot is not in guild.
func (s *Store) DeleteExpiredGuild(ctx context.Context, guild string, now time.Time) (worldCount int, err error) {
	for done := false; !done && err == nil && ctx.Err() == nil; {
		err = s.Write(func(tx *Tx) error {
			tx.LockGuild(guild)
			worldID := tx.queryValue[int64]("SELECT id FROM world WHERE guild = ? LIMIT 1", guild)
			tx.lockWorld(worldID)
			// Checked for each world, so that a guild that adds the bot meanwhile loses nothing more.
			isExpired := slices.Contains(tx.ListExpiredGuilds(now), guild)
			done = !isExpired || worldID == 0
			if !done {
				tx.deleteWorld(worldID)
				tx.AfterCommit(func() { worldCount++ })
			} else if isExpired {
				tx.deleteRows(rowGroup{"party_sequence", "channel", chunkWeight}, "guild = ?", guild)
				tx.UnmarkGuildRemoved(guild)
			}
			return nil
		})
	}
	return worldCount, cmp.Or(err, ctx.Err())
}

// DeleteExpired deletes old interaction ids and tokens, waiting uploads, unfinished imports and unused maps.
func (s *Store) DeleteExpired(now time.Time) error {
	expiry := now.Add(-temporaryLifetime).Unix()
	err := s.writeInChunks(func(tx *Tx) error {
		tx.exec("UPDATE outbox SET token = '' WHERE created_at < ? AND token <> ''", now.Add(-TokenLifetime).Unix())
		tx.deleteRows(rowGroup{"interaction", "id", 2000}, "made_at < ?", expiry)
		tx.deleteUploads("made_at < ?", expiry)
		const unfinished = "SELECT world.id FROM world JOIN map ON map.id = map WHERE guild = '' AND made_at < ?"
		for _, worldID := range tx.queryColumn[int64](unfinished, expiry) {
			tx.deleteWorld(worldID)
		}
		return nil
	})
	return cmp.Or(err, s.deleteUnusedMaps("made_at < ?", expiry))
}
