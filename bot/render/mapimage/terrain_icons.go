package mapimage

import "math"

// iconPosition is the center and radius of an icon in a hex of radius 1.
type iconPosition struct {
	center point
	scale  float64
}

// isLandform reports whether the icon of k is a landform, which is drawn at a larger scale.
func (k tileKind) isLandform() bool {
	return k == mountains || k == hills || k == badlands || k == desert
}

// listIconPositions returns icon positions in back-to-front order. The top of the hex is reserved for its coordinate
// label.
func (g *grid) listIconPositions(kind tileKind, iconLayout int) []iconPosition {
	switch {
	case kind.isLandform():
		return [...][]iconPosition{
			{{point{0.3, 0.06}, 0.33}, {point{-0.14, 0.17}, 0.46}},
			{{point{-0.3, 0.05}, 0.33}, {point{0.13, 0.18}, 0.46}},
			{{point{0.02, 0.02}, 0.4}, {point{-0.33, 0.27}, 0.28}, {point{0.28, 0.34}, 0.29}},
		}[iconLayout]
	case (kind == forest || kind == jungle) && g.radius >= 40:
		return [...][]iconPosition{
			{
				{point{-0.03, -0.1}, 0.24}, {point{-0.47, 0.02}, 0.23}, {point{0.44, 0.03}, 0.25}, {point{-0.2, 0.42}, 0.26},
				{point{0.22, 0.45}, 0.23},
			},
			{
				{point{-0.24, -0.08}, 0.25}, {point{0.24, -0.1}, 0.23}, {point{-0.46, 0.26}, 0.21}, {point{0.44, 0.26}, 0.22},
				{point{0, 0.42}, 0.28},
			},
			{{point{0.1, -0.08}, 0.26}, {point{-0.38, 0}, 0.26}, {point{0.46, 0.2}, 0.23}, {point{-0.06, 0.44}, 0.27}},
		}[iconLayout]
	case kind == water || kind == fog:
		return [...][]iconPosition{
			{{point{-0.18, 0}, 0.26}, {point{0.2, 0.32}, 0.26}},
			{{point{0.2, 0.02}, 0.26}, {point{-0.16, 0.34}, 0.26}},
			{{point{0, 0.16}, 0.28}},
		}[iconLayout]
	default:
		return [...][]iconPosition{
			{{point{-0.35, 0.02}, 0.26}, {point{0.35, 0}, 0.24}, {point{0.02, 0.42}, 0.27}},
			{{point{0.02, -0.06}, 0.26}, {point{-0.33, 0.32}, 0.25}, {point{0.31, 0.36}, 0.24}},
			{{point{-0.26, -0.02}, 0.27}, {point{0.38, 0.12}, 0.24}, {point{-0.08, 0.45}, 0.24}},
		}[iconLayout]
	}
}

// buildTerrainIcon returns the icon for kind, with a radius of about 1. For some kinds, the parity of variant
// selects the icon.
func buildTerrainIcon(kind tileKind, variant int) drawing {
	isOdd := variant%2 == 1
	switch kind {
	case plains:
		return strokeLines(kind.getShade(), 0.13,
			newCurve(-0.2, 0.4, -0.3, 0, -0.6, -0.15),
			newCurve(0, 0.4, -0.02, -0.1, 0.1, -0.45),
			newCurve(0.2, 0.4, 0.3, 0.1, 0.6, 0),
		)
	case farmland:
		return buildField(isOdd)
	case scrub:
		return buildBush()
	case forest:
		return buildTree(isOdd)
	case jungle:
		return buildPalm(isOdd)
	case hills:
		return buildHill()
	case mountains:
		return buildPeak()
	case swamp:
		return buildReeds()
	case desert:
		return buildDune()
	case badlands:
		return buildMesa()
	case tundra:
		return buildFrost(isOdd)
	case water:
		return strokeLines(
			kind.getShade(), 0.11, newCurve(-1, 0.1, -0.65, 0.15, -0.5, -0.15, 0, 0.4, 0.5, -0.15, 0.65, 0.15, 1, 0.1),
		)
	case fog:
		return strokeLines(kind.getLight(), 0.26, newPolyline(-0.5, -0.22, 0.9, -0.22), newPolyline(-0.9, 0.22, 0.4, 0.22))
	case unsetTerrain:
		return fillShape(kind.getShade(), newCircle(0, 0, 0.14))
	default:
		return nil
	}
}

func buildField(isOdd bool) drawing {
	furrows := []polyline{
		newPolyline(-0.45, -0.22, 0.65, -0.22), newPolyline(-0.55, 0.02, 0.55, 0.02), newPolyline(-0.65, 0.26, 0.45, 0.26),
	}
	if isOdd {
		furrows = []polyline{
			newPolyline(-0.35, -0.3, -0.58, 0.3), newPolyline(-0.04, -0.3, -0.27, 0.3), newPolyline(0.27, -0.3, 0.04, 0.3),
			newPolyline(0.58, -0.3, 0.35, 0.3),
		}
	}
	plot := newPolyline(-0.65, -0.55, 1.05, -0.55, 0.65, 0.55, -1.05, 0.55)
	return stackDrawings(
		outlineShape(farmland.getLight(), farmland.getShade(), 0.09, plot),
		strokeLines(farmland.getShade(), 0.11, furrows...),
	)
}

func buildBush() drawing {
	leaves := newCurve(-0.6, 0.35, -0.9, -0.15, -0.35, -0.12, -0.05, -0.75, 0.3, -0.15, 0.85, -0.2, 0.6, 0.35)
	return stackDrawings(
		outlineShape(scrub.getShade(), scrub.getDark(), 0.08, leaves),
		strokeLines(scrub.getDark(), 0.08, newPolyline(-0.9, 0.35, 0.9, 0.35)),
	)
}

func buildTree(broadleaf bool) drawing {
	const kind = forest
	crown := newPolyline(0, -1.1, 0.45, -0.3, 0.25, -0.3, 0.68, 0.55, -0.68, 0.55, -0.25, -0.3, -0.45, -0.3)
	shadow := newPolyline(0, -1.1, 0.45, -0.3, 0.25, -0.3, 0.68, 0.55, 0.05, 0.55)
	if broadleaf {
		crown = newCurve(0, 0.5, -0.95, 0.55, -0.62, -0.2, -0.6, -0.9, 0, -0.88, 0.6, -0.9, 0.62, -0.2, 0.95, 0.55, 0, 0.5)
		shadow = newCurve(-0.3, 0.48, 0.45, 0.1, 0.3, -0.8, 0.6, -0.7, 0.62, -0.2, 0.95, 0.55, 0, 0.5)
	}
	return stackDrawings(
		strokeLines(kind.getDark(), 0.17, newPolyline(0, 0.4, 0, 0.9)),
		shadeShape(kind, crown, shadow),
		strokeLines(kind.getDark(), 0.08, crown.closePath()),
	)
}

func shadeShape(kind tileKind, body, shadow polyline) drawing {
	return stackDrawings(fillShape(kind.getLight(), body), fillShape(kind.getShade(), shadow))
}

func buildPalm(leansLeft bool) drawing {
	lean := 0.2
	if leansLeft {
		lean = -0.2
	}
	d := strokeLines(jungle.getDark(), 0.14, newCurve(-lean, 0.95, -lean, 0.2, 0, -0.35))
	for _, tip := range []point{{-0.8, 0.25}, {0.8, 0.25}, {-0.9, -0.5}, {0.9, -0.5}, {lean * 1.5, -1.05}} {
		base := point{0, -0.35}
		center := base.interpolateTo(tip, 0.5)
		bulge := tip.subtractVector(base).getNormal().scaleBy(-math.Copysign(0.5, tip.x))
		upper, lower := center.addVector(bulge), center.subtractVector(bulge.scaleBy(0.2))
		frond := newCurve(base.x, base.y, upper.x, upper.y, tip.x, tip.y, lower.x, lower.y, base.x, base.y)
		d = append(d, outlineShape(jungle.getLight(), jungle.getDark(), 0.07, frond)...)
	}
	return d
}

func buildHill() drawing {
	slope := newCurve(-1, 0.4, -0.5, -0.42, -0.05, -0.42, 0.45, -0.42, 1, 0.4)
	shadow := newCurve(-0.05, -0.42, 0.45, -0.42, 1, 0.4, 0.6, 0.4, 0.3, 0.4, 0.4, -0.15, -0.05, -0.42)
	return stackDrawings(shadeShape(hills, slope, shadow), strokeLines(hills.getDark(), 0.06, slope))
}

func buildPeak() drawing {
	ridge := newPolyline(-1, 0.65, -0.52, -0.12, -0.38, -0.05, 0, -0.95, 0.42, -0.15, 0.55, -0.2, 1, 0.65)
	shadow := newPolyline(0, -0.95, 0.42, -0.15, 0.55, -0.2, 1, 0.65, 0.25, 0.65, -0.02, 0.2, 0.12, -0.1, -0.06, -0.4)
	return stackDrawings(shadeShape(mountains, ridge, shadow), strokeLines(mountains.getDark(), 0.06, ridge))
}

func buildReeds() drawing {
	return stackDrawings(
		strokeLines(swamp.getLight(), 0.2, newPolyline(-0.9, 0.45, 0.9, 0.45), newPolyline(-0.4, 0.75, 0.5, 0.75)),
		strokeLines(swamp.getDark(), 0.08,
			newPolyline(-0.65, 0.4, 0.65, 0.4), newPolyline(0, 0.4, 0, -0.7),
			newCurve(-0.22, 0.4, -0.28, -0.05, -0.6, -0.3), newCurve(0.22, 0.4, 0.28, 0, 0.6, -0.2)),
		strokeLines(swamp.getDark(), 0.22, newPolyline(0, -0.3, 0, -0.62)),
	)
}

func buildDune() drawing {
	crest := newCurve(-1, 0.3, -0.4, 0.15, 0.1, -0.35, 0.5, 0.15, 1, 0.3)
	shadow := newCurve(0.1, -0.35, 0.5, 0.15, 1, 0.3, 0.4, 0.42, -0.15, 0.38, 0.25, 0.1, 0.1, -0.35)
	return stackDrawings(shadeShape(desert, crest, shadow), strokeLines(desert.getDark(), 0.045, crest))
}

func buildMesa() drawing {
	rim := newPolyline(-1, 0.5, -0.6, 0.15, -0.5, -0.5, 0.15, -0.5, 0.22, -0.22, 0.52, -0.22, 0.6, 0.18, 1, 0.5)
	shadow := newPolyline(-0.02, -0.5, 0.15, -0.5, 0.22, -0.22, 0.52, -0.22, 0.6, 0.18, 1, 0.5, 0.25, 0.5, 0.05, 0.15)
	return stackDrawings(
		shadeShape(badlands, rim, shadow),
		strokeLines(badlands.getShade(), 0.06, newPolyline(-0.5, -0.22, 0, -0.22), newPolyline(-0.55, 0.1, 0.1, 0.1)),
		strokeLines(badlands.getDark(), 0.06, rim),
	)
}

func buildFrost(drift bool) drawing {
	if drift {
		snow := newCurve(-0.9, 0.25, -0.35, -0.4, 0.15, 0.05, 0.5, -0.15, 0.9, 0.25)
		return stackDrawings(fillShape(tundra.getLight(), snow), strokeLines(tundra.getShade(), 0.11, snow))
	}
	var d drawing
	for arm := range 3 {
		tip := convertPolar(0.55, float64(arm)/6)
		d = append(d, strokeLines(tundra.getShade(), 0.14, polyline{tip, tip.scaleBy(-1)})...)
	}
	return d
}

// buildHatching returns diagonal lines that cover a hex of radius 1.
func buildHatching() drawing {
	var d drawing
	for x := -2.0; x <= 2; x += 0.25 {
		d = append(d, strokeLines(offMap.getShade(), 0.05, newPolyline(x-1, 1, x+1, -1))...)
	}
	return d
}
