package command

import (
	"encoding"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/text"
)

// BindOptions sets the fields of the struct that target points to from the options of request. It leaves the other
// fields as they are, so binding over a struct that holds the present values makes an edit.
func (s Spec) BindOptions(request Request, target any) error {
	isButton := request.CustomID != ""
	for name := range request.Options {
		if o, found := s.FindOption(name); !found || o.isInternal && !isButton {
			return model.ErrUnknownOption.With(s.Name, name)
		}
	}
	for _, o := range s.allOptions {
		raw := request.Options[o.Name]
		field := reflect.ValueOf(target).Elem().FieldByIndex(o.FieldIndex)
		switch value := ParseLabel(o.Autocomplete, text.NormalizeLine(raw)); {
		case o.Type == File && request.Attachment != nil:
			field.Set(reflect.ValueOf(request.Attachment))
		case o.Type != File && value != "":
			if err := o.setField(field, value); err != nil {
				return err
			}
		case o.Type != File && strings.TrimSpace(raw) != "":
			return model.ErrInvisibleText.With(o.Name)
		case o.Required && !isButton:
			return model.ErrMissingOption.With(s.Name, o.Name, o.Help)
		}
	}
	return nil
}

func (o Option) setField(field reflect.Value, value string) error {
	if length := utf8.RuneCountInString(value); o.Type == Text && o.Allowed == nil && length > o.Max {
		return model.ErrTextTooLong.With(o.Name, o.Max, length)
	}
	if field.Kind() == reflect.Pointer {
		field.Set(reflect.New(field.Type().Elem()))
		field = field.Elem()
	}
	if unmarshaler, ok := reflect.TypeAssert[encoding.TextUnmarshaler](field.Addr()); ok {
		if err := unmarshaler.UnmarshalText([]byte(value)); err != nil {
			return model.ErrInvalidOptionValue.With(o.Name, err)
		}
		return nil
	}
	switch {
	case o.Type == Integer:
		number, err := strconv.ParseInt(value, 10, 64)
		if err != nil || number < int64(o.Min) || number > int64(o.Max) {
			return model.ErrIntegerOutOfRange.With(o.Name, o.Min, o.Max, value)
		}
		field.SetInt(number)
	case o.Type == Boolean:
		word, err := o.matchChoice(value, []string{"true", "yes", "on", "false", "no", "off"})
		field.SetBool(word == "true" || word == "yes" || word == "on")
		return err
	case field.Kind() == reflect.Slice:
		return o.setList(field, value)
	case o.Allowed != nil:
		word, err := o.matchChoice(value, o.Allowed)
		field.SetString(word)
		return err
	default:
		field.SetString(value)
	}
	return nil
}

func (o Option) matchChoice(value string, choices []string) (string, error) {
	normalized := model.NormalizeName(value)
	for _, choice := range choices {
		// Replies spell directions out, so people type them that way.
		direction := hex.Direction(choice)
		isSpelledOut := slices.Contains(hex.ListDirections(), direction) &&
			model.NormalizeName(direction.GetName()) == normalized
		if isSpelledOut || model.NormalizeName(choice) == normalized {
			return choice, nil
		}
	}
	return "", model.ErrInvalidChoice.With(o.Name, value, strings.Join(choices, ", "))
}

func (o Option) setList(field reflect.Value, value string) error {
	field.SetZero()
	seen := []string{"none"}
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return !unicode.IsLetter(r) }) {
		word, err := o.matchChoice(part, append(slices.Clone(o.Allowed), "none"))
		if err != nil {
			return err
		}
		if !slices.Contains(seen, word) {
			seen = append(seen, word)
			field.Set(reflect.Append(field, reflect.ValueOf(word).Convert(field.Type().Elem())))
		}
	}
	return nil
}
