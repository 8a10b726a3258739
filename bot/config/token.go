package config

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

const (
	redactedText = "[hidden]"
	// trimmedCharacters are the characters that may surround a pasted token.
	trimmedCharacters = " \t\r\n\u00a0\u200b\ufeff\"'`“”‘’<>"

	tokenInstructions = "Open your application at https://discord.com/developers/applications, " +
		"choose Bot, press Reset Token, and put it in a file named .env (not .env.txt) in this folder, " +
		"as DISCORD_TOKEN=your-token"
)

// Token is a bot's token. It is redacted when it is printed, logged or encoded.
type Token string

// Reveal returns the token itself, without the word "Bot".
func (t Token) Reveal() string { return string(t) }

// Check returns an error with instructions if t is empty or is not printable ASCII.
func (t Token) Check() error {
	if t == "" {
		return errors.New("DISCORD_TOKEN is not set. " + tokenInstructions +
			"\nTo try Trackless without Discord, run: trackless play")
	}
	if strings.ContainsFunc(string(t), func(r rune) bool { return r <= ' ' || r > '~' }) {
		return errors.New("DISCORD_TOKEN has a space or another character that no token has. " + tokenInstructions)
	}
	return nil
}

// Format implements fmt.Formatter.
func (Token) Format(w fmt.State, _ rune) { _, _ = io.WriteString(w, redactedText) }

// MarshalText implements encoding.TextMarshaler, which log/slog and encoding/json both use.
func (Token) MarshalText() ([]byte, error) { return []byte(redactedText), nil }

// UnmarshalText strips surrounding whitespace, quotes, angle brackets and a "Bot" prefix from text.
func (t *Token) UnmarshalText(text []byte) error {
	token := strings.Trim(string(text), trimmedCharacters)
	if first, rest, _ := strings.Cut(token, " "); strings.EqualFold(first, "Bot") {
		token = strings.Trim(rest, trimmedCharacters)
	}
	*t = Token(token)
	return nil
}
