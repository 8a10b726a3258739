package engine_test

import (
	"fmt"
	"testing"

	"trackless/engine"
	"trackless/engine/gmview"
	"trackless/engine/model"
)

func TestFindOrCreateMember(t *testing.T) {
	type testCase struct {
		name, player   string
		expectedID     engine.MemberID
		expectedPlayer string
		expectedErr    error
	}
	runCases(t, map[string]testCase{
		"new player":                  {"Cal", "user2", 3, "user2", nil},
		"new hireling":                {"Cal", "", 3, "", nil},
		"player edits":                {"Ann", "user1", 1, "user1", nil},
		"player renames":              {"Cal", "user1", 1, "user1", nil},
		"GM edits":                    {"ann", "", 1, "user1", nil},
		"player takes a hireling":     {"Bob", "user2", 2, "user2", nil},
		"another player's name":       {"Ann", "user2", 0, "", model.ErrDuplicateMember},
		"rename to a hireling's name": {"Bob", "user1", 0, "", model.ErrDuplicateMember},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addCharacter(model.Character{Name: "Ann", Player: "user1"}), addMember("Bob", 0))
		member, err := g.FindOrCreateMember(c.name, c.player)
		assertError(t, err, c.expectedErr)
		assertEqual(t, "id", member.ID, c.expectedID)
		assertEqual(t, "player", member.Player, c.expectedPlayer)
	})
}

func TestMemberLimit(t *testing.T) {
	g := newTestGame(t)
	for i := range 20 {
		g.runSteps(addMember(fmt.Sprint("Hireling ", i), 0))
	}
	for name, expected := range map[string]error{"Hireling 0": nil, "Mira": model.ErrMemberLimit} {
		_, err := g.FindOrCreateMember(name, "")
		assertError(t, err, expected)
	}
}

func TestNewMemberDoesNotInheritDisadvantage(t *testing.T) {
	g := newTestGame(t, addMember("Ann", 0), checkBearings(1), removeMember("Ann"), addMember("Bob", 0), travelToward("N"))
	assertEqual(t, "net advantage", g.getRoll(gmview.Navigation).GetNetAdvantage(), 0)
}

func TestAssignRole(t *testing.T) {
	type roles = []model.Role
	type testCase struct {
		role                     model.Role
		member                   string
		expectedAnn, expectedBob roles
	}
	const navigator, lookout, forager = model.Navigator, model.Lookout, model.Forager
	runCases(t, map[string]testCase{
		"additional role": {forager, "Ann", roles{navigator, lookout, forager}, nil},
		"same role":       {navigator, "Ann", roles{navigator, lookout}, nil},
		"transfer":        {navigator, "Bob", roles{lookout}, roles{navigator}},
		"none":            {model.NoRole, "Ann", nil, nil},
	}, func(t *testing.T, c testCase) {
		g := newTestGame(t, addMember("Ann", 0, navigator, lookout), addMember("Bob", 0))
		g.AssignRole(c.role, g.getMember(c.member))
		assertEqual(t, "Ann's roles", g.getMember("Ann").Roles, c.expectedAnn)
		assertEqual(t, "Bob's roles", g.getMember("Bob").Roles, c.expectedBob)
	})
}
