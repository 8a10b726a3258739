package terminal

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"trackless/bot/message"
	"trackless/bot/render"
)

// display prints messages, and keeps the controls of the latest that had any.
type display struct {
	out       io.Writer
	directory string
	useBold   bool
	controls  []control
	// restartNumbering is whether the next control gets number 1.
	restartNumbering bool
}

func (d *display) printText(markdown string) {
	fmt.Fprintf(d.out, "%s\n\n", stripMarkdown(markdown, d.useBold))
}

func (d *display) printMessage(heading string, m message.Message, isPrivate bool) {
	var lines []string
	if m.Text != "" {
		lines = append(lines, stripMarkdown(m.Text, d.useBold))
	}
	for i, f := range m.Fields {
		separator := " "
		if strings.Contains(f.Value, "\n") {
			separator = "\n"
		}
		field := stripMarkdown("**"+message.EscapeMarkdown(f.Name)+":**"+separator+f.Value, d.useBold)
		if f.Inline && i > 0 && m.Fields[i-1].Inline {
			lines[len(lines)-1] += " | " + field
		} else {
			lines = append(lines, field)
		}
	}
	if m.Footer != "" {
		lines = append(lines, "("+m.Footer+")")
	}
	if m.Image != nil {
		lines = append(lines, render.TextTerminalImage+d.saveFile(*m.Image, isPrivate))
	}
	for _, file := range m.Files {
		lines = append(lines, render.TextTerminalFile+d.saveFile(file, isPrivate))
	}
	lines = append(lines, d.addControls(m, isPrivate)...)
	if m.Title != "" {
		heading += ": **" + m.Title + "**"
	}
	fmt.Fprintf(d.out, "┌ %s\n│ %s\n\n", stripMarkdown(heading, d.useBold),
		strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n│ "))
}

// saveFile returns where a file went, or why it could not be saved. An image replaces the previous one, so
// that a viewer can stay open on it. Other files never replace anything.
func (d *display) saveFile(file message.File, isPrivate bool) string {
	path := filepath.Join(d.directory, file.Name)
	if file.AltText != "" && isPrivate {
		path = filepath.Join(d.directory, "private-"+file.Name)
	}
	for n := 2; file.AltText == "" && fileExists(path); n++ {
		path = filepath.Join(d.directory, fmt.Sprintf("%d-%s", n, file.Name))
	}
	err := os.MkdirAll(d.directory, 0o700)
	if err == nil {
		err = os.WriteFile(path, file.Data, 0o600)
	}
	if err != nil {
		return fmt.Sprintf(render.TextTerminalNotSaved, err)
	}
	return path
}

func fileExists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// removePrivateControls removes the controls that only the previous user saw. The others keep their numbers.
func (d *display) removePrivateControls() {
	d.controls = slices.DeleteFunc(d.controls, func(c control) bool { return c.isPrivate })
}
