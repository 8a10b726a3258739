package worldgen

// noiseAmplitude is the maximum absolute noise value. Most values are within a third of it.
const noiseAmplitude = 1024

// generateNoise returns fractal value noise for each cell. wavelength is that of the first octave, in hexes. Octaves
// with a wavelength below 2 are omitted.
func (g *generator) generateNoise(wavelength, octaveCount int) []int {
	salt := g.random.Uint32()
	offset := g.random.IntN(1 << 16)
	return g.mapCells(func(c cell) int {
		x, y := g.getCenter(c)
		var total, totalWeight int
		weight := 100
		for octave := 0; octave < octaveCount && wavelength>>octave > 1; octave++ {
			// Rotate each octave, so that coastlines do not align with the lattice.
			x, y = (4*x-3*y)/5+offset, (3*x+4*y)/5
			period := wavelength * unitsPerHex >> octave
			total += weight * sampleValueNoise(salt+uint32(octave), x*unitsPerHex/period, y*unitsPerHex/period)
			totalWeight += weight
			weight = weight * 11 / 20
		}
		return total / totalWeight
	})
}

// sampleValueNoise interpolates the hashed values at the corners of the lattice square that contains (x, y). Squares
// are unitsPerHex wide.
func sampleValueNoise(salt uint32, x, y int) int {
	col, row := x>>8, y>>8
	hashCorner := func(col, row int) int {
		h := salt*0x9e3779b1 ^ uint32(col)*0x85ebca6b ^ uint32(row)*0xc2b2ae35
		h = (h ^ h>>16) * 0x7feb352d
		h = (h ^ h>>15) * 0x846ca68b
		return int((h^h>>16)%(2*noiseAmplitude)) - noiseAmplitude
	}
	interpolate := func(a, b, t int) int {
		return a + (b-a)*(t*t*(3*unitsPerHex-2*t)/(unitsPerHex*unitsPerHex))/unitsPerHex
	}
	x, y = x&(unitsPerHex-1), y&(unitsPerHex-1)
	return interpolate(
		interpolate(hashCorner(col, row), hashCorner(col+1, row), x),
		interpolate(hashCorner(col, row+1), hashCorner(col+1, row+1), x),
		y,
	)
}
