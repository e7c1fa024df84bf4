package machine

import "github.com/teamodds/teamodds/sim/dice"

// A Query has the methods of a sim.Query that go through the faces.
type Query interface {
	Pools() []dice.Pool
	Faces() []int
	First() []int
	Step(state []int, place int, shown []int) (next []int, gain int, done bool)
}

// FoldStates is the [States] of a sim.Fold, for an engine that goes through the faces itself.
type FoldStates interface {
	// Query returns the query of a first state.
	Query(first int32) Query
	// Terminal returns the state in which that query has ended like this.
	Terminal(first int32, state []int, total int) int32
}

// FoldTrials is the [Trials] of a sim.Fold, for an engine that rolls real dice.
type FoldTrials interface {
	// Play takes a trial from its start to its end, with roll giving the faces of each pool.
	Play(trial int, values []int, roll func(pool dice.Pool, who, purpose string) []int)
}
