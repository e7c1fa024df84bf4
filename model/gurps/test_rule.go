package gurps

import (
	"math"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// noMargin is the margin of a side that has not rolled.
const noMargin = math.MaxInt16

// A testState is a test as far as it has been rolled.
type testState struct {
	// rollers and rivals count those who have finished rolling.
	rollers, rivals int8
	bonus           int16
	// lucky has a bit for each roller who may yet use Luck, and spent for each who has.
	lucky, spent uint64
	// bad is a roll that went wrong, while Luck is rolled for it.
	bad int8
	// ours is the rollers' margin that counts, and theirs the negated highest of the rivals.
	ours, theirs int16
	grade        grade
	culprit      int8
	// unable is set if the test fails without a roll.
	unable, spoilt bool
}

// A testRule plays a test.
type testRule struct {
	*test
	// rivalsFirst is set where a roller must see the rivals' dice to know whether to use Luck.
	rivalsFirst bool
	// countsLuck is false where nothing comes after the roll. That saves a state for each set of spenders.
	countsLuck bool
}

// rule returns the rule for making the test once.
func (c *test) rule(t *model.Table, writes []sim.Var, report func(verdict, *sim.Out)) sim.Part {
	r := testRule{test: c, countsLuck: t.InMission() || c.repeated}
	var luck []sim.Var
	for _, roller := range c.rollers {
		luck = append(luck, roller.luck)
		switch {
		case roller.luck == sim.None:
		case c.secret:
			t.Note("The GM makes this roll in secret, so %s uses Luck beforehand: the best of three.", roller.Name)
		default:
			t.Note("%s uses Luck on a roll that goes wrong: the best of three.", roller.Name)
			r.rivalsFirst = true
		}
	}
	return &sim.Rule[testState]{
		Reads:  slices.Concat(luck, c.spoilers, []sim.Var{c.bonus}),
		Writes: slices.Concat(luck, writes),
		Start:  r.start,
		Roll:   r.roll,
		Next:   r.next,
		End: func(s testState, out *sim.Out) {
			for i, v := range luck {
				if s.spent&bit(i) != 0 {
					out.Add(v, -1)
				}
			}
			report(r.verdict(s), out)
		},
	}
}

func bit(roller int) uint64 { return 1 << roller }

func (r testRule) start(in sim.Values) testState {
	s := testState{bonus: int16(in.Get(r.bonus)), ours: noMargin, theirs: noMargin, grade: criticalSuccess}
	if r.anyOne {
		s.ours = -noMargin
		s.grade = criticalFailure
	}
	able := 0
	for i, roller := range r.rollers {
		if !r.able(s, i) {
			continue
		}
		able++
		if in.Is(roller.luck) {
			s.lucky |= bit(i)
		}
	}
	spoilt := slices.ContainsFunc(r.spoilers, in.Is)
	if r.hopeless || spoilt || able == 0 || able < len(r.rollers) && !r.anyOne {
		return testState{unable: true, spoilt: spoilt, grade: failure}
	}
	return s
}

func (r testRule) skill(s testState, roller int) int {
	return r.rollers[roller].skill.Total + int(s.bonus)
}

// able reports whether a roller may roll. A Quick Contest goes by margins at any level.
func (r testRule) able(s testState, roller int) bool {
	return !r.rollers[roller].blind && (len(r.rivals) > 0 || r.skill(s, roller) >= minSkill)
}

func (r testRule) rivalIsNext(s testState) bool {
	return int(s.rivals) < len(r.rivals) && (r.rivalsFirst || int(s.rollers) == len(r.rollers))
}

// secondLook returns who uses Luck in a search that has found nothing, or −1.
func (r testRule) secondLook(s testState) int {
	best := -1
	for i := range r.rollers {
		if s.lucky&bit(i) != 0 && (best < 0 || r.skill(s, i) > r.skill(s, best)) {
			best = i
		}
	}
	return best
}

func (r testRule) roll(s testState) sim.Roll {
	i := int(s.rollers)
	switch {
	case s.unable:
	case r.rivalIsNext(s):
		return sim.Roll{Dice: threeDice, Who: r.rivals[s.rivals].name}
	case s.bad != 0:
		return sim.Roll{Dice: twoMoreTries, Who: r.rollers[i].Name, For: "Luck"}
	case i < len(r.rollers) && r.secret && s.lucky&bit(i) != 0:
		return sim.Roll{Dice: luckyDice, Who: r.rollers[i].Name}
	case i < len(r.rollers):
		return sim.Roll{Dice: threeDice, Who: r.rollers[i].Name}
	case s.lucky != 0:
		return sim.Roll{Dice: twoMoreTries, Who: r.rollers[r.secondLook(s)].Name, For: "Luck"}
	}
	return sim.Roll{}
}

func (r testRule) next(s testState, roll int) testState {
	i := int(s.rollers)
	switch {
	case r.rivalIsNext(s):
		s.theirs = min(s.theirs, int16(roll-r.rivals[s.rivals].skill))
		s.rivals++
		return s
	case i == len(r.rollers):
		i = r.secondLook(s)
		s = r.count(r.spend(s, i), i, roll)
	case s.bad != 0:
		s = r.count(s, i, min(roll, int(s.bad)))
		s.bad = 0
		s.rollers++
	case s.lucky&bit(i) != 0 && !r.secret && !r.anyOne && !r.passes(s, i, roll):
		s.bad = int8(roll)
		return r.spend(s, i)
	default:
		if s.lucky&bit(i) != 0 && r.secret {
			s = r.spend(s, i)
		}
		s = r.count(s, i, roll)
		s.rollers++
	}
	// Forget what no longer matters, so that equal states merge.
	if !r.anyOne {
		s.lucky &^= bit(i)
	} else if s.lucky != 0 && r.verdict(s).passed {
		s.lucky = 0
	}
	if int(s.rollers) == len(r.rollers) && s.lucky == 0 {
		s.bonus = 0
	}
	return s
}

func (r testRule) spend(s testState, roller int) testState {
	s.lucky &^= bit(roller)
	if r.countsLuck {
		s.spent |= bit(roller)
	}
	return s
}

// passes reports whether one roller's roll is good enough. Any rivals have rolled.
func (r testRule) passes(s testState, roller, roll int) bool {
	skill := r.skill(s, roller)
	if len(r.rivals) == 0 {
		return gradeOf(roll, skill) >= success
	}
	return r.wins(skill - roll + int(s.theirs))
}

func (r testRule) wins(margin int) bool { return margin > 0 || margin == 0 && r.winTies }

// count takes a roller's roll into the squad's result.
func (r testRule) count(s testState, roller, roll int) testState {
	if !r.able(s, roller) {
		return s
	}
	skill := r.skill(s, roller)
	margin := int16(skill - roll)
	g := gradeOf(roll, skill)
	if len(r.rivals) > 0 {
		g = s.grade // criticals play no part in a contest
	}
	if r.anyOne {
		s.ours = max(s.ours, margin)
		s.grade = max(s.grade, g)
		return s
	}
	if g == criticalFailure && s.grade != criticalFailure {
		s.culprit = int8(roller)
	}
	s.ours = min(s.ours, margin)
	s.grade = min(s.grade, g)
	return s
}

func (r testRule) verdict(s testState) verdict {
	v := verdict{grade: s.grade, culprit: r.rollers[s.culprit].Member, margin: sim.Absent, spoilt: s.spoilt}
	switch {
	case s.unable:
	case len(r.rivals) == 0:
		v.margin = int(s.ours)
		v.passed = s.grade >= success
	default:
		v.margin = int(s.ours) + int(s.theirs)
		v.tied = v.margin == 0
		v.passed = r.wins(v.margin)
	}
	return v
}
