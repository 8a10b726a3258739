// Package tabular parses CSV and TSV dialects, XLSX workbooks and Markdown tables into rows of cells.
//
// The caller interprets the cells. Every error is a model.ErrorCode or wraps one.
package tabular

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"trackless/engine/model"
)

// DecodeText decodes UTF-8, UTF-16 with a byte-order mark, or Windows-1252, and converts line endings to LF.
// It rejects binary data.
func DecodeText(data []byte) (string, error) {
	// DetermineEncoding reads only 1,024 bytes and ignores their last character, so skip the ASCII prefix and pad.
	sample := bytes.TrimLeftFunc(data, func(r rune) bool { return r < utf8.RuneSelf })
	encoding, _, _ := charset.DetermineEncoding(slices.Concat(sample[:min(len(sample), 1024)], []byte("\n")), "")
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return "", model.ErrNotText
	}
	return strings.ReplaceAll(strings.ReplaceAll(string(text), "\r\n", "\n"), "\r", "\n"), nil
}
