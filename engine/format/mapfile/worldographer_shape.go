package mapfile

import (
	"math"
	"strings"

	"trackless/engine/hex"
	"trackless/engine/model"
)

const (
	// hexSize is the width and height of a hex in file coordinates, at every zoom level.
	hexSize = 300
	// samplesPerHex is the number of points sampled per hex of a curve's length.
	samplesPerHex = 8
)

type wxxShape struct {
	wxxObject
	Type   string     `xml:"type,attr"`
	Level  string     `xml:"currentShapeViewLevel,attr"`
	Color  string     `xml:"strokeColor,attr"`
	Points []wxxPoint `xml:"p"`
}

type wxxPoint struct {
	// Type is "m" for move-to, "c" for curve-to with control points, and "" for line-to.
	Type string `xml:"type,attr"`
	X    string `xml:"x,attr"`
	Y    string `xml:"y,attr"`
	X1   string `xml:"cx1,attr"`
	Y1   string `xml:"cy1,attr"`
	X2   string `xml:"cx2,attr"`
	Y2   string `xml:"cy2,attr"`
}

type point struct{ x, y float64 }

func parsePoint(x, y string) point { return point{parseFloatOrNaN(x), parseFloatOrNaN(y)} }

func (p point) interpolateTo(q point, t float64) point {
	return point{p.x + (q.x-p.x)*t, p.y + (q.y-p.y)*t}
}

func (p point) distanceTo(q point) float64 { return math.Hypot(q.x-p.x, q.y-p.y) }

// bezierCurve is a cubic Bézier curve: its start, two control points and its end.
type bezierCurve [4]point

func (c bezierCurve) evaluateAt(t float64) point {
	first, second, third := c[0].interpolateTo(c[1], t), c[1].interpolateTo(c[2], t), c[2].interpolateTo(c[3], t)
	return first.interpolateTo(second, t).interpolateTo(second.interpolateTo(third, t), t)
}

// estimateLength returns an upper bound on the curve's length, in hexes.
func (c bezierCurve) estimateLength() float64 {
	return (c[0].distanceTo(c[1]) + c[1].distanceTo(c[2]) + c[2].distanceTo(c[3])) / hexSize
}

// findHexAt returns the hex that contains p, and whether it has a tile.
func (w *worldographerReader) findHexAt(p point) (hex.Hex, bool) {
	if !p.isInRange() {
		return hex.Hex{}, false
	}
	h := w.findNearestHex(p)
	return h, w.hasTile(h)
}

func (p point) isInRange() bool { return p.distanceTo(point{}) < hexSize*maxCoordinate }

func (w *worldographerReader) findNearestHex(p point) hex.Hex {
	// The offset keeps a stroke that runs along an edge on one side of that edge.
	x, y := (p.x+0.3)/hexSize-0.5, (p.y+0.1)/hexSize-0.5
	if w.gridLayout.IsPointy() {
		return w.applyNumberingOffset(w.gridLayout.GetHexAt(x*math.Sqrt(3), y*2))
	}
	return w.applyNumberingOffset(w.gridLayout.GetHexAt(x*2, y*math.Sqrt(3)))
}

// stroke is one continuous line, as the sequence of hexes that it crosses.
type stroke struct {
	kind model.Route
	path []hex.Hex
}

func (w *worldographerReader) readShapes() error {
	var strokes []stroke
	for _, shape := range w.file.Shapes {
		if kind, ok := w.classifyShape(shape); ok {
			traced, err := w.traceStrokes(kind, shape.Points)
			if err != nil {
				return err
			}
			strokes = append(strokes, traced...)
		}
	}
	// A road often consists of many strokes, so simplifyPath must keep junctions and visible locations.
	anchors := map[hex.Hex]bool{}
	for _, s := range strokes {
		anchors[s.path[0]], anchors[s.path[len(s.path)-1]] = true, true
	}
	for _, location := range w.Locations {
		// A bend towards a hidden location would reveal it.
		anchors[location.Hex] = anchors[location.Hex] || location.Visibility != model.Hidden
	}
	for _, s := range strokes {
		w.addRoutePath(s.kind, simplifyPath(w.Layout, s.path, anchors))
	}
	return nil
}

func (w *worldographerReader) classifyShape(s wxxShape) (model.Route, bool) {
	switch isSecret := w.isSecret(s.wxxObject); {
	case s.Type != "Path":
		w.warnings.AddExample("Areas and other shapes that are not lines, left out", s.Tags)
	case w.isOtherLevel(s.Level):
		w.warnings.AddExample("Things drawn at another zoom level, left out", s.Tags)
	case s.Tags == "" && !isSecret && isRiverColor(s.Color):
		w.warnings.AddCount("Lines with no tag, read as rivers by their colour", 1)
		return model.River, true
	default:
		return w.classifyLine(s.Tags, isSecret)
	}
	return model.CrossCountry, false
}

// isRiverColor reports whether color, comma-separated RGBA components, is Worldographer's river preset.
func isRiverColor(color string) bool {
	parts := strings.SplitN(color+",,", ",", 4)
	red, green, blue := parseFloatOrNaN(parts[0]), parseFloatOrNaN(parts[1]), parseFloatOrNaN(parts[2])
	return math.Abs(red-0.55)+math.Abs(green-0.70)+math.Abs(blue-0.85) < 0.03
}

func (w *worldographerReader) traceStrokes(kind model.Route, points []wxxPoint) ([]stroke, error) {
	var strokes []stroke
	var current point
	for i, p := range points {
		to := parsePoint(p.X, p.Y)
		if i == 0 || p.Type == "m" {
			current = to
			strokes = append(strokes, stroke{kind: kind})
		}
		c := bezierCurve{current, current.interpolateTo(to, 1.0/3), current.interpolateTo(to, 2.0/3), to}
		if i > 0 && p.Type == "c" {
			c[1], c[2] = parsePoint(p.X1, p.Y1), parsePoint(p.X2, p.Y2)
		}
		if !to.isInRange() || math.IsNaN(c.estimateLength()) {
			return nil, model.ErrCorruptWorldographerFile
		}
		if err := w.reserveRouteLength(c.estimateLength()); err != nil {
			return nil, err
		}
		last := &strokes[len(strokes)-1]
		last.path = w.appendCurveHexes(last.path, c)
		current = to
	}
	return strokes, nil
}

// appendCurveHexes appends to path the hexes that c crosses.
func (w *worldographerReader) appendCurveHexes(path []hex.Hex, c bezierCurve) []hex.Hex {
	sampleCount := int(c.estimateLength()*samplesPerHex) + 1
	for i := range sampleCount + 1 {
		h := w.findNearestHex(c.evaluateAt(float64(i) / float64(sampleCount)))
		if len(path) == 0 {
			path = append(path, h)
		} else if last := path[len(path)-1]; h != last {
			path = append(path, w.Layout.TraceLine(last, h)[1:]...)
		}
	}
	return path
}

// simplifyPath removes each hex whose predecessor and successor are adjacent or equal, unless it is in anchors.
func simplifyPath(layout hex.Layout, path []hex.Hex, anchors map[hex.Hex]bool) []hex.Hex {
	var result []hex.Hex
	for _, h := range path {
		if n := len(result); n >= 2 && !anchors[result[n-1]] && layout.GetDistance(result[n-2], h) <= 1 {
			result = result[:n-1]
		}
		if len(result) == 0 || result[len(result)-1] != h {
			result = append(result, h)
		}
	}
	return result
}
