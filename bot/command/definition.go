// Package command defines slash commands, binds their options and encodes their custom ids, for any transport.
package command

import (
	"slices"
)

// Spec describes a command. Registration, parsing, autocomplete, buttons, /help and the reference derive from it.
type Spec struct {
	// Name is one word, or a group and a subcommand.
	Name, Help string
	// GroupHelp describes the first word of Name.
	GroupHelp string
	Access    AccessLevel
	// Options are those that users can give. Required ones come first.
	Options []Option
	// allOptions adds those that only buttons carry, in the order of custom ids.
	allOptions []Option
}

// AccessLevel is who may use a command.
type AccessLevel int

// The access levels, from the widest.
const (
	Anyone AccessLevel = iota
	Members
	GMs
)

// WithOptions returns the spec with the options that the fields of the struct O declare.
func (s Spec) WithOptions[O any]() Spec {
	s.allOptions = ListOptions[O]()
	for _, option := range s.allOptions {
		if !option.isInternal {
			s.Options = append(s.Options, option)
		}
	}
	return s
}

// FindOption returns the option with name, which may be one that only buttons carry.
func (s Spec) FindOption(name string) (Option, bool) {
	if index := slices.IndexFunc(s.allOptions, func(o Option) bool { return o.Name == name }); index >= 0 {
		return s.allOptions[index], true
	}
	return Option{}, false
}
