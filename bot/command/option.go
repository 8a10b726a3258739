package command

import (
	"cmp"
	"math"
	"reflect"
	"strconv"
	"strings"

	"trackless/engine/hex"
	"trackless/engine/model"
)

const (
	// defaultMaxLength is the limit of a text option that states none.
	defaultMaxLength = 100
	// MaxInteger is the limit of an integer option that states none.
	MaxInteger = math.MaxInt32
	// MaxChoiceLength is Discord's limit on the label and the value of an autocomplete choice.
	MaxChoiceLength = 100
)

// UserID is the type of an option that Discord fills with a user.
type UserID string

// ChannelID is the type of an option that Discord fills with a channel.
type ChannelID string

// OptionType is the kind of value that an option takes.
type OptionType int

// The option types.
const (
	Text OptionType = iota
	Integer
	Boolean
	User
	Channel
	File
)

// Option is one field of a command's options struct.
//
// A field is an option if it has a name tag. Without a help tag, only buttons can carry it. The other tags are
// required, min, max, autocomplete, and choices to narrow those of the field's type. A pointer is nil unless the
// option is given, and a slice takes several of its choices.
type Option struct {
	Name, Help string
	Type       OptionType
	Required   bool
	// Choices are the fixed choices that a transport offers. Allowed is the same, or the words of a list option.
	Choices, Allowed []string
	// Autocomplete names the source of the option's autocomplete choices, if it has one.
	Autocomplete string
	// Min and Max bound an Integer. For Text, Max is the most characters.
	Min, Max int
	// FieldIndex locates the field in the options struct.
	FieldIndex []int
	isInternal bool
}

// ListOptions returns the options that the fields of the struct O declare.
func ListOptions[O any]() (options []Option) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[O]()) {
		tag := field.Tag
		if tag.Get("name") == "" {
			continue
		}
		o := Option{
			Name: tag.Get("name"), Help: tag.Get("help"), Autocomplete: tag.Get("autocomplete"),
			FieldIndex: field.Index, isInternal: tag.Get("help") == "",
		}
		_, o.Required = tag.Lookup("required")
		o.Min, _ = strconv.Atoi(tag.Get("min"))
		o.Max, _ = strconv.Atoi(tag.Get("max"))
		o.describeType(field)
		options = append(options, o)
	}
	return options
}

func (o *Option) describeType(field reflect.StructField) {
	t := field.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case t == reflect.TypeFor[Attachment]():
		o.Type = File
	case t == reflect.TypeFor[UserID]():
		o.Type = User
	case t == reflect.TypeFor[ChannelID]():
		o.Type = Channel
	case t.Kind() == reflect.Bool:
		o.Type = Boolean
	case t.Kind() == reflect.Int || t.Kind() == reflect.Int64:
		o.Type = Integer
		o.Max = cmp.Or(o.Max, MaxInteger)
	case t == reflect.TypeFor[hex.Hex]():
		o.Max = MaxChoiceLength
	case t.Kind() == reflect.Slice && model.ListChoices(t.Elem()) != nil:
		o.Max = defaultMaxLength
		o.Allowed = model.ListChoices(t.Elem())
		o.Autocomplete = "list"
	default:
		o.Max = cmp.Or(o.Max, defaultMaxLength)
		o.Allowed = model.ListChoices(t)
		if choices := field.Tag.Get("choices"); choices != "" {
			o.Allowed = strings.Split(choices, ",")
		}
		o.Choices = o.Allowed
	}
}
