package hex

import (
	"iter"
	"math/bits"
	"slices"
)

// Face is a side of a hex, 0 to 5 clockwise from north: 0 is N on flat-top grids and NE on pointy-top ones.
type Face int

// Turn returns f rotated clockwise by n faces. A negative n rotates anticlockwise.
func (f Face) Turn(n int) Face { return Face(((int(f)+n)%6 + 6) % 6) }

// GetOpposite returns the face across the hex.
func (f Face) GetOpposite() Face { return f.Turn(3) }

// FaceSet is a set of faces.
type FaceSet uint8

// AllFaces is the set of all six faces.
const AllFaces FaceSet = 1<<6 - 1

// Has reports whether f is in the set.
func (s FaceSet) Has(f Face) bool { return s&(1<<f) != 0 }

// With returns the union of s and f.
func (s FaceSet) With(f Face) FaceSet { return s | 1<<f }

// Count returns the size of the set.
func (s FaceSet) Count() int { return bits.OnesCount8(uint8(s)) }

// First returns the first face clockwise from north. The set must not be empty.
func (s FaceSet) First() Face { return Face(bits.TrailingZeros8(uint8(s))) }

// All yields the faces clockwise from north.
func (s FaceSet) All() iter.Seq[Face] {
	return func(yield func(Face) bool) {
		for f := range Face(6) {
			if s.Has(f) && !yield(f) {
				return
			}
		}
	}
}

// Direction is one of the eight compass points.
type Direction string

// ListDirections returns the compass points clockwise from north.
func ListDirections() []Direction { return []Direction{"N", "NE", "E", "SE", "S", "SW", "W", "NW"} }

// Choices lists the compass points.
func (Direction) Choices() []Direction { return ListDirections() }

// GetName returns the full name of the direction, such as "north-east".
func (d Direction) GetName() string {
	names := [...]string{"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"}
	return names[slices.Index(ListDirections(), d)]
}

// GetOpposite returns the direction rotated by 180 degrees.
func (d Direction) GetOpposite() Direction { return d.rotateClockwise(4) }

// rotateClockwise returns d rotated by stepCount steps of 45 degrees. stepCount must be at least -8.
func (d Direction) rotateClockwise(stepCount int) Direction {
	return ListDirections()[(slices.Index(ListDirections(), d)+stepCount+8)%8]
}
