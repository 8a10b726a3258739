package store

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"trackless/engine"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/store/campaignfile"

	"github.com/google/go-cmp/cmp"
)

func TestEveryExportedColumnHasARule(t *testing.T) {
	db, err := Open(t.Context(), filepath.Join(t.TempDir(), "game.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	rules := buildColumnRules()
	err = db.Read(t.Context(), func(tx *Tx) error {
		for _, table := range slices.Concat(exportedWorldTables, exportedPartyTables) {
			expected := slices.Sorted(slices.Values(tx.listExportedColumns(table.name)))
			if diff := cmp.Diff(expected, slices.Sorted(maps.Keys(rules[table.name]))); diff != "" {
				t.Errorf("buildColumnRules does not match table %s (-columns +rules):\n%s", table.name, diff)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestWithCampaignRejectsAnImpossibleValueAndKeepsNothing(t *testing.T) {
	for name, c := range map[string]struct {
		update  string
		isValid bool
	}{
		"unchanged":        {"party SET veer = 0", true},
		"range":            {"party SET day = 0", false},
		"enumeration":      {"party SET weather = 'hail'", false},
		"text length":      {"party SET name = printf('%.61c', 'x')", false},
		"longest text":     {"party SET name = printf('%.60c', 'x')", true},
		"malformed JSON":   {"party SET this_watch = '{'", false},
		"unknown JSON key": {`party SET this_watch = '{"other":1}'`, false},
		"JSON value":       {`party SET this_watch = '{"calls":-1}'`, false},
		"rule":             {`world SET rules = '{"hexMiles":0}'`, false},
		"first invariant":  {"world SET hexes = 7", false},
		"later invariant":  {"party SET veer = 1", false},
		"normalized name":  {"place SET folded = 'other'", false},
		"word list":        {"member SET roles = 'cook'", false},
		"user id":          {"member SET player = '1> <@&2'", false},
		"believed step":    {`leg SET steps = '[{"true":"0101","believed":"1.9000000"}]'`, false},
		"steps":            {`leg SET steps = '[{}]'`, false},
		"rolls":            {`leg SET rolls = '[{"d20":[21]}]'`, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := newGameFixture(t)
			f.requireNoError(f.write(func(_ *Tx, party *PartyHandle) error {
				_, locationError := party.Game.AddLocation(model.Location{Name: "Mill", Hex: origin})
				member, memberError := party.Game.FindOrCreateMember("Mira", "101")
				member.Training = model.Untrained
				party.Game.SaveMember(member)
				_, err := party.Game.Advance(engine.AdvanceOptions{Heading: "N", Total: new(1)})
				_, _, reorientError := party.Game.Reorient(playerview.TrueNorth, engine.CheckOptions{Total: new(30)})
				party.World.Save()
				return errors.Join(locationError, memberError, err, reorientError)
			}))
			var campaign campaignfile.Campaign
			f.read(func(party *PartyHandle) bool {
				f.execExternally("UPDATE " + c.update)
				campaign = party.Export()
				return true
			})
			expected := map[bool]error{true: errRejected, false: model.ErrCorruptCampaign}[c.isValid]
			f.assertErrorIs(f.store.WithCampaign(campaign, func(int64) error { return errRejected }), expected)
			f.assertRowCount("world JOIN map JOIN party", 1)
		})
	}
}

func TestWithCampaignRejectsADuplicateRow(t *testing.T) {
	f := newGameFixture(t)
	campaign := f.read((*PartyHandle).Export)
	chart := campaign.Parties[0]["chart"]
	chart.Rows = append(chart.Rows, chart.Rows[0])
	campaign.Parties[0]["chart"] = chart
	f.assertErrorIs(f.store.WithCampaign(campaign, func(int64) error { return nil }), model.ErrCorruptCampaign)
}
