package reply

import (
	"crypto/sha256"
	"fmt"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/message"
	"trackless/engine/model"
)

// ConfirmOptions is the option that a confirmation button carries.
type ConfirmOptions struct {
	// Confirm is the fingerprint of what the prompt named.
	Confirm string `name:"confirm"`
}

// Check returns nil if o confirms the expected fingerprint, and a prompt with buttons if o confirms nothing.
func (o ConfirmOptions) Check(expected, prompt string, buttons ...message.Button) error {
	switch o.Confirm {
	case expected:
		return nil
	case "":
		return app.NewPrompt(prompt, ArrangeButtons(1, buttons...))
	default:
		return model.ErrStaleButton
	}
}

// Fingerprint returns a short digest of values, for a custom id.
func Fingerprint(values ...any) string {
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Appendf(nil, "%v", values)))
}

// FingerprintWorld changes when the world gains or loses a party, a map, a hex, a location or an encounter table.
func FingerprintWorld(c *app.Context) string {
	world := c.Party.World
	var partyIDs []int64
	for _, handle := range world.LoadParties() {
		partyIDs = append(partyIDs, handle.ID)
	}
	state := world.GetState()
	return Fingerprint(world.ID, world.MapID(), state.HexCount, state.LocationCount, state.LastLocationID,
		partyIDs, c.Game.ListEncounterTables())
}

// NewConfirmButton returns the button that confirms a destructive command.
func NewConfirmButton(c *app.Context, label, name, fingerprint string) message.Button {
	return WithStyle(c.NewButton(label, name, command.Args{"confirm": fingerprint}), message.StyleDanger)
}
