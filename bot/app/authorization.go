package app

import (
	"trackless/bot/command"
	"trackless/engine"
	"trackless/engine/model"
	"trackless/store"
)

// loadPartyAndAuthorize loads the party of the channel, or of the thread's parent, and checks the caller's access.
func (c *Context) loadPartyAndAuthorize(tx *store.Tx) error {
	c.Tx = tx
	c.isRecording = false
	if c.definition.PartyOptional {
		tx.LockGuild(c.Guild)
	}
	party := tx.LoadPartyByChannel(c.Guild, c.Channel)
	if party == nil && c.Parent != "" {
		party = tx.LoadPartyByChannel(c.Guild, c.Parent)
	}
	if party == nil {
		c.Party, c.Game, c.IsGM = nil, nil, false
		if c.definition.PartyOptional {
			return nil
		}
		return model.ErrNoParty
	}
	c.SetParty(party)
	if !c.IsGM && !party.World.HasUser(c.User) {
		c.newUserWorldID = party.World.ID
	}
	switch access := c.definition.Access; {
	case c.IsGM || access == command.Anyone || c.definition.AllowsAdmins && c.Admin:
	case access == command.GMs:
		return model.ErrGMOnly.With(c.Command)
	case !c.IsMember():
		return model.ErrMembersOnly.With(c.Command)
	}
	if c.CustomID != "" && c.buttonVersion != c.getButtonVersion(c.definition) {
		return model.ErrStaleButton
	}
	return nil
}

// Authorize rejects a caller who may not use the command, before any slow work is done for them.
func (c *Context) Authorize() error { return c.Read(func() error { return nil }) }

// SetParty makes party the request's. A handler calls it after creating, moving or reloading one, which is never
// part of an undoable action.
func (c *Context) SetParty(party *store.PartyHandle) {
	c.Party = party
	c.Game = party.Game
	c.IsGM = party.World.HasGM(c.User)
	c.isRecording = false
}

// IsMember reports whether the caller has a character in the party.
func (c *Context) IsMember() bool {
	_, found := c.Game.FindMemberByPlayer(c.User)
	return found
}

// FindMember returns the character with name or, if name is empty, the caller's own.
func (c *Context) FindMember(name string) (engine.Member, error) {
	if name != "" {
		return c.Game.FindMemberByName(name)
	}
	if member, found := c.Game.FindMemberByPlayer(c.User); found {
		return member, nil
	}
	return engine.Member{}, model.ErrNoOwnCharacter
}

// FindOwnMember is FindMember for something that players may do only for themselves.
func (c *Context) FindOwnMember(name string) (engine.Member, error) {
	member, err := c.FindMember(name)
	if err == nil && !c.IsGM && member.Player != c.User {
		err = model.ErrOtherPlayersCharacter
	}
	return member, err
}

// SkipUserRecord keeps the request from storing the caller's id. Call it last, since each transaction may reset it.
func (c *Context) SkipUserRecord() { c.newUserWorldID = 0 }

// recordWorldUser stores the caller's id the first time that they use a command in a world, even one that failed,
// so that screens are checked against them.
func (c *Context) recordWorldUser() {
	if c.newUserWorldID == 0 {
		return
	}
	err := c.Store.Write(func(tx *store.Tx) error {
		tx.AddWorldUser(c.newUserWorldID, c.User)
		return nil
	})
	if err != nil {
		c.Log.Warn("cannot record the user of a world; their next command tries again", "guild", c.Guild, "error", err)
	}
}
