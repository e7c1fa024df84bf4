package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// progressVars holds a [progress] between rules.
type progressVars struct{ turnsWon, anyExceptional, damage sim.Var }

func (v progressVars) list() []sim.Var { return []sim.Var{v.turnsWon, v.anyExceptional, v.damage} }

func (v progressVars) get(in sim.Values) progress {
	return progress{
		turnsWon:       int8(in.Get(v.turnsWon)),
		anyExceptional: in.Is(v.anyExceptional),
		damage:         int16(in.Get(v.damage)),
	}
}

func (v progressVars) set(out *sim.Out, p progress) {
	out.Set(v.turnsWon, int(p.turnsWon))
	out.SetIf(v.anyExceptional, p.anyExceptional)
	out.Set(v.damage, int(p.damage))
}

// turnByTurn returns the later turns as a loop, so that the progress does not multiply the states of the rolls.
func (l laterTurns) turnByTurn(t *model.Table) []sim.Part {
	soFar := progressVars{turnsWon: t.Scratch(0), anyExceptional: t.Scratch(0), damage: t.Scratch(0)}
	goingOn := t.Scratch(0)
	latest := t.Scratch(0)
	begin := &sim.Single{
		Reads:  []sim.Var{l.first.opponent.woundVar()},
		Writes: soFar.list(),
		End:    func(in sim.Values, _ int, out *sim.Out) { soFar.set(out, l.noProgress(in)) },
	}
	eachTurn := append(l.oneTurn(t, soFar.damage, latest), l.countRule(latest, soFar, goingOn))
	finish := &sim.Single{
		Reads:  soFar.list(),
		Writes: l.effect.writes,
		End:    func(in sim.Values, _ int, out *sim.Out) { l.effect.report(soFar.get(in), out) },
	}
	return []sim.Part{
		model.KeyedBy(begin, "no progress", l.progressKey()),
		l.countRule(l.effect.firstTurn, soFar, goingOn),
		sim.Block{If: goingOn, Is: 1, Times: l.effect.turns - 1, Parts: eachTurn, Title: "turn", From: 2},
		model.KeyedBy(finish, "effect", l.progressKey()),
	}
}

// oneTurn returns the rules of a turn's rolls, which set its result.
func (l laterTurns) oneTurn(t *model.Table, damage, result sim.Var) []sim.Part {
	f := l.first
	laterTurn := f.laterTurn
	if f.rollsInStretches() {
		laterTurn = f.laterTurnInParts
	}
	helpers, rule := laterTurn(t)
	start := rule.Start
	rule.Reads = append(rule.Reads, f.repeated, damage)
	rule.Writes = []sim.Var{result}
	rule.Start = func(in sim.Values) turn {
		s := start(in)
		s.leadModifier += f.repeatModifier(in)
		s.opponentModifier = f.opponent.woundModifier(in.Get(damage))
		return s
	}
	rule.End = func(s turn, out *sim.Out) { out.Set(result, turnResult(f.outcome(s))) }
	rule.Tell = l.tell
	return append(helpers, model.KeyedBy(rule, "later turn", f.laterRuleKey(len(helpers) > 0)))
}

// countRule returns the rule that adds a turn's result to the progress, and says whether another turn follows.
func (l laterTurns) countRule(result sim.Var, soFar progressVars, goingOn sim.Var) sim.Part {
	rule := &sim.Single{
		Reads:  append(soFar.list(), result),
		Writes: append(soFar.list(), goingOn),
		End: func(in sim.Values, _ int, out *sim.Out) {
			p := soFar.get(in)
			goesOn := false
			if in.Get(result) != lostTurn {
				p, goesOn = l.countWin(p, in.Get(result) == exceptionalTurn)
			}
			soFar.set(out, p)
			out.SetIf(goingOn, goesOn)
		},
	}
	return model.KeyedBy(rule, "turn counted", l.progressKey())
}
