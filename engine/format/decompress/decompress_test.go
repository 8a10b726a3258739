package decompress_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"testing"

	"trackless/engine/format/decompress"
)

func TestNewReader(t *testing.T) {
	const content = "0123456789"
	var buffer bytes.Buffer
	writer := gzip.NewWriter(&buffer)
	if _, err := io.WriteString(writer, content); errors.Join(err, writer.Close()) != nil {
		t.Fatal("gzip compression failed")
	}
	compressed := buffer.Bytes()
	for name, test := range map[string]struct {
		data        []byte
		maxBytes    int64
		expectedErr error
	}{
		"plain at the limit":   {[]byte(content), 10, nil},
		"plain over the limit": {[]byte(content), 9, decompress.ErrTooLarge},
		"gzip at the limit":    {compressed, 10, nil},
		"gzip over the limit":  {compressed, 9, decompress.ErrTooLarge},
		"truncated header":     {compressed[:5], 10, io.ErrUnexpectedEOF},
		"truncated trailer":    {compressed[:len(compressed)-1], 10, io.ErrUnexpectedEOF},
	} {
		var actual []byte
		reader, err := decompress.NewReader(test.data, test.maxBytes)
		if err == nil {
			actual, err = io.ReadAll(reader)
		}
		if !errors.Is(err, test.expectedErr) || err == nil && string(actual) != content {
			t.Errorf("%s: content = %q, err = %v, expected error %v", name, actual, err, test.expectedErr)
		}
	}
}
