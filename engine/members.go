package engine

import (
	"slices"

	"trackless/engine/model"
)

// MaxMembers is the maximum number of characters in a party.
const MaxMembers = 20

// MemberID identifies a character in a party. Zero is the default member, who rolls for an empty party.
type MemberID int

// Member is a character in a party.
type Member struct {
	ID MemberID
	model.Character
}

// ListMembers lists the characters in the order in which they joined.
func (g *Game) ListMembers() []Member {
	if g.members == nil {
		g.members = mapSlice(g.repository.Members().ListAll(),
			func(row Row[MemberID, model.Character]) Member { return Member{row.Key, row.Value} })
	}
	return g.members
}

// listEligibleMembers lists the members or, for an empty party, the default member.
func (g *Game) listEligibleMembers() []Member {
	if members := g.ListMembers(); len(members) > 0 {
		return members
	}
	return []Member{{Name: "A traveller", Training: model.Untrained}}
}

func (g *Game) findMember(match func(Member) bool) (Member, bool) {
	if i := slices.IndexFunc(g.ListMembers(), match); i >= 0 {
		return g.members[i], true
	}
	return Member{}, false
}

// FindMemberByPlayer returns a user's character.
func (g *Game) FindMemberByPlayer(user string) (Member, bool) {
	return g.findMember(func(m Member) bool { return user != "" && m.Player == user })
}

func (g *Game) findRoleHolder(role model.Role) (Member, bool) {
	return g.findMember(func(m Member) bool { return slices.Contains(m.Roles, role) })
}

// FindMemberByName finds a member by name or name prefix.
func (g *Game) FindMemberByName(name string) (Member, error) {
	return FindByName(g.ListMembers(), name, func(m Member) string { return m.Name }, model.ErrUnknownMember)
}

// FindOrCreateMember returns the member that player would edit by joining as name, or a new unsaved one. A player has
// one character, and may take over a hireling. If player is empty, any member called name matches.
func (g *Game) FindOrCreateMember(name, player string) (Member, error) {
	existing, isTaken := g.findMember(func(m Member) bool {
		return model.NormalizeName(m.Name) == model.NormalizeName(name)
	})
	member, hasCharacter := g.FindMemberByPlayer(player)
	switch {
	case isTaken && player == "":
		member = existing
	case isTaken && !hasCharacter && existing.Player == "":
		member = existing
		member.Player = player
	case isTaken && existing.Player != player:
		return Member{}, model.ErrDuplicateMember.With(existing.Name)
	case !hasCharacter && len(g.members) >= MaxMembers:
		return Member{}, model.ErrMemberLimit.With(MaxMembers)
	case !hasCharacter:
		member = Member{ID: g.getUnusedMemberID(), Player: player, Proficiency: 2}
	}
	member.Name = name
	return member, nil
}

// getUnusedMemberID returns an id above every one that the party's state refers to, those of former members included.
func (g *Game) getUnusedMemberID() MemberID {
	p := g.party
	usedIDs := append([]MemberID{p.Tracker, p.ThisWatch.Watcher}, p.ThisWatch.Busy...)
	return slices.Max(append(usedIDs, mapSlice(g.ListMembers(), func(m Member) MemberID { return m.ID })...)) + 1
}

// SaveMember adds a member, or stores its changes.
func (g *Game) SaveMember(m Member) {
	g.repository.Members().Put(m.ID, m.Character)
	g.members = nil
}

// RemoveMember removes a member.
func (g *Game) RemoveMember(m Member) {
	g.repository.Members().Delete(m.ID)
	g.members = nil
}

// AssignRole moves role from its current holder to the member to. A member may hold several roles.
func (g *Game) AssignRole(role model.Role, to Member) {
	if role == model.NoRole {
		to.Roles = nil
		g.SaveMember(to)
		return
	}
	if holder, isHeld := g.findRoleHolder(role); isHeld {
		if holder.ID == to.ID {
			return
		}
		holder.Roles = slices.DeleteFunc(slices.Clone(holder.Roles), func(r model.Role) bool { return r == role })
		g.SaveMember(holder)
	}
	to.Roles = append(slices.Clone(to.Roles), role)
	g.SaveMember(to)
}
