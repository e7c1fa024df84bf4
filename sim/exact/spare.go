package exact

import (
	"math/bits"

	"github.com/teamodds/teamodds/sim"
)

// A spare holds the memory of a joint that is done with, for the next. Each part of a plan replaces one
// joint by another of about the same size, so this saves most of the solver's garbage.
type spare struct {
	values []int
	p      []float64
	// index is lent to one joint after another, since only one is being made at a time.
	index []slot
}

// keep takes over the memory of a joint, if that is more than it has. The joint must not be used again.
func (s *spare) keep(j *joint) {
	if cap(j.values) > cap(s.values) {
		s.values = j.values
		s.p = j.p
	}
}

// jointLike returns an empty joint of some variables, with room for as many cases as another has.
// The joint that it returned before can take no more cases.
func (s *spare) jointLike(other *joint, vars []sim.Var) *joint {
	slots := 2 << bits.Len(uint(len(other.p)))
	if slots > len(s.index) {
		s.index = make([]slot, slots)
	}
	j := &joint{vars: vars, index: s.index[:slots]}
	clear(j.index)
	// A small joint that lasts must not hold on to the memory of a large one.
	const mostWasted = 32
	needed := len(other.p) * len(vars)
	if cap(s.values) < needed || cap(s.values) > mostWasted*needed {
		j.values = make([]int, 0, needed)
		j.p = make([]float64, 0, len(other.p))
		return j
	}
	j.values, s.values = s.values[:0], nil
	j.p, s.p = s.p[:0], nil
	return j
}
