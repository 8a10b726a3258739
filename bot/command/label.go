package command

import (
	"regexp"
	"strings"

	"trackless/engine/hex"
)

// Discord's client sometimes submits the label of an autocomplete choice in place of its value. A label is therefore
// always the value with an annotation that the functions in this file remove.

// WorldLabelSeparator precedes the annotation of a world's label.
const WorldLabelSeparator = " · "

var (
	worldLabelPrefix = regexp.MustCompile(`^(.*? #\d+)` + WorldLabelSeparator)
	// goalAnnotation tells the label of a hex from that of a location whose name is a hex number.
	goalAnnotation = regexp.MustCompile(`(the party|as typed)\)$`)
)

// ParseLabel returns the value for a label of the autocomplete source, and any other text unchanged.
// Location labels are left to the engine, which can tell an annotation from part of a name.
func ParseLabel(source, label string) string {
	switch source {
	case "hex", "goal":
		number, annotation, _ := strings.Cut(label, " (")
		_, err := hex.Parse(number)
		if err == nil && (source == "hex" || goalAnnotation.MatchString(annotation)) {
			return number
		}
	case "world":
		if match := worldLabelPrefix.FindStringSubmatch(label); match != nil {
			return match[1]
		}
	}
	return label
}
