package store

import "strconv"

// partyVersion holds the counters that undo never reverts, so that no version that a button carries can repeat.
// They change only in transactions that are not saved with SaveWithUndo.
type partyVersion struct{ number, epoch, undoCount int }

var partyVersions = newTable(tableSpec[int64, partyVersion]{
	name: "party_version", key: newScalarKey[int64]("party"), isCached: true,
	bindColumns: func(v *partyVersion) []column {
		return []column{{"number", &v.number}, {"epoch", &v.epoch}, {"undo_count", &v.undoCount}}
	},
})

func (p *PartyHandle) getVersion() partyVersion {
	version, _ := partyVersions.open(p.World.scope, 0, "").Get(p.ID)
	return version
}

func (p *PartyHandle) updateVersion(update func(*partyVersion)) {
	version := p.getVersion()
	update(&version)
	partyVersions.open(p.World.scope, 0, "").Put(p.ID, version)
}

// Number tells the party from every other that has played in its channel or in that channel's threads. Unlike ID,
// it is safe to show, because it says nothing about other channels.
func (p *PartyHandle) Number() int { return p.getVersion().number }

// PublicVersion identifies the party and its present watch. It never repeats, and no secret action changes it.
func (p *PartyHandle) PublicVersion() string {
	version := p.getVersion()
	return strconv.Itoa(version.number) + "." + strconv.Itoa(version.epoch) + "." + strconv.Itoa(p.row.Watch)
}

// Revision increases by one with each action and each undo. It counts secret actions, so only a GM may learn it.
func (p *PartyHandle) Revision() int { return p.row.actionCount + 2*p.getVersion().undoCount }

func (p *PartyHandle) incrementEpoch() { p.updateVersion(func(v *partyVersion) { v.epoch++ }) }

func (p *PartyHandle) countUndo() { p.updateVersion(func(v *partyVersion) { v.undoCount++ }) }

// assignNumber takes the next number of rootChannel: the party's channel or, for a thread, its parent.
func (p *PartyHandle) assignNumber(rootChannel string) {
	tx := p.World.tx
	guild := p.World.row.guild
	number := 1 + tx.queryValue[int]("SELECT number FROM party_sequence WHERE guild = ? AND channel = ?", guild,
		rootChannel)
	tx.exec("REPLACE INTO party_sequence (guild, channel, number) VALUES (?, ?, ?)", guild, rootChannel, number)
	p.updateVersion(func(v *partyVersion) { v.number = number })
}
