package gurps

import (
	"math"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A test is a success roll or, against rivals, a Quick Contest. Each roller and
// each rival rolls once, and every roller must get past every rival.
type test struct {
	rollers []roller
	rivals  []rival
	// bonus holds the complementary skill's modifier.
	bonus   sim.Var
	winTies bool
	// anyOne makes the best roll count and not the worst, for a search.
	anyOne bool
	// hopeless makes it fail without a roll, as does a yes in any of spoilers.
	hopeless bool
	spoilers []sim.Var
}

type rival struct {
	name  string
	skill int
}

// A verdict is how a test came out.
type verdict struct {
	// grade is the worst of the rollers', and culprit who rolled it.
	grade   grade
	culprit *Member
	// margin is the narrowest, or Absent if a side could not roll.
	margin       int
	passed, tied bool
	spoilt       bool
}

// noMargin is the margin of a side that has not rolled.
const noMargin = math.MaxInt16

type testState struct {
	rolled, bonus int16
	// lucky has a bit for each roller who uses Luck.
	lucky uint64
	// ours is the rollers' lowest margin, and theirs the negated highest of the rivals.
	ours, theirs int16
	grade        grade
	culprit      int8
	// unable is set if a roller's skill is too low to roll.
	unable, spoilt bool
}

// add adds the test's rule. It reports the margin, and leaves the rest to report.
func (c *test) add(t *model.Table, writes []sim.Var, report func(verdict, *sim.Out)) {
	margin := t.Measure("margin", "the margin of success")
	t.Add(c.rule(append(writes, margin), func(v verdict, out *sim.Out) {
		out.Set(margin, v.margin)
		report(v, out)
	}))
}

func (c *test) rule(writes []sim.Var, report func(verdict, *sim.Out)) sim.Part {
	var luck []sim.Var
	for _, r := range c.rollers {
		luck = append(luck, r.luck)
	}
	// A rival whose skill is too low to roll is beaten by anyone who can.
	rivals := slices.DeleteFunc(slices.Clone(c.rivals), func(r rival) bool { return r.skill < minSkill })
	return &sim.Rule[testState]{
		Reads:  slices.Concat(luck, c.spoilers, []sim.Var{c.bonus}),
		Writes: slices.Concat(luck, writes),
		Start:  c.start,
		Roll: func(s testState) sim.Roll {
			switch i := int(s.rolled); {
			case s.unable || i == len(c.rollers)+len(rivals):
				return sim.Roll{}
			case i >= len(c.rollers):
				return sim.Roll{Dice: threeDice, Who: rivals[i-len(c.rollers)].name}
			case s.lucky>>i&1 == 1:
				return sim.Roll{Dice: luckyDice, Who: c.rollers[i].Name}
			}
			return sim.Roll{Dice: threeDice, Who: c.rollers[s.rolled].Name}
		},
		Next: func(s testState, roll int) testState {
			if i := int(s.rolled); i < len(c.rollers) {
				s = c.rolled(s, i, roll)
			} else {
				s.theirs = min(s.theirs, int16(roll-rivals[i-len(c.rollers)].skill))
			}
			s.rolled++
			return s
		},
		End: func(s testState, out *sim.Out) {
			for i, v := range luck {
				out.Add(v, -int(s.lucky>>i&1))
			}
			report(c.verdict(s, len(rivals)), out)
		},
	}
}

func (c *test) start(in sim.Values) testState {
	s := testState{bonus: int16(in.Get(c.bonus)), ours: noMargin, theirs: noMargin, grade: criticalSuccess}
	if s.spoilt = slices.ContainsFunc(c.spoilers, in.Is); c.anyOne {
		s.ours, s.grade = -noMargin, criticalFailure
	}
	able := 0
	for i, r := range c.rollers {
		s.lucky |= uint64(sim.Bit(in.Is(r.luck))) << i
		able += sim.Bit(r.skill.Total+int(s.bonus) >= minSkill)
	}
	if c.hopeless || s.spoilt || able == 0 || able < len(c.rollers) && !c.anyOne {
		return testState{unable: true, spoilt: s.spoilt, grade: failure}
	}
	return s
}

// searching makes one success enough.
func (c *test) searching(t *model.Table) *test {
	if c.anyOne = len(c.rollers) > 1; c.anyOne {
		t.Note("When everyone looks, one who finds it is enough.")
	}
	return c
}

func (c *test) rolled(s testState, roller, roll int) testState {
	skill := c.rollers[roller].skill.Total + int(s.bonus)
	g := gradeOf(roll, skill)
	if len(c.rivals) > 0 {
		g = s.grade // criticals play no part in a contest
	}
	switch {
	case skill < minSkill:
	case c.anyOne:
		s.ours, s.grade = max(s.ours, int16(skill-roll)), max(s.grade, g)
	case g < s.grade:
		s.grade, s.culprit = g, int8(roller*sim.Bit(g == criticalFailure))
		fallthrough
	default:
		s.ours = min(s.ours, int16(skill-roll))
	}
	if roller == len(c.rollers)-1 {
		s.bonus = 0
	}
	return s
}

func (c *test) verdict(s testState, rolling int) verdict {
	v := verdict{grade: s.grade, culprit: c.rollers[s.culprit].Member, margin: sim.Absent, spoilt: s.spoilt}
	switch {
	case s.unable:
	case len(c.rivals) == 0:
		v.margin, v.passed = int(s.ours), s.grade >= success
	case rolling == 0:
		v.passed = true
	default:
		v.margin = int(s.ours + s.theirs)
		v.tied, v.passed = v.margin == 0, v.margin > 0 || v.margin == 0 && c.winTies
	}
	return v
}

// against shows and adds some like rivals.
func (c *test) against(t *model.Table, name string, count int, skill model.Sum) {
	who := "against " + name
	if count != 1 {
		who += " ×" + model.Number(count)
	}
	t.Show(who, "%s", skill)
	c.rivals = append(c.rivals, slices.Repeat([]rival{{name, skill.Total}}, count)...)
}

// repeat adds the test so many times in a row, stopping at the first failure.
// lasts is cleared by that failure.
func (c *test) repeat(t *model.Table, times int, lasts sim.Var, writes []sim.Var, failed func(verdict, *sim.Out)) {
	passed := t.Counter("checks_passed", "checks passed before any failure")
	t.Add(sim.Block{If: lasts, Is: 1, Times: times, Parts: []sim.Part{c.rule(append(writes, lasts, passed), func(v verdict, out *sim.Out) {
		out.Add(passed, sim.Bit(v.passed))
		if out.SetIf(lasts, v.passed); !v.passed {
			failed(v, out)
		}
	})}})
}
