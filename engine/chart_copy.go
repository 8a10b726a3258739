package engine

import (
	"slices"

	"trackless/engine/hex"
)

// CopyChart copies each hex and location of the chart of source that this party has not charted, errors included. If
// copyFamiliar is set, the familiar locations of source become familiar. It returns the counts added.
func (g *Game) CopyChart(source *Game, copyFamiliar bool) (hexCount, locationCount int) {
	entries := slices.Concat(g.repository.Chart(Provisional).ListAll(), g.repository.Chart(Confirmed).ListAll())
	charted := newSet(entries, func(row Row[hex.Hex, ChartEntry]) hex.Hex { return row.Key })
	confirmed := source.repository.Chart(Confirmed)
	for _, row := range slices.Concat(source.repository.Chart(Provisional).ListAll(), confirmed.ListAll()) {
		if !charted[row.Key] {
			charted[row.Key] = true
			original, _ := confirmed.Get(row.Key)
			entry := newConfirmedEntry(row.Key, row.Value.Seen)
			entry.Revealed = original.Revealed
			g.repository.Chart(Confirmed).Put(row.Key, entry)
			hexCount++
		}
	}
	return hexCount, g.copyKnownLocations(source, copyFamiliar)
}

func (g *Game) copyKnownLocations(source *Game, copyFamiliar bool) (count int) {
	for _, row := range source.repository.KnownLocations().ListAll() {
		original := row.Value
		known, wasKnown := g.repository.KnownLocations().Get(row.Key)
		if known.Charted || wasKnown && !original.Charted {
			continue
		}
		g.repository.KnownLocations().Put(row.Key, LocationKnowledge{
			Name: original.Name, Kind: original.Kind, Charted: original.Charted, Hex: original.Hex, True: original.Hex,
			Directions: original.Charted, Familiar: original.Familiar && copyFamiliar,
		})
		count++
	}
	return count
}
