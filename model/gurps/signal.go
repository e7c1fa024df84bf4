package gurps

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Signal holds the inputs that a message and a network share.
type Signal struct {
	Effort
	Jamming  bool `default:"no" help:"The enemy is interfering with high-tech gear. Only then does BAD count."`
	Blackout bool `default:"no" help:"Thick walls, shielding or no service: nothing gets through."`
	Patched  bool `default:"no" help:"Unlike communicators are patched together already."`
	Betrayal
}

// connect returns the roll to put these members in touch. usual is who rolls if the scenario does not say.
func (a *Signal) connect(t *model.Table, usual string, members []Member) *squadRoll {
	t.Use("action.blackout")
	t.UseIf(a.Jamming, "it counts only under jamming", badPath)
	operating := skill(t, "communications")
	if a.Jamming {
		operating = operating.plus("BAD", a.BAD)
	}
	roll := a.rollAmong(t, operators(t, a.involved(t, usual)), usual, operating)
	if a.Blackout {
		roll.hopeless = true
		t.Overrule("nothing gets through a blackout", badPath)
		t.Note("Nothing gets through a blackout.")
	}
	a.checkCommunicators(t, roll, members)
	return roll
}

// operators leaves out those who carry no communicator. If that is everyone, checkCommunicators refuses the roll.
func operators(t *model.Table, members []Member) []Member {
	var carrying []Member
	for _, m := range members {
		t.Use(m.Path("communicator"))
		if m.Communicator != "none" {
			carrying = append(carrying, m)
		}
	}
	if len(carrying) == 0 {
		return members
	}
	return carrying
}

// checkCommunicators makes sure that the members' communicators can reach each other. Unlike
// ones are refused or, in a mission, block the roll in the trials where no patch has been made.
func (a *Signal) checkCommunicators(t *model.Table, roll *squadRoll, members []Member) {
	for _, m := range members {
		t.Use(m.Path("communicator"))
	}
	if m := firstCarrying(members, "none"); m != nil {
		t.Forbid(m.Path("communicator"), "%s carries no communicator, and so cannot be in touch", m.Name)
	}
	onRadio := firstCarrying(members, "radio")
	onPhone := firstCarrying(members, "phone")
	unlike := onRadio != nil && onPhone != nil
	t.UseIf(unlike, "the communicators are alike", "action.patched")
	if !unlike || a.Patched {
		return
	}
	if !t.InMission() {
		t.Forbid(onPhone.Path("communicator"), "only like communicators connect, and %s has a radio but %s a phone; "+
			"give patched: yes, or make a gurps.patch step first", onRadio.Name, onPhone.Name)
		return
	}
	t.Note("%s's radio and %s's phone connect only once a patch has been made.", onRadio.Name, onPhone.Name)
	patched := carryPatch(t)
	unpatched := t.Scratch(0)
	rule := &sim.Single{
		Reads:  []sim.Var{patched},
		Writes: []sim.Var{unpatched},
		End: func(in sim.Values, _ int, out *sim.Out) {
			out.SetIf(unpatched, !in.Is(patched))
		},
	}
	t.Add(model.KeyedBy(rule, "unpatched"))
	roll.blockers = append(roll.blockers, unpatched)
}

// firstCarrying returns the first member with this kind of communicator, or nil.
func firstCarrying(members []Member, communicator string) *Member {
	for i := range members {
		if members[i].Communicator == communicator {
			return &members[i]
		}
	}
	return nil
}
