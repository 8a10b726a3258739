package handler

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sahilm/fuzzy"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/handler/parties"
	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
	"trackless/engine/text"
	"trackless/store"
)

// maxChoiceCount is Discord's limit.
const maxChoiceCount = 25

// completeOption returns the ranked matches for typed among the values that the caller may know.
func completeOption(c *app.Context, option command.Option, typed string) []message.Choice {
	typed = text.Truncate(text.NormalizeLine(typed), command.MaxChoiceLength)
	choices := slices.DeleteFunc(rankChoices(listCandidates(c, option, typed), typed), func(choice message.Choice) bool {
		return utf8.RuneCountInString(choice.Value) > command.MaxChoiceLength
	})
	choices = choices[:min(len(choices), maxChoiceCount)]
	for i := range choices {
		choices[i].Label = text.Truncate(choices[i].Label, command.MaxChoiceLength)
	}
	return choices
}

func rankChoices(choices []message.Choice, typed string) (ranked []message.Choice) {
	if typed == "" {
		return choices
	}
	labels := make([]string, len(choices))
	for i, choice := range choices {
		labels[i] = model.NormalizeName(choice.Label)
	}
	for _, match := range fuzzy.Find(model.NormalizeName(typed), labels) {
		ranked = append(ranked, choices[match.Index])
	}
	return ranked
}

func newChoices[T any](items []T, name func(T) string) (choices []message.Choice) {
	for _, item := range items {
		choices = append(choices, message.Choice{Label: name(item), Value: name(item)})
	}
	return choices
}

func listCandidates(c *app.Context, o command.Option, typed string) []message.Choice {
	switch source := o.Autocomplete; {
	case source == "list":
		return completeWordList(o.Allowed, typed)
	case source == "command":
		return newChoices(c.Specs(), func(s command.Spec) string { return s.Name })
	case source == "world":
		return listWorldChoices(c)
	case source == "party":
		return listPartyChoices(c)
	case c.Party == nil:
		return nil
	case source == "member":
		return newChoices(c.Game.GetPlayerView().Members, func(m model.Character) string { return m.Name })
	case source == "hex":
		return listHexChoices(c, typed, c.IsGM)
	case source == "goal":
		return slices.Concat(listKnownLocationChoices(c, typed, true), listHexChoices(c, typed, false))
	case source == "known" || source == "own" && !c.IsGM:
		return listKnownLocationChoices(c, typed, false)
	case !c.IsGM:
		return nil
	case source == "table":
		return newChoices(c.Game.ListEncounterTables(), func(t model.EncounterTable) string { return t.Name })
	case source == "wording":
		return newChoices(c.Party.World.ListUnmappedLabels(), func(word store.TerrainLabelCount) string { return word.Label })
	case source == "place" || source == "own":
		return newLocationChoices(c.Game.SearchLocations(typed, maxChoiceCount),
			func(p model.Location) (string, string) { return p.Name, p.Hex.String() })
	default:
		return nil
	}
}

// completeWordList completes the last of a list of words.
func completeWordList(words []string, typed string) []message.Choice {
	prefix := typed[:strings.LastIndexAny(typed, ", ")+1]
	return newChoices(append(slices.Clone(words), "none"), func(word string) string { return prefix + word })
}

// newLocationChoices adds the hex to a location's value only if its name is ambiguous.
func newLocationChoices[T any](locations []T, describe func(T) (name, position string)) (choices []message.Choice) {
	nameCounts := map[string]int{}
	for _, location := range locations {
		name, _ := describe(location)
		nameCounts[model.NormalizeName(name)]++
	}
	for _, location := range locations {
		name, position := describe(location)
		choice := message.Choice{Label: name + " (" + position + ")", Value: name}
		if isHexNumber(position) && (nameCounts[model.NormalizeName(name)] > 1 || isHexNumber(name)) {
			choice.Value += " @" + position
		}
		choices = append(choices, choice)
	}
	return choices
}

func isHexNumber(value string) bool {
	_, err := hex.Parse(value)
	return err == nil
}

func listKnownLocationChoices(c *app.Context, typed string, chartedOnly bool) []message.Choice {
	known := slices.DeleteFunc(c.Game.SearchKnownLocations(typed, maxChoiceCount), func(p playerview.KnownLocation) bool {
		return chartedOnly && p.Knowledge == playerview.Rumour
	})
	return newLocationChoices(known, func(p playerview.KnownLocation) (string, string) {
		if p.Knowledge == playerview.Rumour {
			return p.Name, render.TextChoiceRumour
		}
		return p.Name, p.Hex.String()
	})
}

// listHexChoices returns typed if it is a hex, or else the party's hex, its neighbors and matching locations.
func listHexChoices(c *app.Context, typed string, showTruth bool) (choices []message.Choice) {
	addChoice := func(h hex.Hex, annotation string) {
		choices = append(choices, message.Choice{Label: h.String() + annotation, Value: h.String()})
	}
	if h, err := hex.Parse(typed); err == nil {
		addChoice(h, "")
		if typed != h.String() {
			choices[0].Label += fmt.Sprintf(render.TextChoiceAsTyped, typed)
		}
		return choices
	}
	center := c.Game.GetParty().Believed
	layout := c.Game.GetWorld().Layout
	if showTruth && center != c.Game.GetParty().True {
		// Some of these commands post the hex, so the one that the players expect comes first.
		addChoice(center, render.TextChoiceBelievedHex)
		center = c.Game.GetParty().True
		addChoice(center, render.TextChoiceTrueHex)
	} else {
		addChoice(center, render.TextChoicePartyHex)
	}
	for f := range hex.Face(6) {
		if neighbor := layout.GetNeighbor(center, f); neighbor != c.Game.GetParty().Believed {
			addChoice(neighbor, fmt.Sprintf(render.TextChoiceNeighbor, layout.GetDirection(f).GetName()))
		}
	}
	if showTruth {
		for _, location := range c.Game.SearchLocations(typed, maxChoiceCount) {
			addChoice(location.Hex, " ("+location.Name+")")
		}
	}
	return choices
}

func listWorldChoices(c *app.Context) (choices []message.Choice) {
	worlds := c.Tx.ListWorldsByGM(c.Guild, c.User)
	slices.Reverse(worlds)
	for _, w := range worlds {
		value := parties.FormatWorldLabel(w)
		label := strings.TrimSuffix(value+command.WorldLabelSeparator+w.FirstParty, command.WorldLabelSeparator)
		choices = append(choices, message.Choice{Label: label, Value: value})
	}
	return choices
}

// listPartyChoices lists the parties of the world named in the command, or else of this channel's, for its GMs.
func listPartyChoices(c *app.Context) []message.Choice {
	var handles []*store.PartyHandle
	if name := c.Options["world"]; name != "" {
		if world, err := parties.FindWorld(c, command.ParseLabel("world", name)); err == nil {
			handles = world.LoadParties()
		}
	} else if c.IsGM {
		handles = c.Party.World.LoadParties()
	}
	return newChoices(handles, (*store.PartyHandle).Name)
}
