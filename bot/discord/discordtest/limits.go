package discordtest

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

const (
	maxFileSize    = 10 << 20
	maxRequestSize = 25 << 20
	linkButton     = 5
)

// checkMessage checks a whole message against Discord's limits.
func (v *validator) checkMessage(m *Message) *apiError {
	switch {
	case strings.TrimSpace(m.Content) == "" && len(m.Embeds)+len(m.Components)+len(m.Files) == 0:
		return newAPIError(emptyMessage)
	case len(m.Files) > 10:
		return newAPIError(tooManyFiles)
	case slices.ContainsFunc(m.Files, func(file File) bool { return file.Size > maxFileSize }):
		return newAPIError(requestTooLarge)
	}
	v.checkLength("content", m.Content, 0, 2000)
	v.checkCount("embeds", len(m.Embeds), 0, 10)
	total := 0
	for n, embed := range m.Embeds {
		total += v.checkEmbed(appendIndex("embeds", n), embed, m.Files)
	}
	v.require(total <= 6000, "embeds", "Embed size exceeds maximum size of 6000: %d.", total)
	for n, file := range m.Files {
		v.checkLength(appendIndex("attachments", n)+".description", file.Alt, 0, 1024)
	}
	v.checkRows(m.Components, 0, v.checkControl)
	return v.toAPIError()
}

// checkEmbed validates e, and returns its character count for the limit of 6000 per message.
func (v *validator) checkEmbed(fieldPath string, e Embed, files []File) (size int) {
	text := func(key, text string, minimum, maximum int) {
		size += v.checkLength(fieldPath+key, strings.TrimSpace(text), minimum, maximum)
	}
	text(".title", e.Title, 0, 256)
	text(".description", e.Description, 0, 4096)
	text(".footer.text", e.Footer.Text, 0, 2048)
	text(".author.name", e.Author.Name, 0, 256)
	v.checkCount(fieldPath+".fields", len(e.Fields), 0, 25)
	for n, field := range e.Fields {
		text(appendIndex(".fields", n)+".name", field.Name, 1, 256)
		text(appendIndex(".fields", n)+".value", field.Value, 1, 1024)
	}
	v.checkLength(fieldPath+".url", e.URL, 0, 2048)
	v.require(0 <= e.Color && e.Color <= 0xFFFFFF, fieldPath+".color", "Must be between 0 and 0xFFFFFF.")
	v.require(size > 0 || e.Image.URL+e.Thumbnail.URL != "", fieldPath+".description", "This field is required.")
	v.checkImage(fieldPath+".image.url", e.Image, files)
	v.checkImage(fieldPath+".thumbnail.url", e.Thumbnail, files)
	return size
}

func (v *validator) checkImage(fieldPath string, image Image, files []File) {
	if name, attached := strings.CutPrefix(image.URL, "attachment://"); attached {
		v.require(slices.ContainsFunc(files, func(file File) bool { return file.Name == name }),
			fieldPath, "%q is not attached.", name)
		supported := slices.Contains([]string{".png", ".jpg", ".jpeg", ".webp", ".gif"}, path.Ext(name))
		v.require(supported, fieldPath, "%q cannot be shown in an embed.", name)
	}
}

func (v *validator) checkRows(rows []Component, minimum int, check func(string, Component)) {
	v.checkCount("components", len(rows), minimum, 5)
	var ids []string
	for n, row := range rows {
		fieldPath := appendIndex("components", n)
		v.require(row.Type == rowComponent, fieldPath+".type", "Must be a row.")
		v.checkCount(fieldPath+".components", len(row.Components), 1, 5)
		for n, c := range row.Components {
			fieldPath := appendIndex(fieldPath+".components", n)
			v.require(c.Type == buttonComponent || len(row.Components) == 1, fieldPath, "Only buttons can share a row.")
			if c.Type != buttonComponent || c.Style != linkButton {
				v.checkLength(fieldPath+".custom_id", c.CustomID, 1, 100)
				v.checkUnique(fieldPath+".custom_id", c.CustomID, &ids)
			}
			check(fieldPath, c)
		}
	}
}

func (v *validator) checkControl(fieldPath string, c Component) {
	switch c.Type {
	case buttonComponent:
		v.checkLength(fieldPath+".label", c.Label, 0, 80)
		v.require(c.Label != "" || c.Emoji != nil, fieldPath+".label", "This field is required.")
		v.require(1 <= c.Style && c.Style <= linkButton, fieldPath+".style", "Must be between 1 and 5.")
		v.checkLength(fieldPath+".url", c.URL, 0, 512)
		v.require((c.Style == linkButton) == (c.URL != ""), fieldPath+".url", "Link buttons, and no others, have a url.")
		v.require(c.URL == "" || c.CustomID == "", fieldPath+".custom_id", "A link button has no custom_id.")
	case menuComponent:
		v.checkMenu(fieldPath, c)
	default:
		v.require(false, fieldPath+".type", "The fake server has buttons and string menus only.")
	}
}

func (v *validator) checkMenu(fieldPath string, c Component) {
	v.checkLength(fieldPath+".placeholder", c.Placeholder, 0, 150)
	minimum, maximum := c.getValueCountRange()
	v.checkCount(fieldPath+".min_values", minimum, 0, maximum)
	v.checkCount(fieldPath+".max_values", maximum, 1, 25)
	v.checkCount(fieldPath+".options", len(c.Options), max(1, maximum), 25)
	var values []string
	for n, option := range c.Options {
		fieldPath := appendIndex(fieldPath+".options", n)
		v.checkLength(fieldPath+".label", option.Label, 1, 100)
		v.checkLength(fieldPath+".value", option.Value, 1, 100)
		v.checkLength(fieldPath+".description", option.Description, 0, 100)
		v.checkUnique(fieldPath+".value", option.Value, &values)
	}
}

// getValueCountRange returns a select menu's min_values and max_values, with defaults applied.
func (c Component) getValueCountRange() (minimum, maximum int) {
	return *cmp.Or(c.MinValues, new(1)), *cmp.Or(c.MaxValues, new(1))
}

type modal struct {
	Title      string      `json:"title"`
	CustomID   string      `json:"custom_id"`
	Components []Component `json:"components"`
}

func (m *modal) validate() *apiError {
	var v validator
	v.checkLength("title", m.Title, 1, 45)
	v.checkLength("custom_id", m.CustomID, 1, 100)
	v.checkRows(m.Components, 1, func(fieldPath string, c Component) {
		v.require(c.Type == inputComponent && !c.Disabled, fieldPath, "Must be a text input that is not disabled.")
		v.require(c.Style == 1 || c.Style == 2, fieldPath+".style", "Must be 1 or 2.")
		v.checkLength(fieldPath+".label", c.Label, 1, 45)
		v.checkLength(fieldPath+".value", c.Value, 0, 4000)
		v.checkLength(fieldPath+".placeholder", c.Placeholder, 0, 100)
	})
	return v.toAPIError()
}
