package mapfile

import (
	"cmp"
	"slices"
	"strings"

	"trackless/engine/format/tabular"
	"trackless/engine/hex"
	"trackless/engine/model"
	usertext "trackless/engine/text"
)

// keyLocationIndex holds indexes into mapBuilder.Locations, so that the rows for one hex can be merged.
type keyLocationIndex struct {
	latestByHex map[hex.Hex]int
	byName      map[locationKey]int
	// notes and readAloud hold each location's paragraphs until writeParagraphs joins them. seen deduplicates them.
	notes, readAloud map[int][]string
	seen             map[paragraph]bool
}

type locationKey struct {
	name string
	hex  hex.Hex
}

type paragraph struct {
	text          string
	locationIndex int
	isReadAloud   bool
}

func newKeyLocationIndex() keyLocationIndex {
	return keyLocationIndex{
		latestByHex: map[hex.Hex]int{}, byName: map[locationKey]int{},
		notes: map[int][]string{}, readAloud: map[int][]string{}, seen: map[paragraph]bool{},
	}
}

func (index keyLocationIndex) addParagraph(item paragraph) {
	paragraphs := index.notes
	if item.isReadAloud {
		paragraphs = index.readAloud
	}
	if item.text != "" && !index.seen[item] {
		index.seen[item] = true
		paragraphs[item.locationIndex] = append(paragraphs[item.locationIndex], item.text)
	}
}

func (index keyLocationIndex) writeParagraphs(locations []model.Location) {
	for i, paragraphs := range index.notes {
		locations[i].Notes = joinParagraphs(paragraphs...)
	}
	for i, paragraphs := range index.readAloud {
		locations[i].Description = joinParagraphs(paragraphs...)
	}
}

// locationEntry is one cell's reference to a location.
type locationEntry struct {
	text       string
	columnKind columnKind
	// kindText is the cell that states its kind, if the row has one.
	kindText string
	// header is the header of a settlement or feature column, and otherwise empty.
	header string
}

// readLocations reads a row of a key that is not an export. The row's text belongs to its first location.
func (k *keyReader) readLocations(h hex.Hex) error {
	entries := k.listEntries()
	notes, hasProse := k.collectNotes()
	readAloud := removeGMText(k.getText(columnReadAloud))
	if readAloud != k.getText(columnReadAloud) {
		k.warnings.AddExample("Read-aloud text with a link or a GM's annotation, which was moved to the notes",
			k.formatRowNumber())
		notes = append(notes, k.getText(columnReadAloud))
		hasProse = true
	}
	readAloud = k.redactHexNumber(readAloud, h)
	firstIndex, ok := k.locationIndex.latestByHex[h]
	if len(entries) == 0 && ok && k.secrecy.hidesRoutes {
		k.warnings.AddExample("Places made hidden by a later row for their hex", k.formatRowNumber())
		k.Locations[firstIndex].Visibility = model.Hidden
		k.Locations[firstIndex].Range = 0
	}
	if len(entries) == 0 && !ok {
		if readAloud == "" && !hasProse && (len(notes) == 0 || k.firstColumnIndex[columnTerrain] >= 0) {
			// A danger level or a region in every row must not create a hidden location in every hex.
			for _, note := range notes {
				k.warnings.AddExample("Short cells in hexes with no place to keep them, left out", note)
			}
			return nil
		}
		k.warnings.AddCount("Hexes with text but no name, each given a hidden place to keep it", 1)
		entries = []locationEntry{{}}
	}
	for n, entry := range entries {
		i, err := k.addEntry(h, entry, n == 0)
		if err != nil {
			return err
		}
		if n == 0 {
			firstIndex = i
		}
	}
	k.locationIndex.latestByHex[h] = firstIndex
	k.locationIndex.addParagraph(paragraph{readAloud, firstIndex, true})
	for _, note := range notes {
		k.locationIndex.addParagraph(paragraph{note, firstIndex, false})
	}
	return nil
}

// listEntries returns the row's locations. A cell that contains only a kind, such as "village", qualifies the name.
func (k *keyReader) listEntries() []locationEntry {
	var named []locationEntry
	var kindTexts []string
	kind := removeMarkup(k.getText(columnLocationKind))
	_, hasKind := parseLocationType(kind)
	if hasKind {
		kindTexts = append(kindTexts, kind)
	}
	for i, c := range k.listRowColumns() {
		if c.kind != columnName && c.kind != columnSettlement && c.kind != columnFeature {
			continue
		}
		switch text := k.getTextAt(i); {
		case text == "" || c.kind != columnName && isInList(normalizeWords(text), "n,0"):
		case c.kind != columnName && isAffirmative(text):
			kindTexts = append(kindTexts, c.header)
		case c.kind != columnName && isLocationKeyword(normalizeWords(text)):
			kindTexts = append(kindTexts, text)
		case c.kind == columnName:
			named = append(named, locationEntry{text: text, columnKind: c.kind})
		default:
			header, _, _ := strings.Cut(c.header, "(")
			named = append(named, locationEntry{text: text, columnKind: c.kind, header: header})
		}
	}
	if len(named) > 0 && len(kindTexts) > 0 && (named[0].columnKind == columnName || hasKind) {
		named[0].kindText = kindTexts[0]
		kindTexts = kindTexts[1:]
	}
	for _, kindText := range kindTexts {
		named = append(named, locationEntry{kindText: kindText})
	}
	return named
}

var noteColumnKinds = []columnKind{columnNotes, columnOther, columnSecret, columnVisible, columnLocationKind}

// collectNotes returns the row's GM-only text, and whether any of it justifies creating a location to hold it.
func (k *keyReader) collectNotes() (notes []string, hasProse bool) {
	for i, c := range k.listRowColumns() {
		if !slices.Contains(noteColumnKinds, c.kind) {
			continue
		}
		text := k.getTextAt(i)
		if text == "" || c.kind == columnLocationKind && isLocationKeyword(normalizeWords(text)) ||
			(c.kind == columnSecret || c.kind == columnVisible) && (isAffirmative(text) || isNegative(text)) {
			continue
		}
		hasProse = hasProse || c.kind == columnNotes || len(strings.Fields(text)) > 3 || c.hasSecretHeader ||
			c.hasProseHeader && len(text) > 3
		if c.kind != columnNotes && c.header != "" {
			text = c.header + ": " + text
		}
		notes = append(notes, text)
	}
	return notes, hasProse
}

// readEntryName returns the name in entry, without the number of h.
func (k *keyReader) readEntryName(entry locationEntry, h hex.Hex) parsedName {
	value := entry.text
	if hexCell := k.getCell(columnHex); letterColumnPattern.MatchString(normalizeHexNumber(hexCell)) {
		for word := range strings.FieldsSeq(entry.text) {
			if normalizeWords(word) == normalizeWords(hexCell) {
				value = strings.Replace(value, word, "", 1)
				break
			}
		}
	}
	name := k.readName(k.redactHexNumber(value, h), k.formatRowNumber())
	if entry.columnKind != columnName && isSentence(name.public) {
		name = parsedName{source: entry.text}
	}
	if name.source != "" {
		name.source = entry.text
	}
	return name
}

// inferType returns the location's type, and whether it is certain enough to determine the visibility.
// Players see the type's icon, so an annotation counts only if it is exactly a kind.
func (entry locationEntry) inferType(name parsedName) (inferred locationType, isCertain bool) {
	if stated, _ := parseLocationType(entry.kindText); !isInList(stated.defaultName, "Site,Settlement") {
		return stated, isUnqualifiedKind(entry.kindText)
	}
	if annotated, _ := parseLocationType(name.annotation); isUnqualifiedKind(name.annotation) {
		return annotated, true
	}
	byColumn, _ := parseLocationType(entry.kindText + " " + entry.header)
	named, isNamed := inferTypeFromName(cmp.Or(name.public, entry.text))
	hiddenType, suggestsHidden := findHiddenType(name.public)
	switch {
	case byColumn.isProminent() && suggestsHidden:
		return hiddenType, hiddenType.kind == model.Inn
	case !isNamed || !isInList(byColumn.defaultName, "Site,Settlement"):
		return byColumn, true
	default:
		// "Tower of the Lich" may or may not be visible. An inn needs a route as further evidence.
		return named, byColumn.isProminent() || named.kind == model.Inn || isLocationKeyword(normalizeWords(name.public))
	}
}

// addEntry creates a location, or merges entry into the one in h with the same name, and returns its index.
func (k *keyReader) addEntry(h hex.Hex, entry locationEntry, isFirst bool) (int, error) {
	name := k.readEntryName(entry, h)
	inferred, isCertain := entry.inferType(name)
	location := k.newLocation(h, inferred, name.public, false)
	kind := k.getText(columnLocationKind)
	isSecret := name.isUncertain() || hasSecretKeyword(entry.kindText+" "+kind)
	isKindUnrecognized := isFirst && kind != "" && !isUnqualifiedKind(removeMarkup(kind))
	switch {
	case isFirst && k.getCell(columnVisibility) != "":
	case isSecret || !isCertain || isKindUnrecognized:
		k.hideAmbiguous(&location)
		if entry.columnKind == columnSettlement && !inferred.isProminent() && inferred.kind != model.Inn {
			k.warnings.AddExample("Places under a settlement heading, made hidden because their names suggest another kind",
				location.Name)
		}
	}
	isSecret = k.applyRowVisibility(&location, isFirst) || isSecret
	id := locationKey{strings.ToLower(location.Name), h}
	i, isDuplicate := k.locationIndex.byName[id]
	if !isDuplicate {
		i = len(k.Locations)
		k.locationIndex.byName[id] = i
		if err := k.addLocation(location); err != nil {
			return 0, err
		}
	} else if existing := &k.Locations[i]; isSecret {
		existing.Visibility = model.Hidden
		existing.Range = 0
	} else if existing.Kind == model.Site {
		existing.Kind = location.Kind
	}
	k.locationIndex.addParagraph(paragraph{name.source, i, false})
	return i, nil
}

// readExportedLocation reads a row of an export, which the GM may have edited.
func (k *keyReader) readExportedLocation(h hex.Hex) error {
	name := usertext.NormalizeLine(k.getText(columnName))
	description, notes := k.getText(columnReadAloud), k.getText(columnNotes)
	for i, c := range k.listRowColumns() {
		if c.kind == columnOther && tabular.GetCell(k.row, i) != "" {
			k.warnings.AddExample("Cells in columns added to an export, left out", c.header)
		}
	}
	if strings.TrimSpace(name+description+notes) == "" && k.getCell(columnLocationKind) == "" {
		return nil
	}
	typeInfo, known := parseLocationType(k.getCell(columnLocationKind))
	if !known && k.getCell(columnLocationKind) != "" {
		k.warnings.AddExample("Kinds of place that Trackless does not know, read as site", k.getCell(columnLocationKind))
	}
	location := k.newLocation(h, typeInfo, "", false)
	location.Name = cmp.Or(name, location.Name)
	location.Description = description
	location.Notes = notes
	if removeHexNumber(name, h) != name {
		k.warnings.AddExample("Names that hold their own hex's number, which a lost party could read", h.String())
	}
	if k.getCell(columnVisibility) == "" && !isUnqualifiedKind(k.getCell(columnLocationKind)) {
		k.hideAmbiguous(&location)
	}
	k.applyRowVisibility(&location, true)
	return k.addLocation(location)
}
