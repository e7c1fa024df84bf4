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
	Points int            `range:"0..50" default:"0" label:"points spent" help:"The actor's own Teamwork Points spent, which are then lost."`
	Given  map[string]int `names:"member" range:"0..50" label:"points given" each:"points given by %s" help:"Points that teammates give, by name. They come back after the Interval."`
}

// A purse is the Teamwork Points that go into one deed.
type purse struct {
	cohesion
	actor   *Member
	actorHP sim.Var
	// asked is the total that the scenario asks for. In a mission, fewer may be left.
	asked  int
	shares []share
}

// A share is the points asked of one member.
type share struct {
	asked    int
	held, hp sim.Var
	// given holds the points that will come back after the Interval. It is None for the actor, whose own are lost.
	given sim.Var
}

// available is as much of the share as the member has left. One who is down gives nothing.
func (s share) available(in sim.Values) int {
	if !isUp(in, s.hp) {
		return 0
	}
	return min(s.asked, in.Get(s.held))
}

// carryPoints returns the points that a member holds, and those given that will come back after the Interval.
func (c cohesion) carryPoints(t *model.Table, m *Member) (held, given sim.Var) {
	full := c.fullPoints(m)
	held = t.Carry(model.Carried{Member: m.Name, Key: "points", Label: "Teamwork Points in hand", Start: full})
	given = t.Carry(model.Carried{Member: m.Name, Key: "points_given"})
	rule := &sim.Single{
		Reads:  []sim.Var{given},
		Writes: []sim.Var{held, given},
		End: func(in sim.Values, _ int, out *sim.Out) {
			out.Add(held, in.Get(given))
			out.Set(given, 0)
		},
	}
	t.Renew(model.Scene, held, model.KeyedBy(rule, "points returned"))
	t.Reset(held, model.Episode)
	return held, given
}

// purse gathers the points that the deed asks for, and checks them against what each member can hold.
func (d *Deed) purse(t *model.Table) *purse {
	t.UseUnder("action", "actor", "points", "given")
	p := &purse{cohesion: d.cohesion(t)}
	p.actor = &d.Group[model.Find(t, d.Group, "actor", d.Actor)]
	p.actorHP = p.actor.carryHP(t)
	// Expressions may read anyone's points, whether or not they pay.
	for i := range d.Group {
		p.carryPoints(t, &d.Group[i])
	}
	p.ask(t, "action.points", p.actor, d.Points)
	for _, name := range slices.Sorted(maps.Keys(d.Given)) {
		path := "action.given." + name
		giver := &d.Group[model.Find(t, d.Group, "given."+name, name)]
		if model.Fold(p.actor.Name) == name && d.Given[name] > 0 {
			t.Forbid(path, "points are given to a teammate, and %s is the one who acts; use points for their own",
				giver.Name)
		}
		p.ask(t, path, giver, d.Given[name])
	}
	if p.asked > 0 && t.InMission() {
		t.Note("A member with fewer points left than a step asks for spends what is left. " +
			"Given points come back when a step begins a new interval.")
	}
	return p
}

// ask adds a member's share, which the input at path asks for.
func (p *purse) ask(t *model.Table, path string, m *Member, points int) {
	if points == 0 {
		return
	}
	if full := p.fullPoints(m); points > full {
		t.Forbid(path, "%s holds %s, and cannot spend %d",
			m.Name, model.Plural(full, "Teamwork Point", "Teamwork Points"), points)
	}
	s := share{asked: points, hp: m.carryHP(t)}
	s.held, s.given = p.carryPoints(t, m)
	if m == p.actor {
		s.given = sim.None
	}
	p.asked += points
	p.shares = append(p.shares, s)
}

// reads lists the variables that a rule must read to call the purse's methods.
func (p *purse) reads() []sim.Var {
	reads := []sim.Var{p.actorHP, p.intervals}
	for _, s := range p.shares {
		reads = append(reads, s.held, s.hp)
	}
	return reads
}

// available is the points that there are to spend.
func (p *purse) available(in sim.Values) int {
	total := 0
	for _, s := range p.shares {
		total += s.available(in)
	}
	return total
}

// canAct reports whether the actor is up, with enough points for a deed of this cost.
func (p *purse) canAct(in sim.Values, cost int) bool {
	return isUp(in, p.actorHP) && p.available(in) >= cost
}

// payment returns the rule that takes the points from their holders, if the actor can
// act at this cost. It must come after any rule that counts the points available.
func (p *purse) payment(cost int) sim.Part {
	var writes []sim.Var
	for _, s := range p.shares {
		writes = append(writes, s.held, s.given)
	}
	return &sim.Single{
		Reads:  p.reads(),
		Writes: writes,
		End: func(in sim.Values, _ int, out *sim.Out) {
			if !p.canAct(in, cost) {
				return
			}
			for _, s := range p.shares {
				paid := s.available(in)
				out.Add(s.held, -paid)
				out.Add(s.given, paid)
			}
		},
	}
}

// payInAdvance takes the points now, and returns the variable that holds how many were paid.
func (p *purse) payInAdvance(t *model.Table) sim.Var {
	if p.asked == 0 {
		return sim.None
	}
	paid := t.Scratch(0)
	t.Add(&sim.Single{
		Reads:  p.reads(),
		Writes: []sim.Var{paid},
		End: func(in sim.Values, _ int, out *sim.Out) {
			if p.canAct(in, 0) {
				out.Set(paid, p.available(in))
			}
		},
	})
	t.Add(p.payment(0))
	return paid
}

// An attempt is a deed that one roll decides.
type attempt struct {
	// cost is the points without which it cannot be tried.
	cost int
	roll sim.Roll
	// result is the chance that it comes off, which succeeds decides from the roll and the points spent.
	result   sim.Var
	succeeds func(in sim.Values, roll, points int) bool
}

// play adds an attempt, and the payment for it. It fails with no roll if the actor cannot act.
func (p *purse) play(t *model.Table, a attempt) {
	t.Add(&sim.Single{
		Reads:  p.reads(),
		Writes: []sim.Var{a.result},
		Roll: func(in sim.Values) sim.Roll {
			if !p.canAct(in, a.cost) {
				return sim.Roll{}
			}
			return a.roll
		},
		End: func(in sim.Values, roll int, out *sim.Out) {
			out.SetIf(a.result, p.canAct(in, a.cost) && a.succeeds(in, roll, p.available(in)))
		},
	})
	t.Add(p.payment(a.cost))
}

// Choices implements [model.Chooser]: who gets the team's points.
func (d *Deed) Choices() []model.Choice {
	// What is said on this table is thrown away: only the members' points are wanted.
	t := new(model.Sheet).Table(model.Place{})
	c := d.cohesion(t)
	// The scenario's own actor comes first, and so wins a tie.
	first := model.Find(t, d.Group, "actor", d.Actor)
	var choices []model.Choice
	for i := range d.Group {
		actor := &d.Group[(first+i)%len(d.Group)]
		choices = append(choices, d.allPointsTo(c, actor, i == 0))
	}
	return choices
}

// allPointsTo returns the choice in which everyone else gives all their points to an actor.
// acts is set if that is the scenario's own.
func (d *Deed) allPointsTo(c cohesion, actor *Member, acts bool) model.Choice {
	own := min(d.Points, c.fullPoints(actor))
	inputs := []model.Input{
		model.NewInput("actor", actor.Name).Unless(acts),
		model.NewInput("points", model.Number(own)).Unless(own == d.Points),
	}
	total := 0
	for i := range d.Group {
		m := &d.Group[i]
		given := 0
		if m != actor {
			given = c.fullPoints(m)
		}
		gift := model.Input{Key: []string{"given", m.Name}, Value: model.Number(given)}
		inputs = append(inputs, gift.Unless(given == d.Given[model.Fold(m.Name)]))
		total += given
	}
	label := actor.Name + " gets the others' " + model.Plural(total, "point", "points")
	return model.Choice{Label: label, Inputs: inputs}
}
