package render

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"trackless/bot/message"
	"trackless/bot/render/mapimage"
	"trackless/engine/gmview"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// textSource returns a user's text for a field of at most maxLength characters.
type textSource func(maxLength int) string

// buildMessages runs each formatter that takes users' text. Each list in its input has itemCount elements.
func buildMessages(getText textSource, itemCount int) map[string]message.Message {
	messages := map[string]message.Message{}
	maps.Insert(messages, maps.All(buildTravelMessages(getText, itemCount)))
	maps.Insert(messages, maps.All(buildGMMessages(getText, itemCount)))
	maps.Insert(messages, maps.All(buildListMessages(getText, itemCount)))
	return messages
}

func repeatItem[T any](item T, count int) []T { return slices.Repeat([]T{item}, count) }

// buildHex returns the hex with the longest label.
func buildHex() hex.Hex { return hex.Hex{Col: -hex.MaxCoordinate, Row: -hex.MaxCoordinate} }

func buildRoll(getText textSource) playerview.Roll {
	return playerview.Roll{
		CharacterName: getText(model.MaxNameLength), Skill: model.Survival, DC: 12, D20s: []int{4}, Total: 4,
	}
}

func buildLocation(getText textSource) model.Location {
	return model.Location{
		Name: getText(model.MaxNameLength), Hex: buildHex(), Kind: model.Stronghold, Visibility: model.Hidden,
		Description: getText(model.MaxDescriptionLength), Notes: getText(model.MaxNotesLength),
	}
}

func buildParty(getText textSource, itemCount int) playerview.Party {
	name := getText(model.MaxNameLength)
	return playerview.Party{
		Name: name, Hex: buildHex(), TerrainName: getText(model.MaxTerrainLabelLength), Weather: model.Clear,
		Course: playerview.Course{
			Kind: playerview.CourseToDestination, Destination: playerview.Destination{Name: name},
		},
		Members:         repeatItem(model.Character{Name: name, Roles: []model.Role{model.Navigator}}, itemCount),
		Doubt:           true,
		ReorientOptions: repeatItem(playerview.ReorientOption{CharacterName: name, Skill: model.Investigation}, 3),
	}
}

func buildWatch(getText textSource, itemCount int) playerview.WatchResult {
	name := getText(model.MaxNameLength)
	terrainName := getText(model.MaxTerrainLabelLength)
	watch := playerview.WatchResult{
		Activity: playerview.Travelled, Course: buildParty(getText, 0).Course, Pace: model.Slow, TerrainName: terrainName,
		Bearings: name, Forage: &playerview.ForageResult{Roll: buildRoll(getText)}, Dawn: &playerview.DawnResult{},
		Sightings: repeatItem(playerview.Sighting{Name: name, Toward: "NE"}, itemCount), Doubt: true,
	}
	for i := range itemCount {
		via := model.ListRouteKinds()[i%2]
		watch.Transitions = append(watch.Transitions,
			playerview.HexTransition{To: buildHex(), TerrainName: terrainName, Via: via})
		watch.Discoveries = append(watch.Discoveries,
			playerview.Discovery{Name: name, Description: getText(model.MaxDescriptionLength), Again: i%2 == 1})
	}
	return watch
}

func buildTravelMessages(getText textSource, itemCount int) map[string]message.Message {
	party := buildParty(getText, itemCount)
	backtrackingParty := party
	backtrackingParty.Tracker = party.Name
	watch := buildWatch(getText, itemCount)
	tracking := playerview.WatchResult{
		Activity: playerview.Backtracked, Tracking: &playerview.ReorientResult{Roll: buildRoll(getText)},
	}
	formatPost := func(watches ...playerview.WatchResult) message.Message {
		return message.Message(*FormatAdvancePost(watches, []string{FormatWatch(watches[0])}, party))
	}
	return map[string]message.Message{
		"watch":                formatPost(watch),
		"watch within one hex": formatPost(buildWatch(getText, 0)),
		"watch of tracking":    formatPost(tracking),
		"run":                  formatPost(append([]playerview.WatchResult{tracking}, repeatItem(watch, itemCount)...)...),
		"status":               FormatStatus(party),
		"status with tracker":  FormatStatus(backtrackingParty),
		"estimate": {Text: FormatTravelEstimate(playerview.TravelEstimate{
			Destination: party.Course.Destination, Path: []hex.Hex{{}}, Navigator: party.Name, CheckCount: 1,
		})},
		"new course": {Text: FormatCourseAfterFix(playerview.Course{}, party.Course)},
	}
}

func buildGMMessages(getText textSource, itemCount int) map[string]message.Message {
	party := buildParty(getText, itemCount)
	locations := repeatItem(buildLocation(getText), itemCount)
	state := gmview.TrueState{True: buildHex(), Believed: buildHex(), TerrainName: party.TerrainName}
	roll := gmview.SecretRoll{
		Kind: gmview.Search, Subject: getText(model.MaxNameLength), Roll: buildRoll(getText),
		Failure: &gmview.NavigationFailure{},
	}
	encounter := gmview.Encounter{
		TerrainName: party.TerrainName, Table: getText(model.MaxTableNameLength),
		Text: getText(model.MaxEncounterTextLength), Lookout: &gmview.LookoutResult{Roll: roll.Roll},
	}
	events := gmview.Events{
		Encounter: &encounter, Found: locations, Missed: locations, Rolls: []gmview.SecretRoll{roll}, TrueState: state,
		PartyOverlaps: repeatItem(gmview.PartyOverlap{Party: party.Name}, itemCount),
	}
	watchCount := min(itemCount, 8)
	run := gmview.AdvanceResult{
		Watches: make([]playerview.WatchResult, watchCount), GMEvents: repeatItem(events, watchCount),
	}
	path := repeatItem(buildHex(), itemCount)
	recap := gmview.Recap{
		Diverged: true, True: path, Believed: path, Rolls: repeatItem(gmview.TimedRoll{SecretRoll: roll}, itemCount),
	}
	unread := repeatItem(FormatEncounter(encounter), itemCount)
	return map[string]message.Message{
		"GM report":     message.Message(*FormatGMReport(events)),
		"GM run report": message.Message(*FormatAdvanceReport(run, []string{""}, nil, party)),
		"GM status":     message.Message(*FormatGMStatus(party, state, locations, unread)),
		"undo":          message.Message(*FormatUndoResult(party.Name, party, state)),
		"recap":         FormatRecap(recap),
		"encounter":     {Text: FormatEncounter(encounter)},
		"party summary": {Text: FormatPartySummary(party.Name, party.Clock, state)},
	}
}

func buildListMessages(getText textSource, itemCount int) map[string]message.Message {
	location := buildLocation(getText)
	known := playerview.KnownLocation{Name: location.Name, Description: location.Description}
	var legend []mapimage.LegendEntry
	for i := range itemCount {
		legend = append(legend, mapimage.LegendEntry{Number: i / 2, Name: location.Name, Hex: location.Hex})
	}
	var imageMessage message.Message
	AttachImage(&imageMessage, playerview.Scene{}, mapimage.Image{Legend: legend})
	importMessage := FormatLocationImport(1, 1, repeatItem(location, itemCount), repeatItem(location.Name, itemCount))
	messages := map[string]message.Message{
		"location":        message.Message(*FormatLocation("", location)),
		"location item":   {Text: FormatLocationListItem(location, playerview.Rumour)},
		"location import": message.Message(*importMessage),
		"encounter table": {Text: FormatEncounterTable(model.EncounterTable{Name: getText(model.MaxTableNameLength)})},
		"map legend":      imageMessage,
	}
	for _, level := range append(playerview.Rumour.Choices(), playerview.Divined) {
		known.Knowledge = level
		messages["details: "+string(level)] = message.Message{Text: FormatKnownLocationDetails(known)}
		messages["granted: "+string(level)] = message.Message{Text: FormatGrantedKnowledge(known, level)}
	}
	return messages
}

// joinMarkdown joins the parts of m that Discord renders as Markdown.
func joinMarkdown(m message.Message) string {
	parts := []string{m.Title, m.Text}
	for _, field := range m.Fields {
		parts = append(parts, field.Value)
	}
	return strings.Join(parts, "\n")
}

// textCase is a formatter's output and its expected value.
type textCase struct{ actual, expected string }

func assertTexts(t *testing.T, cases []textCase) {
	t.Helper()
	for i, c := range cases {
		if c.actual != c.expected {
			t.Errorf("case %d:\nactual   %q\nexpected %q", i, c.actual, c.expected)
		}
	}
}

func buildClock(day int, time model.TimeOfDay) model.GameTime {
	return model.GameTime{Day: day, Time: time}
}

// formatFieldList ends each inline field with a bar, and each other field with a newline.
func formatFieldList(fields []message.Field) (text string) {
	for _, field := range fields {
		text += field.Name + ": " + field.Value + map[bool]string{true: " | ", false: "\n"}[field.Inline]
	}
	return text
}
