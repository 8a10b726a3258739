package handler

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"trackless/bot/command"
	"trackless/bot/message"
)

var firstSeed = flag.Uint64("seed", 0, "added to the seed of every random game, to play ones that have not been played")

// runSeededGames runs a test once for each of some seeds, in parallel.
func runSeededGames(t *testing.T, count uint64, game func(*testing.T, *actionGenerator)) {
	t.Parallel()
	for n := range count {
		seed := *firstSeed + n
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			game(t, &actionGenerator{Rand: rand.New(rand.NewPCG(seed, count)), seed: seed})
		})
	}
}

// actionGenerator generates actions from the declarations, so that a new command or option is played without being
// added
// here.
type actionGenerator struct {
	*rand.Rand
	seed uint64
	// excluded holds commands, and "command option" pairs, that a test has a reason to leave out.
	excluded []string
	buttons  []action
}

// listTerminalCommands lists the commands that would end the game or change who runs it.
func listTerminalCommands() []string {
	return []string{"party disband", "campaign erase", "campaign forget", "gm add", "gm remove", "party create",
		"campaign import"}
}

func chooseRandom[T any](generator *actionGenerator, items []T) T {
	return items[generator.IntN(len(items))]
}

// generateNext is mostly travel, since that is what gets a party into unusual states.
func (generator *actionGenerator) generateNext(fixture testChannel) action {
	switch n := generator.IntN(100); {
	case n < 2:
		return action{}
	case n < 22 && len(generator.buttons) > 0:
		return chooseRandom(generator, generator.buttons)
	case n < 50:
		return generator.generateCommand(fixture, "watch advance")
	case n < 65:
		return generator.generateCommand(fixture, chooseRandom(generator,
			[]string{"course set", "course set", "reorient notice", "reorient tracks", "location find"}))
	}
	for {
		if name := chooseRandom(generator, fixture.Specs()).Name; !slices.Contains(generator.excluded, name) {
			return generator.generateCommand(fixture, name)
		}
	}
}

// generateCommand fills in one command for a user who nearly always may use it.
func (generator *actionGenerator) generateCommand(fixture testChannel, name string) action {
	user := chooseRandom(generator, []string{gmUser, mira, mira, tobin, tobin, spectator})
	if fixture.GetDefinition(name).Access == command.GMs && generator.IntN(20) > 0 {
		user = gmUser
	}
	return generator.generateCommandFor(fixture, user, name)
}

func (generator *actionGenerator) generateCommandFor(fixture testChannel, user, name string) action {
	m := action{user: user, command: name, options: map[string]string{}}
	options := fixture.GetDefinition(name).Options
	for _, o := range options {
		switch {
		case o.Type == command.File && name == "map import":
			m.file = readFixture(fixture.t,
				"engine/format/mapfile/testdata/"+chooseRandom(generator, []string{"small.csv", "small.txt", "places.csv"}))
		case o.Type == command.File:
			m.file = readFixture(fixture.t, "engine/format/tablefile/testdata/forest.csv")
		case o.Required || generator.IntN(2*len(options)+2) < 3 && !slices.Contains(generator.excluded, name+" "+o.Name):
			m.options[o.Name] = generator.generateValue(fixture, m, o)
		}
	}
	return m
}

func (generator *actionGenerator) generateValue(fixture testChannel, m action, o command.Option) string {
	switch {
	case o.Choices != nil:
		return chooseRandom(generator, o.Choices)
	case o.Type == command.Boolean:
		return strconv.FormatBool(generator.IntN(3) > 0)
	case o.Type == command.Integer:
		return strconv.Itoa(o.Min + generator.IntN(min(o.Max-o.Min+1, chooseRandom(generator, []int{4, 12, 42}))))
	case o.Type == command.User:
		return chooseRandom(generator, []string{mira, tobin, spectator})
	case o.Type == command.Channel:
		return chooseRandom(generator, []string{screenChannel, screenChannel, fixture.channel, "901"})
	case o.Name == "bonus":
		return chooseRandom(generator, []string{"1d4", "-2", "1d4+1"})
	case o.Name == "hexes":
		return generator.generateHex() + " " + generator.generateHex()
	}
	if choices := fixture.CompleteOption(fixture.t.Context(), fixture.newRequest(m), o.Name); len(choices) > 0 &&
		generator.IntN(5) > 0 {
		return chooseRandom(generator, choices).Value
	}
	if slices.Contains([]string{"hex", "believed", "to", "start"}, o.Name) {
		return generator.generateHex()
	}
	return chooseRandom(generator,
		[]string{"Old Mill", "@everyone", "*bold* | 100%?", "'; DROP TABLE party", "Ærøskøbing 山", "=1+1"})
}

func (generator *actionGenerator) generateHex() string {
	return fmt.Sprintf("%02d%02d", 5+generator.IntN(11), 4+generator.IntN(11))
}

// recordButtons stores the latest controls, and a few older ones that may be stale.
func (generator *actionGenerator) recordButtons(o actionOutput) {
	generator.buttons = generator.buttons[max(len(generator.buttons)-2, 0):]
	offer := func(user string, messages []message.Message) {
		for _, m := range messages {
			for _, b := range slices.Concat(m.Buttons...) {
				generator.buttons = append(generator.buttons, action{user: user, customID: b.CustomID})
			}
			for _, menu := range m.Menus {
				generator.buttons = append(generator.buttons,
					action{user: user, customID: menu.CustomID, selectedValue: chooseRandom(generator, menu.Choices).Value})
			}
		}
	}
	offer(chooseRandom(generator, []string{mira, tobin}), o.players)
	offer(gmUser, o.gms)
	generator.buttons = slices.DeleteFunc(generator.buttons,
		func(m action) bool { return slices.Contains(generator.excluded, m.getCommandName()) })
}

// runRandomActions runs that many random actions.
func (generator *actionGenerator) runRandomActions(fixture testChannel, moves int) {
	fixture.t.Helper()
	for range moves {
		generator.recordButtons(fixture.runAction(generator.generateNext(fixture)))
	}
}
