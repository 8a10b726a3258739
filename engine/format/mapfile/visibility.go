package mapfile

import (
	"slices"
	"strings"

	"trackless/engine/format/tabular"
	"trackless/engine/model"
	usertext "trackless/engine/text"
)

// roadsideIfOnRoute is the provisional visibility of an inn, until the routes are known.
const roadsideIfOnRoute model.Visibility = "roadside if on a route"

const (
	ambiguousKindWarning = "Places made hidden because they may be secret or their kind is not certain; " +
		"/location edit changes that"
		// neutralModifiers qualify a settlement's kind and do not affect its visibility.
	neutralModifiers = "small,large,big,little,tiny,medium,major,minor,great,walled,fortified,market,fishing,farming," +
		"mining,trading,trade,river,coastal,border,frontier,hill,mountain,forest,roadside,coaching,human,elven,elf," +
		"dwarven,dwarf,halfling,gnome,free,royal,state,military,guard,watch,a,the"
	// maxMarkerWords is the longest cell that is a marker such as "GM only", as opposed to a note.
	maxMarkerWords = 3
)

// isAffirmative reports whether value is a recognized "yes".
func isAffirmative(value string) bool {
	return isInList(normalizeFlag(value), "y,yes,true,x,1,✓,✔,☑,✅,ja,oui,sí,si,sim,wahr,vrai")
}

// isNegative reports whether value is empty or a recognized "no".
func isNegative(value string) bool {
	return isInList(normalizeFlag(value), ",n,no,false,0,none,null,n/a,-,–,—,☐,nein,non,não,falsch,faux,falso")
}

func normalizeFlag(value string) string {
	return strings.TrimSuffix(strings.ToLower(strings.TrimSpace(value)), ".")
}

// isSecretMarker reports whether value is a short tag that marks something as secret.
func isSecretMarker(value string) bool {
	return len(strings.Fields(value)) <= maxMarkerWords && hasSecretKeyword(value)
}

// isUnqualifiedKind reports whether kind names a location kind with no unrecognized modifier, such as "sunken".
func isUnqualifiedKind(kind string) bool {
	isUnrecognized := func(word string) bool { return !isLocationKeyword(word) && !isInList(word, neutralModifiers) }
	_, known := parseLocationType(kind)
	return known && !strings.Contains(kind, "?") && !slices.ContainsFunc(splitWords(kind), isUnrecognized)
}

// findHiddenType returns the type that a word of name suggests, considering only types that are not prominent.
func findHiddenType(name string) (locationType, bool) {
	words := slices.DeleteFunc(splitWords(name), func(word string) bool {
		named, _ := inferTypeFromName(word)
		return named.isProminent() || named.defaultName == "Site"
	})
	return inferTypeFromName(strings.Join(words, " "))
}

// hideAmbiguous hides location, whose visibility is uncertain, and adds a warning.
func (b *mapBuilder) hideAmbiguous(location *model.Location) {
	if location.Visibility != model.Hidden {
		location.Visibility = model.Hidden
		b.warnings.AddExample(ambiguousKindWarning, location.Name)
	}
}

// resolveInnVisibility makes an unmarked inn roadside if its hex has a route, and otherwise hidden.
func resolveInnVisibility(location *model.Location, hasRoute bool) {
	if location.Visibility != roadsideIfOnRoute {
		return
	}
	location.Visibility = model.Hidden
	if hasRoute {
		location.Visibility = model.Roadside
	}
}

// rowSecrecy is what the cells of a key's row mark as secret.
type rowSecrecy struct{ hidesLocations, hidesRoutes bool }

// readSecrecy checks every column that can mark the row as secret. An unrecognized value marks it.
func (k *keyReader) readSecrecy() (secrecy rowSecrecy) {
	for i, c := range k.columns {
		cell := tabular.GetCell(k.row, i)
		switch {
		case c.kind == columnSecret && !isNegative(cell):
			secrecy = rowSecrecy{hidesLocations: true, hidesRoutes: true}
			if !isAffirmative(cell) {
				k.warnings.AddExample("Rows made hidden because a Hidden or Secret cell is neither yes nor no",
					k.formatRowNumber()+": "+cell)
			}
		case c.kind == columnVisible && !isAffirmative(cell):
			secrecy.hidesLocations = true
			// An undiscovered hex still has its road; an invisible one does not show it.
			secrecy.hidesRoutes = secrecy.hidesRoutes || cell != "" && containsAnyWord(c.header, "visible,public")
		case cell == "" || c.kind != columnOther && c.kind != columnIgnored && (c.kind != columnNotes || k.isExport):
		case c.kind != columnIgnored && isSecretMarker(cell), isAffirmative(cell) && c.hasSecretHeader:
			secrecy.hidesLocations = true
		}
	}
	return secrecy
}

// applyRowVisibility sets the visibility of location from the row, and reports whether the row hides it.
// A visibility other than hidden applies only to the row's first location.
func (k *keyReader) applyRowVisibility(location *model.Location, isFirst bool) (isHidden bool) {
	stated := model.Visibility(strings.ToLower(usertext.NormalizeLine(k.getCell(columnVisibility))))
	switch {
	case k.secrecy.hidesLocations:
		if location.Visibility != model.Hidden {
			k.warnings.AddExample("Places made hidden because their row marks them as secret or not known", location.Name)
		}
	case stated == "":
		return false
	case !slices.Contains(stated.Choices(), stated):
		k.warnings.AddExample("Places made hidden because their visibility is not hidden, roadside, prominent or landmark",
			string(stated))
	case stated != model.Hidden:
		if isFirst {
			location.Visibility = stated
			k.readRange(location)
		}
		return false
	}
	location.Visibility = model.Hidden
	return true
}

func (k *keyReader) readRange(location *model.Location) {
	if location.Visibility != model.Landmark {
		return
	}
	stated, _ := parseInteger(k.getCell(columnRange))
	if location.Range = min(max(stated, 1), model.MaxRange); location.Range != stated {
		k.warnings.AddExample("Landmarks whose range was brought within 1 to 10 hexes", k.formatRowNumber())
	}
}
