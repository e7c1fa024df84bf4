package gurps

import (
	"math"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// noMargin stands for the margin of a side that has not rolled. It is beyond any real one.
const noMargin = math.MaxInt16

// A rollerSet has a bit for each roller, by their place in the list of rollers.
type rollerSet uint64

func (s rollerSet) has(roller int) bool          { return s&(1<<roller) != 0 }
func (s rollerSet) with(roller int) rollerSet    { return s | 1<<roller }
func (s rollerSet) without(roller int) rollerSet { return s &^ (1 << roller) }

// A rollState is a squad's roll as far as it has been made.
type rollState struct {
	// rollersDone and rivalsDone count those who have finished rolling.
	rollersDone, rivalsDone int8
	bonus                   int16
	mayUseLuck, usedLuck    rollerSet
	// badRoll is a roll that went wrong, kept while its roller tries again with Luck. Otherwise it is 0.
	badRoll int8
	// margin and grade are those of the squad's roll that counts so far: the worst or, in a search, the best.
	margin int16
	grade  grade
	// rivalMargin is the best of the rivals' margins so far.
	rivalMargin int16
	// fumbler is the first roller with a critical failure.
	fumbler int8
	// noRoll is set if it fails with no dice rolled, and blocked if a blocker is the reason.
	noRoll, blocked bool
}

// A rollRule makes a squad's roll, one person's dice at a time.
type rollRule struct {
	*squadRoll
	// rivalsFirst is set where a roller must see the rivals' dice to know whether to use Luck.
	rivalsFirst bool
	// tracksLuck is set if a later roll needs to know who used Luck. Each set of users is another state.
	tracksLuck bool
	// The rule is for the stretch of rollers[from:to], and before holds what earlier stretches rolled.
	from, to int
	before   rollVars
}

// rules returns those for making the roll once. They end with report, which may set the variables in writes.
func (r *squadRoll) rules(t *model.Table, writes []sim.Var, key string, report reporter) []sim.Part {
	rule := rollRule{squadRoll: r, tracksLuck: t.InMission() || r.repeated}
	for _, roller := range r.rollers {
		if roller.luck == sim.None {
			continue
		}
		if r.secret {
			t.Note("The GM makes this roll in secret, so %s uses Luck beforehand: the best of three.", roller.Name)
		} else {
			t.Note("%s uses Luck on a roll that goes wrong: the best of three.", roller.Name)
			rule.rivalsFirst = true
		}
	}
	var stretches []sim.Part
	for _, end := range r.stretchEnds() {
		rule.to = end
		var parts []sim.Part
		parts, rule.before = rule.stretchParts(t)
		stretches = append(stretches, parts...)
		rule.from = rule.to
	}
	// After any stretches, this rule has nobody left to roll.
	rule.to = len(r.rollers)
	last := rule.stretch(writes, func(s rollState, out *sim.Out) { report(rule.outcome(s), out) })
	return append(stretches, model.KeyedBy(last, "squad", rule.key(), key))
}

// stretch returns the rule for its own rollers. It ends with end, which may set the variables in writes.
func (r rollRule) stretch(writes []sim.Var, end func(rollState, *sim.Out)) sim.Part {
	var luck []sim.Var
	for _, roller := range r.rollers[r.from:r.to] {
		luck = append(luck, roller.luck)
	}
	return &sim.Rule[rollState]{
		Reads:  slices.Concat(luck, r.blockers, []sim.Var{r.bonus}, r.taken().list()),
		Writes: slices.Concat(luck, writes),
		Start:  r.start,
		Roll:   r.roll,
		Next:   r.next,
		End: func(s rollState, out *sim.Out) {
			for i, usesLeft := range luck {
				if s.usedLuck.has(r.from + i) {
					out.Add(usesLeft, -1)
				}
			}
			end(s, out)
		},
	}
}

func (r rollRule) start(in sim.Values) rollState {
	// The margins and the grade start where the first real roll is sure to replace them.
	s := rollState{bonus: int16(in.Get(r.bonus)), margin: noMargin, grade: criticalSuccess, rivalMargin: -noMargin}
	needed := len(r.rollers)
	if r.search {
		s.margin = -noMargin
		s.grade = criticalFailure
		needed = 1
	}
	able := 0
	for i, roller := range r.rollers {
		if !r.canRoll(s, i) {
			continue
		}
		able++
		if i >= r.from && i < r.to && in.Is(roller.luck) {
			s.mayUseLuck = s.mayUseLuck.with(i)
		}
	}
	blocked := slices.ContainsFunc(r.blockers, in.Is)
	if r.hopeless || blocked || able < needed {
		return rollState{noRoll: true, blocked: blocked, grade: failure}
	}
	if r.from > 0 {
		return r.resume(s, in)
	}
	return s
}

// roll says whose dice come next.
func (r rollRule) roll(s rollState) sim.Roll {
	roller := int(s.rollersDone)
	switch {
	case s.noRoll:
		return sim.Roll{}
	case r.rivalIsNext(s):
		return sim.Roll{Dice: threeDice, Who: r.rivals[s.rivalsDone].name}
	case roller == r.to && s.mayUseLuck == 0:
		return sim.Roll{}
	case r.squadHasRolled(s):
		return sim.Roll{Dice: twoMoreTries, Who: r.rollers[r.bestWithLuck(s)].Name, For: "Luck"}
	case s.badRoll != 0:
		return sim.Roll{Dice: twoMoreTries, Who: r.rollers[roller].Name, For: "Luck"}
	case r.secret && s.mayUseLuck.has(roller):
		return sim.Roll{Dice: luckyDice, Who: r.rollers[roller].Name}
	}
	return sim.Roll{Dice: threeDice, Who: r.rollers[roller].Name}
}

// next takes in the dice that roll asked for.
func (r rollRule) next(s rollState, rolled int) rollState {
	roller := int(s.rollersDone)
	switch {
	case r.rivalIsNext(s):
		s.rivalMargin = max(s.rivalMargin, int16(r.rivals[s.rivalsDone].skill-rolled))
		s.rivalsDone++
		return s
	case r.squadHasRolled(s):
		// A search has found nothing, so someone has looked again with Luck.
		roller = r.bestWithLuck(s)
		s = r.useLuck(s, roller)
		s = r.record(s, roller, rolled)
		return r.forget(s)
	case s.badRoll != 0:
		rolled = min(rolled, int(s.badRoll))
		s.badRoll = 0
	case r.secret && s.mayUseLuck.has(roller):
		s = r.useLuck(s, roller)
	case !r.search && s.mayUseLuck.has(roller) && !r.passes(s, roller, rolled):
		s.badRoll = int8(rolled)
		return r.useLuck(s, roller)
	}
	s = r.record(s, roller, rolled)
	s.rollersDone++
	if !r.search {
		s.mayUseLuck = s.mayUseLuck.without(roller)
	}
	return r.forget(s)
}

// forget clears what can no longer matter, so that states which differ only in that become one.
func (r rollRule) forget(s rollState) rollState {
	if r.search && s.mayUseLuck != 0 && r.outcome(s).passed {
		s.mayUseLuck = 0
	}
	if r.squadHasRolled(s) && s.mayUseLuck == 0 {
		s.bonus = 0
	}
	if r.onlyLuckNeedsRivals() && s.mayUseLuck == 0 {
		s.rivalMargin = 0
	}
	return s
}

func (r rollRule) isContest() bool { return len(r.rivals) > 0 }

func (r rollRule) squadHasRolled(s rollState) bool { return int(s.rollersDone) == len(r.rollers) }

func (r rollRule) rivalIsNext(s rollState) bool {
	return int(s.rivalsDone) < len(r.rivals) && (r.rivalsFirst || r.squadHasRolled(s))
}

// skill returns a roller's effective skill.
func (r rollRule) skill(s rollState, roller int) int {
	return r.rollers[roller].skill.Total + int(s.bonus)
}

// canRoll reports whether a roller is allowed a roll. A Quick Contest goes by margins at any level.
func (r rollRule) canRoll(s rollState, roller int) bool {
	if r.rollers[roller].blind {
		return false
	}
	return r.isContest() || r.skill(s, roller) >= minSkill
}

// bestWithLuck returns the most skilled of the rollers who may still use Luck. There must be one.
func (r rollRule) bestWithLuck(s rollState) int {
	best := -1
	for i := range r.rollers {
		if s.mayUseLuck.has(i) && (best < 0 || r.skill(s, i) > r.skill(s, best)) {
			best = i
		}
	}
	return best
}

func (r rollRule) useLuck(s rollState, roller int) rollState {
	s.mayUseLuck = s.mayUseLuck.without(roller)
	if r.tracksLuck {
		s.usedLuck = s.usedLuck.with(roller)
	}
	return s
}

// passes reports whether one roller's dice are good enough. Any rivals must have rolled.
func (r rollRule) passes(s rollState, roller, rolled int) bool {
	skill := r.skill(s, roller)
	if r.isContest() {
		return r.wins(skill - rolled - int(s.rivalMargin))
	}
	return gradeOf(rolled, skill) >= success
}

// wins reports whether the squad wins a Quick Contest in which its margin is so far ahead of the rivals'.
func (r rollRule) wins(lead int) bool {
	if lead == 0 {
		return r.winsTies
	}
	return lead > 0
}

// record takes one roller's final roll into the squad's margin and grade.
func (r rollRule) record(s rollState, roller, rolled int) rollState {
	if !r.canRoll(s, roller) {
		return s
	}
	skill := r.skill(s, roller)
	margin := int16(skill - rolled)
	grade := gradeOf(rolled, skill)
	if r.isContest() {
		grade = s.grade // criticals play no part in a contest
	}
	if r.search {
		s.margin = max(s.margin, margin)
		s.grade = max(s.grade, grade)
		return s
	}
	if grade == criticalFailure && s.grade != criticalFailure {
		s.fumbler = int8(roller)
	}
	s.margin = min(s.margin, margin)
	s.grade = min(s.grade, grade)
	return s
}

func (r rollRule) outcome(s rollState) outcome {
	o := outcome{grade: s.grade, fumbler: r.rollers[s.fumbler].Member, blocked: s.blocked}
	switch {
	case s.noRoll:
		o.margin = sim.Absent
	case r.isContest():
		o.margin = int(s.margin) - int(s.rivalMargin)
		o.tied = o.margin == 0
		o.passed = r.wins(o.margin)
	default:
		o.margin = int(s.margin)
		o.passed = s.grade >= success
	}
	return o
}
