package mapimage

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"

	"github.com/klauspost/compress/zlib"
)

// maxPooledPixels is the largest canvas capacity that is returned to the buffer pool.
const maxPooledPixels = 1_600_000

// renderBuffers holds the pooled memory for rendering and encoding one image.
type renderBuffers struct {
	canvas
	compressor *zlib.Writer
	compressed bytes.Buffer
}

// releaseLargeBuffers releases the buffers if the canvas exceeds maxPooledPixels.
func (b *renderBuffers) releaseLargeBuffers() {
	if cap(b.pixels) > maxPooledPixels {
		b.pixels = nil
		b.compressed = bytes.Buffer{}
	}
}

// encodePNG encodes the canvas. BenchmarkEncode compares it with image/png, whose compressor cannot be replaced.
func (b *renderBuffers) encodePNG() ([]byte, error) {
	if err := b.compressPixels(); err != nil {
		return nil, err
	}
	header := binary.BigEndian.AppendUint32(nil, uint32(b.width))
	header = binary.BigEndian.AppendUint32(header, uint32(b.height))
	header = append(header, 8, 3, 0, 0, 0) // Bit depth 8, indexed color, no interlacing.
	colors := make([]byte, 0, 3*256)
	for _, c := range b.palette.colors {
		colors = append(colors, c.R, c.G, c.B)
	}
	file := append(make([]byte, 0, b.compressed.Len()+1024), "\x89PNG\r\n\x1a\n"...)
	file = appendChunk(file, "IHDR", header)
	file = appendChunk(file, "PLTE", colors)
	file = appendChunk(file, "IDAT", b.compressed.Bytes())
	return appendChunk(file, "IEND", nil), nil
}

func (b *renderBuffers) compressPixels() (err error) {
	if b.compressor == nil {
		if b.compressor, err = zlib.NewWriterLevel(nil, zlib.BestSpeed); err != nil {
			return err
		}
	}
	b.compressed.Reset()
	b.compressor.Reset(&b.compressed)
	_, err = b.compressor.Write(b.pixels)
	return errors.Join(err, b.compressor.Close())
}

func appendChunk(file []byte, chunkType string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, chunkType...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
