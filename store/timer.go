package store

import "time"

// Timer advances a party automatically, for play by post.
type Timer struct {
	// GM is who set it, and is mentioned when it pauses.
	GM             string
	Hours, Watches int
	// Due is the next run in Unix time, or zero while the timer is paused.
	Due int64
}

// GetTimer returns the party's timer, if it has one. Timers follow the real clock, and so are never undone.
func (p *PartyHandle) GetTimer() (t Timer, found bool) {
	p.World.tx.scanRows("SELECT gm, hours, watches, due FROM timer WHERE party = ?", []any{p.ID},
		[]any{&t.GM, &t.Hours, &t.Watches, &t.Due}, func() { found = true })
	return t, found
}

// SetTimer stores the party's timer.
func (p *PartyHandle) SetTimer(t Timer) {
	p.World.tx.exec("REPLACE INTO timer (party, gm, hours, watches, due) VALUES (?, ?, ?, ?, ?)", p.ID, t.GM, t.Hours,
		t.Watches, t.Due)
}

// DeleteTimer removes the party's timer.
func (p *PartyHandle) DeleteTimer() { p.World.tx.exec("DELETE FROM timer WHERE party = ?", p.ID) }

// DueTimer is a party whose timer is due.
type DueTimer struct {
	Party          int64
	Guild, Channel string
}

// ListDueTimers lists the parties whose timers are due, in the guilds that the bot is still in.
func (tx *Tx) ListDueTimers(now time.Time) (found []DueTimer) {
	var due DueTimer
	tx.scanRows(`SELECT id, guild, channel FROM timer JOIN party ON id = timer.party
		WHERE due > 0 AND due <= ? AND guild NOT IN (SELECT guild FROM departure) ORDER BY due`,
		[]any{now.Unix()}, []any{&due.Party, &due.Guild, &due.Channel}, func() { found = append(found, due) })
	return found
}
