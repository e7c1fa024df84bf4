package gurps

import (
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
	// secret is set for a roll that the GM makes, so that Luck must be used beforehand.
	secret bool
	// repeated is set if the action makes the test more than once.
	repeated bool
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
	// margin is the narrowest, or Absent if there was no roll.
	margin       int
	passed, tied bool
	spoilt       bool
}

// add adds the test's rule. It reports the margin, and leaves the rest to report.
func (c *test) add(t *model.Table, writes []sim.Var, report func(verdict, *sim.Out)) {
	margin := t.Measure("margin", "the margin of success")
	t.Add(c.rule(t, append(writes, margin), func(v verdict, out *sim.Out) {
		out.Set(margin, v.margin)
		report(v, out)
	}))
}

// searching makes one success enough.
func (c *test) searching(t *model.Table) *test {
	if c.anyOne = len(c.rollers) > 1; c.anyOne {
		t.Note("When everyone looks, one who finds it is enough.")
	}
	return c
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
	t.Use("action.checks")
	c.repeated = true
	passed := t.Counter("checks_passed", "checks passed before any failure")
	t.Add(sim.Block{If: lasts, Is: 1, Times: times, Parts: []sim.Part{c.rule(t, append(writes, lasts, passed), func(v verdict, out *sim.Out) {
		out.Add(passed, sim.Bit(v.passed))
		if out.SetIf(lasts, v.passed); !v.passed {
			failed(v, out)
		}
	})}})
}
