package engine_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"trackless/engine"
	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/engine/ruleset"
)

// The tests take their expected values from docs/rules.md. A party starts at the center of 1010 in a blank world:
//
//	     1009
//	0910      1110
//	     1010
//	0911      1111
//	     1011

const (
	passingTotal = 99
	failingTotal = -9
	// Results of the veer d10.
	leftDie     = 1
	straightDie = 5
	rightDie    = 10
	// uneventfulDie is an encounter die that causes neither an encounter nor a discovery.
	uneventfulDie = 6
)

// testGame is a game on a memoryRepository. It keeps the events of the latest action.
type testGame struct {
	*engine.Game
	t          *testing.T
	world      *engine.World
	party      *engine.Party
	repository *memoryRepository
	// watch is the latest watch. Actions that pass no time replace only its Events.
	watch    playerview.WatchResult
	gmEvents gmview.Events
}

// step is one action of a test's scenario.
type step func(*testGame)

type steps = []step

// newTestGame returns a game with the default rules, but no wandering encounters, after scenario has run.
func newTestGame(t *testing.T, scenario ...step) *testGame {
	t.Helper()
	g := &testGame{
		t:          t,
		party:      new(engine.NewParty("Test party", "test")),
		repository: newMemoryRepository(),
		world: &engine.World{
			Layout: hex.FlatEven, MissingTiles: engine.DefaultPlains, Start: parseHex("1010"), Rules: ruleset.DefaultRules(),
		},
	}
	g.world.Rules.EncounterChance = 0
	g.Game = engine.Open(g.world, g.party, g.repository)
	g.recordResult(g.PlaceAtStart(g.world.Start))
	return g.runSteps(scenario...)
}

// runSteps opens the game again after each step, as each command does.
func (g *testGame) runSteps(scenario ...step) *testGame {
	g.t.Helper()
	for _, runStep := range scenario {
		runStep(g)
		g.Game = engine.Open(g.world, g.party, g.repository)
	}
	return g
}

// runCases runs test as a subtest for each named case.
func runCases[T any](t *testing.T, cases map[string]T, test func(*testing.T, T)) {
	t.Helper()
	for name, testCase := range cases {
		t.Run(name, func(t *testing.T) { test(t, testCase) })
	}
}

func assertEqual[T any](t *testing.T, subject string, actual, expected T) {
	t.Helper()
	if diff := cmp.Diff(expected, actual, cmpopts.EquateEmpty(), cmpopts.EquateApprox(0, 1e-9)); diff != "" {
		t.Errorf("%s (-expected +actual):\n%s", subject, diff)
	}
}

// assertError fails unless actual matches expected, which may be nil.
func assertError(t *testing.T, actual, expected error) {
	t.Helper()
	if !errors.Is(actual, expected) {
		t.Fatalf("error = %v, expected %v", actual, expected)
	}
}

func parseHex(label string) hex.Hex {
	h, err := hex.Parse(label)
	if err != nil {
		panic(err)
	}
	return h
}

// parseHexes parses labels that are separated by spaces.
func parseHexes(labels string) (hexes []hex.Hex) {
	for label := range strings.FieldsSeq(labels) {
		hexes = append(hexes, parseHex(label))
	}
	return hexes
}

func toMiles(distance model.Feet) float64 { return float64(distance) / float64(model.Mile) }

// state is gmview.TrueState with hex labels.
type state struct {
	True, Believed string
	Lost, Doubt    bool
	Veer           gmview.Veer
}

func newLostState(trueHex, believedHex string, veer gmview.Veer) state {
	return state{True: trueHex, Believed: believedHex, Lost: true, Veer: veer}
}

func newDoubtState(trueHex, believedHex string) state {
	return state{True: trueHex, Believed: believedHex, Lost: true, Doubt: true, Veer: -1}
}

func newOrientedState(label string) state { return state{True: label, Believed: label} }

func (g *testGame) getState() state {
	s := g.GetTrueState()
	return state{s.True.String(), s.Believed.String(), s.Lost, s.Doubt, s.Veer}
}

func (g *testGame) recordResult(result gmview.ActionResult, err error) {
	g.t.Helper()
	assertError(g.t, err, nil)
	g.watch.Events = result.PlayerEvents
	g.gmEvents = result.GMEvents
}

// listRolls lists the latest action's secret rolls of one kind.
func (g *testGame) listRolls(kind gmview.CheckKind) (rolls []gmview.SecretRoll) {
	for _, roll := range g.gmEvents.Rolls {
		if roll.Kind == kind {
			rolls = append(rolls, roll)
		}
	}
	return rolls
}

// getRoll returns the latest action's only secret roll of one kind.
func (g *testGame) getRoll(kind gmview.CheckKind) gmview.SecretRoll {
	g.t.Helper()
	rolls := g.listRolls(kind)
	if len(rolls) != 1 {
		g.t.Fatalf("%d %s rolls, expected 1", len(rolls), kind)
	}
	return rolls[0]
}

func sumModifiers(roll playerview.Roll) (sum int) {
	for _, modifier := range roll.Modifiers {
		sum += modifier.Value
	}
	return sum
}

func (g *testGame) getMember(name string) engine.Member {
	g.t.Helper()
	member, err := g.FindMemberByName(name)
	assertError(g.t, err, nil)
	return member
}

func (g *testGame) getLocationID(name string) engine.LocationID {
	g.t.Helper()
	row, err := g.FindLocation(name)
	assertError(g.t, err, nil)
	return row.Key
}

// getChartedTile returns the zero Tile for an uncharted hex.
func (g *testGame) getChartedTile(label string) model.Tile {
	h := parseHex(label)
	return g.GetChart(hex.Bounds{Min: h, Max: h}).Tiles[h]
}

// getChartedTerrains returns the chart near the start, by hex label.
func (g *testGame) getChartedTerrains() map[string]model.Terrain {
	terrains := map[string]model.Terrain{}
	for h, tile := range g.GetChart(hex.NewBoundsAround(g.world.Start, 20, 20)).Tiles {
		terrains[h.String()] = tile.Terrain
	}
	return terrains
}

// getChartedLocations returns the hex label of each charted location near the start, by name.
func (g *testGame) getChartedLocations() map[string]string {
	labels := map[string]string{}
	for _, marker := range g.GetChart(hex.NewBoundsAround(g.world.Start, 20, 20)).Locations {
		labels[marker.Name] = marker.Hex.String()
	}
	return labels
}

func (g *testGame) listDiscoveredNames() (names []string) {
	for _, discovery := range g.watch.Discoveries {
		names = append(names, discovery.Name)
	}
	return names
}
