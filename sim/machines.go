package sim

import (
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/internal/machine"
)

// ruleMachine is a [Rule] as the engines run it. reads and writes are its node's.
type ruleMachine[S comparable] struct {
	rule          *Rule[S]
	reads, writes []Var
}

func (m ruleMachine[S]) start(values []int) S {
	if m.rule.Start == nil {
		var zero S
		return zero
	}
	return m.rule.Start(Values{m.reads, values})
}

func (m ruleMachine[S]) NewStates() machine.States {
	return &ruleStates[S]{ruleMachine: m, out: newOut(m.writes), numbers: map[S]int32{}}
}

func (m ruleMachine[S]) NewTrials(n int) machine.Trials {
	return &ruleTrials[S]{ruleMachine: m, out: newOut(m.writes), current: make([]S, n)}
}

type ruleStates[S comparable] struct {
	ruleMachine[S]
	out      Out
	numbers  map[S]int32
	byNumber []S
}

func (r *ruleStates[S]) number(s S) int32 {
	n, ok := r.numbers[s]
	if !ok {
		n = int32(len(r.byNumber))
		r.numbers[s] = n
		r.byNumber = append(r.byNumber, s)
	}
	return n
}

func (r *ruleStates[S]) Start(values []int) int32 { return r.number(r.start(values)) }

func (r *ruleStates[S]) Dice(state int32) *dice.Dice {
	if r.rule.Roll == nil {
		return nil
	}
	return r.rule.Roll(r.byNumber[state]).Dice
}

func (r *ruleStates[S]) Next(state int32, outcome int) int32 {
	return r.number(r.rule.Next(r.byNumber[state], outcome))
}

func (r *ruleStates[S]) End(state int32) ([]machine.Change, error) {
	r.out.reset()
	r.rule.End(r.byNumber[state], &r.out)
	return r.out.changes, r.out.err
}

func (r *ruleStates[S]) Adopt(from machine.States, state int32) int32 {
	return r.number(from.(*ruleStates[S]).byNumber[state])
}

type ruleTrials[S comparable] struct {
	ruleMachine[S]
	out     Out
	current []S // by trial
}

func (r *ruleTrials[S]) Start(trial int, values []int) machine.Roll {
	r.current[trial] = r.start(values)
	if r.rule.Roll == nil {
		return machine.Roll{}
	}
	return machine.Roll(r.rule.Roll(r.current[trial]))
}

func (r *ruleTrials[S]) Next(trial, outcome int) machine.Roll {
	s := &r.current[trial]
	*s = r.rule.Next(*s, outcome)
	return machine.Roll(r.rule.Roll(*s))
}

func (r *ruleTrials[S]) End(trial int) ([]machine.Change, error) {
	r.out.reset()
	r.rule.End(r.current[trial], &r.out)
	return r.out.changes, r.out.err
}

func (r *ruleTrials[S]) During(trial int) string {
	if r.rule.During == nil {
		return ""
	}
	return r.rule.During(r.current[trial])
}

func (r *ruleTrials[S]) Tell(trial, outcome int) string {
	if r.rule.Tell == nil {
		return ""
	}
	return r.rule.Tell(r.current[trial], outcome)
}

// singleMachine is a [Single] as the engines run it.
type singleMachine struct {
	rule          *Single
	reads, writes []Var
}

// singleState keeps the inputs as a string because a slice is not comparable.
type singleState struct {
	inputs  string
	rolled  bool
	outcome int
}

func (m singleMachine) NewStates() machine.States {
	var key []byte
	values := make([]int, len(m.reads))
	inputs := func(s singleState) Values {
		machine.DecodeKey(values, s.inputs)
		return Values{m.reads, values}
	}
	rule := &Rule[singleState]{
		Start: func(in Values) singleState {
			key = machine.AppendKey(key[:0], in.values...)
			return singleState{inputs: string(key)}
		},
		Roll: func(s singleState) Roll {
			if s.rolled || m.rule.Roll == nil {
				return Roll{}
			}
			return m.rule.Roll(inputs(s))
		},
		Next: func(s singleState, outcome int) singleState {
			return singleState{inputs: s.inputs, rolled: true, outcome: outcome}
		},
		End: func(s singleState, out *Out) { m.rule.End(inputs(s), s.outcome, out) },
	}
	return ruleMachine[singleState]{rule, m.reads, m.writes}.NewStates()
}

func (m singleMachine) NewTrials(n int) machine.Trials {
	return &singleTrials{
		singleMachine: m,
		out:           newOut(m.writes),
		values:        make([]int, n*len(m.reads)),
		outcomes:      make([]int, n),
	}
}

type singleTrials struct {
	singleMachine
	out      Out
	values   []int // len(reads) for each trial
	outcomes []int // by trial
}

func (s *singleTrials) inputs(trial int) Values {
	return Values{s.reads, s.values[trial*len(s.reads):][:len(s.reads)]}
}

func (s *singleTrials) Start(trial int, values []int) machine.Roll {
	in := s.inputs(trial)
	copy(in.values, values)
	s.outcomes[trial] = 0
	if s.rule.Roll == nil {
		return machine.Roll{}
	}
	return machine.Roll(s.rule.Roll(in))
}

func (s *singleTrials) Next(trial, outcome int) machine.Roll {
	s.outcomes[trial] = outcome
	return machine.Roll{}
}

func (s *singleTrials) End(trial int) ([]machine.Change, error) {
	s.out.reset()
	s.rule.End(s.inputs(trial), s.outcomes[trial], &s.out)
	return s.out.changes, s.out.err
}

// poolState is the dice that a [Pool] has yet to roll, or else its total.
type poolState struct {
	dice  *dice.Dice
	total int
}

// rule returns the rule that the pool stands for.
func (p Pool) rule() *Rule[poolState] {
	return &Rule[poolState]{
		Start: func(in Values) poolState {
			size := p.Size.eval(in)
			switch {
			case size == Absent:
				return poolState{total: Absent}
			case size < 1:
				return poolState{}
			}
			all, err := p.Die.Times(size)
			if err != nil {
				machine.Abort(err)
			}
			return poolState{dice: all}
		},
		Roll: func(s poolState) Roll { return Roll{Dice: s.dice, Who: p.Who, For: p.For} },
		Next: func(_ poolState, total int) poolState { return poolState{total: total} },
		End:  func(s poolState, out *Out) { out.Set(p.To, s.total) },
	}
}
