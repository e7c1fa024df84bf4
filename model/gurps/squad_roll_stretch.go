package gurps

import (
	"cmp"
	"math"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Each roller with Luck adds to a rule's states, and in a mission multiplies them. So a
// squad with many rolls in stretches, each a rule that takes up where the last left off.

const (
	// maxLuckyInOneRule is the most rollers with Luck in a squad that rolls as one rule.
	maxLuckyInOneRule = 4
	// maxInStretch is the most rollers in a stretch. Only the first of them may have Luck.
	maxInStretch = 6
)

// stretchEnds returns, for each stretch, how many have rolled once it is over, or nil if the roll is one rule.
// A search always is, since Luck goes back over those who have rolled.
func (r *squadRoll) stretchEnds() []int {
	var ends []int
	lucky, from := 0, 0
	for i, roller := range r.rollers {
		hasLuck := roller.luck != sim.None
		lucky += sim.Bit(hasLuck)
		// Any rivals roll in the first stretch and multiply its states, so that one is short.
		if i == 1 || i > 1 && hasLuck || i-from == maxInStretch {
			ends = append(ends, i)
			from = i
		}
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
	from := r.from
	if r.isContest() && r.onlyLuckNeedsRivals() {
		// It names no fumbler and rolls for no rival, so it is the same wherever it comes.
		from = -1
		rivals = nil
	}
	return []any{
		from, len(r.rollers), own, blind, rivals, lowest, anyBlind,
		r.winsTies, r.search, r.secret, r.hopeless, r.rivalsFirst, r.tracksLuck, len(r.blockers),
	}
}

// rollVars holds what a stretch leaves to the next. The zero value holds nothing.
type rollVars struct{ margin, grade, rivalMargin, fumbler sim.Var }

// onlyLuckNeedsRivals reports whether the rivals rolled in an earlier stretch, and this one does not report the roll.
func (r rollRule) onlyLuckNeedsRivals() bool { return r.rivalsFirst && r.from > 0 && r.from < r.to }

// stretchParts returns the rules of one stretch, and the variables that then hold the roll so far.
func (r rollRule) stretchParts(t *model.Table) (parts []sim.Part, after rollVars) {
	own := rollVars{margin: t.Scratch(0)}
	if !r.isContest() {
		own.grade = t.Scratch(0)
		own.fumbler = t.Scratch(0)
	}
	if !r.onlyLuckNeedsRivals() {
		own.rivalMargin = t.Scratch(0)
	}
	parts = []sim.Part{model.KeyedBy(r.stretch(own.list(), own.set), "stretch", r.key())}
	if r.from > 0 {
		worst := sim.Binary{X: r.before.margin, Op: sim.Min, Y: own.margin}
		parts = append(parts, sim.Compute{To: own.margin, Value: worst})
	}
	after = own
	after.rivalMargin = cmp.Or(own.rivalMargin, r.before.rivalMargin)
	return parts, after
}

// taken returns the variables that a rule takes up. A stretch finds its own worst margin,
// since the worst so far would multiply its states.
func (r rollRule) taken() rollVars {
	taken := r.before
	if r.from < r.to {
		taken.margin = sim.None
	}
	return taken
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
	if margin := r.taken().margin; margin != sim.None {
		s.margin = int16(in.Get(margin))
	}
	if !r.isContest() {
		s.grade = grade(in.Get(r.before.grade))
	}
	s.rivalMargin = int16(in.Get(r.before.rivalMargin))
	s.fumbler = int8(in.Get(r.before.fumbler))
	s.rollersDone = int8(r.from)
	if r.rivalsFirst || r.squadHasRolled(s) {
		s.rivalsDone = int8(len(r.rivals))
	}
	return s
}
