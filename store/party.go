package store

import (
	"cmp"
	"slices"

	"trackless/engine"
)

type partyRow struct {
	engine.Party
	worldID                int64
	guild, channel, screen string
	actionCount            int
}

type channelKey struct{ guild, channel string }

type partyKey struct{ worldID, partyID int64 }

// PartyHandle is a party that a transaction has loaded. Its state changes only through Game, and is stored by
// SaveWithUndo or by one of the world's Save methods.
type PartyHandle struct {
	ID    int64
	World *WorldHandle
	Game  *engine.Game
	row   partyRow
}

// LoadPartyByChannel locks the world of the party in channel and loads the party. It returns nil if there is none.
func (tx *Tx) LoadPartyByChannel(guild, channel string) *PartyHandle {
	for tx.err == nil {
		key, found := tx.store.channelCache.Get(channelKey{guild, channel})
		if !found {
			if key = tx.findPartyByChannel(guild, channel); key.partyID == 0 {
				break
			}
			tx.store.channelCache.Add(channelKey{guild, channel}, key)
		}
		lockCount := len(tx.lockNames)
		party := tx.loadParty(key)
		if party != nil && party.row.guild == guild && party.row.channel == channel {
			return party
		}
		// The party has moved or been deleted, perhaps while this transaction waited for its lock.
		tx.store.channelCache.Remove(channelKey{guild, channel})
		if len(tx.lockNames) > lockCount {
			tx.unlockLastWorld()
		}
	}
	return nil
}

// HasPartyInChannel reports whether channel has a party. It locks nothing.
func (tx *Tx) HasPartyInChannel(guild, channel string) bool {
	return tx.findPartyByChannel(guild, channel).partyID != 0
}

func (tx *Tx) findPartyByChannel(guild, channel string) (key partyKey) {
	tx.scanRows("SELECT world, id FROM party WHERE channel = ? AND guild = ? AND channel <> ''",
		[]any{channel, guild}, []any{&key.worldID, &key.partyID}, func() {})
	return key
}

// LoadParty locks the world of the party with id in guild and loads the party. It returns nil if there is none.
func (tx *Tx) LoadParty(guild string, id int64) *PartyHandle {
	worldID := tx.queryValue[int64](
		"SELECT world.id FROM party JOIN world ON world.id = world WHERE party.id = ? AND world.guild = ?", id, guild)
	if worldID == 0 {
		return nil
	}
	return tx.loadParty(partyKey{worldID, id})
}

func (tx *Tx) loadParty(key partyKey) *PartyHandle {
	if world := tx.LoadWorld(key.worldID); world != nil {
		return world.loadParty(key.partyID)
	}
	return nil
}

func (w *WorldHandle) loadParty(id int64) *PartyHandle {
	if index := slices.IndexFunc(w.parties, func(p *PartyHandle) bool { return p.ID == id }); index >= 0 {
		return w.parties[index]
	}
	row, found := parties.open(w.scope, 0, "").Get(id)
	if !found {
		return nil
	}
	party := &PartyHandle{ID: id, World: w, row: row}
	party.Game = engine.Open(&w.row.World, &party.row.Party, repository{w, id})
	w.parties = append(w.parties, party)
	return party
}

// LoadParties loads every committed party of the world, oldest first.
func (w *WorldHandle) LoadParties() (all []*PartyHandle) {
	if !w.row.Shared && len(w.parties) == 1 {
		return w.parties
	}
	for _, id := range w.tx.queryColumn[int64]("SELECT id FROM party WHERE world = ? ORDER BY id", w.ID) {
		all = append(all, w.loadParty(id))
	}
	return all
}

// CreateParty adds party to the world, in channel. If that is a thread, parent is the channel that holds it.
// The transaction must hold the guild's lock, and cannot be undone.
func (w *WorldHandle) CreateParty(channel, parent string, party engine.Party) *PartyHandle {
	w.tx.undoDisabled = true
	w.row.Shared = w.row.Shared || !w.isNew
	id := w.tx.store.ids.party.Add(1)
	parties.open(w.scope, 0, "").Put(id, partyRow{Party: party, worldID: w.ID, guild: w.row.guild, channel: channel})
	handle := w.loadParty(id)
	handle.assignNumber(cmp.Or(parent, channel))
	return handle
}

// SetChannel moves the party, under the conditions of CreateParty.
func (p *PartyHandle) SetChannel(channel, parent string) {
	p.row.guild = p.World.row.guild
	p.row.channel = channel
	p.assignNumber(cmp.Or(parent, channel))
	p.incrementEpoch()
}

// Name is what the party is called.
func (p *PartyHandle) Name() string { return p.row.Name }

// Channel is where the party plays. It is empty for an imported party that has not been given one.
func (p *PartyHandle) Channel() string { return p.row.channel }

// Screen is the channel that keeps the GM's reports, or "".
func (p *PartyHandle) Screen() string { return p.row.screen }

// SetScreen sets the channel that keeps the GM's reports; "" is none.
func (p *PartyHandle) SetScreen(channel string) { p.row.screen = channel }
