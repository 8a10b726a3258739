package mapfile

import (
	"regexp"
	"slices"
	"strings"

	"trackless/engine/format/tabular"
	"trackless/engine/model"
	usertext "trackless/engine/text"
)

// columnKind is the meaning of a hex key's column.
type columnKind int

const (
	// columnOther has an unrecognized header. Its cells are added to the notes of the row's location.
	columnOther columnKind = iota
	columnHex
	columnX
	columnY
	// columnID can contain the hex numbers, if there is no columnHex.
	columnID
	columnTerrain
	columnTerrainLabel
	columnRoute
	columnName
	columnSettlement
	columnFeature
	columnLocationKind
	columnVisibility
	columnSecret
	// columnVisible is the inverse of columnSecret: any value but "yes" hides the row's locations.
	columnVisible
	columnRange
	columnReadAloud
	columnNotes
	columnLayout
	columnMissingTiles
	columnHexMiles
	columnIgnored
)

// headersByKind lists the recognized headers of each kind, comma-separated and in the form of normalizeWords.
var headersByKind = [...]string{
	columnHex: "hex,hexes,hex key,hex id,hexid,hex no,hex nr,hex num,hex number,hexnumber,hex ref,hex code,hexagon," +
		"hex coordinate,hex coordinates,hex coords,hex location,coord,coords,coordinate,coordinates,grid ref,xxyy",
	columnX:  "x,q,col,column,x index,offset col,hex x,hex col,hex column,x coord,x coordinate",
	columnY:  "y,r,row,y index,offset row,hex y,hex row,y coord,y coordinate",
	columnID: "id,key,no,number,ref,cell,position,grid",
	columnTerrain: "terrain,terrains,terrain type,terraintype,main terrain,primary terrain,biome,ground,landscape," +
		"environment,hex type",
	columnTerrainLabel: "wording",
	columnRoute:        "road,roads,track,tracks,trail,trails,river,rivers",
	columnName:         "name,names,title,place,place name,location,location name,site name,hex name,label",
	columnSettlement:   "settlement,settlements,settlement name,town,village,city",
	columnFeature: "feature,features,site,sites,site id,landmark,landmarks,poi,point of interest,points of interest," +
		"lair,dungeon",
	columnLocationKind: "kind,type,category,place type,site type,location type,feature type,settlement type",
	columnVisibility:   "visibility",
	columnSecret:       "gm only,dm only,gmonly,dmonly,ishidden,issecret,isgmonly",
	columnVisible:      "visible,isvisible,public,known,discovered,revealed,found,shown,show",
	columnRange:        "range",
	columnReadAloud: "read aloud,readaloud,read aloud text,boxed text,box text,player description,player text," +
		"public description",
	columnNotes:        "notes,note,gm notes,dm notes,description,desc,details,text,contents,summary,comment,comments",
	columnLayout:       "layout",
	columnMissingTiles: "beyond",
	columnHexMiles:     "hex miles,miles per hex",
	columnIgnored:      "author,dm,gm,date,url,link,icon,colour,color,image",
}

func classifyHeader(header string) columnKind {
	if len(header) > 60 {
		return columnOther
	}
	// A parenthesized hint is ignored, unless it marks the column as secret.
	title, hint, _ := strings.Cut(header, "(")
	if flagKind, isFlag := classifyFlagHeader(title); isFlag {
		return flagKind
	}
	words := normalizeWords(title)
	kind := columnKind(slices.IndexFunc(headersByKind[:], func(list string) bool { return isInList(words, list) }))
	if kind < 0 || words == "" || hasSecretKeyword(hint) && kind != columnVisibility {
		return columnOther
	}
	return kind
}

// classifyFlagHeader returns the kind of a header such as "Hidden from players?" or "Known to party".
func classifyFlagHeader(header string) (columnKind, bool) {
	words := slices.DeleteFunc(splitWords(header), func(word string) bool {
		return isInList(word, "is,from,to,by,on,the,map,player,players,party,pcs,place,location,hex,y,n,yes,no")
	})
	switch flag := strings.Join(words, " "); {
	case isInList(flag, headersByKind[columnVisible]):
		return columnVisible, true
	case isInList(flag, headersByKind[columnSecret]), isInList(flag, secretKeywords) && !isInList(flag, "gm,dm,referee"):
		return columnSecret, true
	}
	return columnOther, false
}

type column struct {
	header string
	kind   columnKind
	// hasSecretHeader and hasProseHeader cache keyword searches of header, which every row needs.
	hasSecretHeader, hasProseHeader bool
}

func newColumn(header string) column {
	return column{
		header:          usertext.NormalizeLine(header),
		kind:            classifyHeader(header),
		hasSecretHeader: hasSecretKeyword(header),
		hasProseHeader: containsAnyWord(usertext.NormalizeLine(header),
			"encounter,encounters,monster,monsters,treasure,notes,description"),
	}
}

// keyTable is the part of a sheet that is a hex key.
type keyTable struct {
	columns []column
	rows    [][]string
	// firstRowNumber is the 1-based number of rows[0] in the sheet.
	firstRowNumber int
	// preamble is the rows above the key.
	preamble [][]string
}

const (
	// maxPreambleRows is the maximum number of rows of titles and instructions above a key.
	maxPreambleRows = 100
	maxColumns      = 256
	maxHeaderLength = 1000
	// sampleRowCount is the number of rows from which a column's kind is inferred.
	sampleRowCount = 300
)

// findKeyTable returns the table under the row with the most recognized headers. That skips a title such as "Hex key".
func findKeyTable(rows [][]string) (best keyTable, found bool) {
	maxKnownCount := 0
	for i, row := range rows[:min(len(rows), maxPreambleRows)] {
		if maxKnownCount > 0 &&
			(isHexNumber(tabular.GetCell(row, best.findColumn(columnHex))) ||
				isInteger(tabular.GetCell(row, best.findColumn(columnX)))) {
			break // This is the first data row.
		}
		columns, knownCount := parseHeaderRow(row)
		if table := (keyTable{columns, rows[i+1:], i + 2, rows[:i]}); knownCount > maxKnownCount && table.detectHexColumn() {
			best = table
			maxKnownCount = knownCount
		}
	}
	return best, maxKnownCount > 0
}

// parseHeaderRow returns the columns of row and the number that are recognized, which is 0 for a title or a data row.
func parseHeaderRow(row []string) (columns []column, knownCount int) {
	nonEmptyCount := 0
	for _, header := range row[:min(len(row), maxColumns)] {
		c := newColumn(header)
		if c.header != "" {
			nonEmptyCount++
		}
		if c.kind != columnOther {
			knownCount++
		}
		columns = append(columns, c)
	}
	if nonEmptyCount < 2 || isHexNumber(row[0]) {
		return nil, 0
	}
	return columns, knownCount
}

func isInteger(cell string) bool {
	_, ok := parseInteger(cell)
	return ok
}

// detectHexColumn reports whether t has hex numbers. It can reclassify an ID, name or first column as columnHex.
func (t *keyTable) detectHexColumn() bool {
	if t.hasColumn(columnY) && t.computeMatchRatio(t.findColumn(columnX), isInteger) > 0 ||
		t.hasColumn(columnLayout) && t.hasColumn(columnHex) {
		return true
	}
	if t.hasColumn(columnHex) {
		return t.computeMatchRatio(t.findColumn(columnHex), numericPrefixPattern.MatchString) > 0
	}
	for i, c := range t.columns {
		if (c.kind == columnID || c.kind == columnName || c.kind == columnOther && i == 0) &&
			t.computeMatchRatio(i, isHexNumber) > 0.5 {
			t.columns[i].kind = columnHex
			return true
		}
	}
	return false
}

// inferColumns classifies the columns of headerless rows by content. The first column must contain hex numbers.
func inferColumns(rows [][]string) (keyTable, bool) {
	first := slices.IndexFunc(rows[:min(len(rows), maxPreambleRows)], func(row []string) bool {
		return len(row) > 1 && isHexNumber(row[0])
	})
	if first < 0 {
		return keyTable{}, false
	}
	t := keyTable{[]column{{kind: columnHex}}, rows[first:], first + 1, rows[:first]}
	t.padColumns()
	t.detectTerrainColumn()
	isNameLike := func(cell string) bool { return !isSentence(cell) && strings.ToLower(cell) != cell }
	if i := t.findColumn(columnOther); i >= 0 && t.computeMatchRatio(i, isNameLike) == 1 {
		t.columns[i].kind = columnName
	}
	for i := range t.columns {
		if t.columns[i].kind == columnOther {
			t.columns[i].kind = columnNotes
		}
	}
	return t, t.computeMatchRatio(0, isHexNumber) > 0.5
}

// padColumns adds headerless columns up to the width of the widest row.
func (t *keyTable) padColumns() {
	for _, row := range t.rows {
		for len(t.columns) < min(len(row), maxColumns) {
			t.columns = append(t.columns, column{})
		}
	}
}

// detectTerrainColumn reclassifies the first column that is mostly terrain, if t has no columnTerrain.
func (t *keyTable) detectTerrainColumn() (header string, found bool) {
	isTerrain := func(cell string) bool {
		terrain := parseTerrain(cell)
		return terrain.Terrain != model.TerrainUnset && terrain.partialMatch == ""
	}
	for i, c := range t.columns {
		if !t.hasColumn(columnTerrain) && (c.kind == columnOther || c.kind == columnLocationKind) && !c.hasSecretHeader &&
			t.computeMatchRatio(i, isTerrain) >= 0.5 {
			t.columns[i].kind = columnTerrain
			return c.header, true
		}
	}
	return "", false
}

func (t *keyTable) findColumn(kind columnKind) int {
	return slices.IndexFunc(t.columns, func(c column) bool { return c.kind == kind })
}

func (t *keyTable) hasColumn(kind columnKind) bool { return t.findColumn(kind) >= 0 }

// computeMatchRatio returns the fraction of the non-empty sampled cells in column that satisfy predicate.
func (t *keyTable) computeMatchRatio(column int, predicate func(cell string) bool) float64 {
	nonEmptyCount, matchCount := 0, 0
	for _, row := range t.rows[:min(len(t.rows), sampleRowCount)] {
		if cell := tabular.GetCell(row, column); !isPlaceholder(cell) {
			nonEmptyCount++
			if predicate(cell) {
				matchCount++
			}
		}
	}
	return float64(matchCount) / float64(max(nonEmptyCount, 1))
}

// isSentence reports whether cell is prose, as opposed to a name.
func isSentence(cell string) bool {
	wordCount := len(strings.Fields(cell))
	return wordCount > 6 || wordCount > 2 && strings.ContainsAny(cell[len(cell)-1:], ".!?")
}

// markdownSyntaxPattern matches emphasis, and captures the title of a wiki link that displays its whole target.
var markdownSyntaxPattern = regexp.MustCompile("\\*+|__|`|(!\\[\\[)|\\[\\[([^\\[\\]|#^/]*)\\]\\]")

// joinSplitLinks rejoins the cells of row that the unescaped pipe of a wiki link has split.
func joinSplitLinks(row []string) []string {
	var cells []string
	for start, end := 0, 0; start < len(row); start = end {
		end = start + 1
		isOpen := strings.LastIndex(row[start], "[[") > strings.LastIndex(row[start], "]]")
		for isOpen && end < len(row) && strings.Contains(row[end], "]]") {
			isOpen = strings.LastIndex(row[end], "[[") > strings.LastIndex(row[end], "]]")
			end++
		}
		cells = append(cells, strings.Join(row[start:end], "|"))
	}
	return cells
}

// parseMarkdownSheets returns the tables in a Markdown document, concatenating those with identical header rows.
func parseMarkdownSheets(text string) []tabular.Sheet {
	var sheets []tabular.Sheet
	indexByHeader := map[string]int{}
	for _, rows := range tabular.ParseMarkdownTables(text) {
		for rowIndex, row := range rows {
			rows[rowIndex] = joinSplitLinks(row)
			for i, cell := range rows[rowIndex] {
				rows[rowIndex][i] = strings.ReplaceAll(markdownSyntaxPattern.ReplaceAllString(cell, "$1$2"), "<br>", "\n")
			}
		}
		name := strings.Join(rows[0], ", ")
		if i, ok := indexByHeader[name]; ok {
			sheets[i].Rows = append(sheets[i].Rows, rows[1:]...)
		} else {
			indexByHeader[name] = len(sheets)
			sheets = append(sheets, tabular.Sheet{Name: name, Rows: rows})
		}
	}
	return sheets
}
