package ir

import (
	"slices"
	"strconv"
	"sync"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// A runState is a run at one of its draws, or at its end.
type runState struct {
	step int
	dice *dice.Dice
	// values holds those that the layout keeps there, or its outputs.
	values [maxRunVars]int
	err    error
}

// A runner plays a run. It is safe for concurrent use.
type runner struct {
	run
	layout
}

func (l *lowering) ruleOf(r run) sim.Part {
	plays := runner{r, l.layoutOf(r)}
	writes := l.plansOf(plays.outputs)
	for _, v := range plays.outputs {
		l.noteHeld(v, v.need.low, v.need.high)
	}
	rule := &sim.Rule[runState]{
		Reads:  l.plansOf(plays.inputs),
		Writes: writes,
		Start: func(in sim.Values) runState {
			values := make(variables, 0, 2*maxRunVars)
			for _, v := range plays.inputs {
				values.set(v, in.Get(v.plan))
			}
			return plays.playFrom(0, &values)
		},
		Roll: plays.roll,
		Next: plays.next,
		End: func(s runState, out *sim.Out) {
			for i, v := range writes {
				out.Set(v, s.values[i])
			}
			out.Fail(s.err)
		},
	}
	keyed := plays.keyed(rule)
	// Steps are joined only while their inputs are few, so only a step by itself can have too many.
	switch step := r.steps[0]; {
	case len(r.steps) > 1 || len(writes) == 0 || len(rule.Reads) == 0:
	case step.draw != nil:
		return playable(keyed, []*question{step.draw.question})
	case step.assign.value.size <= smallSize:
		return sim.Playable{Part: keyed, NewPlayer: func() sim.Player { return &assigner{assign: step.assign} }}
	}
	return keyed
}

func (r runner) roll(s runState) sim.Roll {
	if s.dice == nil {
		return sim.Roll{}
	}
	source := r.steps[s.step].draw.source
	return sim.Roll{Dice: s.dice, Who: source.who, For: source.why}
}

func (r runner) next(s runState, outcome int) runState {
	values := make(variables, 0, 2*maxRunVars)
	for i, v := range r.kept[s.step] {
		values.set(v, s.values[i])
	}
	values.set(r.steps[s.step].write(), outcome)
	return r.playFrom(s.step+1, &values)
}

// playFrom goes on from a step to the next roll, or to the end.
func (r runner) playFrom(step int, values *variables) runState {
	ev := evaluator{get: values.get}
	for ; step < len(r.steps); step++ {
		var value int
		var err error
		switch s := r.steps[step]; {
		case s.assign != nil:
			ev.shared = nil
			value, err = ev.whole(s.assign.value)
		case s.draw != nil:
			var roll *dice.Dice
			roll, err = s.draw.held(values.get)
			if roll != nil {
				return values.saved(runState{step: step, dice: roll}, r.kept[step])
			}
			value = s.draw.ofNoDice()
		default:
			if s.test == nil || values.get(s.test) != 1 {
				step += s.over
			}
			continue
		}
		if err != nil {
			return runState{step: len(r.steps), err: r.steps[step].place().blame(err)}
		}
		written := r.steps[step].write()
		values.set(written, written.hold(value))
	}
	return values.saved(runState{step: len(r.steps)}, r.outputs)
}

// variables holds the values of a few variables. Any other reads as 0.
type variables []variable

type variable struct {
	*Var
	value int
}

func (values *variables) get(v *Var) int {
	for _, known := range slices.Backward(*values) {
		if known.Var == v {
			return known.value
		}
	}
	return 0
}

func (values *variables) set(v *Var, value int) {
	for i, known := range *values {
		if known.Var == v {
			(*values)[i].value = value
			return
		}
	}
	*values = append(*values, variable{v, value})
}

func (values *variables) saved(s runState, kept []*Var) runState {
	for i, v := range kept {
		s.values[i] = values.get(v)
	}
	return s
}

// ofNoDice is the answer where there is no die to roll.
func (d *draw) ofNoDice() int {
	if d.kind == Highest || d.kind == Lowest {
		return sim.Absent
	}
	return 0
}

// A drawCache keeps a draw's rolls by the values that it reads, since tables know a roll by its pointer.
type drawCache struct {
	mu    sync.Mutex
	rolls map[string]*dice.Dice
}

// held returns the draw's roll, held to the outcomes that need to be told apart. It is nil if there is no die to roll.
func (d *draw) held(get func(*Var) int) (*dice.Dice, error) {
	if len(d.reads) == 0 {
		return d.fixed, nil
	}
	var key []byte
	for _, v := range d.reads {
		key = strconv.AppendInt(append(key, ' '), int64(get(v)), 10)
	}
	d.cache.mu.Lock()
	defer d.cache.mu.Unlock()
	if roll, ok := d.cache.rolls[string(key)]; ok {
		return roll, nil
	}
	roll, err := d.dice(get, func(int) error { return nil })
	if err != nil {
		return nil, err
	}
	const most = 1024
	if d.cache.rolls == nil || len(d.cache.rolls) == most {
		d.cache.rolls = map[string]*dice.Dice{}
	}
	d.cache.rolls[string(key)] = d.narrowed(roll)
	return d.cache.rolls[string(key)], nil
}

func (d *draw) narrowed(roll *dice.Dice) *dice.Dice {
	answer := d.answers[0]
	if roll == nil || answer.hold(roll.Low()) == roll.Low() && answer.hold(roll.High()) == roll.High() {
		return roll
	}
	return roll.Between(answer.hold(roll.Low()), answer.hold(roll.High()))
}
