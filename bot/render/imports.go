package render

import (
	"cmp"

	"trackless/bot/message"
	"trackless/engine/model"
)

// FormatMapCounts formats the numbers of hexes, route links and locations in worldMap.
func FormatMapCounts(worldMap *model.Map) string {
	parts := []string{FormatCount(len(worldMap.Tiles), "hex")}
	for _, kind := range model.ListRouteKinds() {
		if n := worldMap.CountRouteLinks(kind); n > 0 {
			parts = append(parts, FormatCount(n, string(kind)+" stretch"))
		}
	}
	if len(parts) == 1 {
		parts = append(parts, "no routes")
	}
	return FormatList(append(parts, FormatCount(len(worldMap.Locations), "place")))
}

// FormatWarnings lists what an import skipped, truncated or assumed.
func FormatWarnings(warnings []string) string {
	var lines Lines
	for _, warning := range warnings {
		lines.Addf("- %s", warning)
	}
	return lines.JoinTruncated(2400, "")
}

// FormatLocationImport returns the GM's message for an imported hex key.
func FormatLocationImport(
	addedCount, updatedCount int, offMap []model.Location, warnings []string,
) *message.GMMessage {
	var lines, offMapLines Lines
	lines.Addf("The key has no terrain, so it went on the present map: %s added and %d updated.",
		FormatCount(addedCount, "place"), updatedCount)
	for _, location := range offMap {
		offMapLines.Addf("- %s (%s)", location.Name, location.Hex)
	}
	if offMapLines != nil {
		lines.Add("These were left out, being off the map:", offMapLines.JoinTruncated(800, ""))
	}
	return &message.GMMessage{Text: JoinParagraphs(lines.String(), FormatWarnings(warnings)), Color: message.ColorSecret}
}

// FormatEncounterTable formats a table's name, dice, terrain and time filter.
func FormatEncounterTable(t model.EncounterTable) string {
	timeText := "day and night"
	switch t.TimeFilter {
	case model.Daytime:
		timeText = "by day"
	case model.Nighttime:
		timeText = "at night"
	}
	return FormatMarkdown("**%s** (%s) · %s, %s", t.Name, t.Dice, cmp.Or(t.Terrain, "any terrain"), timeText)
}
