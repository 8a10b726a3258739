package app

import "trackless/bot/command"

// Handler runs a command whose options are the struct O.
type Handler[O any] func(*Context, O) (Result, error)

// Command declares one slash command. It has exactly one of the three handlers.
type Command[O any] struct {
	Name, Help string
	Access     command.AccessLevel
	// PartyOptional commands also run in a channel with no party, and may load any world of the guild.
	PartyOptional bool
	// AllowsAdmins lets a guild administrator run a GM's command.
	AllowsAdmins bool
	// IsSlow commands are deferred, and take turns with other slow commands.
	IsSlow bool

	// Read runs in a read-only transaction.
	Read Handler[O]
	// Write runs as one action, which is journalled and can be undone.
	Write Handler[O]
	// Run has work to do outside any transaction, and calls Context.Read and Context.Write itself.
	Run Handler[O]
}

// Definition is a Command without the type of its options.
type Definition struct {
	command.Spec
	PartyOptional, AllowsAdmins, IsSlow, IsReadOnly bool
	run                                             func(*Context) (Result, error)
}

// Define returns the definition of c.
func Define[O any](c Command[O]) *Definition {
	return &Definition{
		Spec:          command.Spec{Name: c.Name, Help: c.Help, Access: c.Access}.WithOptions[O](),
		PartyOptional: c.PartyOptional, AllowsAdmins: c.AllowsAdmins, IsSlow: c.IsSlow, IsReadOnly: c.Read != nil,
		run: func(request *Context) (result Result, err error) {
			var options O
			if err := request.BindOptions(&options); err != nil {
				return Result{}, err
			}
			switch {
			case c.Read != nil:
				err = request.Read(func() (err error) {
					result, err = c.Read(request, options)
					return err
				})
				return result, err
			case c.Write != nil:
				return request.Write(func() (Result, error) { return c.Write(request, options) })
			default:
				return c.Run(request, options)
			}
		},
	}
}

// ListSpecs returns the specs of definitions.
func ListSpecs(definitions []*Definition) (specs []command.Spec) {
	for _, definition := range definitions {
		specs = append(specs, definition.Spec)
	}
	return specs
}
