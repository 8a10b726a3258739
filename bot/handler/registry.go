// Package handler lists the commands. Its subpackages hold their declarations and handlers, by subject.
package handler

import (
	"context"
	"slices"
	"strings"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/campaigns"
	"trackless/bot/handler/gm"
	"trackless/bot/handler/locations"
	"trackless/bot/handler/maps"
	"trackless/bot/handler/parties"
	"trackless/bot/handler/travel"
)

var groupHelp = map[string]string{
	"party":     "The party, its members and its gear",
	"course":    "Where the party is going",
	"watch":     "The passing of time",
	"reorient":  "Noticing that the party is lost, and finding the way",
	"location":  "Places, and finding them",
	"map":       "Seeing and changing the map",
	"gm":        "The GM's tools",
	"rules":     "This world's house rules",
	"encounter": "Encounter tables",
	"campaign":  "The world's parties, and your data",
}

// NewService returns a service that runs every command.
func NewService(ctx context.Context, config app.Config) (*app.Service, error) {
	return app.New(ctx, config, app.Handlers{
		Definitions: listDefinitions(), CompleteOption: completeOption,
		RunTimer: travel.RunTimer, BeforeRecord: locations.ReleaseHeldDisclosures,
	})
}

// ListSpecs describes every command.
func ListSpecs() []command.Spec { return app.ListSpecs(listDefinitions()) }

// listDefinitions returns every command, with the groups in the order of their first commands.
func listDefinitions() []*app.Definition {
	all := slices.Concat(
		parties.ListCreateCommands(), parties.ListPartyCommands(),
		travel.ListCourseCommands(), travel.ListWatchCommands(), travel.ListJournalCommands(), travel.ListReorientCommands(),
		locations.ListLocationCommands(),
		maps.ListViewCommands(), maps.ListEditCommands(), locations.ListRevealCommands(), maps.ListFileCommands(),
		gm.ListOverrideCommands(), gm.ListScreenCommands(), travel.ListTimerCommands(), gm.ListRulesCommands(),
		gm.ListEncounterCommands(), campaigns.ListOverviewCommands(), campaigns.ListDataCommands(), listHelpCommands(),
	)
	for _, definition := range all {
		group, _, _ := strings.Cut(definition.Name, " ")
		definition.GroupHelp = groupHelp[group]
	}
	getGroupIndex := func(generator *app.Definition) int {
		return slices.IndexFunc(all, func(other *app.Definition) bool { return other.GroupHelp == generator.GroupHelp })
	}
	return slices.SortedStableFunc(slices.Values(all), func(a, b *app.Definition) int {
		return getGroupIndex(a) - getGroupIndex(b)
	})
}
