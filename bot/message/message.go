// Package message defines messages, and how a transport sends them. Who may read a message is part of its type.
package message

// GMMessage is for GMs alone. Package app makes it an EphemeralMessage only once the caller is known to be one.
type GMMessage Message

// EphemeralMessage is for the caller alone.
type EphemeralMessage Message

// PublicMessage is for the whole channel.
type PublicMessage Message

// Message is one embed with its attachments and components. Title, Text and field values are Discord's Markdown;
// everything else is plain text. The outbox stores it as JSON, without its attachments.
type Message struct {
	Title  string
	Text   string
	Fields []Field
	Footer string
	Color  Color
	// Image is shown inside the message; Files are offered for download.
	Image *File  `json:"-"`
	Files []File `json:"-"`
	// Buttons holds rows of up to five. With Menus, a message has at most five rows.
	Buttons [][]Button
	Menus   []SelectMenu
	// MentionUser is the id of the one user whom the message pings, if any.
	MentionUser string
	// IsRejection marks an error or a prompt: the request changed nothing.
	IsRejection bool
}

// Field is a labelled value.
type Field struct {
	Name, Value string
	Inline      bool
}

// Color is a message's colour, as RGB. It only repeats what the text says.
type Color int

// The colours.
const (
	ColorDefault Color = 0x6b8f71
	ColorSuccess Color = 0xd4a941
	ColorWarning Color = 0xc8663d
	ColorSecret  Color = 0x6d5f9c
	ColorNotice  Color = 0x8a8f98
)

// File is an attachment. AltText is an image's text equivalent.
type File struct {
	Name, AltText string
	Data          []byte
}

// ButtonStyle is how much a button stands out.
type ButtonStyle int

// The button styles.
const (
	StyleSecondary ButtonStyle = iota
	StylePrimary
	StyleDanger
)

// Button runs the request that its CustomID encodes.
type Button struct {
	Label, CustomID string
	Style           ButtonStyle
}

// SelectMenu runs the request that its CustomID encodes, with the selected value.
type SelectMenu struct {
	Placeholder, CustomID string
	Choices               []Choice
}

// Choice is an entry of a select menu or of an autocomplete list.
type Choice struct{ Label, Value string }
