package reply

import (
	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/message"
)

// PageOptions is the option of a paginated command.
type PageOptions struct {
	Page int `name:"page" help:"Which page (the first unless given)" min:"1" max:"100000"`
}

// GetRange returns the offset of the page, and a limit of size+1, which shows whether a next page exists.
func (o PageOptions) GetRange(size int) (offset, limit int) {
	return (max(o.Page, 1) - 1) * size, size + 1
}

// NewPageButtons links the adjacent pages. It shows no page count, which could reveal secret entries.
func NewPageButtons(c *app.Context, o PageOptions, hasNext bool, previous, next string) [][]message.Button {
	var buttons []message.Button
	page := max(o.Page, 1)
	if page > 1 {
		buttons = append(buttons, c.NewButton(previous, c.Command, command.Args{"page": page - 1}))
	}
	if hasNext {
		buttons = append(buttons, c.NewButton(next, c.Command, command.Args{"page": page + 1}))
	}
	return ArrangeButtons(2, buttons...)
}
