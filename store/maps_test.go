package store

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"trackless/engine"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/store/campaignfile"
)

func (f *gameFixture) replaceMap(terrain model.Terrain, result error) error {
	m := model.NewMap(hex.FlatEven)
	m.Tiles[origin] = model.Tile{Terrain: terrain}
	return f.store.WithMap(m, func(staged StagedMap) error {
		return f.write(func(_ *Tx, party *PartyHandle) error {
			party.World.ReplaceMap(MapSettings{staged, m.Layout, engine.Bounded, origin, 6})
			party.World.SaveAndClearUndo()
			return result
		})
	})
}

func TestReplaceMapKeepsOnePreviousMap(t *testing.T) {
	f := newGameFixture(t)
	f.commitAction(testChannel, func(party *PartyHandle) { f.paintHills(party, 1) })
	f.requireNoError(f.replaceMap(model.Forest, nil))
	f.assertRowCount("tile", 8)
	f.assertErrorIs(f.undo(), model.ErrNothingToUndo)
	f.assertErrorIs(f.replaceMap(model.Desert, errRejected), errRejected)
	f.assertRowCount("tile", 8)
	f.requireNoError(f.replaceMap(model.Swamp, nil))
	f.assertRowCount("tile", 2)
	f.assertRowCount("tile JOIN world USING (map) WHERE terrain = 'swamp'", 1)
}

func TestRestoringAMapRestoresAChartOfSeveralChunks(t *testing.T) {
	f := newGameFixture(t)
	f.commitAction(testChannel, func(party *PartyHandle) {
		f.paintHills(party, 20)
		_, _, err := party.Game.RevealRegion(origin, 20)
		f.requireNoError(err)
	})
	f.requireNoError(f.replaceMap(model.Forest, nil))
	f.requireNoError(f.write(func(_ *Tx, party *PartyHandle) error {
		previous, _ := party.World.GetPreviousMap()
		party.World.ReplaceMap(previous)
		party.World.SaveAndClearUndo()
		return nil
	}))
	f.assertRowCount("chart WHERE terrain = 'hills'", 1261)
	f.assertRowCount("world WHERE hexes = 1261 AND rules ->> 'hexMiles' = 12", 1)
}

func TestCampaignRoundTripKeepsEveryRowAndNoOutboxToken(t *testing.T) {
	f := newGameFixture(t)
	f.requireNoError(f.write(func(tx *Tx, party *PartyHandle) error {
		f.paintHills(party, 20)
		tx.AddOutboxRow(OutboxRow{Guild: testGuild, Token: "token"})
		party.SaveWithUndo(UndoRecord{}, JournalEntry{Clock: party.Game.GetParty().Clock, Public: "entry"})
		return nil
	}))
	exported := f.read((*PartyHandle).Export)
	var imported campaignfile.Campaign
	var partyID int64
	f.requireNoError(f.store.WithCampaign(exported, func(worldID int64) error {
		return f.store.Write(func(tx *Tx) error {
			world := tx.ClaimWorld(worldID, "2", testGM)
			partyID = world.LoadParties()[0].ID
			world.Save()
			return nil
		})
	}))
	f.requireNoError(f.store.Read(t.Context(), func(tx *Tx) error {
		imported = tx.LoadParty("2", partyID).Export()
		return nil
	}))
	if diff := cmp.Diff(exported, imported); diff != "" {
		t.Error(diff)
	}
	if _, found := exported.World["outbox"]; found || len(exported.World["tile"].Rows) != 1261 {
		t.Error("the export has the outbox, or lacks tiles")
	}
}

func TestMapBoundsAndLabels(t *testing.T) {
	f := newGameFixture(t)
	getBounds := func(party *PartyHandle) *hex.Bounds {
		if bounds, found := party.World.GetMapBounds(); found {
			return &bounds
		}
		return nil
	}
	if bounds := f.read(getBounds); bounds != nil {
		t.Errorf("an empty map has bounds %v", bounds)
	}
	f.commitAction(testChannel, func(party *PartyHandle) { f.paintHills(party, 2) })
	if bounds := f.read(getBounds); bounds == nil || *bounds != hex.NewBoundsAround(origin, 5, 5) {
		t.Errorf("bounds = %v, expected 5 by 5 around %s", bounds, origin)
	}
	f.execExternally("UPDATE tile SET terrain = '', wording = 'Wold' WHERE col = 30")
	f.reopenStore()
	f.requireNoError(f.write(func(_ *Tx, party *PartyHandle) error {
		labels := party.World.ListUnmappedLabels()
		count := party.World.SetTerrainByLabel("wold", model.Forest, "")
		if !cmp.Equal(labels, []TerrainLabelCount{{"Wold", 5}}) || count != 5 {
			t.Errorf("labels = %v and count = %d, expected 5 hexes of Wold", labels, count)
		}
		return nil
	}))
	f.assertRowCount("tile WHERE terrain = 'forest' AND wording = 'Wold'", 5)
}
