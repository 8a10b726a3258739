// Package format_test checks properties that all the importers share.
package format_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"trackless/engine/format/mapfile"
	"trackless/engine/format/tablefile"
	"trackless/engine/hex"
	"trackless/engine/model"
)

// scalingCase is a file whose size is proportional to count, in a shape that could take quadratic time.
type scalingCase struct {
	name      string
	read      func(data []byte) error
	buildFile func(count int) string
}

func readMap(data []byte) error {
	_, err := mapfile.ParseMap(data, hex.FlatEven)
	return err
}

func readTables(data []byte) error {
	_, _, err := tablefile.ParseTables("tables.csv", data)
	return err
}

// repeatNumbered concatenates format, applied to each number from 0 to count-1.
func repeatNumbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func buildWorldographerMap(elements string) string {
	return `<map hexOrientation="COLUMNS"><tiles tilesWide="1" tilesHigh="1"><tilerow>` + "0\t1\t0\t0</tilerow></tiles>" +
		elements + "</map>"
}

func listScalingCases() []scalingCase {
	cases := []scalingCase{
		{"key locations in one hex", readMap, func(count int) string {
			return "Hex,Terrain,Name\n" + repeatNumbered("0101,forest,Cave %d\n", count)
		}},
		{"Text Mapper locations in one hex", readMap, func(count int) string {
			return repeatNumbered("0101 forest cave \"Cave %d\"\n", count)
		}},
		{"Worldographer locations in one hex", readMap, func(count int) string {
			const label = `<label><location x="150" y="150"/>Cave %d</label>`
			return buildWorldographerMap("<labels>" + repeatNumbered(label, count) + "</labels>")
		}},
		{"comments on one hex", readMap, func(count int) string {
			return repeatNumbered("0101 forest # Comment number %d\n", count)
		}},
		{"long key header", readMap, func(count int) string {
			return "Hex,Terrain," + strings.Repeat("word ", count) + "\n" + strings.Repeat("0101,forest,x\n", count)
		}},
		{"long layer name", readMap, func(count int) string {
			return buildWorldographerMap(`<extraTerrain><mapLayer name="` + strings.Repeat("word ", count) + `">` +
				strings.Repeat(`<terrainAndLocation name="Hills" location="0,0"/>`, count) + "</mapLayer></extraTerrain>")
		}},
		{"unclosed transforms", readMap, func(count int) string {
			return "0101 forest " + strings.Repeat(`"a" b(`, count)
		}},
		{"unclosed wiki links", readMap, func(count int) string {
			return "|Hex|Notes|\n|-|-|\n|0101|" + strings.Repeat("[[*", count) + "|"
		}},
		{"long table header", readTables, func(count int) string {
			return "Weight,Name," + strings.Repeat("word ", count) + "\n" + strings.Repeat("1,Wolves,x\n", count)
		}},
		{"long section title", readTables, func(count int) string {
			return "# " + strings.Repeat("word ", count) + "\n" + strings.Repeat("|d4|Name|\n|-|-|\n|1|-|\n\n", count)
		}},
		{"unclosed roll labels", readTables, func(count int) string { return strings.Repeat("[[a]]{", count) }},
	}
	for _, markup := range []string{"![~~a~~", "[^~~a~~", "![a](~~a~~", "@a[b]{", "<a x://y "} {
		cases = append(cases, scalingCase{"unclosed " + markup, readMap, func(count int) string {
			return "Hex,Name\n0101," + strings.Repeat(markup, count)
		}})
	}
	return cases
}

// runCase reads data, which may be over a limit or otherwise invalid.
func (c scalingCase) runCase(tb testing.TB, data []byte) {
	err := c.read(data)
	if _, isUserError := model.AsUserError(err); err != nil && !isUserError {
		tb.Fatal(err)
	}
}

func (c scalingCase) measureAllocatedBytes(t *testing.T, count int) uint64 {
	data := []byte(c.buildFile(count))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	c.runCase(t, data)
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// Unlike time, allocation does not depend on load. BenchmarkScaling shows the work that allocates nothing.
func TestAllocationIsLinearInFileSize(t *testing.T) {
	for _, c := range listScalingCases() {
		small, large := c.measureAllocatedBytes(t, 300), c.measureAllocatedBytes(t, 3000)
		if large > 25*small {
			t.Errorf("%s: 10 times the input allocates %d times the bytes", c.name, large/small)
		}
	}
}

func BenchmarkScaling(b *testing.B) {
	for _, c := range listScalingCases() {
		for _, count := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(c.name, "/", count), func(b *testing.B) {
				data := []byte(c.buildFile(count))
				for b.Loop() {
					c.runCase(b, data)
				}
			})
		}
	}
}
