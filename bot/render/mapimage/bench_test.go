package mapimage

import (
	"bytes"
	"image/png"
	"testing"

	"trackless/engine/playerview"
)

func BenchmarkDraw(b *testing.B) {
	for _, c := range []struct {
		name  string
		scene playerview.Scene
	}{
		{"watch", newTravelScene(7, 6)},
		{"13x11", newTravelScene(13, 11)},
		{"21x17", newTravelScene(21, 17)},
		{"35x27", newTravelScene(35, 27)},
		{"whole30x20", newGeneratedScene(30, 20)},
		{"whole100x100", newGeneratedScene(100, 100)},
		{"whole500x500", newGeneratedScene(500, 500)},
	} {
		b.Run(c.name, func(b *testing.B) {
			renderer := NewRenderer()
			rendered := mustDrawChart(b, renderer, c.scene)
			b.ReportAllocs()
			for b.Loop() {
				mustDrawChart(b, renderer, c.scene)
			}
			b.ReportMetric(float64(len(rendered.PNG)), "PNG-bytes")
			b.ReportMetric(float64(renderer.sprites.byteCount), "cache-bytes")
		})
	}
}

func BenchmarkDrawWithEmptyCache(b *testing.B) {
	scene := newTravelScene(7, 6)
	for b.Loop() {
		mustDrawChart(b, NewRenderer(), scene)
	}
}

func BenchmarkEncode(b *testing.B) {
	scene := newTravelScene(7, 6)
	b.Run("custom", func(b *testing.B) {
		var buffers renderBuffers
		mustDrawScene(b, NewRenderer(), scene, &buffers.canvas)
		for b.Loop() {
			if _, err := buffers.encodePNG(); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("standard", func(b *testing.B) {
		img := mustDecodePNG(b, mustDrawChart(b, NewRenderer(), scene))
		encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(singleBufferPool)}
		var out bytes.Buffer
		for b.Loop() {
			out.Reset()
			if err := encoder.Encode(&out, img); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// singleBufferPool lets image/png reuse its compressor, as encodePNG does.
type singleBufferPool struct{ buffer *png.EncoderBuffer }

func (p *singleBufferPool) Get() *png.EncoderBuffer  { return p.buffer }
func (p *singleBufferPool) Put(b *png.EncoderBuffer) { p.buffer = b }
