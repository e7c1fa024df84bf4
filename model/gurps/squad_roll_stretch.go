package gurps

import (
	"math"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Each roller with Luck adds to a rule's states, and in a mission multiplies them. So a
// squad with many rolls in stretches, each a rule that takes up where the last left off.

// These are the most rollers with Luck in a squad that rolls as one rule, and in a stretch of one that does not.
const (
	maxLuckyInOneRule = 4
	maxLuckyInStretch = 2
)

// stretchEnds returns, for each stretch, how many have rolled once it is over, or nil if the roll is one rule.
// A search always is, since Luck goes back over those who have rolled.
func (r *squadRoll) stretchEnds() []int {
	var ends []int
	lucky := 0
	for i, roller := range r.rollers {
		if roller.luck == sim.None {
			continue
		}
		if lucky > 0 && lucky%maxLuckyInStretch == 0 {
			ends = append(ends, i)
		}
		lucky++
	}
	if r.search || lucky <= maxLuckyInOneRule {
		return nil
	}
	return append(ends, len(r.rollers))
}

// key is the same only for equal stretches, which a change to one member leaves most of.
func (r rollRule) key() []any {
	var own, rivals []int
	var blind []bool
	lowest, anyBlind := math.MaxInt, false // these say whether everyone can roll
	for i, roller := range r.rollers {
		if i >= r.from && i < r.to {
			own = append(own, roller.skill.Total)
			blind = append(blind, roller.blind)
		}
		if !r.isContest() {
			lowest = min(lowest, roller.skill.Total)
		}
		anyBlind = anyBlind || roller.blind
	}
	for _, rival := range r.rivals {
		rivals = append(rivals, rival.skill)
	}
	return []any{
		r.from, len(r.rollers), own, blind, rivals, lowest, anyBlind,
		r.winsTies, r.search, r.secret, r.hopeless, r.rivalsFirst, r.tracksLuck, len(r.blockers),
	}
}

// rollVars holds what a stretch leaves to the next. The zero value holds nothing.
type rollVars struct{ margin, grade, rivalMargin, fumbler sim.Var }

func newRollVars(t *model.Table) rollVars {
	return rollVars{margin: t.Scratch(0), grade: t.Scratch(0), rivalMargin: t.Scratch(0), fumbler: t.Scratch(0)}
}

func (v rollVars) list() []sim.Var { return []sim.Var{v.margin, v.grade, v.rivalMargin, v.fumbler} }

func (v rollVars) set(s rollState, out *sim.Out) {
	out.Set(v.margin, int(s.margin))
	out.Set(v.grade, int(s.grade))
	out.Set(v.rivalMargin, int(s.rivalMargin))
	out.Set(v.fumbler, int(s.fumbler))
}

// resume returns a first state with the earlier stretches' rolls taken in.
func (r rollRule) resume(s rollState, in sim.Values) rollState {
	s.margin = int16(in.Get(r.before.margin))
	s.grade = grade(in.Get(r.before.grade))
	s.rivalMargin = int16(in.Get(r.before.rivalMargin))
	s.fumbler = int8(in.Get(r.before.fumbler))
	s.rollersDone = int8(r.from)
	if r.rivalsFirst || r.squadHasRolled(s) {
		s.rivalsDone = int8(len(r.rivals))
	}
	return s
}
