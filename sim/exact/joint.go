package exact

import (
	"math/bits"
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// A joint is the joint distribution of variables that depend on each other: a
// list of cases, each with a value for every variable and a probability.
type joint struct {
	vars   []sim.Var
	values []int // len(vars) for each case
	p      []float64

	// index finds a case by its values, while cases are being added. It is a hash table with
	// linear probing, which unlike a map needs no copy of the values for a key.
	index []slot
}

// A slot holds a case's hash and its number plus 1, or else zeros.
type slot struct {
	hash   uint32
	number int32
}

// at returns the values of case i.
func (j *joint) at(i int) []int { return j.values[i*len(j.vars):][:len(j.vars)] }

// place returns where v stands in a case's values, or −1.
func (j *joint) place(v sim.Var) int { return slices.Index(j.vars, v) }

func (j *joint) places(vars []sim.Var) []int {
	places := make([]int, len(vars))
	for i, v := range vars {
		places[i] = j.place(v)
	}
	return places
}

// pick fills into with the values at some places.
func pick(into, values, places []int) {
	for i, place := range places {
		into[i] = values[place]
	}
}

// passes reports whether a case's values pass all the guards.
func (j *joint) passes(values []int, guards []sim.Guard) bool {
	for _, guard := range guards {
		if values[j.place(guard.If)] != guard.Is {
			return false
		}
	}
	return true
}

// add adds probability to the case with these values, and returns its number.
func (j *joint) add(values []int, p float64) int {
	if 2*len(j.p) >= len(j.index) {
		j.growIndex()
	}
	hash := hashOf(values)
	mask := uint32(len(j.index) - 1)
	at := hash & mask
	for ; j.index[at].number != 0; at = (at + 1) & mask {
		i := int(j.index[at].number) - 1
		if j.index[at].hash == hash && slices.Equal(j.at(i), values) {
			j.p[i] += p
			return i
		}
	}
	j.values = append(j.values, values...)
	j.p = append(j.p, p)
	j.index[at] = slot{hash, int32(len(j.p))}
	return len(j.p) - 1
}

// appendCase adds a case that is known to be new, with no probability, and returns its values for changing.
// The index does not get it.
func (j *joint) appendCase(values []int) []int {
	if len(j.p) == cap(j.p) || cap(j.values)-len(j.values) < len(values) {
		j.p = slices.Grow(j.p, len(j.p)+1)
		j.values = slices.Grow(j.values, len(j.values)+len(values))
	}
	j.values = append(j.values, values...)
	j.p = append(j.p, 0)
	return j.at(len(j.p) - 1)
}

// reset empties the joint, for about so many cases of so many nameless variables.
func (j *joint) reset(vars, cases int) {
	j.vars = append(j.vars[:0], make([]sim.Var, vars)...)
	j.values = j.values[:0]
	j.p = j.p[:0]
	j.index = append(j.index[:0], make([]slot, 2<<bits.Len(uint(max(cases, 32))))...)
}

// growIndex doubles the index, and makes room for the cases that it can then take.
func (j *joint) growIndex() {
	old := j.index
	j.index = make([]slot, max(2*len(old), 8))
	mask := uint32(len(j.index) - 1)
	for _, s := range old {
		if s.number == 0 {
			continue
		}
		at := s.hash & mask
		for j.index[at].number != 0 {
			at = (at + 1) & mask
		}
		j.index[at] = s
	}
	more := max(len(j.index)/2-len(j.p), 0)
	j.values = slices.Grow(j.values, more*len(j.vars))
	j.p = slices.Grow(j.p, more)
}

func hashOf(values []int) uint32 {
	const odd = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio
	var hash uint64
	for _, value := range values {
		hash = (bits.RotateLeft64(hash, 29) ^ uint64(value)) * odd
	}
	return uint32(hash >> 32)
}

// product returns the joint of independent joints. The last one's cases vary fastest.
func product(factors []*joint) *joint {
	if len(factors) == 1 {
		return factors[0]
	}
	all := &joint{}
	cases := 1
	for _, j := range factors {
		all.vars = append(all.vars, j.vars...)
		cases *= len(j.p)
	}
	all.values = make([]int, 0, cases*len(all.vars))
	all.p = make([]float64, 0, cases)
	all.addProducts(factors, make([]int, 0, len(all.vars)), 1)
	return all
}

// addProducts adds each case that starts with some values, of probability p, and goes on with a case of each factor.
func (j *joint) addProducts(factors []*joint, values []int, p float64) {
	if len(factors) == 0 {
		j.values = append(j.values, values...)
		j.p = append(j.p, p)
		return
	}
	for i, q := range factors[0].p {
		j.addProducts(factors[1:], append(values, factors[0].at(i)...), p*q)
	}
}

// constant returns the value at a place if it is the same in every case.
func (j *joint) constant(place int) (int, bool) {
	for i := range j.p {
		if j.at(i)[place] != j.values[place] {
			return 0, false
		}
	}
	return j.values[place], true
}
