package mapfile

import (
	"slices"
	"strings"

	usertext "trackless/engine/text"

	"trackless/engine/format/tabular"
	"trackless/engine/hex"
	"trackless/engine/model"
)

// routeKey identifies one kind of route in one hex.
type routeKey struct {
	kind model.Route
	hex  hex.Hex
}

// keyRoutes holds a key's routes until all its hexes are known.
type keyRoutes struct {
	faces map[routeKey]hex.FaceSet
	// undirected holds the routes given with no direction.
	undirected map[routeKey]bool
	// isBooleanByColumn caches, by column index, whether N means no, as opposed to north.
	isBooleanByColumn map[int]bool
}

func newKeyRoutes() keyRoutes {
	return keyRoutes{map[routeKey]hex.FaceSet{}, map[routeKey]bool{}, map[int]bool{}}
}

func (k *keyReader) readRoutes(h hex.Hex) error {
	for i, c := range k.listRowColumns() {
		cell := tabular.GetCell(k.row, i)
		if c.kind != columnRoute || isPlaceholder(cell) ||
			isNegative(cell) && (!strings.EqualFold(cell, "n") || k.isBooleanColumn(i)) {
			continue
		}
		kind := findRouteKinds(c.header)[0]
		faces, ok := parseFaces(k.Layout, cell)
		switch {
		case !ok && k.isExport:
			return k.newCellErrorAt(i, "some of "+formatFaces(k.Layout, hex.AllFaces))
		case !ok:
			k.addUndirectedRoute(kind, h, cell)
		case !k.omitSecretRoute(cell):
			k.routes.faces[routeKey{kind, h}] |= faces
		}
	}
	return nil
}

func (k *keyReader) isBooleanColumn(column int) bool {
	if _, ok := k.routes.isBooleanByColumn[column]; !ok {
		isYesOrNo := func(cell string) bool { return isInList(normalizeWords(cell), "y,n") }
		k.routes.isBooleanByColumn[column] = !k.isExport && k.computeMatchRatio(column, isYesOrNo) == 1 &&
			k.computeMatchRatio(column, func(cell string) bool { return normalizeWords(cell) == "y" }) > 0
	}
	return k.routes.isBooleanByColumn[column]
}

// addUndirectedRoute records a route through h that has no stated direction.
func (k *keyReader) addUndirectedRoute(kind model.Route, h hex.Hex, cell string) {
	if !k.omitSecretRoute(cell) {
		k.routes.undirected[routeKey{kind, h}] = true
	}
}

// omitSecretRoute reports whether the route in cell must be omitted, and adds a warning if so.
func (k *keyReader) omitSecretRoute(cell string) bool {
	isConditional := containsAnyWord(cell, "no,not,until,unless,if,only,dc") || isProse(usertext.NormalizeLine(cell))
	isSecret := k.secrecy.hidesRoutes || hasSecretKeyword(cell) || isConditional
	if isSecret {
		k.warnings.AddExample("Secret routes and conditional ones, left out because players would see them",
			k.formatRowNumber())
	}
	return isSecret
}

// resolveInnsWithoutTerrain uses the route cells of a key that has no tiles to decide which inns are roadside.
func (k *keyReader) resolveInnsWithoutTerrain() {
	for i := range k.Locations {
		location := &k.Locations[i]
		hasRoute := slices.ContainsFunc(model.ListRouteKinds(), func(kind model.Route) bool {
			route := routeKey{kind, location.Hex}
			return k.routes.faces[route] != 0 || k.routes.undirected[route]
		})
		if location.Visibility == roadsideIfOnRoute && !hasRoute {
			k.warnings.AddExample("Inns made hidden because the key gives them no road; /location edit changes that",
				location.Name)
		}
		resolveInnVisibility(location, hasRoute)
	}
}

func (k *keyReader) applyRoutes() {
	for route, faces := range k.routes.faces {
		if tile, ok := k.Tiles[route.hex]; ok && k.isExport {
			*tile.Routes.Of(route.kind) = faces
			k.Tiles[route.hex] = tile
			continue
		}
		for face := range faces.All() {
			k.AddRoute(route.kind, route.hex, k.Layout.GetNeighbor(route.hex, face))
		}
	}
	for route := range k.routes.undirected {
		for face := range hex.AllFaces.All() {
			if next := k.Layout.GetNeighbor(route.hex, face); k.routes.undirected[routeKey{route.kind, next}] {
				k.AddRoute(route.kind, route.hex, next)
			}
		}
	}
	k.warnings.AddCount("Roads and rivers with no direction that fits the layout, joined to any like them next door",
		len(k.routes.undirected))
}

// parseFaces parses a list of compass directions, such as "N SE".
func parseFaces(layout hex.Layout, cell string) (hex.FaceSet, bool) {
	var faces hex.FaceSet
	for _, word := range splitWords(cell) {
		face := hex.Face(0)
		for face < 6 && !strings.EqualFold(word, string(layout.GetDirection(face))) {
			face++
		}
		if face == 6 {
			return 0, false
		}
		faces = faces.With(face)
	}
	return faces, faces != 0
}

func formatFaces(layout hex.Layout, faces hex.FaceSet) string {
	var directions []string
	for face := range faces.All() {
		directions = append(directions, string(layout.GetDirection(face)))
	}
	return strings.Join(directions, " ")
}
