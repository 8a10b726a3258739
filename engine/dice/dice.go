// Package dice provides deterministic keyed rolls, expressions such as 1d4+1, and d20 checks with exact probabilities.
package dice

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
)

// Seed is the secret from which all of a party's rolls are derived.
type Seed string

// Roller is a random number generator for one purpose. Rollers share no state.
type Roller struct{ source *rand.Rand }

// NewRoller returns the Roller for a watch, purpose and subject. Equal arguments give equal sequences.
func (s Seed) NewRoller(watch int, purpose, subject string) Roller {
	key := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d\x00%s\x00%s", s, watch, purpose, subject))
	return Roller{rand.New(rand.NewPCG(binary.BigEndian.Uint64(key[:]), binary.BigEndian.Uint64(key[8:])))}
}

// RollDie rolls one die with the given number of sides.
func (r Roller) RollDie(sides int) int { return r.source.IntN(sides) + 1 }
