package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"trackless/bot/discord/gateway"
	"trackless/bot/errorlog"
)

// handleEvent runs on a shard's reader, so it leaves anything that can block to another goroutine.
func (b *Bot) handleEvent(e gateway.Event) {
	defer errorlog.RecoverPanic(b.log, nil)
	var err error
	switch e.Type {
	case "INTERACTION_CREATE":
		err = b.dispatchInteraction(e)
	case "READY":
		b.client.cache.Purge()
		b.queueGuildUpdate(e, b.decodeReady)
	case "GUILD_CREATE", "GUILD_DELETE":
		b.invalidatePermissions(e)
		b.queueGuildUpdate(e, b.decodeGuildEvent)
	default:
		b.invalidatePermissions(e)
	}
	if err != nil {
		b.log.Error("cannot read an event", "event", e.Type, "error", err)
	}
}

// invalidatePermissions treats any event as a change to its guild, so that one of a new type fails closed.
func (b *Bot) invalidatePermissions(e gateway.Event) {
	var subject struct {
		ID    string `json:"id"`
		Guild string `json:"guild_id"`
	}
	if json.Unmarshal(e.Data, &subject) != nil {
		b.client.cache.Purge()
	}
	b.client.cache.Remove(cmp.Or(subject.Guild, subject.ID))
}

// guildUpdate stores the guild membership that one event reports.
type guildUpdate func() error

func (b *Bot) decodeReady(e gateway.Event) (guildUpdate, error) {
	var ready struct {
		Application entity   `json:"application"`
		Guilds      []entity `json:"guilds"`
	}
	if err := json.Unmarshal(e.Data, &ready); err != nil {
		return nil, err
	}
	select {
	case b.applicationID <- ready.Application.ID:
	default:
	}
	guilds := make([]string, len(ready.Guilds))
	for i, guild := range ready.Guilds {
		guilds[i] = guild.ID
	}
	return func() error { return b.commands.SyncGuilds(b.workContext, e.ShardID, e.ShardCount, guilds) }, nil
}

func (b *Bot) decodeGuildEvent(e gateway.Event) (guildUpdate, error) {
	var guild struct {
		ID          string `json:"id"`
		Unavailable bool   `json:"unavailable"`
	}
	if err := json.Unmarshal(e.Data, &guild); err != nil {
		return nil, err
	}
	switch {
	case e.Type == "GUILD_CREATE":
		return func() error { return b.commands.HandleGuildJoin(b.workContext, guild.ID) }, nil
	case guild.Unavailable: // An outage is not a removal.
		return func() error { return nil }, nil
	default:
		return func() error { return b.commands.HandleGuildLeave(b.workContext, guild.ID) }, nil
	}
}

var errGuildQueueFull = errors.New("the shard's guild event queue is full")

// queueGuildUpdate decodes e and queues its update behind the shard's earlier ones.
func (b *Bot) queueGuildUpdate(e gateway.Event, decode func(gateway.Event) (guildUpdate, error)) {
	// Copied so that the job does not keep e.Data alive.
	eventType := e.Type
	shard := e.ShardID
	b.guildSync.beginEvent(shard, eventType == "READY")
	endEvent := func(err error) {
		b.guildSync.endEvent(shard, err == nil)
		if err != nil {
			b.log.Error("cannot store a guild event; no removed server's data is deleted until the shard's next login",
				"event", eventType, "shard", shard, "error", err)
		}
	}
	update, err := decode(e)
	if err != nil {
		endEvent(err)
		return
	}
	isQueued := b.guildEventQueue.Add(strconv.Itoa(shard), func() {
		defer errorlog.RecoverPanic(b.log, func(errorID string) { endEvent(fmt.Errorf("panic with id %s", errorID)) })
		endEvent(update())
	})
	if !isQueued {
		endEvent(errGuildQueueFull)
	}
}
