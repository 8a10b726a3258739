package store

import (
	"database/sql/driver"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"trackless/engine/model"
)

// column binds a column's name to the field that it is read into and written from. field is a pointer to a string,
// an integer or a bool, or one of the adapters in this file.
type column struct {
	name  string
	field any
}

func listNames(columns []column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.name
	}
	return names
}

func listFields(columns []column) []any {
	fields := make([]any, len(columns))
	for i, c := range columns {
		fields[i] = c.field
	}
	return fields
}

// compareColumns returns a bit mask of the indexes at which before and after differ.
func compareColumns(before, after []column) (mask uint64) {
	for i := range before {
		a, b := before[i].field, after[i].field
		// Comparing plain fields directly is much faster than reflect.DeepEqual.
		value := reflect.ValueOf(a)
		isPlain := value.Kind() == reflect.Pointer
		if isPlain && !value.Elem().Equal(reflect.ValueOf(b).Elem()) || !isPlain && !reflect.DeepEqual(a, b) {
			mask |= 1 << i
		}
	}
	return mask
}

// encodeColumns returns the driver values of columns.
func (tx *Tx) encodeColumns(columns []column) []any {
	values := make([]any, len(columns))
	for i, c := range columns {
		value, err := driver.DefaultParameterConverter.ConvertValue(c.field)
		tx.fail(err)
		values[i] = value
	}
	return values
}

// jsonField stores a field as JSON.
type jsonField[T any] struct {
	field *T
	// defaults is what the JSON is decoded over, for the keys that it lacks.
	defaults T
}

func asJSON[T any](field *T) jsonField[T] { return jsonField[T]{field: field} }

func (c jsonField[T]) Value() (driver.Value, error) {
	encoded, err := json.Marshal(c.field)
	return string(encoded), err
}

// Scan, like the other adapters', relies on STRICT tables for source being a string.
func (c jsonField[T]) Scan(source any) error {
	*c.field = c.defaults
	if source == "{}" || source == "null" {
		return nil
	}
	return json.Unmarshal([]byte(source.(string)), c.field)
}

// textField stores a field in its own text form.
type textField struct {
	field interface {
		encoding.TextMarshaler
		encoding.TextUnmarshaler
	}
}

func (c textField) Value() (driver.Value, error) {
	encoded, err := c.field.MarshalText()
	return string(encoded), err
}

func (c textField) Scan(source any) error { return c.field.UnmarshalText([]byte(source.(string))) }

// wordsField stores a list of single words, separated by spaces.
type wordsField[T ~string] struct{ field *[]T }

func (c wordsField[T]) Value() (driver.Value, error) { return c.join(), nil }

func (c wordsField[T]) join() string { return strings.Trim(fmt.Sprint(*c.field), "[]") }

func (c wordsField[T]) Scan(source any) error {
	*c.field = nil
	for word := range strings.FieldsSeq(source.(string)) {
		*c.field = append(*c.field, T(word))
	}
	return nil
}

// normalizedField stores a name's normalized form, for searching. It is never read back.
type normalizedField struct{ name *string }

func (c normalizedField) Value() (driver.Value, error) { return model.NormalizeName(*c.name), nil }
func (normalizedField) Scan(any) error                 { return nil }
