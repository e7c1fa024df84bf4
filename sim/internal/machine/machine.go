// Package machine is a rule as the engines see it: a state machine whose state
// type is hidden, and whose variables are known only by position.
package machine

import (
	"encoding/binary"

	"github.com/teamodds/teamodds/sim/dice"
)

// A Rule can be run in two ways. What it returns is for one goroutine at a time.
type Rule interface {
	// NewStates is for an engine that remembers what each state leads to.
	NewStates() States
	// NewTrials is for an engine that calls the rule for every roll, in n trials at once.
	NewTrials(n int) Trials
}

// States numbers a rule's states from 0 as it meets them.
type States interface {
	// Start returns the first state, given the values of the rule's reads.
	Start(values []int) int32
	// Dice returns the state's roll, or nil for a terminal state.
	Dice(state int32) *dice.Dice
	Next(state int32, outcome int) int32
	// End returns a terminal state's change to each of the rule's writes, valid until the next call.
	End(state int32) ([]Change, error)
	// Adopt numbers a state that another States of the same rule has met.
	Adopt(from States, state int32) int32
}

// Trials holds the current state of each of several trials, and remembers no other.
// Start and Next return the roll that comes next.
type Trials interface {
	Start(trial int, values []int) Roll
	Next(trial, outcome int) Roll
	End(trial int) ([]Change, error)
}

// A Teller is Trials that can put a trial's next roll into words, as a sim.Rule does.
type Teller interface {
	During(trial int) string
	Tell(trial, outcome int) string
}

// A Roll has the fields of a sim.Roll. Its Dice is nil once the rule has ended.
type Roll struct {
	Dice     *dice.Dice
	Who, For string
}

// AppendKey encodes values for use as a map key.
func AppendKey(key []byte, values ...int) []byte {
	for _, value := range values {
		key = binary.AppendVarint(key, int64(value))
	}
	return key
}

// DecodeKey fills values from a key that [AppendKey] made of as many.
func DecodeKey(values []int, key string) {
	rest := []byte(key)
	for i := range values {
		value, size := binary.Varint(rest)
		values[i] = int(value)
		rest = rest[size:]
	}
}

// DecodeAll appends all the values of a key that [AppendKey] made.
func DecodeAll(values []int, key string) []int {
	for rest := []byte(key); len(rest) > 0; {
		value, size := binary.Varint(rest)
		values = append(values, int(value))
		rest = rest[size:]
	}
	return values
}
