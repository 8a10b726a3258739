package mapfile

import (
	"cmp"
	"slices"

	"trackless/engine/format/synonym"
	"trackless/engine/hex"
	"trackless/engine/model"
	usertext "trackless/engine/text"
)

// locationType is a subdivision of a location kind, with the keywords that identify it.
type locationType struct {
	// defaultName is the name of an unnamed location of this type.
	defaultName string
	kind        model.LocationKind
	keywords    string
}

// locationTypes is in order of precedence: a "ruined tower" is a ruin.
var locationTypes = []locationType{
	{"Ruins", model.Ruin, "ruin,ruined,abandoned"},
	{"Lair", model.Lair, "lair,den,nest,hideout"},
	{"Dungeon", model.Ruin, "dungeon"},
	{"Tomb", model.Ruin, "tomb,crypt,barrow,graveyard,cemetery,tombstone"},
	{"Inn", model.Inn, "inn,tavern"},
	{"City", model.City, "city,metropolis"},
	{"Town", model.Town, "town"},
	{"Village", model.Village, "village"},
	{"Hamlet", model.Village, "hamlet,thorp,thorpe"},
	{"City", model.City, "capital"},
	{"Castle", model.Stronghold, "castle,citadel,palace"},
	{"Keep", model.Stronghold, "keep"},
	{"Fort", model.Stronghold, "fort,fortress,outpost"},
	{"Stronghold", model.Stronghold, "stronghold,clanmoot"},
	{"Tower", model.Tower, "tower,watchtower"},
	{"Lighthouse", model.Tower, "lighthouse"},
	{"Temple", model.Shrine, "temple,cathedral,church"},
	{"Monastery", model.Shrine, "monastery,abbey"},
	{"Shrine", model.Shrine, "shrine,chapel,altar,law,chaos"},
	{"Cave", model.Cave, "cave,cavern,grotto"},
	{"Mine", model.Cave, "mine,mining,quarry"},
	{"Pyramid", model.Wonder, "pyramid"},
	{"Monument", model.Wonder, "monument,monolith,obelisk,statue,needle,wonder"},
	{"Oasis", model.Wonder, "oasis"},
	{"Waterfall", model.Wonder, "waterfall"},
	{"Camp", model.Site, "camp"},
	{"Battlefield", model.Site, "battle,battlefield"},
	{"Bridge", model.Site, "bridge"},
	{"Homestead", model.Village, "house,cottage,manor"},
	{"Port", model.Town, "port,harbour,harbor"},
	{"Gate", model.Site, "gate"},
	{"Settlement", model.Village, "settlement"},
	{"Site", model.Site, "site"},
}

var locationTypeIndex = synonym.NewIndex(locationTypes, func(t locationType) string { return t.keywords })

func isLocationKeyword(word string) bool {
	_, ok := locationTypeIndex.FindEntry(word)
	return ok
}

// parseLocationType parses a symbol name or a kind cell. If text has no keyword, it returns the Site type and false.
func parseLocationType(text string) (locationType, bool) {
	if match, found := locationTypeIndex.FindEntry(splitWords(text)...); found {
		return match, true
	}
	return locationTypes[len(locationTypes)-1], false
}

// inferTypeFromName is parseLocationType for a name. It ignores weak keywords: "Witch's Cottage" is not a settlement.
func inferTypeFromName(name string) (locationType, bool) {
	words := slices.DeleteFunc(splitWords(name), func(word string) bool {
		return isInList(word, "house,cottage,manor,law,chaos,keeps")
	})
	if match, found := locationTypeIndex.FindEntry(words...); found {
		return match, true
	}
	return parseLocationType("")
}

// isProminent reports whether t is a settlement or a fortification, which a party always sees from within its hex.
func (t locationType) isProminent() bool {
	return slices.Contains([]model.LocationKind{model.Village, model.Town, model.City, model.Stronghold, model.Tower},
		t.kind)
}

// newLocation returns a location with the default visibility of its type, and without the number of h in its name.
func (b *mapBuilder) newLocation(h hex.Hex, typeInfo locationType, name string, isSecret bool) model.Location {
	location := model.Location{Hex: h, Kind: typeInfo.kind, Visibility: model.Hidden}
	location.Name = cmp.Or(usertext.NormalizeLine(b.redactHexNumber(name, h)), typeInfo.defaultName)
	switch {
	case isSecret:
	case typeInfo.isProminent():
		location.Visibility = model.Prominent
	case typeInfo.kind == model.Inn:
		location.Visibility = roadsideIfOnRoute
	}
	return location
}

// newLabelledLocation is newLocation for a map label. If the name omits part of label, the notes contain all of it.
func (b *mapBuilder) newLabelledLocation(h hex.Hex, typeInfo locationType, label string, isSecret bool) model.Location {
	name := b.readName(label, h.String())
	location := b.newLocation(h, typeInfo, name.public, isSecret)
	location.Notes = name.source
	if name.isUncertain() {
		b.hideAmbiguous(&location)
	}
	return location
}

func (b *mapBuilder) redactHexNumber(text string, h hex.Hex) string {
	redacted := removeHexNumber(text, h)
	if redacted != text {
		b.warnings.AddExample("Hex numbers taken out of text that a lost party could read", h.String())
	}
	return redacted
}
