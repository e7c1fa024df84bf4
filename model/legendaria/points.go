package legendaria

import (
	"maps"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Deed holds the inputs of anything that one member does with Teamwork Points.
type Deed struct {
	Party  `scope:"scenario"`
	Actor  string         `names:"member" help:"Who acts. Left out, it is the first member."`
	Points int            `range:"0..50" default:"0" help:"The actor's own Teamwork Points spent, which are then lost."`
	Given  map[string]int `names:"member" range:"0..50" help:"Points that teammates give, by name. They come back after the Interval."`
}

// A purse is the points that go into one deed.
type purse struct {
	cohesion
	actor *Member
	hp    sim.Var
	// asked is the total that the scenario asks for.
	asked  int
	shares []share
}

// A share is the points asked of one member. lent is None for the actor's own.
type share struct {
	asked          int
	held, lent, hp sim.Var
}

// paid is what the member has to give. One who is down gives nothing.
func (s share) paid(in sim.Values) int { return min(s.asked, in.Get(s.held)) * sim.Bit(up(in, s.hp)) }

// carryPoints returns a member's points, and those that will come back after the Interval.
func (c cohesion) carryPoints(t *model.Table, m *Member) (held, lent sim.Var) {
	full := c.points(m)
	held = t.Carry(model.Carried{Member: m.Name, Key: "points", Label: "Teamwork Points in hand", Start: full})
	lent = t.Carry(model.Carried{Member: m.Name, Key: "points_given"})
	t.Renew(model.Scene, held, &sim.Single{Reads: []sim.Var{lent}, Writes: []sim.Var{held, lent}, End: func(in sim.Values, _ int, out *sim.Out) {
		out.Add(held, in.Get(lent))
		out.Set(lent, 0)
	}})
	t.Reset(held, model.Episode)
	return held, lent
}

// purse checks the points asked for against what each member holds.
func (d *Deed) purse(t *model.Table) *purse {
	p := &purse{cohesion: d.cohesion(t), actor: &d.Group[model.Find(t, d.Group, "actor", d.Actor)]}
	t.UseUnder("action", "actor", "points", "given")
	p.hp = p.actor.carryHP(t)
	for i := range d.Group {
		p.carryPoints(t, &d.Group[i])
	}
	p.take(t, "action.points", p.actor, d.Points)
	for _, name := range slices.Sorted(maps.Keys(d.Given)) {
		giver := &d.Group[model.Find(t, d.Group, "given."+name, name)]
		if model.Fold(p.actor.Name) == name && d.Given[name] > 0 {
			t.Forbid("action.given."+name, "points are given to a teammate, and %s is the one who acts; use points for their own", giver.Name)
		}
		p.take(t, "action.given."+name, giver, d.Given[name])
	}
	if p.asked > 0 && t.InMission() {
		t.Note("A member with fewer points left than a step asks for spends what is left. Given points come back when a step begins a new interval.")
	}
	return p
}

func (p *purse) take(t *model.Table, path string, m *Member, asked int) {
	if asked == 0 {
		return
	}
	if holds := p.points(m); asked > holds {
		t.Forbid(path, "%s holds %s, and cannot spend %d", m.Name, model.Plural(holds, "Teamwork Point", "Teamwork Points"), asked)
	}
	s := share{asked: asked, hp: m.carryHP(t)}
	if s.held, s.lent = p.carryPoints(t, m); m == p.actor {
		s.lent = sim.None
	}
	p.asked, p.shares = p.asked+asked, append(p.shares, s)
}

func (p *purse) reads() []sim.Var {
	reads := []sim.Var{p.hp, p.together}
	for _, s := range p.shares {
		reads = append(reads, s.held, s.hp)
	}
	return reads
}

// spent is the points that there are to spend.
func (p *purse) spent(in sim.Values) int {
	total := 0
	for _, s := range p.shares {
		total += s.paid(in)
	}
	return total
}

// payment returns the rule that takes the points, once the deed's rule has
// counted them. Nothing is paid if the actor is down or there are fewer than least.
func (p *purse) payment(least int) sim.Part {
	var writes []sim.Var
	for _, s := range p.shares {
		writes = append(writes, s.held, s.lent)
	}
	return &sim.Single{Reads: p.reads(), Writes: writes, End: func(in sim.Values, _ int, out *sim.Out) {
		for _, s := range p.shares {
			paid := s.paid(in) * sim.Bit(up(in, p.hp) && p.spent(in) >= least)
			out.Add(s.held, -paid)
			out.Add(s.lent, paid)
		}
	}}
}

// try adds a deed of one roll, which needs least points and an actor who is up.
func (p *purse) try(t *model.Table, least int, roll sim.Roll, result sim.Var, succeeds func(roll, points int, in sim.Values) bool) {
	able := func(in sim.Values) bool { return up(in, p.hp) && p.spent(in) >= least }
	t.Add(&sim.Single{
		Reads:  p.reads(),
		Writes: []sim.Var{result},
		Roll: func(in sim.Values) sim.Roll {
			if !able(in) {
				return sim.Roll{}
			}
			return roll
		},
		End: func(in sim.Values, rolled int, out *sim.Out) {
			out.SetIf(result, able(in) && succeeds(rolled, p.spent(in), in))
		},
	}, p.payment(least))
}

// Choices implements [model.Chooser]: who gets the team's points.
func (d *Deed) Choices() []model.Choice {
	t := new(model.Sheet).Table(model.Place{})
	c, first := d.cohesion(t), model.Find(t, d.Group, "actor", d.Actor)
	choices := []model.Choice{{Label: model.AsWritten}}
	// The scenario's own actor comes first, and so wins a tie.
	for k := range d.Group {
		i := (first + k) % len(d.Group)
		actor := &d.Group[i]
		inputs := []model.Input{model.NewInput("actor", actor.Name), model.NewInput("points", model.Number(min(d.Points, c.points(actor))))}
		total := 0
		for j := range d.Group {
			given := c.points(&d.Group[j]) * sim.Bit(j != i)
			inputs = append(inputs, model.Input{Key: []string{"given", d.Group[j].Name}, Value: model.Number(given)})
			total += given
		}
		choices = append(choices, model.Choice{Label: actor.Name + " gets the others' " + model.Plural(total, "point", "points"), Inputs: inputs})
	}
	return choices
}
