package engine

import (
	"trackless/engine/model"
)

// CheckTextSize fails if the world's locations and encounter tables hold too much text. It reads all of them.
func (g *Game) CheckTextSize() error {
	return g.checkTextSize(listValues(g.repository.Locations().ListAll()))
}

// CheckTextSizeWithMap is CheckTextSize for the world as it would be with the map next.
func (g *Game) CheckTextSizeWithMap(next *model.Map) error { return g.checkTextSize(next.Locations) }

func (g *Game) checkTextSize(locations []model.Location) error {
	var entries []string
	for _, table := range g.repository.EncounterTables().ListAll() {
		entries = append(entries, mapSlice(table.Value.Entries, func(e model.EncounterEntry) string { return e.Text })...)
	}
	return model.CheckTextSize(model.ListTexts(locations), entries)
}
