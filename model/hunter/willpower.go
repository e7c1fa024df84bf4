package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// What a character can do with a point of Willpower.
const (
	NoEffort = "none"
	Spend    = "spend"
	Risk     = "risk"
)

const (
	willpowerDice     = 3
	willpowerToResist = 2
	defaultWillpower  = 5
)

// willpower gives the points that the character has, and the most they can hold.
func (c *Character) willpower() (left, most int) {
	most, known := c.Traits.both("resolve", "composure")
	if !known {
		most = defaultWillpower
	}
	if c.Willpower == nil {
		return most, most
	}
	if !known {
		most = max(most, *c.Willpower)
	}
	return *c.Willpower, most
}

// hasWillpower reports whether the character starts with a point to use.
func (c *Character) hasWillpower() bool {
	left, _ := c.willpower()
	return left > 0
}

func (c *Character) benefits(benefit string) bool {
	return c.Effort == Risk && slices.Contains(c.Benefits, benefit)
}

// pushed returns a pool with what the character's effort adds to it.
func (c *Character) pushed(p Pool) Pool {
	if c.Effort == Spend || c.benefits("dice") {
		p.Dice += willpowerDice
	}
	if c.benefits("nine_again") {
		p.Again = min(p.Again, 9)
	}
	return p
}

// checkEffort refuses an effort that the rules do not allow.
func (c *Character) checkEffort(t *model.Table, name, path string) {
	t.Use(path + ".effort")
	t.UseIf(c.Effort == Risk, name+" does not risk Willpower", path+".benefits")
	if c.Effort == NoEffort {
		return
	}
	if !c.hasWillpower() && !t.InMission() {
		t.Forbid(path+".effort", "%s has no Willpower left to %s", name, c.Effort)
	}
	if c.Effort != Risk {
		return
	}
	if len(c.Benefits) > 2 || len(c.Benefits) == 2 && c.Benefits[0] == c.Benefits[1] && c.Benefits[0] != "nine_again" {
		t.Forbid(path+".benefits", "risking Willpower gives two different benefits at most")
	}
	c.overruleBenefits(t, path, "in these results", "damage")
}

// overruleBenefits records that some benefits, if the character has chosen them, count for nothing.
func (c *Character) overruleBenefits(t *model.Table, path, where string, useless ...string) {
	for _, benefit := range useless {
		if c.benefits(benefit) {
			t.Overrule(model.Spaced(benefit)+" counts for nothing "+where, path+".benefits")
		}
	}
}

// useWillpower records that the inputs which give the character's Willpower are used.
func (c *Character) useWillpower(t *model.Table, path string) {
	t.Use(path + ".willpower")
	if _, known := c.Traits.both("resolve", "composure"); known {
		t.Use(path + ".traits")
	}
}

// A will is the state that a member carries from roll to roll.
type will struct {
	points, risked, beats sim.Var
	most                  int
}

func carryWill(t *model.Table, m *Member) will {
	left, most := m.willpower()
	if left > most {
		t.Forbid(m.Path("willpower"), "Willpower is at most Resolve + Composure, which is %d for %s", most, m.Name)
	}
	if t.InMission() {
		m.useWillpower(t, m.Entry())
	}
	w := carryPoints(t, m.Name, "willpower", left, most)
	w.beats = t.Carry(model.Carried{Member: m.Name, Key: "beats", Label: "Beats earned and not spent"})
	return w
}

// carryPoints returns anyone's Willpower, which is known by key, without their Beats.
func carryPoints(t *model.Table, name, key string, left, most int) will {
	w := will{
		points: t.Carry(model.Carried{Member: name, Key: key, Label: "Willpower left", Start: left}),
		risked: t.Carry(model.Carried{Member: name, Key: "risked", Flag: true}),
		most:   most,
	}
	t.Reset(w.risked, model.Scene)
	t.Renew(model.Day, w.points, &sim.Single{
		Reads:  []sim.Var{w.points},
		Writes: []sim.Var{w.points},
		End:    func(in sim.Values, _ int, out *sim.Out) { out.Set(w.points, min(in.Get(w.points)+1, most)) },
	})
	t.Renew(model.Downtime, w.points, sim.Set{Var: w.points, To: most})
	return w
}

// An effort is one member's use of Willpower on one roll.
type effort struct {
	will
	kind string
	// change and earned are the action's totals for the whole group.
	change, earned sim.Var
}

// A stake says whether an effort is made, and whether there is room to regain a point.
type stake struct{ made, room bool }

func newEffort(t *model.Table, m *Member, kind string) effort {
	w := carryWill(t, m)
	if kind == NoEffort {
		return effort{kind: kind}
	}
	m.useWillpower(t, m.Entry())
	if kind == Spend {
		w.risked, w.beats = sim.None, sim.None
	}
	return effort{w, kind,
		t.Counter("willpower_change", "Willpower gained or lost by the whole group"),
		t.Counter("beats", "Beats earned by the whole group")}
}

func (e effort) reads() []sim.Var  { return []sim.Var{e.points, e.risked} }
func (e effort) writes() []sim.Var { return []sim.Var{e.points, e.risked, e.beats, e.change, e.earned} }

// stake needs a point, and for a risk that none was made in this scene.
func (e effort) stake(in sim.Values) stake {
	made := in.Get(e.points) > 0 && !in.Is(e.risked)
	return stake{made, made && e.kind == Risk && in.Get(e.points) < e.most}
}

// settle pays for the effort once the roll is known.
func (e effort) settle(s stake, succeeded bool, out *sim.Out) {
	if !s.made {
		return
	}
	change, beats := -1, 0
	if e.kind == Risk {
		out.SetIf(e.risked, true)
		if beats = 2; succeeded {
			change, beats = sim.Bit(s.room), 1
		}
	}
	out.Add(e.points, change)
	out.Add(e.change, change)
	out.Add(e.beats, beats)
	out.Add(e.earned, beats)
}
