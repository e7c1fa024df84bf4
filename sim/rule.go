package sim

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/sim/dice"
)

// A Roll is what a rule asks for next. The zero Roll means the rule has ended.
type Roll struct {
	Dice *dice.Dice
	// Who rolls, and For what, are only for the narrator.
	Who, For string
}

// A Rule is a pure step function over the state S. Keep S small, and clear what
// no longer matters: equal states share one row of the table. The functions
// are called once per state, not per trial, and from several goroutines.
type Rule[S comparable] struct {
	// Reads and Writes list every variable that Start and End use.
	Reads, Writes []Var
	// Start gives the first state. If nil, that is the zero S.
	Start func(in Values) S
	// Roll says which roll comes next. If nil, there is none.
	Roll func(s S) Roll
	// Next gives the state that the roll's outcome leads to.
	Next func(s S, outcome int) S
	// End reports a state that has no further roll.
	End func(s S, out *Out)
}

// Single is a rule of at most one roll, which needs no state of its own.
type Single struct {
	Reads, Writes []Var
	// Roll is nil, or returns the zero Roll, when nothing is rolled.
	Roll func(in Values) Roll
	// End gets the roll's outcome, or 0 when nothing was rolled.
	End func(in Values, outcome int, out *Out)
}

// Always is a [Single.Roll] that does not depend on any variable.
func Always(roll Roll) func(Values) Roll { return func(Values) Roll { return roll } }

// Values holds the variables that a rule reads.
type Values struct {
	vars   []Var
	values []int
}

// Get returns the value of v, which must be among the rule's Reads.
func (in Values) Get(v Var) int {
	if v == None {
		return 0
	}
	return in.values[declared(in.vars, v)]
}

// Is reports whether v holds a yes.
func (in Values) Is(v Var) bool { return in.Get(v) != 0 }

// Out takes the changes that a rule makes. A variable it is not told about
// keeps its value.
type Out struct {
	vars    []Var
	changes []change
	err     error
}

// change is a set (keep 0) or an addition (keep all bits) in one formula.
type change struct{ keep, add int }

var unchanged = change{keep: -1}

func (c change) apply(old int) int {
	kept := old & c.keep
	if kept == Absent {
		return Absent
	}
	return kept + c.add
}

// Set gives v, which must be among the rule's Writes, a new value.
func (out *Out) Set(v Var, value int) {
	if v != None {
		out.changes[declared(out.vars, v)] = change{add: value}
	}
}

// SetIf makes v a yes or a no.
func (out *Out) SetIf(v Var, yes bool) { out.Set(v, Bit(yes)) }

// Add adds to v without reading it, so that a running total costs no states.
// v must not be Absent.
func (out *Out) Add(v Var, amount int) {
	if v != None {
		out.changes[declared(out.vars, v)].add += amount
	}
}

// Fail stops the whole run with err.
func (out *Out) Fail(err error) { out.err = err }

func declared(vars []Var, v Var) int {
	i := slices.Index(vars, v)
	if i < 0 {
		panic(fmt.Sprintf("sim: a rule uses variable %d, which is not in its Reads or Writes", v))
	}
	return i
}

// A stage is a rule with its state type hidden.
type stage struct {
	reads, writes []Var
	open          func() stepper
}

// A stepper numbers a rule's states as it meets them. Each consumer opens its own.
type stepper interface {
	start(values []int) int32
	roll(state int32) Roll
	next(state int32, outcome int) int32
	// end's changes are valid until the next call.
	end(state int32) ([]change, error)
	// adopt numbers a state that another stepper of the same rule has met.
	adopt(from stepper, state int32) int32
}

func (r *Rule[S]) stage() *stage {
	st := &stage{reads: distinct(r.Reads), writes: distinct(r.Writes)}
	st.open = func() stepper {
		out := Out{vars: st.writes, changes: make([]change, len(st.writes))}
		return &states[S]{rule: r, reads: st.reads, out: out, ids: map[S]int32{}}
	}
	return st
}

func distinct(vars []Var) []Var {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(vars))), func(v Var) bool { return v == None })
}

type states[S comparable] struct {
	rule  *Rule[S]
	reads []Var
	out   Out
	ids   map[S]int32
	all   []S
}

func (st *states[S]) id(s S) int32 {
	id, ok := st.ids[s]
	if !ok {
		id = int32(len(st.all))
		st.ids[s] = id
		st.all = append(st.all, s)
	}
	return id
}

func (st *states[S]) start(values []int) int32 {
	var s S
	if st.rule.Start != nil {
		s = st.rule.Start(Values{st.reads, values})
	}
	return st.id(s)
}

func (st *states[S]) roll(state int32) Roll {
	if st.rule.Roll == nil {
		return Roll{}
	}
	return st.rule.Roll(st.all[state])
}

func (st *states[S]) next(state int32, outcome int) int32 {
	return st.id(st.rule.Next(st.all[state], outcome))
}

func (st *states[S]) end(state int32) ([]change, error) {
	for i := range st.out.changes {
		st.out.changes[i] = unchanged
	}
	st.rule.End(st.all[state], &st.out)
	return st.out.changes, st.out.err
}

func (st *states[S]) adopt(from stepper, state int32) int32 {
	return st.id(from.(*states[S]).all[state])
}

// singleState keeps the inputs as a string because a slice is not comparable.
type singleState struct {
	inputs  string
	rolled  bool
	outcome int
}

func (r *Single) stage() *stage {
	reads := distinct(r.Reads)
	values := func(s singleState) Values {
		in := Values{reads, make([]int, len(reads))}
		rest := []byte(s.inputs)
		for i := range in.values {
			value, size := binary.Varint(rest)
			in.values[i], rest = int(value), rest[size:]
		}
		return in
	}
	return (&Rule[singleState]{
		Reads:  reads,
		Writes: r.Writes,
		Start:  func(in Values) singleState { return singleState{inputs: string(appendKey(nil, in.values...))} },
		Roll: func(s singleState) Roll {
			if s.rolled || r.Roll == nil {
				return Roll{}
			}
			return r.Roll(values(s))
		},
		Next: func(s singleState, outcome int) singleState { return singleState{s.inputs, true, outcome} },
		End:  func(s singleState, out *Out) { r.End(values(s), s.outcome, out) },
	}).stage()
}

// appendKey encodes values for use as a map key.
func appendKey(key []byte, values ...int) []byte {
	for _, value := range values {
		key = binary.AppendVarint(key, int64(value))
	}
	return key
}
