package render

import (
	"fmt"
	"strings"

	"trackless/bot/message"
	"trackless/bot/render/mapimage"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

// AttachImage adds image to m, with the alternative text of scene and any legend.
func AttachImage(m *message.Message, scene playerview.Scene, image mapimage.Image) {
	m.Image = &message.File{Name: "map.png", AltText: formatAltText(scene), Data: image.PNG}
	var legend Lines
	for i, entry := range image.Legend {
		if i > 0 && entry.Number == image.Legend[i-1].Number {
			legend[len(legend)-1] += FormatMarkdown(", %s (%s)", entry.Name, entry.Hex)
		} else {
			legend.Addf("**%d** %s (%s)", entry.Number, entry.Name, entry.Hex)
		}
	}
	if legend != nil {
		m.Fields = append(m.Fields, message.Field{
			Name: "On the map", Value: legend.JoinTruncated(message.MaxFieldValueLength, " in `/location list`"),
		})
	}
}

// formatAltText describes the tokens, the terrain around the first token, and the locations, in plain text.
func formatAltText(s playerview.Scene) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Hex map from %s to %s.", s.Bounds.Min, s.Bounds.Max)
	for _, token := range s.Tokens {
		fmt.Fprintf(&text, " %s %s", formatTokenLabel(token, s), token.Hex)
		if tile, ok := s.Tiles[token.Hex]; ok {
			text.WriteString(", " + tile.DisplayName())
		}
		text.WriteString(".")
	}
	if len(s.Tokens) > 0 {
		for f := range hex.Face(6) {
			if tile, ok := s.Tiles[s.Layout.GetNeighbor(s.Tokens[0].Hex, f)]; ok {
				text.WriteString(" " + CapitalizeFirst(s.Layout.GetDirection(f).GetName()) + ": " + tile.DisplayName() + ".")
			}
		}
	}
	for _, location := range s.Locations[:min(len(s.Locations), 40)] {
		fmt.Fprintf(&text, " %s is in %s.", location.Name, location.Hex)
	}
	return text.String()
}

func formatTokenLabel(t playerview.Token, s playerview.Scene) string {
	switch {
	case t.Label != "":
		return t.Label + " is in"
	case t.Kind == playerview.MarkerPlanned:
		return "The destination is"
	case t.Kind == playerview.MarkerDivergence:
		return "Belief and truth parted at"
	case t.Kind == playerview.MarkerBelieved && s.Tokens[0].Kind == playerview.MarkerTrue:
		return "The believed trail ends in"
	case t.Kind == playerview.MarkerTrue:
		return "The true trail ends in"
	default:
		return "The party is in"
	}
}

// formatPath joins the labels of path, and elides the middle of a long one.
func formatPath(path []hex.Hex) string {
	const maxLabels = 24
	var labels []string
	for i, h := range path {
		switch {
		case i < maxLabels-4 || i >= len(path)-4:
			labels = append(labels, h.String())
		case i == maxLabels-4:
			labels = append(labels, "…")
		}
	}
	return strings.Join(labels, " → ")
}

// FormatRouteEdit formats a route that was added or removed.
func FormatRouteEdit(kind model.Route, line []hex.Hex, removed bool) string {
	if removed {
		return "Removed the " + string(kind) + ": " + formatPath(line)
	}
	return "Laid a " + string(kind) + ": " + formatPath(line)
}
