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
	AC        int           `required:"yes" range:"-20..20" help:"The enemies' Armor Class, descending."`
	Damage    lang.Notation `default:"1d6" help:"Everyone's damage roll."`
	Policy    string        `words:"none,keep,give" default:"none" help:"Spend no points; spend one's own, one an Interval; or give them all to the next member every Interval."`
}

// Build implements [model.Action].
func (a *Episode) Build(t *model.Table) {
	c, weapon := a.cohesion(t), a.Damage.Dice(t)
	if a.Policy == "give" && len(a.Group) == 1 {
		t.Forbid("action.policy", "points are given to a teammate, and there is none")
	}
	// The last Interval is counted when the next begins.
	t.Add(model.Increase(c.together, a.Intervals-1))
	damage, landed := t.Counter("damage", "damage that the team deals"), t.Counter("hits", "hits that the team lands")
	for i := range a.Group {
		m := &a.Group[i]
		needed, hp := m.toHit(t, a.AC), m.carryHP(t)
		points, helped, left := 0, 0, c.points(m)
		switch a.Policy {
		case "keep":
			points, helped = 1, min(left, a.Intervals)
			left -= helped
		case "give":
			points, helped = c.points(&a.Group[(i+len(a.Group)-1)%len(a.Group)]), a.Intervals
		}
		if helped > 0 {
			t.Show(m.Name, "%s or more, for %s", needed.Plus("Teamwork Points", -points), model.Plural(helped, "Interval", "Intervals"))
		} else {
			t.Show(m.Name, "%s or more, on a d20", needed)
		}
		attacks := func(times, points int) {
			if times == 0 {
				return
			}
			t.Add(sim.Block{Times: times, Parts: []sim.Part{swing{m.Name, needed.Total, weapon}.rule([]sim.Var{hp}, []sim.Var{landed, damage},
				func(in sim.Values) blow { return blow{done: !up(in, hp), points: points} },
				func(b blow, out *sim.Out) {
					out.Add(landed, sim.Bit(b.hit))
					out.Add(damage, b.dealt)
				})}})
		}
		attacks(helped, points)
		attacks(a.Intervals-helped, 0)
		// An Episode begins with full points, whatever came before.
		held, lent := c.carryPoints(t, m)
		t.Add(sim.Set{Var: held, To: left}, sim.Set{Var: lent, To: 0})
	}
}

// Choices implements [model.Chooser]: what to do with the points.
func (a *Episode) Choices() []model.Choice {
	return []model.Choice{
		{Label: "nobody spends points", Inputs: []model.Input{model.Set("policy", "none")}},
		{Label: "everyone spends their own points", Inputs: []model.Input{model.Set("policy", "keep")}},
		{Label: "everyone gives their points to the next member", Inputs: []model.Input{model.Set("policy", "give")}},
	}
}
