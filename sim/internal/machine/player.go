package machine

import "gonum.org/v1/gonum/mathext/prng"

// Playable is a [Rule] that can also be run die by die, with no states.
type Playable interface {
	// NewPlayer returns a function for one goroutine at a time.
	NewPlayer() func(Batch) error
}

// A Batch is some trials of a rule. Each of its reads and writes has a column, with a value for each trial.
type Batch struct {
	Size          int
	Random        *prng.SplitMix64
	Reads, Writes [][]int
}
