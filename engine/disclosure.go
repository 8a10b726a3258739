package engine

import (
	"slices"

	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// MaxHeldDisclosures is the maximum number of disclosures that can wait for one party's position correction.
const MaxHeldDisclosures = 10

// Disclosure is map knowledge that a GM gives a party: a location or, if Location is zero, a region.
type Disclosure struct {
	Location  LocationID
	Knowledge playerview.KnowledgeLevel
	Center    hex.Hex
	Radius    int
}

// ContradictsChart reports whether true hex numbers could contradict what the party has charted while lost.
func (g *Game) ContradictsChart() bool {
	p := g.party
	isMisplaced := func(row Row[hex.Hex, ChartEntry]) bool {
		return row.Key != row.Value.True || row.Value.Seen.Routes != row.Value.TrueRoutes
	}
	return p.Lost && (p.True != p.Believed || slices.ContainsFunc(g.repository.Chart(Provisional).ListAll(), isMisplaced))
}

// HoldDisclosure stores disclosure until TakeHeldDisclosures is called. Holding the same one again changes nothing.
func (g *Game) HoldDisclosure(disclosure Disclosure) error {
	held := g.repository.HeldDisclosures().ListAll()
	switch {
	case slices.Contains(listValues(held), disclosure):
		return nil
	case len(held) >= MaxHeldDisclosures:
		return model.ErrHeldDisclosureLimit.With(MaxHeldDisclosures)
	}
	key := 1
	if len(held) > 0 {
		key = held[len(held)-1].Key + 1
	}
	g.repository.HeldDisclosures().Put(key, disclosure)
	return nil
}

// ListHeldDisclosures lists the held disclosures, oldest first.
func (g *Game) ListHeldDisclosures() []Disclosure {
	return listValues(g.repository.HeldDisclosures().ListAll())
}

// TakeHeldDisclosures deletes the held disclosures and returns them, oldest first.
func (g *Game) TakeHeldDisclosures() []Disclosure {
	held := g.repository.HeldDisclosures().ListAll()
	for _, row := range held {
		g.repository.HeldDisclosures().Delete(row.Key)
	}
	return listValues(held)
}

// GetLocation returns the location with id, or an error if it has been removed.
func (g *Game) GetLocation(id LocationID) (LocationRow, error) {
	location, found := g.repository.Locations().Get(id)
	if !found {
		return LocationRow{}, model.ErrLocationRemoved
	}
	return LocationRow{id, location}, nil
}
