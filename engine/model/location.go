package model

import (
	"trackless/engine/hex"
)

// Visibility determines how a location is discovered.
type Visibility string

// The visibilities.
const (
	Hidden    Visibility = "hidden"
	Roadside  Visibility = "roadside"
	Prominent Visibility = "prominent"
	Landmark  Visibility = "landmark"
)

// Choices lists the visibilities.
func (Visibility) Choices() []Visibility { return []Visibility{Hidden, Roadside, Prominent, Landmark} }

// LocationKind selects a location's icon. It does not affect the rules.
type LocationKind string

// The kinds of location.
const (
	Site       LocationKind = "site"
	Village    LocationKind = "village"
	Town       LocationKind = "town"
	City       LocationKind = "city"
	Stronghold LocationKind = "stronghold"
	Tower      LocationKind = "tower"
	Inn        LocationKind = "inn"
	Shrine     LocationKind = "shrine"
	Ruin       LocationKind = "ruin"
	Cave       LocationKind = "cave"
	Lair       LocationKind = "lair"
	Wonder     LocationKind = "wonder"
)

// Choices lists the kinds.
func (LocationKind) Choices() []LocationKind {
	return []LocationKind{Site, Village, Town, City, Stronghold, Tower, Inn, Shrine, Ruin, Cave, Lair, Wonder}
}

// The limits of a location: text lengths in characters, and range in hexes.
const (
	MaxNameLength        = 80
	MaxDescriptionLength = 1000
	MaxNotesLength       = 20000
	MaxRange             = 10
)

// Location is a location as the GM knows it.
type Location struct {
	// Name need not be unique. Players read it, so it must never be made from the hex's number.
	Name       string
	Hex        hex.Hex
	Kind       LocationKind
	Visibility Visibility
	// Range is the distance in hexes from which the location is sighted: at least 1 for a landmark, and otherwise 0.
	Range int
	// Description is shown to players on discovery. Notes is never shown to them.
	Description string
	Notes       string
}
