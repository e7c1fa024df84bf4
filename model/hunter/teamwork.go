package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Task holds the inputs that a lone roll and Teamwork share.
type Task struct {
	Cell       `scope:"scenario"`
	Roll       Formula   `help:"The traits rolled, like wits + investigation. Not needed where members have a pool."`
	Opponent   *Opponent `help:"Makes the roll a contest, or is the target who resists it."`
	ResistedBy Formula   `rare:"yes" help:"The opponent's trait, or a number, that comes off the primary's pool."`
	Extended   *Extended `rare:"yes" help:"Makes it several rolls towards a total."`
}

// Roll is one character's roll.
type Roll struct{ Task }

// Teamwork is a roll with helpers.
type Teamwork struct{ Task }

// Build implements [model.Action].
func (a *Roll) Build(t *model.Table) { a.build(t, false) }

// Build implements [model.Action].
func (a *Teamwork) Build(t *model.Table) { a.build(t, true) }

func (a *Task) build(t *model.Table, helped bool) {
	c, made := a.crew(t, helped)
	g := declareGrades(t, "the roll")
	successes := t.Measure("successes", "successes")
	first := opening{crew: c, effort: c.lead.Effort, bonusDice: helped}
	if a.Extended != nil {
		a.Extended.build(t, first, made.dots+made.specialty, g, successes)
		return
	}
	first.writes = append(g.vars(), successes)
	first.report = func(r rolled, out *sim.Out) {
		g.set(out, r)
		out.Set(successes, r.successes)
	}
	t.Add(first.rules(t)...)
}

// crew makes everyone's pools, and also returns what the primary's is made of.
func (a *Task) crew(t *model.Table, helped bool) (crew, base) {
	place := findPrimary(t, a.Group, nil)
	lead := &a.Group[place]
	var helpers []*Member
	for i := range a.Group {
		switch m := &a.Group[i]; {
		case m == lead || m.role(nil) == Out:
		case helped:
			helpers = append(helpers, m)
		default:
			t.Idle("only "+lead.Name+" rolls", m.Entry())
			t.Note("Only %s rolls. For the others to help, use hunter.teamwork.", lead.Name)
		}
	}
	d := demand{recipes: a.recipesFor(place), rollPath: "action.roll"}
	made := lead.mustMake(t, d)
	sum := made.Plus("modifier", t.Modifier()).Plus("resisted", resist(t, a.ResistedBy, "action.resisted_by", a.Opponent))
	if helped {
		sum = sum.Plus("crowd", a.Rules.crowd(t, len(helpers)+1))
	}
	c := crew{rules: a.Rules}
	resisted := 0
	if a.Opponent != nil && !a.contested() {
		resisted = c.resistWithWillpower(t, a.Opponent)
	}
	job := ""
	if len(helpers) > 0 {
		job = "leading"
	}
	c.lead = c.enlist(t, lead, job, sum, resisted)
	for _, m := range helpers {
		c.helpers = append(c.helpers, c.enlistHelper(t, m, "helping", m.mustMake(t, d).Sum))
	}
	if a.contested() {
		c.oppose(t, a.Opponent, demand{rollPath: opponentPath + ".roll"}, len(helpers) == 0)
	}
	c.check(t)
	if helped {
		a.Rules.noteHelp(t, c.helpers)
	}
	return c, made
}

// contested is false for an opponent who only resists.
func (a *Task) contested() bool {
	return a.Opponent != nil && (len(a.Opponent.Roll) > 0 || !a.ResistedBy.usesTraits())
}

// recipesFor keeps the ways to roll the one Skill that everyone must use: the
// primary's best or, between equals, the best for the group.
func (a *Task) recipesFor(lead int) []recipe {
	var chosen []recipe
	var best []int
	all := a.Roll.recipes()
	for _, r := range all {
		same := slices.DeleteFunc(slices.Clone(all), func(other recipe) bool { return other.skill() != r.skill() })
		score := make([]int, 3)
		for i := range a.Group {
			b, _, ok := a.Group[i].best(same, nil)
			if score[2] += b.Total; i == lead {
				score[0], score[1] = sim.Bit(ok), b.Total
			}
		}
		if slices.Compare(score, best) > 0 {
			chosen, best = same, score
		}
	}
	return chosen
}
