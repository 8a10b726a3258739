package terminal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"trackless/bot/message"
	"trackless/bot/render"
	"trackless/engine/model"
)

// control is a button, or a menu if it has choices.
type control struct {
	number          int
	label, customID string
	choices         []string
	isPrivate       bool
}

// addControls numbers a message's controls, and returns the lines that show them.
func (d *display) addControls(m message.Message, isPrivate bool) (lines []string) {
	addControl := func(c control) string {
		c.number = 1
		c.isPrivate = isPrivate
		if d.restartNumbering {
			d.controls = nil
			d.restartNumbering = false
		} else if n := len(d.controls); n > 0 {
			c.number = d.controls[n-1].number + 1
		}
		d.controls = append(d.controls, c)
		return fmt.Sprintf("[%d %s]", c.number, c.label)
	}
	var buttons []string
	for _, b := range slices.Concat(m.Buttons...) {
		buttons = append(buttons, addControl(control{label: b.Label, customID: b.CustomID}))
	}
	for row := range slices.Chunk(buttons, 9) {
		lines = append(lines, strings.Join(row, " "))
	}
	for _, menu := range m.Menus {
		c := control{label: menu.Placeholder, customID: menu.CustomID}
		for _, choice := range menu.Choices {
			c.choices = append(c.choices, choice.Value)
		}
		lines = append(lines, addControl(c)+render.TextTerminalMenuHint+strings.Join(c.choices, ", "))
	}
	return lines
}

// findControl finds a control by its label, or by its number and, for a menu, a choice.
func (d *display) findControl(text string) (customID, selectedValue string, err error) {
	number, selectedValue, _ := strings.Cut(text, " ")
	i := slices.IndexFunc(d.controls, func(c control) bool {
		return strconv.Itoa(c.number) == number || model.NormalizeName(c.label) == model.NormalizeName(text)
	})
	if i < 0 {
		return "", "", model.ErrUnknownButton.With(text)
	}
	if c := d.controls[i]; c.choices != nil && selectedValue == "" {
		return "", "", model.ErrMissingMenuChoice.With(c.number, c.choices[0])
	}
	return d.controls[i].customID, selectedValue, nil
}
