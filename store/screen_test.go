package store

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestScreenApprovalIsStoredUntilRevoked(t *testing.T) {
	f := newGameFixture(t)
	expected := ScreenApproval{Roles: []string{"7", "8"}, UnknownMemberCount: 2}
	f.commitAction(testChannel, func(party *PartyHandle) { party.ApproveScreen("11", expected) })
	f.commitAction(testChannel, func(party *PartyHandle) {
		if actual, found := party.GetScreenApproval("11"); !found || !cmp.Equal(actual, expected) {
			t.Errorf("approval = %+v and found = %t, expected %+v", actual, found, expected)
		}
		party.RevokeScreenApproval("11")
	})
	f.assertRowCount("screen_approval", 0)
}

func TestWorldUsersAreListedWithoutGMs(t *testing.T) {
	f := newGameFixture(t)
	f.commitAction(testChannel, func(party *PartyHandle) { party.World.tx.AddWorldUser(party.World.ID, "101") })
	users := f.read(func(party *PartyHandle) []string { return party.World.ListNonGMUsers() })
	if !cmp.Equal(users, []string{"101"}) {
		t.Errorf("users = %v, expected only 101", users)
	}
}

func TestPartyNumbersDoNotRepeatInAChannel(t *testing.T) {
	f := newGameFixture(t)
	f.requireNoError(f.write(func(_ *Tx, party *PartyHandle) error {
		party.World.Delete()
		return nil
	}))
	f.createWorld(testGuild)
	if number := f.read((*PartyHandle).Number); number != 2 {
		t.Errorf("number = %d, expected 2", number)
	}
}
