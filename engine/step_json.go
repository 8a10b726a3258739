package engine

import (
	"encoding/json"
	"fmt"

	"trackless/engine/hex"
)

// storedHex is a hex label with no range limit, because release 1.0.0 stored steps past hex 999,999.
type storedHex hex.Hex

func (h *storedHex) UnmarshalText(label []byte) error {
	parsed, err := hex.Parse(string(label))
	if err != nil {
		_, scanErr := fmt.Sscanf(string(label), "%d.%d", &parsed.Col, &parsed.Row)
		if scanErr != nil || parsed.String() != string(label) {
			return err
		}
	}
	*h = storedHex(parsed)
	return nil
}

// UnmarshalJSON reads a step whose hexes may be out of range.
func (s *TravelStep) UnmarshalJSON(data []byte) error {
	var stored struct{ True, Believed *storedHex }
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	if stored.True == nil || stored.Believed == nil {
		return fmt.Errorf("step %s has no true hex or no believed hex", data)
	}
	*s = TravelStep{hex.Hex(*stored.True), hex.Hex(*stored.Believed)}
	return nil
}
