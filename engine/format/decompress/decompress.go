// Package decompress streams data that may be gzipped, with a limit on the decompressed size.
package decompress

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
)

const gzipSignature = "\x1f\x8b"

// ErrTooLarge is the error of a reader whose content exceeds its limit.
var ErrTooLarge = errors.New("decompressed size exceeds maxBytes")

// NewReader returns a reader of data, which it decompresses if data starts with the gzip signature. The error is that
// of an invalid gzip header. If the content exceeds maxBytes, the reader yields maxBytes+1 bytes and then ErrTooLarge.
func NewReader(data []byte, maxBytes int64) (io.Reader, error) {
	var source io.Reader = bytes.NewReader(data)
	if bytes.HasPrefix(data, []byte(gzipSignature)) {
		var err error
		if source, err = gzip.NewReader(source); err != nil {
			return nil, err
		}
	}
	return &limitedReader{io.LimitedReader{R: source, N: maxBytes + 1}}, nil
}

// limitedReader is an io.LimitedReader for which reaching the limit is an error, as opposed to the end of the input.
type limitedReader struct{ source io.LimitedReader }

func (r *limitedReader) Read(buffer []byte) (int, error) {
	byteCount, err := r.source.Read(buffer)
	if r.source.N == 0 {
		err = ErrTooLarge
	}
	return byteCount, err
}
