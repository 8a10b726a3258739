package app

import (
	"trackless/engine"
	"trackless/engine/model"
)

// The limits that keep one guild from crowding out the rest. docs/limits.md states them.
const (
	maxGuildWorlds = 2000
	maxGuildHexes  = 2_000_000
	MaxParties     = 50
)

// CheckGuildQuota fails if adding worlds or hexes would take the guild over its limits.
func (c *Context) CheckGuildQuota(addedWorlds, addedHexes int) error {
	if addedWorlds <= 0 && addedHexes <= 0 {
		return nil
	}
	worldCount, hexCount := c.Tx.GetGuildUsage(c.Guild)
	if addedWorlds > 0 && worldCount+addedWorlds > maxGuildWorlds {
		return model.ErrGuildWorldLimit.With(maxGuildWorlds)
	}
	if addedHexes > 0 && hexCount+addedHexes > maxGuildHexes {
		return model.ErrGuildHexLimit.With(maxGuildHexes, hexCount+addedHexes)
	}
	return nil
}

// CheckTextLimit fails if the action, which has stored the texts in added, takes the world over its limit on text.
// It reads the world's text only when a cheap estimate is near the limit.
func (c *Context) CheckTextLimit(added ...string) error {
	estimate := c.Party.World.CountTextBytes()
	for _, text := range added {
		estimate += len(text)
	}
	if estimate <= model.MaxCompressedTextBytes {
		return nil
	}
	return c.Game.CheckTextSize()
}

// EditMap runs edit, which changes tiles, within the guild's quota. Every party then charts its own hex again.
func (c *Context) EditMap(edit func() error) error {
	hexCountBefore := c.Game.GetWorld().HexCount
	if err := edit(); err != nil {
		return err
	}
	for _, party := range c.Party.World.LoadParties() {
		party.Game.ChartCurrentHex()
	}
	return c.CheckGuildQuota(0, c.Game.GetWorld().HexCount-hexCountBefore)
}

// UpdateKnownLocation gives every party of the world that knows the location with id its new name and description.
func (c *Context) UpdateKnownLocation(id engine.LocationID, location model.Location) {
	for _, party := range c.Party.World.LoadParties() {
		party.Game.UpdateKnownLocation(id, location)
	}
}
