package gurps

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A squadRoll is a success roll or, if it has rivals, a Quick Contest. Each roller
// and each rival rolls once, and every roller must get past every rival.
type squadRoll struct {
	rollers []roller
	rivals  []rival
	// bonus holds the modifiers that vary from trial to trial, such as a complementary skill's.
	bonus sim.Var
	// winsTies gives a tied Quick Contest to the squad.
	winsTies bool
	// search is set if one roller's success is enough. Otherwise the worst roll counts.
	search bool
	// secret is set for a roll that the GM makes, so that Luck must be used beforehand.
	secret bool
	// repeated is set if the action makes the roll more than once.
	repeated bool
	// hopeless makes it fail in every trial, with no dice rolled.
	hopeless bool
	// blockers make it fail, with no dice rolled, in the trials where any of them is yes.
	blockers []sim.Var
}

// A rival is someone on the other side of a Quick Contest.
type rival struct {
	name  string
	skill int
}

// An outcome is how a squad's roll came out.
type outcome struct {
	passed bool
	// tied is set for a Quick Contest with a margin of 0, whoever that favours.
	tied bool
	// blocked is set if one of the roll's blockers made it fail.
	blocked bool
	// margin is that of the roll that counts, over the best rival's. It is Absent if nobody rolled.
	margin int
	// grade is that of the roll that counts. It means nothing in a Quick Contest.
	grade grade
	// fumbler is the first member to roll a critical failure, if the grade is one.
	fumbler *Member
}

// A reporter turns an outcome into an action's own results. It comes with a key, which is the same only
// for reporters that do the same to their writes.
type reporter func(outcome, *sim.Out)

// makeSearch makes one roller's success enough.
func (r *squadRoll) makeSearch(t *model.Table) {
	if len(r.rollers) > 1 {
		r.search = true
		t.Note("When everyone looks, one who finds it is enough.")
	}
}

// addRivals adds count rivals of the same skill, and shows their level.
func (r *squadRoll) addRivals(t *model.Table, name string, count int, skill model.Sum) {
	who := "against " + name
	if count != 1 {
		who += " ×" + model.Number(count)
	}
	t.Show(who, "%s", skill)
	for range count {
		r.rivals = append(r.rivals, rival{name: name, skill: skill.Total})
	}
}

// playOnce adds the roll to the table, with the measure "margin". The action's
// other results are left to report, which may set the variables in writes.
func (r *squadRoll) playOnce(t *model.Table, writes []sim.Var, key string, report reporter) {
	margin := t.Measure("margin", "the margin of success")
	t.Add(r.rules(t, append(writes, margin), key, func(o outcome, out *sim.Out) {
		out.Set(margin, o.margin)
		report(o, out)
	})...)
}

// playUntilFailure adds the roll up to so many times in a row, with the measure
// "checks_passed". The first failure sets lasts to no, and goes to onFailure if there is one.
func (r *squadRoll) playUntilFailure(
	t *model.Table, times int, lasts sim.Var, writes []sim.Var, key string, onFailure reporter,
) {
	t.Use("action.checks")
	r.repeated = true
	passed := t.Counter("checks_passed", "checks passed before any failure")
	check := r.rules(t, append(writes, lasts, passed), key, func(o outcome, out *sim.Out) {
		out.SetIf(lasts, o.passed)
		if o.passed {
			out.Add(passed, 1)
		} else if onFailure != nil {
			onFailure(o, out)
		}
	})
	t.Add(sim.Block{If: lasts, Is: 1, Times: times, Parts: check, Title: "check", From: 1})
}
