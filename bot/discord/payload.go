package discord

import (
	"strconv"

	"github.com/bwmarrin/discordgo"

	"trackless/bot/discord/rest"
	"trackless/bot/message"
)

// messagePayload is a message.Message as Discord takes it. A nil list is omitted, and an empty one is sent.
// discordgo's types have no nonce and no attachment description.
type messagePayload struct {
	Content      *string                  `json:"content,omitzero"`
	Embeds       []discordgo.MessageEmbed `json:"embeds,omitzero"`
	Components   []component              `json:"components,omitzero"`
	Attachments  []attachment             `json:"attachments,omitzero"`
	Mentions     allowedMentions          `json:"allowed_mentions"`
	Flags        discordgo.MessageFlags   `json:"flags,omitzero"`
	Nonce        string                   `json:"nonce,omitzero"`
	EnforceNonce bool                     `json:"enforce_nonce,omitzero"`
}

type allowedMentions struct {
	// Parse is always empty, so that no text can ping.
	Parse [0]string `json:"parse"`
	Users []string  `json:"users,omitempty"`
}

type attachment struct {
	ID      string `json:"id"`
	Name    string `json:"filename"`
	AltText string `json:"description,omitempty"`
}

// component is a row, a button or a select menu. discordgo's types encode each level of nesting again.
type component struct {
	Type        discordgo.ComponentType `json:"type"`
	Components  []component             `json:"components,omitempty"`
	CustomID    string                  `json:"custom_id,omitempty"`
	Label       string                  `json:"label,omitempty"`
	Style       discordgo.ButtonStyle   `json:"style,omitempty"`
	Placeholder string                  `json:"placeholder,omitempty"`
	Options     []selectOption          `json:"options,omitempty"`
}

type selectOption struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// newPayload returns the payload of m and the files to send with it.
func newPayload(m message.Message) (*messagePayload, []rest.File) {
	payload := &messagePayload{Embeds: newEmbeds(m), Components: newRows(m)}
	if m.MentionUser != "" {
		payload.Content = new("<@" + m.MentionUser + ">")
		payload.Mentions.Users = []string{m.MentionUser}
	}
	attached := m.Files
	if m.Image != nil {
		attached = append([]message.File{*m.Image}, attached...)
	}
	var files []rest.File
	for i, file := range attached {
		payload.Attachments = append(payload.Attachments, attachment{strconv.Itoa(i), file.Name, file.AltText})
		files = append(files, rest.File{Name: file.Name, Data: file.Data})
	}
	return payload, files
}

// includeEmptyFields prepares an edit, which keeps whatever it omits.
func (p *messagePayload) includeEmptyFields() {
	if p.Content == nil {
		p.Content = new("")
	}
	p.Embeds = append([]discordgo.MessageEmbed{}, p.Embeds...)
	p.Components = append([]component{}, p.Components...)
	p.Attachments = append([]attachment{}, p.Attachments...)
}

func newEmbeds(m message.Message) []discordgo.MessageEmbed {
	if m.Title == "" && m.Text == "" && m.Footer == "" && len(m.Fields) == 0 && m.Image == nil {
		return nil
	}
	embed := discordgo.MessageEmbed{Title: m.Title, Description: m.Text, Color: int(m.Color)}
	for _, field := range m.Fields {
		embed.Fields = append(embed.Fields, new(discordgo.MessageEmbedField(field)))
	}
	if m.Footer != "" {
		embed.Footer = &discordgo.MessageEmbedFooter{Text: m.Footer}
	}
	if m.Image != nil {
		embed.Image = &discordgo.MessageEmbedImage{URL: "attachment://" + m.Image.Name}
	}
	return []discordgo.MessageEmbed{embed}
}

func newRows(m message.Message) (rows []component) {
	styles := [...]discordgo.ButtonStyle{
		message.StylePrimary:   discordgo.PrimaryButton,
		message.StyleSecondary: discordgo.SecondaryButton,
		message.StyleDanger:    discordgo.DangerButton,
	}
	for _, buttons := range m.Buttons {
		row := make([]component, len(buttons))
		for i, b := range buttons {
			row[i] = component{Type: discordgo.ButtonComponent, CustomID: b.CustomID, Label: b.Label, Style: styles[b.Style]}
		}
		if len(row) > 0 {
			rows = append(rows, component{Type: discordgo.ActionsRowComponent, Components: row})
		}
	}
	for _, source := range m.Menus {
		menu := component{Type: discordgo.SelectMenuComponent, CustomID: source.CustomID, Placeholder: source.Placeholder}
		for _, c := range source.Choices {
			menu.Options = append(menu.Options, selectOption(c))
		}
		if len(menu.Options) > 0 {
			rows = append(rows, component{Type: discordgo.ActionsRowComponent, Components: []component{menu}})
		}
	}
	return rows
}

type choice struct {
	Name  string `json:"name"`
	Value any    `json:"value"`
}

// convertChoices gives each value the JSON type of its option, as Discord requires.
func convertChoices(choices []message.Choice, valueType optionType) []choice {
	converted := make([]choice, 0, len(choices))
	for _, c := range choices {
		if valueType != discordgo.ApplicationCommandOptionInteger {
			converted = append(converted, choice{c.Label, c.Value})
		} else if number, err := strconv.Atoi(c.Value); err == nil {
			converted = append(converted, choice{c.Label, number})
		}
	}
	return converted
}
