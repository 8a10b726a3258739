package mapfile

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"trackless/engine/format/tabular"
	"trackless/engine/format/warning"
	"trackless/engine/hex"
	"trackless/engine/model"
)

const (
	svgSourceMarker = "<!-- Source"
	// maxStatementBytes is the maximum length of a line that describes a hex or a route.
	maxStatementBytes = 64 << 10
)

// waypointPattern matches 0312, 03-12 or 03.12, an optional level, and the hyphen before the next waypoint.
var waypointPattern = regexp.MustCompile(`^(?:(-?\d+)\.(-?\d+)(?:\.(\d\d+))?|(-?\d\d)(-?\d\d)(\d\d)?)(?:-|$)`)

// statement is a line that starts with waypoints: one for a hex, several for a route.
type statement struct {
	points []hex.Hex
	// level is the z coordinate of the points, or -1 if they differ.
	level     int
	arguments string
}

func parseStatement(line string) (statement, bool) {
	head, rest := cutFirstWord(line)
	s := statement{arguments: rest}
	for head != "" {
		match := waypointPattern.FindStringSubmatch(head)
		if match == nil {
			return statement{}, false
		}
		level, _ := strconv.Atoi(match[3] + match[6])
		if len(s.points) == 0 {
			s.level = level
		} else if level != s.level {
			s.level = -1
		}
		s.points = append(s.points, parseCoordinates(match[1]+match[4], match[2]+match[5]))
		head = head[len(match[0]):]
	}
	return s, len(s.points) > 0
}

func cutFirstWord(line string) (first, rest string) {
	line = strings.TrimSpace(line)
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		return line[:i], strings.TrimSpace(line[i:])
	}
	return line, ""
}

// isTextMapperSource reports whether the first lines of text include more statements than table rows.
func isTextMapperSource(text string) bool {
	statementCount, rowCount := 0, 0
	for line := range strings.Lines(text) {
		line = line[:min(len(line), 1024)]
		first, rest := cutFirstWord(line)
		s, isStatement := parseStatement(line)
		isTabSeparated := strings.HasPrefix(line, first+"\t")
		switch {
		case first == "include" && strings.HasSuffix(rest, ".txt"),
			len(s.points) > 1 && parseRouteKind(rest) != model.CrossCountry:
			return true
		case isStatement && rest != "" && !isTabSeparated && !strings.ContainsAny(rest[:1], ",;|"):
			statementCount++
		case isTabSeparated || strings.ContainsAny(first, ",;|"):
			rowCount++
		}
		if statementCount+rowCount > 1000 {
			break
		}
	}
	return statementCount > rowCount
}

// findFencedMaps returns the Markdown code blocks that contain Text Mapper source.
func findFencedMaps(text string) []string {
	var blocks []string
	blockStart, offset := -1, 0
	for line := range strings.Lines(text) {
		if fence := strings.TrimSpace(line); strings.HasPrefix(fence, "```") || strings.HasPrefix(fence, "~~~") {
			if blockStart < 0 {
				blockStart = offset + len(line)
			} else {
				blocks = append(blocks, text[blockStart:offset])
				blockStart = -1
			}
		}
		offset += len(line)
	}
	return slices.DeleteFunc(blocks, func(block string) bool { return !isTextMapperSource(block) })
}

// extractSVGSource returns the source that Text Mapper embeds as a comment in its SVG output.
func extractSVGSource(svg string) string {
	_, source, _ := strings.Cut(svg, svgSourceMarker)
	source, _, _ = strings.Cut(source, "-->")
	return strings.ReplaceAll(source, "&#45;", "-")
}

// textMapperFile is the statements of a Text Mapper file, grouped by kind.
type textMapperFile struct {
	hexes, lines      []statement
	includes, options []string
	waypointCount     int
}

func (b *mapBuilder) readTextMapper(text string) error {
	b.Format = "Text Mapper"
	b.LayoutStated = true
	file, err := b.parseTextMapperFile(text)
	if err != nil {
		return err
	}
	if err := file.validateContent(); err != nil {
		return err
	}
	b.Layout = file.getLayout()
	for _, include := range file.includes {
		if !isInList(include, "gnomeyland.txt,default.txt,apocalypse.txt,bright.txt,gazetteer.txt") {
			b.warnings.AddExample("Included files, not opened; paste in any hexes that they hold", include)
		}
	}
	minLevel := slices.MinFunc(file.hexes, func(x, y statement) int { return cmp.Compare(x.level, y.level) }).level
	isOnOtherLevel := func(s statement) bool { return s.level != minLevel }
	hexes, lines := slices.DeleteFunc(file.hexes, isOnOtherLevel), slices.DeleteFunc(file.lines, isOnOtherLevel)
	b.warnings.AddCount("Hexes and lines on other levels, left out", len(file.hexes)+len(file.lines)-len(hexes)-len(lines))
	if err := b.addHexStatements(hexes); err != nil {
		return err
	}
	for _, line := range lines {
		if err := b.addLineStatement(line); err != nil {
			return err
		}
	}
	return nil
}

func (b *mapBuilder) parseTextMapperFile(text string) (textMapperFile, error) {
	var file textMapperFile
	if strings.Count(text, "\n") > tabular.MaxRows {
		return file, model.ErrTextMapperLineCount
	}
	lineNumber := 0
	for line := range strings.Lines(text) {
		lineNumber++
		first, rest := cutFirstWord(line)
		switch {
		case first == "include":
			file.includes = append(file.includes, path.Base(rest))
		case first == "option":
			file.options = append(file.options, rest)
		case strings.IndexAny(strings.TrimPrefix(first, "-"), "0123456789") != 0:
			// Styles, icons and comments do not affect travel.
		case len(line) > maxStatementBytes:
			return file, model.ErrTextMapperLineLength.With(lineNumber, maxStatementBytes>>10)
		default:
			if err := b.addStatement(&file, line); err != nil {
				return file, err
			}
		}
	}
	return file, nil
}

func (b *mapBuilder) addStatement(file *textMapperFile, line string) error {
	s, ok := parseStatement(line)
	switch outOfRangeIndex := slices.IndexFunc(s.points, func(h hex.Hex) bool { return !isInCoordinateRange(h) }); {
	case !ok:
		b.warnings.AddExample("Lines left out because their hex number is not written as 0304 or 03.04", line)
	case outOfRangeIndex >= 0:
		return newOutOfRangeError(s.points[outOfRangeIndex])
	case len(s.points) > 1:
		file.lines = append(file.lines, s)
		if file.waypointCount += len(s.points); file.waypointCount > maxRouteLength {
			return model.ErrImportRouteLimit
		}
	default:
		// A hex can have several statements, so this limit is higher than MaxHexes.
		if file.hexes = append(file.hexes, s); len(file.hexes) > 3*model.MaxHexes {
			return model.ErrImportHexLimit
		}
	}
	return nil
}

func (file textMapperFile) validateContent() error {
	switch {
	case slices.Contains(file.includes, "gridmapper.txt"):
		return model.ErrSquareGrid
	case slices.Contains(file.includes, "traveller.txt"):
		return model.ErrTravellerMap
	case len(file.hexes) == 0 && len(file.includes) > 0:
		return model.ErrTextMapperInclude.With(warning.FormatExcerpt(file.includes[0]))
	case len(file.hexes) == 0:
		return model.ErrNoHexesInFile
	}
	return file.rejectProse()
}

func (file textMapperFile) getLayout() hex.Layout {
	isPointy, isOdd := slices.Contains(file.options, "horizontal"), slices.Contains(file.options, "swap-even-odd")
	switch {
	case isPointy && isOdd:
		return hex.PointyOdd
	case isPointy:
		return hex.PointyEven
	case isOdd:
		return hex.FlatOdd
	}
	return hex.FlatEven
}

func (b *mapBuilder) addLineStatement(s statement) error {
	word, _ := cutFirstWord(s.arguments)
	line := parseAttributes(s.arguments)
	kind, ok := b.classifyLine(word, line.isMarkedSecret() || hasSecretKeyword(line.name))
	if !ok {
		return nil
	}
	if line.name != "" {
		b.warnings.AddExample("Names of roads and rivers, left out", line.name)
	}
	path := []hex.Hex{s.points[0]}
	for _, target := range s.points[1:] {
		current := path[len(path)-1]
		if err := b.reserveRouteLength(float64(b.Layout.GetDistance(current, target))); err != nil {
			return err
		}
		for current != target {
			current = findNextHex(b.Layout, current, target)
			path = append(path, current)
		}
	}
	b.addRoutePath(kind, path)
	return nil
}

// findNextHex reproduces Text Mapper's line algorithm, so that a route crosses the same hexes as in its image.
// It returns the neighbour whose offset coordinates are nearest to target, breaking ties clockwise from north-west.
func findNextHex(layout hex.Layout, from, target hex.Hex) hex.Hex {
	best := from
	bestScore := -1
	for turn := range 6 {
		next := layout.GetNeighbor(from, hex.Face(5).Turn(turn))
		colDelta, rowDelta := next.Col-target.Col, next.Row-target.Row
		if score := colDelta*colDelta + rowDelta*rowDelta; bestScore < 0 || score < bestScore {
			best = next
			bestScore = score
		}
	}
	return best
}
