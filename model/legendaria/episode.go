package legendaria

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/sim"
)

// Episode is a whole adventure in which each member attacks once an Interval.
type Episode struct {
	Party     `scope:"scenario"`
	Intervals int           `required:"yes" range:"1..200" label:"Intervals" help:"How many Intervals it has."`
	AC        *int          `required:"yes" opposition:"3" range:"-20..20" label:"enemies' AC" help:"The enemies' Armor Class, descending."`
	Damage    lang.Notation `default:"1d6" help:"Everyone's damage roll."`
	Policy    string        `words:"none,keep,give" default:"none" label:"use of Teamwork Points" help:"Spend no points; spend one's own, one an Interval; or give them all to the next member every Interval."`
}

// Build implements [model.Action].
func (a *Episode) Build(t *model.Table) {
	c := a.cohesion(t)
	weapon := a.Damage.Dice(t)
	t.Use("action.damage")
	anyPoints := slices.ContainsFunc(a.Group, func(m Member) bool { return c.fullPoints(&m) > 0 })
	t.UseIf(anyPoints, "nobody has Teamwork Points", "action.policy")
	if a.Policy == "give" && len(a.Group) == 1 {
		t.Forbid("action.policy", "points are given to a teammate, and there is none")
	}
	// The last Interval is counted when the next begins.
	t.Add(model.Increase(c.intervals, a.Intervals-1))
	damage := t.Counter("damage", "damage that the team deals")
	landed := t.Counter("hits", "hits that the team lands")
	for i := range a.Group {
		m := &a.Group[i]
		needed := m.toHit(t, *a.AC)
		boost := a.boost(c, i)
		if boost.intervals > 0 {
			intervals := model.Plural(boost.intervals, "Interval", "Intervals")
			t.Show(m.Name, "%s or more, for %s", needed.Plus("Teamwork Points", -boost.points), intervals)
		} else {
			t.Show(m.Name, "%s or more, on a d20", needed)
		}
		f := fighter{
			attack:  attackRoll{who: m.Name, needed: needed.Total, damage: weapon},
			hp:      m.carryHP(t),
			giverHP: boost.from.carryHP(t),
			landed:  landed,
			damage:  damage,
		}
		f.addAttacks(t, 1, boost.intervals, boost.points)
		f.addAttacks(t, boost.intervals+1, a.Intervals-boost.intervals, 0)
		a.leavePoints(t, c, m, boost)
	}
}

// A boost is the Teamwork Points that go into each of a member's attacks, for so many Intervals.
type boost struct {
	from              *Member
	points, intervals int
}

// boost returns what the policy gives the member at a place in the group.
func (a *Episode) boost(c cohesion, place int) boost {
	m := &a.Group[place]
	switch a.Policy {
	case "keep":
		return boost{from: m, points: 1, intervals: min(c.fullPoints(m), a.Intervals)}
	case "give":
		giver := &a.Group[len(a.Group)-1] // the last gives to the first
		if place > 0 {
			giver = &a.Group[place-1]
		}
		return boost{from: giver, points: c.fullPoints(giver), intervals: a.Intervals}
	}
	return boost{from: m}
}

// A fighter is a member who attacks throughout an Episode.
type fighter struct {
	attack attackRoll
	// giverHP holds the hit points of whoever's Teamwork Points the fighter uses.
	hp, giverHP sim.Var
	// landed and damage are the whole team's totals.
	landed, damage sim.Var
}

// addAttacks adds so many attacks from the Interval first on, each with the same points if their giver is up.
func (f fighter) addAttacks(t *model.Table, first, times, points int) {
	if times == 0 {
		return
	}
	attack := &sim.Rule[attackState]{
		Reads:  []sim.Var{f.hp, f.giverHP},
		Writes: []sim.Var{f.landed, f.damage},
		Start: func(in sim.Values) attackState {
			s := attackState{over: !isUp(in, f.hp)}
			if isUp(in, f.giverHP) {
				s.points = points
			}
			return s
		},
		Roll: f.attack.roll,
		Next: f.attack.next,
		Tell: f.attack.tell,
		End: func(s attackState, out *sim.Out) {
			if s.hit {
				out.Add(f.landed, 1)
				out.Add(f.damage, s.dealt)
			}
		},
	}
	t.Add(sim.Block{Times: times, Parts: []sim.Part{attack}, Title: f.attack.who + "'s Interval", From: first})
}

// leavePoints sets what a member holds afterwards. An Episode begins with full
// points whatever came before, and one who is down spends none.
func (a *Episode) leavePoints(t *model.Table, c cohesion, m *Member, used boost) {
	held, given := c.carryPoints(t, m)
	hp := m.carryHP(t)
	full := c.fullPoints(m)
	left := full
	if a.Policy == "keep" {
		left -= used.intervals
	}
	t.Add(sim.Set{Var: given, To: 0})
	t.Add(&sim.Single{
		Reads:  []sim.Var{hp},
		Writes: []sim.Var{held},
		End: func(in sim.Values, _ int, out *sim.Out) {
			if isUp(in, hp) {
				out.Set(held, left)
			} else {
				out.Set(held, full)
			}
		},
	})
}

// Choices implements [model.Chooser]: what to do with the points.
func (a *Episode) Choices() []model.Choice {
	choice := func(policy, label string) model.Choice {
		input := model.NewInput("policy", policy).Unless(a.Policy == policy)
		return model.Choice{Label: label, Inputs: []model.Input{input}}
	}
	return []model.Choice{
		choice("none", "nobody spends points"),
		choice("keep", "everyone spends their own points"),
		choice("give", "everyone gives their points to the next member"),
	}
}
