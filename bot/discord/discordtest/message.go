package discordtest

import (
	"encoding/json"
	"slices"
	"strings"
)

// Message is one version of a message. An edit creates a new version with the same ID. Do not modify its slices.
type Message struct {
	ID      string
	Channel *Channel
	Body
	Files []File
	// Raw is the JSON that the bot sent: for a first response, the callback's data.
	Raw json.RawMessage
	// Edited is set on every version but the first, including the one that replaces a deferral's placeholder.
	Edited bool
	// Command and Options are set on a slash command's first response, which shows them to all its viewers.
	Command string
	Options Options
	// Viewers are the users who could view this version when it was sent; Pinged are those that it notifies.
	Viewers, Pinged []*User

	owner *User // the only viewer of an ephemeral message
	nonce string
}

// Body holds the content fields of a message.
type Body struct {
	Content    string      `json:"content"`
	Embeds     []Embed     `json:"embeds"`
	Components []Component `json:"components"`
	Flags      int         `json:"flags"`
}

// Embed is a message embed.
type Embed struct {
	Title       string  `json:"title,omitempty"`
	Description string  `json:"description,omitempty"`
	URL         string  `json:"url,omitempty"`
	Color       int     `json:"color,omitempty"`
	Fields      []Field `json:"fields,omitempty"`
	Footer      struct {
		Text string `json:"text"`
	} `json:"footer,omitzero"`
	Author struct {
		Name string `json:"name"`
	} `json:"author,omitzero"`
	Image     Image `json:"image,omitzero"`
	Thumbnail Image `json:"thumbnail,omitzero"`
}

// Image is an embed's image or thumbnail.
type Image struct {
	URL string `json:"url"`
}

// Field is a labelled value in an embed.
type Field struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Inline bool   `json:"inline"`
}

// Component is a row (type 1), a button (2), a menu (3) or a text input (4).
type Component struct {
	Type        int          `json:"type"`
	Components  []Component  `json:"components,omitempty"`
	CustomID    string       `json:"custom_id,omitempty"`
	Label       string       `json:"label,omitempty"`
	Style       int          `json:"style,omitempty"`
	URL         string       `json:"url,omitempty"`
	Disabled    bool         `json:"disabled,omitempty"`
	Emoji       object       `json:"emoji,omitempty"`
	Placeholder string       `json:"placeholder,omitempty"`
	Options     []MenuOption `json:"options,omitempty"`
	MinValues   *int         `json:"min_values,omitempty"`
	MaxValues   *int         `json:"max_values,omitempty"`
	Value       string       `json:"value,omitempty"`
}

// MenuOption is an option of a select menu.
type MenuOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
}

// File is an attachment that the bot sent.
type File struct {
	ID   string `json:"id"`
	Name string `json:"filename"`
	Alt  string `json:"description,omitempty"`
	Size int    `json:"size"`
	Data []byte `json:"-"`
}

const (
	rowComponent = iota + 1
	buttonComponent
	menuComponent
	inputComponent
)

const (
	suppressEmbedsFlag        = 1 << 2
	ephemeralFlag             = 1 << 6
	loadingFlag               = 1 << 7
	suppressNotificationsFlag = 1 << 12
)

// IsEphemeral reports whether only the invoking user can view the message.
func (fixture Body) IsEphemeral() bool { return fixture.Flags&ephemeralFlag != 0 }

// IsLoading reports whether this is the placeholder of a deferred response.
func (fixture Body) IsLoading() bool { return fixture.Flags&loadingFlag != 0 }

// ListControls lists the buttons and menus, row by row.
func (fixture Body) ListControls() []Component {
	var controls []Component
	for _, row := range fixture.Components {
		controls = append(controls, row.Components...)
	}
	return controls
}

// GetField returns the value of the first embed field with this name, or "".
func (fixture Body) GetField(name string) string {
	for _, embed := range fixture.Embeds {
		for _, field := range embed.Fields {
			if field.Name == name {
				return field.Value
			}
		}
	}
	return ""
}

// GetText returns the content and the embeds' text, one part per line, with fields as "Name: value".
func (fixture Body) GetText() string {
	lines := []string{fixture.Content}
	for _, embed := range fixture.Embeds {
		lines = append(lines, embed.Author.Name, embed.Title, embed.Description)
		for _, field := range embed.Fields {
			lines = append(lines, field.Name+": "+field.Value)
		}
		lines = append(lines, embed.Footer.Text)
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func (m *Message) isVisibleTo(user *User) bool {
	if m.IsEphemeral() {
		return m.owner == user
	}
	return m.Channel.isVisibleTo(user)
}

// ListHistory lists every version of every message, in order.
func (s *Server) ListHistory() []Message { return s.listMessages(func(*Message) bool { return true }) }

// ListVisibleMessages lists, in order, every version of every message that the user could see when it was sent or can
// see now.
func (u *User) ListVisibleMessages() []Message {
	return u.server.listMessages(func(m *Message) bool {
		return slices.Contains(m.Viewers, u) || u.server.isCurrentVersion(m) && m.isVisibleTo(u)
	})
}

// ListMessages returns the current version of the channel's public messages, in order of last change.
func (c *Channel) ListMessages() []Message { return c.server.listMessages(c.hasPublicMessage) }

// AwaitMessages waits until the channel has at least n public messages, and returns them all.
func (c *Channel) AwaitMessages(n int) ([]Message, error) {
	s := c.server
	err := s.waitUntil(&s.changed, func() bool { return len(s.filterHistory(c.hasPublicMessage)) >= n })
	return c.ListMessages(), err
}

func (c *Channel) hasPublicMessage(m *Message) bool {
	return m.Channel == c && !m.IsEphemeral() && c.server.isCurrentVersion(m)
}

func (s *Server) isCurrentVersion(m *Message) bool { return s.messages[m.ID] == m }

func (s *Server) listMessages(keep func(*Message) bool) []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.filterHistory(keep)
}

func (s *Server) filterHistory(keep func(*Message) bool) []Message {
	var previous []Message
	for _, m := range s.history {
		if keep(m) {
			previous = append(previous, *m)
		}
	}
	return previous
}
