package mapfile_test

import (
	"fmt"
	"strings"
	"testing"

	"trackless/engine/format/mapfile"
	"trackless/engine/hex"
)

// buildSquareTextMapper returns a Text Mapper map with a village in every twentieth hex and a road down every tenth
// column.
func buildSquareTextMapper(side int) string {
	var text strings.Builder
	symbols := []string{"green forest", "light-grey hill", "light-green grass", "water", "dark-grey marsh"}
	for i := range side * side {
		fmt.Fprintf(&text, "%02d.%02d %s", i/side+1, i%side+1, symbols[i*7%len(symbols)])
		if i%20 == 0 {
			text.WriteString(` village "Oakvale"`)
		}
		text.WriteString("\n")
	}
	for col := 1; col <= side; col += 10 {
		fmt.Fprintf(&text, "%02d.01-%02d.%d road\n", col, col, side)
	}
	return text.String()
}

func buildSquareWorldographer(side int) string {
	column := "<tilerow>\n" + strings.Repeat("0\t1000\t0\t0\t39\t3\t4\t7\t35\t25\t23\n", side) + "</tilerow>\n"
	return encodeWXX(fmt.Sprintf(`<map type="WORLD" hexOrientation="COLUMNS"><terrainmap>Hills	0</terrainmap>`+
		`<tiles tilesWide="%d" tilesHigh="%d">%s</tiles></map>`, side, side, strings.Repeat(column, side)))
}

func buildSquareWorkbook(b *testing.B, side int) string {
	rows := [][]any{{"Column", "Row", "Terrain"}}
	for i := range side * side {
		rows = append(rows, []any{i / side, i % side, "forest"})
	}
	return buildWorkbook(b, rows...)
}

func BenchmarkRead(b *testing.B) {
	for _, format := range []struct {
		name string
		file func(side int) string
	}{
		{"TextMapper", buildSquareTextMapper},
		{"Worldographer", buildSquareWorldographer},
		{"CSV", func(side int) string {
			return string(mapfile.EncodeKey(mustRead(b, buildSquareTextMapper(side)).Map, "", 6))
		}},
		{"XLSX", func(side int) string { return buildSquareWorkbook(b, side) }},
	} {
		for _, side := range []int{100, 500} {
			b.Run(fmt.Sprint(format.name, "/", side), func(b *testing.B) {
				file := []byte(format.file(side))
				b.ReportAllocs()
				for b.Loop() {
					if result, err := mapfile.ParseMap(file, hex.FlatEven); err != nil || len(result.Tiles) != side*side {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func BenchmarkWriteKey(b *testing.B) {
	worldMap := mustRead(b, buildSquareTextMapper(500)).Map
	b.ReportAllocs()
	for b.Loop() {
		mapfile.EncodeKey(worldMap, "", 6)
	}
}
