package gurps

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Signal holds the inputs that a message and a network share.
type Signal struct {
	Effort
	Jamming  bool `default:"no" help:"The enemy is interfering with high-tech gear."`
	BAD      int  `range:"-10..0" default:"0" help:"Basic Abstract Difficulty, which is always a penalty. It counts only under jamming."`
	Blackout bool `default:"no" help:"Thick walls, shielding or no service: nothing gets through."`
	Patched  bool `default:"no" help:"Unlike communicators are patched together already."`
	Betrayal
}

// Betrayal is the GM's option for a critical failure with a communicator.
type Betrayal struct {
	PhoneBetrays bool `default:"no" help:"A critical failure is a plain one, but gives away the roller's next Stealth, Camouflage or Shadowing."`
}

func carryPatch(t *model.Table) sim.Var {
	patched := t.Carry(model.Carried{Key: "patched", Flag: true})
	t.Reset(patched, model.Episode)
	return patched
}

// link returns the roll to connect these members. If they cannot be connected
// it is hopeless, or spoilt in the trials without a patch.
func (a *Signal) link(t *model.Table, usual string, members []Member) *test {
	t.Use("action.blackout")
	t.UseIf(a.Jamming, "it counts only under jamming", "action.bad")
	bad := 0
	if a.Jamming {
		bad = a.BAD
	}
	for i := range members {
		t.Use(members[i].Path("communicator"))
	}
	c := a.test(t, usual, skill(t, "communications").plus("BAD", bad))
	if c.hopeless = a.Blackout; a.Blackout {
		t.Note("Nothing gets through a blackout.")
	}
	carries := func(kind string) int {
		return slices.IndexFunc(members, func(m Member) bool { return m.Communicator == kind })
	}
	if i := carries("none"); i >= 0 {
		t.Forbid(members[i].Path("communicator"), "%s carries no communicator, and so cannot be in touch", members[i].Name)
	}
	radio, phone := carries("radio"), carries("phone")
	t.UseIf(radio >= 0 && phone >= 0, "the communicators are alike", "action.patched")
	switch {
	case radio < 0 || phone < 0 || a.Patched:
	case t.InMission():
		t.Note("%s's radio and %s's phone connect only once a patch has been made.", members[radio].Name, members[phone].Name)
		patched, unpatched := carryPatch(t), t.Scratch(0)
		t.Add(&sim.Single{Reads: []sim.Var{patched}, Writes: []sim.Var{unpatched}, End: func(in sim.Values, _ int, out *sim.Out) {
			out.SetIf(unpatched, !in.Is(patched))
		}})
		c.spoilers = append(c.spoilers, unpatched)
	default:
		t.Forbid(members[phone].Path("communicator"), "only like communicators connect, and %s has a radio but %s a phone; give patched: yes, or make a gurps.patch step first",
			members[radio].Name, members[phone].Name)
	}
	return c
}

// betrayal returns the variables that the GM's option writes, and the function
// that writes them and reports whether it applied.
func (b Betrayal) betrayal(t *model.Table, c *test) ([]sim.Var, func(verdict, *sim.Out) bool) {
	t.Use("action.phone_betrays")
	if !b.PhoneBetrays {
		return nil, func(verdict, *sim.Out) bool { return false }
	}
	betrays := t.Chance("phone_betrays", "a communicator is left to ring at the worst moment", model.Bad)
	writes, phones := []sim.Var{betrays}, map[*Member]sim.Var{}
	for _, r := range c.rollers {
		phones[r.Member] = carryPhone(t, r.Member)
		writes = append(writes, phones[r.Member])
	}
	return writes, func(v verdict, out *sim.Out) bool {
		if v.grade == criticalFailure {
			out.SetIf(betrays, true)
			out.SetIf(phones[v.culprit], true)
		}
		return v.grade == criticalFailure
	}
}
