package mapimage

import (
	"slices"

	"trackless/engine/model"
)

// getLocationRank returns the display priority of kind, or -1 if kind is unknown.
func getLocationRank(kind model.LocationKind) int {
	return slices.Index([]model.LocationKind{
		model.Site, model.Lair, model.Cave, model.Ruin, model.Shrine, model.Inn, model.Tower, model.Wonder,
		model.Village, model.Stronghold, model.Town, model.City,
	}, kind)
}

// minIconRadius is the smallest radius at which a location icon is legible.
const minIconRadius = 7

func (s *renderState) getLocationSprite(kind model.LocationKind, hidden bool, radius int) *sprite {
	key := spriteKey{kind: locationSprite, size: uint8(radius), id: int32(getLocationRank(kind))}
	if hidden {
		key.style = 1
	}
	return s.sprites.getOrBuild(key, func() *sprite {
		var d drawing
		switch {
		case radius < minIconRadius && hidden:
			d = outlineShape(offWhite, black, 0.25, newCircle(0, 0, 0.65))
		case radius < minIconRadius:
			d = outlineShape(black, offWhite, 0.25, newCircle(0, 0, 0.8))
		case hidden:
			d = stackDrawings(buildDashedRing(), buildLocationIcon(kind).applyTransform(0.68, point{}))
		default:
			d = buildLocationIcon(kind).addHalo(0.1)
		}
		return d.rasterizeScaled(float64(radius))
	})
}

// buildDashedRing returns the ring that marks a hidden location.
func buildDashedRing() drawing {
	d := fillShape(offWhite, newCircle(0, 0, 1.1))
	const dashCount = 10
	for i := range dashCount {
		d = append(d, strokeLines(black, 0.11, sampleCurve(3, func(t float64) point {
			return convertPolar(1, (float64(i)+t*0.45)/dashCount)
		}))...)
	}
	return d
}

func outlineInBlack(color colorIndex, points polyline) drawing {
	return outlineShape(color, black, 0.085, points)
}

func buildHouse(x, bottom, halfWidth float64) drawing {
	return stackDrawings(
		outlineInBlack(offWhite, newRectangle(-0.8, -1, 0.8, 0)),
		outlineInBlack(brickRed, newPolyline(-1.1, -1, 0, -2, 1.1, -1)),
		buildDoor(0, 0.22),
	).applyTransform(halfWidth, point{x, bottom}).setLineWidth(0.085)
}

// setLineWidth sets the width of every line in d, in place, and returns d.
func (d drawing) setLineWidth(width float64) drawing {
	for i := range d {
		if d[i].width > 0 {
			d[i].width = width
		}
	}
	return d
}

func buildDoor(bottom, halfWidth float64) drawing {
	arch := newCurve(-1, 0, -1, -1, -1, -1.6, -1, -2.7, 0, -2.7, 1, -2.7, 1, -1.6, 1, -1, 1, 0)
	return fillShape(black, arch).applyTransform(halfWidth, point{0, bottom})
}

func buildSpire(x, eaves, halfWidth, bottom float64) drawing {
	return stackDrawings(
		outlineInBlack(offWhite, newRectangle(x-halfWidth, eaves, x+halfWidth, bottom)),
		outlineInBlack(brickRed, newPolyline(x-halfWidth*1.3, eaves, x, eaves-halfWidth*2.2, x+halfWidth*1.3, eaves)),
		strokeLines(black, 0.11, newPolyline(x, eaves+0.2, x, eaves+0.32)),
	)
}

// buildBattlement returns a wall with merlonCount merlons.
func buildBattlement(left, top, right, bottom float64, merlonCount int) drawing {
	points := newPolyline(right, bottom, left, bottom)
	step := (right - left) / float64(2*merlonCount-1)
	for i := range 2*merlonCount - 1 {
		x, y := left+step*float64(i), top+0.17*float64(i%2)
		points = append(points, point{x, y}, point{x + step, y})
	}
	return outlineInBlack(stoneGray, points)
}

func buildPennant(x, bottom float64) drawing {
	return stackDrawings(
		outlineInBlack(brickRed, newPolyline(x, bottom-0.55, x+0.5, bottom-0.4, x, bottom-0.25)),
		strokeLines(black, 0.085, newPolyline(x, bottom, x, bottom-0.55)),
	)
}

// buildLocationIcon returns the icon for kind, with a radius of about 1.
func buildLocationIcon(kind model.LocationKind) drawing {
	switch kind {
	case model.Village:
		return stackDrawings(buildHouse(0.4, 0.4, 0.46), buildHouse(-0.35, 0.7, 0.5))
	case model.Town:
		return stackDrawings(buildSpire(0, -0.4, 0.25, 0.6), buildHouse(-0.55, 0.75, 0.42), buildHouse(0.55, 0.75, 0.42))
	case model.City:
		return stackDrawings(
			buildSpire(-0.6, -0.2, 0.22, 0.5),
			buildSpire(0.6, -0.2, 0.22, 0.5),
			buildSpire(0, -0.45, 0.27, 0.5),
			buildBattlement(-1, 0.2, 1, 0.85, 5),
			buildDoor(0.85, 0.16),
		)
	case model.Stronghold:
		return stackDrawings(
			buildPennant(-0.1, -0.3),
			outlineInBlack(stoneGray, newRectangle(-0.5, -0.2, 0.5, 0.75)),
			buildBattlement(-0.92, -0.5, -0.36, 0.75, 2),
			buildBattlement(0.36, -0.5, 0.92, 0.75, 2),
			buildDoor(0.75, 0.2),
		)
	case model.Tower:
		return stackDrawings(
			outlineInBlack(stoneGray, newPolyline(-0.3, -0.4, 0.3, -0.4, 0.42, 0.88, -0.42, 0.88)),
			buildBattlement(-0.5, -0.9, 0.5, -0.4, 3),
			buildDoor(0.88, 0.15),
			strokeLines(black, 0.12, newPolyline(0, -0.12, 0, 0.08)),
		)
	case model.Inn:
		return stackDrawings(
			strokeLines(black, 0.17, newCurve(0.3, -0.2, 0.85, -0.25, 0.8, 0.15, 0.8, 0.5, 0.3, 0.48)),
			outlineInBlack(gold, newRectangle(-0.6, -0.4, 0.35, 0.75)),
			strokeLines(black, 0.07, newPolyline(-0.3, 0, -0.3, 0.5), newPolyline(0.05, 0, 0.05, 0.5)),
			outlineInBlack(
				offWhite, newCurve(-0.65, -0.3, -0.9, -0.75, -0.4, -0.68, -0.1, -1, 0.15, -0.68, 0.65, -0.75, 0.4, -0.3),
			),
		)
	case model.Shrine:
		return stackDrawings(
			outlineInBlack(offWhite, newRectangle(-0.6, -0.25, 0.6, 0.55)),
			fillShape(black, newRectangle(-0.36, -0.25, -0.12, 0.55)),
			fillShape(black, newRectangle(0.12, -0.25, 0.36, 0.55)),
			outlineInBlack(gold, newPolyline(-0.85, -0.25, 0, -0.85, 0.85, -0.25)),
			outlineInBlack(stoneGray, newRectangle(-0.8, 0.52, 0.8, 0.76)),
		)
	case model.Ruin:
		return stackDrawings(
			outlineInBlack(stoneGray, newPolyline(-0.72, 0.6, -0.72, -0.6, -0.3, -0.6, -0.3, 0.6)),
			outlineInBlack(stoneGray, newPolyline(-0.85, -0.55, -0.85, -0.82, 0.2, -0.82, 0, -0.68, 0.08, -0.55)),
			outlineInBlack(stoneGray, newPolyline(0.25, 0.6, 0.25, -0.18, 0.45, 0.05, 0.67, -0.05, 0.67, 0.6)),
			outlineInBlack(stoneGray, newRectangle(-0.88, 0.55, 0.88, 0.78)),
		)
	case model.Cave:
		return stackDrawings(
			outlineInBlack(stoneGray, newPolyline(-0.98, 0.65, -0.7, -0.2, -0.25, -0.7, 0.3, -0.6, 0.72, -0.15, 0.98, 0.65)),
			buildDoor(0.65, 0.34),
		)
	case model.Lair:
		return buildSkull()
	case model.Wonder:
		return outlineInBlack(gold, newStar(8, 0.95, 0.42))
	default:
		return stackDrawings(
			outlineInBlack(stoneGray, newPolyline(-0.4, 0.7, -0.3, -0.45, 0, -0.85, 0.3, -0.45, 0.4, 0.7)),
			fillShape(black, newStar(2, 0.24, 0.14)),
			strokeLines(black, 0.1, newPolyline(-0.65, 0.72, 0.65, 0.72)),
		)
	}
}

func buildSkull() drawing {
	head := newCurve(-0.4, 0.35, -0.8, 0.2, -0.72, -0.2, -0.65, -0.8, 0, -0.8, 0.65, -0.8, 0.72, -0.2, 0.8, 0.2, 0.4, 0.35)
	return stackDrawings(
		outlineInBlack(offWhite, append(head, point{0.38, 0.75}, point{-0.38, 0.75})),
		fillShape(black, newCircle(-0.3, -0.1, 0.2)),
		fillShape(black, newCircle(0.3, -0.1, 0.2)),
		fillShape(black, newPolyline(0, 0.1, 0.1, 0.32, -0.1, 0.32)),
		strokeLines(black, 0.07, newPolyline(-0.13, 0.52, -0.13, 0.75), newPolyline(0.13, 0.52, 0.13, 0.75)),
	)
}
