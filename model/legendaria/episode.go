package legendaria

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/sim"
)

// Episode is a whole adventure in which each member attacks once an Interval.
type Episode struct {
	Party     `scope:"scenario"`
	Intervals int           `required:"yes" range:"1..200" help:"How many Intervals it has."`
	AC        *int          `required:"yes" opposition:"3" range:"-20..20" help:"The enemies' Armor Class, descending."`
	Damage    lang.Notation `default:"1d6" help:"Everyone's damage roll."`
	Policy    string        `words:"none,keep,give" default:"none" help:"Spend no points; spend one's own, one an Interval; or give them all to the next member every Interval."`
}

// Build implements [model.Action].
func (a *Episode) Build(t *model.Table) {
	c := a.cohesion(t)
	weapon := a.Damage.Dice(t)
	t.UseUnder("action", "damage", "policy")
	if a.Policy == "give" && len(a.Group) == 1 {
		t.Forbid("action.policy", "points are given to a teammate, and there is none")
	}
	// The last Interval is counted when the next begins.
	t.Add(model.Increase(c.together, a.Intervals-1))
	damage := t.Counter("damage", "damage that the team deals")
	landed := t.Counter("hits", "hits that the team lands")
	for i := range a.Group {
		m := &a.Group[i]
		needed := m.toHit(t, *a.AC)
		hp := m.carryHP(t)
		help := a.help(c, i)
		if help.intervals > 0 {
			intervals := model.Plural(help.intervals, "Interval", "Intervals")
			t.Show(m.Name, "%s or more, for %s", needed.Plus("Teamwork Points", -help.points), intervals)
		} else {
			t.Show(m.Name, "%s or more, on a d20", needed)
		}
		giverHP := help.from.carryHP(t)
		attacks := func(times, points int) {
			if times == 0 {
				return
			}
			start := func(in sim.Values) blow {
				if !up(in, giverHP) {
					return blow{done: !up(in, hp)}
				}
				return blow{done: !up(in, hp), points: points}
			}
			end := func(b blow, out *sim.Out) {
				out.Add(landed, sim.Bit(b.hit))
				out.Add(damage, b.dealt)
			}
			attack := swing{m.Name, needed.Total, weapon}.rule([]sim.Var{hp, giverHP}, []sim.Var{landed, damage}, start, end)
			t.Add(sim.Block{Times: times, Parts: []sim.Part{attack}})
		}
		attacks(help.intervals, help.points)
		attacks(a.Intervals-help.intervals, 0)
		a.leavePoints(t, c, m, help)
	}
}

// A boost is the points that go into each of a member's attacks, for so many Intervals.
type boost struct {
	from              *Member
	points, intervals int
}

func (a *Episode) help(c cohesion, member int) boost {
	m := &a.Group[member]
	switch a.Policy {
	case "keep":
		return boost{from: m, points: 1, intervals: min(c.points(m), a.Intervals)}
	case "give":
		giver := &a.Group[(member+len(a.Group)-1)%len(a.Group)]
		return boost{from: giver, points: c.points(giver), intervals: a.Intervals}
	}
	return boost{from: m}
}

// leavePoints sets what a member holds afterwards. An Episode begins with full
// points whatever came before, and one who is down spends none.
func (a *Episode) leavePoints(t *model.Table, c cohesion, m *Member, help boost) {
	held, lent := c.carryPoints(t, m)
	hp := m.carryHP(t)
	full := c.points(m)
	left := full
	if a.Policy == "keep" {
		left -= help.intervals
	}
	t.Add(sim.Set{Var: lent, To: 0}, &sim.Single{
		Reads:  []sim.Var{hp},
		Writes: []sim.Var{held},
		End: func(in sim.Values, _ int, out *sim.Out) {
			if up(in, hp) {
				out.Set(held, left)
			} else {
				out.Set(held, full)
			}
		},
	})
}

// Choices implements [model.Chooser]: what to do with the points.
func (a *Episode) Choices() []model.Choice {
	return []model.Choice{
		{Label: "nobody spends points", Inputs: []model.Input{model.NewInput("policy", "none")}},
		{Label: "everyone spends their own points", Inputs: []model.Input{model.NewInput("policy", "keep")}},
		{Label: "everyone gives their points to the next member", Inputs: []model.Input{model.NewInput("policy", "give")}},
	}
}
