package sim

import "slices"

// A joint is the distribution of variables that depend on each other. The
// solver keeps independent variables in separate joints.
type joint struct {
	vars   []Var
	values []int // len(vars) for each case
	p      []float64

	index map[string]int
	key   []byte
}

func (j *joint) at(i int) []int { return j.values[i*len(j.vars):][:len(j.vars)] }

// add adds probability to the case with these values, and returns its place.
func (j *joint) add(values []int, p float64) int {
	j.key = appendKey(j.key[:0], values...)
	if i, ok := j.index[string(j.key)]; ok {
		j.p[i] += p
		return i
	}
	if j.index == nil {
		j.index = map[string]int{}
	}
	j.index[string(j.key)] = len(j.p)
	j.values, j.p = append(j.values, values...), append(j.p, p)
	return len(j.p) - 1
}

// times returns the joint of two independent joints.
func (j *joint) times(other *joint) *joint {
	both := &joint{vars: slices.Concat(j.vars, other.vars)}
	for a, p := range j.p {
		for b, q := range other.p {
			both.values = append(append(both.values, j.at(a)...), other.at(b)...)
			both.p = append(both.p, p*q)
		}
	}
	return both
}

// only returns the joint of the variables that keep accepts.
func (j *joint) only(keep func(Var) bool) *joint {
	part := &joint{}
	var places []int
	for place, v := range j.vars {
		if keep(v) {
			part.vars, places = append(part.vars, v), append(places, place)
		}
	}
	values := make([]int, len(places))
	for i, p := range j.p {
		for k, place := range places {
			values[k] = j.at(i)[place]
		}
		part.add(values, p)
	}
	return part
}

// constant returns a variable's value if it is the same in every case.
func (j *joint) constant(place int) (int, bool) {
	for i := range j.p {
		if j.at(i)[place] != j.values[place] {
			return 0, false
		}
	}
	return j.values[place], true
}
