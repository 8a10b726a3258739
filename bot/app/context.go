package app

import (
	"context"
	"strconv"

	"trackless/bot/command"
	"trackless/bot/errorlog"
	"trackless/bot/message"
	"trackless/bot/outbox"
	"trackless/engine"
	"trackless/engine/model"
	"trackless/engine/panicerror"
	"trackless/engine/text"
	"trackless/store"
)

// Context is one request on its way through a handler.
type Context struct {
	*Service
	command.Request
	Ctx context.Context

	// Tx is set during Read and Write. So are Party and Game, unless the channel has no party.
	Tx    *store.Tx
	Party *store.PartyHandle
	Game  *engine.Game
	// IsGM is whether the caller runs the party's world.
	IsGM bool

	definition *Definition
	// buttonVersion is what the pressed button is bound to.
	buttonVersion string
	// isRecording is whether the changes in progress will be saved as an undoable action.
	isRecording bool
	// newUserWorldID is the channel's world if the caller has not used a command in it before.
	newUserWorldID int64
	// replyEntry is set once the request's reply has been committed.
	replyEntry *outbox.Entry
}

func (s *Service) newContext(ctx context.Context, request command.Request) *Context {
	c := &Context{Service: s, Request: request, Ctx: ctx}
	if c.CustomID != "" {
		c.Command = command.ParseCommandName(c.CustomID)
	}
	c.definition = s.definitions[c.Command]
	if c.CustomID != "" && c.definition != nil {
		c.buttonVersion, c.Options = c.definition.DecodeCustomID(c.CustomID, c.SelectedValue)
	}
	return c
}

func (c *Context) runHandler() (result Result, err error) {
	defer c.recordWorldUser()
	defer func() {
		if value := recover(); value != nil {
			err = panicerror.FromRecovered(value)
		}
	}()
	return c.definition.run(c)
}

// BindOptions is command.Spec.BindOptions for this request.
func (c *Context) BindOptions(target any) error { return c.definition.BindOptions(c.Request, target) }

// CopyOptions returns the request's options, for a button that repeats it.
func (c *Context) CopyOptions() command.Args {
	args := command.Args{}
	for name, value := range c.Options {
		args[name] = text.NormalizeLine(value)
	}
	return args
}

// NewButton returns a button that runs the command with name.
func (c *Context) NewButton(label, name string, args command.Args) message.Button {
	return message.Button{Label: label, CustomID: c.EncodeCustomID(name, args, "")}
}

// EncodeCustomID is command.Spec.EncodeCustomID for the command with name, bound to the party as it is now.
func (c *Context) EncodeCustomID(name string, args command.Args, selectedOption string) string {
	definition := c.definitions[name]
	return definition.EncodeCustomID(c.getButtonVersion(definition), args, selectedOption)
}

// getButtonVersion returns what a button for definition is bound to: the party, and its state if the command writes.
func (c *Context) getButtonVersion(definition *Definition) string {
	switch {
	case definition.PartyOptional:
		return ""
	case definition.IsReadOnly:
		return strconv.Itoa(c.Party.Number())
	default:
		return c.Party.PublicVersion()
	}
}

// GetRevisionAfterCommit returns the revision that the party will have when the reply is read.
func (c *Context) GetRevisionAfterCommit() int {
	if c.isRecording {
		return c.Party.Revision() + 1
	}
	return c.Party.Revision()
}

// Download fetches an attachment. It rejects at once one whose stated size is over maxBytes.
func (c *Context) Download(file *command.Attachment, maxBytes int64) ([]byte, error) {
	if file.Size > maxBytes {
		return nil, model.ErrAttachmentTooLarge.With(int(maxBytes >> 20))
	}
	data, err := file.Fetch(c.Ctx, maxBytes)
	if err != nil {
		return nil, model.ErrAttachmentUnreadable.With(file.Name, err)
	}
	return data, nil
}

// LogError logs an internal error, and returns the id that the user can pass on.
func (c *Context) LogError(err error) string {
	return errorlog.Write(c.Log, "command failed", "command", c.Command, "guild", c.Guild, "error", err)
}
