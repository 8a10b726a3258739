package store

// ScreenApproval lists the readers of a screen that its GM has accepted, besides GMs and administrators.
type ScreenApproval struct {
	Roles []string
	// UnknownMemberCount is the number of members of a private thread whom the bot cannot identify.
	UnknownMemberCount int
	// AnyAdminRole is set for a screen from schema 1, which named the administrator roles and did not store them.
	AnyAdminRole bool
}

// GetScreenApproval returns the approval of channel as the party's screen, and false if there is none.
func (p *PartyHandle) GetScreenApproval(channel string) (approval ScreenApproval, found bool) {
	p.World.tx.scanRows(`SELECT roles, unknown_members, any_admin_role FROM screen_approval
		WHERE party = ? AND channel = ?`,
		[]any{p.ID, channel},
		[]any{wordsField[string]{&approval.Roles}, &approval.UnknownMemberCount, &approval.AnyAdminRole},
		func() { found = true })
	return approval, found
}

// ApproveScreen stores the approval of channel. Undo leaves it, so an earlier screen still has its own.
func (p *PartyHandle) ApproveScreen(channel string, approval ScreenApproval) {
	p.World.tx.exec(`REPLACE INTO screen_approval (party, channel, roles, unknown_members, any_admin_role)
		VALUES (?, ?, ?, ?, ?)`,
		p.ID, channel, wordsField[string]{&approval.Roles}.join(), approval.UnknownMemberCount, approval.AnyAdminRole)
}

// RevokeScreenApproval stops posts to channel until a GM approves it again.
func (p *PartyHandle) RevokeScreenApproval(channel string) {
	p.World.tx.exec("DELETE FROM screen_approval WHERE party = ? AND channel = ?", p.ID, channel)
}

// HasUser reports whether user has ever used a command in the world, played in it or run it.
func (w *WorldHandle) HasUser(user string) bool {
	return w.tx.queryValue[bool]("SELECT true FROM world_user WHERE world = ? AND user = ?", w.ID, user)
}

// AddWorldUser records that user has used a command in the world with worldID, if that world still exists.
func (tx *Tx) AddWorldUser(worldID int64, user string) {
	tx.exec("INSERT INTO world_user (world, user) SELECT id, ? FROM world WHERE id = ? ON CONFLICT DO NOTHING",
		user, worldID)
}

// ListNonGMUsers lists the users for whom HasUser is true and who are not GMs now.
func (w *WorldHandle) ListNonGMUsers() []string {
	return w.tx.queryColumn[string](`SELECT user FROM world_user WHERE world = ?1
		EXCEPT SELECT user FROM gm WHERE world = ?1 ORDER BY 1`, w.ID)
}

// ListReportedAdmins lists the users whom the world's GMs know to be administrators.
func (w *WorldHandle) ListReportedAdmins() []string {
	return w.tx.queryColumn[string]("SELECT user FROM world_user WHERE world = ? AND admin_reported", w.ID)
}

// MarkAdminsReported records that the world's GMs have been told that users are administrators.
func (w *WorldHandle) MarkAdminsReported(users []string) {
	for _, user := range users {
		w.tx.exec("UPDATE world_user SET admin_reported = true WHERE world = ? AND user = ?", w.ID, user)
	}
}

// Screen is a party's screen channel.
type Screen struct {
	PartyID int64
	Channel string
}

// ListScreensHiddenFrom lists the screens of the worlds in guild that know user, who is not one of their GMs or is
// about to stop being one.
func (tx *Tx) ListScreensHiddenFrom(guild, user string) (screens []Screen) {
	var screen Screen
	tx.scanRows(`SELECT party.id, screen FROM world JOIN world_user ON world_user.world = world.id
		JOIN party ON party.world = world.id WHERE world.guild = ? AND user = ? AND screen <> ''`,
		[]any{guild, user}, []any{&screen.PartyID, &screen.Channel}, func() { screens = append(screens, screen) })
	return screens
}
