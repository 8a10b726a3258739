package discord

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"trackless/bot/command"
)

const (
	// maxInteractionAge is how long an interaction vouches for its guild's entry. The gateway delivers events in
	// order, so an interaction proves that every earlier change has arrived, which an open socket does not.
	maxInteractionAge = 3 * time.Second
	// maxEntryAge bounds how late a new administrator is noticed, since members' roles have no event.
	maxEntryAge = 10 * time.Minute
)

// permissionCache holds the REST responses that decide who can read a channel. Any change in a guild discards its
// entry, so a response that was in flight is stored in an entry that nobody reads again.
type permissionCache struct{ lazyCache[*guildEntry] }

type guildEntry struct {
	createdAt time.Time
	// lastInteraction is in Unix nanoseconds, because the monotonic clock stops during a system suspend.
	lastInteraction atomic.Int64
	responses       sync.Map
}

func newPermissionCache() permissionCache {
	return permissionCache{newLazyCache(func() *guildEntry { return &guildEntry{createdAt: time.Now()} })}
}

func (c permissionCache) recordInteraction(request command.Request) {
	entry, found := c.Peek(request.Guild)
	if !found {
		return
	}
	entry.lastInteraction.Store(time.Now().UnixNano())
	if request.Admin {
		entry.responses.Delete(getMemberPath(request.Guild, request.User))
	}
}

// getEntry returns the entry of guild, or an empty one if events may have been missed.
func (c permissionCache) getEntry(guild string) *guildEntry {
	if entry, found := c.Peek(guild); found {
		age := time.Since(time.Unix(0, entry.lastInteraction.Load()))
		if age < 0 || age > maxInteractionAge || time.Since(entry.createdAt) > maxEntryAge {
			c.Remove(guild)
		}
	}
	return c.getOrCreate(guild)
}

// getCached returns the JSON at path, from entry if it is there and useCache is set.
func getCached[T any](ctx context.Context, c *Client, entry *guildEntry, path string, useCache bool) (T, error) {
	if cached, found := entry.responses.Load(path); found && useCache {
		return cached.(T), nil
	}
	var response T
	err := c.api.Get(ctx, path, &response)
	if err == nil {
		entry.responses.Store(path, response)
	}
	return response, wrapChannelError(err)
}
