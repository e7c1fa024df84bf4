// Package plantest makes plans for the engines' tests.
package plantest

import (
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// Total returns a plan that adds up some rolls in one rule, and its result.
func Total(roll *dice.Dice, rolls int) (*sim.Plan, sim.Var) {
	plan := &sim.Plan{}
	sum := plan.Var(0)
	plan.Reported = []sim.Var{sum}
	plan.Parts = []sim.Part{TotalRule(roll, rolls, sum)}
	return plan, sum
}

// TotalRule returns a rule that sets sum to the total of some rolls, made one at a time.
func TotalRule(roll *dice.Dice, rolls int, sum sim.Var) sim.Part {
	type state struct{ rolled, sum int }
	return &sim.Rule[state]{
		Writes: []sim.Var{sum},
		Roll: func(s state) sim.Roll {
			if s.rolled == rolls {
				return sim.Roll{}
			}
			return sim.Roll{Dice: roll}
		},
		Next: func(s state, face int) state { return state{s.rolled + 1, s.sum + face} },
		End:  func(s state, out *sim.Out) { out.Set(sum, s.sum) },
	}
}

// Until returns a plan whose one rule rolls until the outcome is 1, and then sets its result to a yes.
func Until(stop *dice.Dice) (*sim.Plan, sim.Var) {
	plan := &sim.Plan{}
	ended := plan.Var(0)
	plan.Reported = []sim.Var{ended}
	plan.Parts = []sim.Part{&sim.Rule[bool]{
		Writes: []sim.Var{ended},
		Roll: func(done bool) sim.Roll {
			if done {
				return sim.Roll{}
			}
			return sim.Roll{Dice: stop}
		},
		Next: func(_ bool, outcome int) bool { return outcome == 1 },
		End:  func(_ bool, out *sim.Out) { out.SetIf(ended, true) },
	}}
	return plan, ended
}

// Unkeyed returns the same plan with no rule known to equal another. A [sim.Pool] still is.
func Unkeyed(plan *sim.Plan) *sim.Plan {
	plain := *plan
	plain.Parts = unkeyed(plan.Parts)
	return &plain
}

func unkeyed(parts []sim.Part) []sim.Part {
	var plain []sim.Part
	for _, part := range parts {
		switch part := part.(type) {
		case sim.Keyed:
			plain = append(plain, unkeyed(part.Parts)...)
		case sim.Block:
			part.Parts = unkeyed(part.Parts)
			plain = append(plain, part)
		case sim.While:
			part.Parts = unkeyed(part.Parts)
			plain = append(plain, part)
		default:
			plain = append(plain, part)
		}
	}
	return plain
}
