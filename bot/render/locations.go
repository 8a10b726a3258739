package render

import (
	"unicode/utf8"

	"trackless/bot/message"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// FormatKnownLocation formats one line of the party's list of locations.
func FormatKnownLocation(location playerview.KnownLocation) string {
	if location.Knowledge == playerview.Rumour {
		return FormatMarkdown("**%s** · a rumour", location.Name)
	}
	return FormatMarkdown("**%s** · %s · %s", location.Name, location.Hex, location.Knowledge)
}

// FormatKnownLocationDetails formats a known location with its description.
func FormatKnownLocationDetails(location playerview.KnownLocation) string {
	lines := Lines{FormatKnownLocation(location)}
	lines.Add(formatQuote(location.Description, model.MaxDescriptionLength))
	return lines.String()
}

// FormatLocationListItem formats one line of the GM's list of locations. knowledge is empty for an unknown location.
func FormatLocationListItem(location model.Location, knowledge playerview.KnowledgeLevel) string {
	text := FormatMarkdown("**%s** · %s · %s", location.Name, location.Hex, location.Visibility)
	if knowledge != "" {
		text += " · known: " + string(knowledge)
	}
	return text
}

// FormatGrantedKnowledge formats the post that gives the party knowledge of location.
func FormatGrantedKnowledge(location playerview.KnownLocation, granted playerview.KnowledgeLevel) string {
	switch granted {
	case playerview.Rumour:
		return FormatMarkdown("The party hears tell of **%s**.", location.Name)
	case playerview.Directions:
		return FormatMarkdown("The party has directions to **%s**, in %s.", location.Name, location.Hex)
	case playerview.Familiar:
		return FormatMarkdown("The party knows **%s** well. It lies in %s.", location.Name, location.Hex)
	default:
		return FormatMarkdown("Divination shows the way to **%s**, in %s. The party will find it on reaching that hex.",
			location.Name, location.Hex)
	}
}

// FormatLocation returns the GM's message with every field of location. Long notes are also attached as a file.
// prefix is Markdown.
func FormatLocation(prefix string, location model.Location) *message.GMMessage {
	const maxInlineNotesLength = 1500
	var lines Lines
	lines.Addf("%s**%s** · %s · %s", Markdown(prefix), location.Name, location.Hex, location.Kind)
	switch location.Visibility {
	case model.Landmark:
		lines.Addf("A landmark: found on entering its hex, and sighted from %s away.", FormatCount(location.Range, "hex"))
	case model.Prominent:
		lines.Add("Prominent: found on entering its hex.")
	case model.Roadside:
		lines.Add("Roadside: found by travelling a route in its hex.")
	case model.Hidden:
		lines.Add("Hidden: found only by searching, divination or luck. `/location tell` gives the party a lead.")
	}
	if location.Description != "" {
		lines.Add("Read out on finding:", formatQuote(location.Description, model.MaxDescriptionLength))
	}
	if location.Notes != "" {
		lines.Add("Your notes:", formatQuote(location.Notes, maxInlineNotesLength))
	}
	result := &message.GMMessage{Text: lines.String(), Color: message.ColorSecret}
	if utf8.RuneCountInString(location.Notes) > maxInlineNotesLength ||
		utf8.RuneCountInString(result.Text) > message.MaxTextLength {
		result.Files = []message.File{{Name: "notes.txt", Data: []byte(location.Notes)}}
	}
	return result
}
