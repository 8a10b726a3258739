package reply

import (
	"bytes"
	"compress/gzip"
	"errors"
	"strings"
	"unicode"

	"trackless/bot/message"
	"trackless/engine/model"
)

// NewFile returns an attachment named after title, compressed if data is over message.MaxFileBytes.
func NewFile(title, extension string, data []byte) (message.File, error) {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	if len(words) == 0 {
		words = []string{"trackless"}
	}
	file := message.File{Name: strings.Join(words, "-") + extension, Data: data}
	if len(data) <= message.MaxFileBytes {
		return file, nil
	}
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, err := writer.Write(data)
	if err := errors.Join(err, writer.Close()); err != nil {
		return file, err
	}
	if compressed.Len() > message.MaxFileBytes {
		return file, model.ErrExportTooLarge
	}
	return message.File{Name: file.Name + ".gz", Data: compressed.Bytes()}, nil
}
