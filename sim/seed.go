package sim

import "math/rand/v2"

// Reseed returns the nth of a family of seeds that are unrelated to each other.
func Reseed(seed, n uint64) uint64 {
	return rand.NewPCG(rand.NewPCG(seed, 0).Uint64(), n).Uint64()
}
