package mapimage

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/playerview"
)

func TestUnprintableNamesAreListedInLegend(t *testing.T) {
	scene := newPlainsScene(hex.FlatEven)
	longName := strings.Repeat("W", model.MaxNameLength)
	scene.Locations = []playerview.LocationMarker{
		{Name: "東京", Hex: newHex(6, 2)},
		{Name: "القاهرة", Hex: newHex(6, 2), Hidden: true},
		{Name: longName, Hex: newHex(2, 5)},
		{Name: "Москва", Hex: newHex(2, 2)},
		{Name: "E\u0301lan\tof  Αθήνα\n", Hex: newHex(4, 3)},
	}
	scene.Tokens = []playerview.Token{{Hex: newHex(7, 6), Label: "Owls 🦉"}}
	expected := []LegendEntry{
		{1, longName, newHex(2, 5)}, {2, "東京", newHex(6, 2)}, {2, "القاهرة", newHex(6, 2)}, {3, "Owls 🦉", newHex(7, 6)},
	}
	actual := mustDrawChart(t, NewRenderer(), scene).Legend
	isMissing := func(entry LegendEntry) bool { return !slices.Contains(actual, entry) }
	if len(actual) != len(expected) || slices.ContainsFunc(expected, isMissing) {
		t.Errorf("actual %v, expected %v", actual, expected)
	}
}

func TestLabelsAvoidCollisionsOrAreListedInLegend(t *testing.T) {
	renderer := NewRenderer()
	for i, layout := range hex.FlatEven.Choices() {
		scene := playerview.Scene{Layout: layout, Bounds: hex.NewBoundsAround(newHex(0, 0), 7+9*i, 6+7*i)}
		r := rand.New(rand.NewPCG(uint64(i), 2))
		for n := range 60 {
			h := newHex(r.IntN(6)-3, r.IntN(6)-3)
			scene.Locations = append(scene.Locations, playerview.LocationMarker{
				Name: fmt.Sprint("Hall ", n, strings.Repeat(" of Elms", n%3)), Hex: h,
			})
		}
		s := mustDrawScene(t, renderer, scene, new(canvas))

		// Redraw only the symbols, to distinguish their rectangles from those of the labels.
		occupied := listOccupiedRectangles(s)
		s.occupied = newCollisionIndex(s.area)
		s.drawSymbols(s.buildClusters())
		symbols := listOccupiedRectangles(s)
		labels := slices.DeleteFunc(occupied, func(r image.Rectangle) bool { return slices.Contains(symbols, r) })
		if len(labels) == 0 || len(s.legend) == 0 || len(labels)+len(s.legend) != len(scene.Locations) {
			t.Errorf(
				"%s: %d labels and %d legend entries for %d locations", layout, len(labels), len(s.legend), len(scene.Locations),
			)
		}
		for n, text := range labels {
			text.Min.X, text.Max.X = text.Min.X+s.labelFontSize/2, text.Max.X-s.labelFontSize/2
			if !text.In(s.area) || slices.ContainsFunc(slices.Concat(symbols, labels[:n], labels[n+1:]), text.Overlaps) {
				t.Errorf("%s: the label at %v collides", layout, text)
			}
		}
	}
}

func listOccupiedRectangles(s *renderState) []image.Rectangle {
	var all []image.Rectangle
	for _, r := range slices.Concat(s.occupied.buckets...) {
		if !slices.Contains(all, r) {
			all = append(all, r)
		}
	}
	return all
}
