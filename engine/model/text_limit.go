package model

import (
	"compress/gzip"
	"io"
	"slices"
)

// The limits on a world's text. They keep its exports within Discord's 10 MiB, and so importable.
const (
	MaxTextBytes           = 16 << 20
	MaxCompressedTextBytes = 6 << 20
)

// ListTexts returns the user's text in locations.
func ListTexts(locations []Location) (texts []string) {
	for _, location := range locations {
		texts = append(texts, location.Name, location.Description, location.Notes)
	}
	return texts
}

// CheckTextSize fails if texts is over either limit. It compresses only text that is large enough to matter.
func CheckTextSize(texts ...[]string) error {
	all := slices.Concat(texts...)
	byteCount := 0
	for _, text := range all {
		byteCount += len(text)
	}
	if byteCount <= MaxCompressedTextBytes || byteCount <= MaxTextBytes && fitsCompressed(all) {
		return nil
	}
	return ErrTextLimit.With(MaxTextBytes>>20, MaxCompressedTextBytes>>20)
}

type byteCounter int

func (c *byteCounter) Write(data []byte) (int, error) {
	*c += byteCounter(len(data))
	return len(data), nil
}

func fitsCompressed(texts []string) bool {
	var size byteCounter
	compressor := gzip.NewWriter(&size)
	for _, text := range texts {
		_, _ = io.WriteString(compressor, text) // byteCounter cannot fail.
	}
	_ = compressor.Close()
	return size <= MaxCompressedTextBytes
}
