package gurps

import (
	"fmt"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Message is one message through static or jamming.
type Message struct {
	Signal
	To []string `label:"recipients" help:"Who it is for. Left out, it is for everyone who has a communicator."`
}

// Build implements [model.Action].
func (a *Message) Build(t *model.Table) {
	roll := a.connect(t, byActor, a.parties(t))
	roll.secret = true
	t.UseUnder("action", "actor", "to", "jamming")
	delivered := t.Chance("delivered", "the message gets through", model.Not("the message does not get through"))
	silent := sim.None
	mayBeCutOff := roll.hopeless || len(roll.blockers) > 0
	if !a.Jamming || mayBeCutOff {
		silent = t.Chance("silent", "nothing gets through", model.Bad,
			model.Short("nothing gets through"), model.Not("something gets through"))
	}
	var onFailure, onCriticalFailure sim.Var
	if a.Jamming {
		onFailure = t.Chance("intercepted", "the enemy learns something", model.Bad,
			model.Not("the enemy learns nothing"))
		onCriticalFailure = t.Chance("false_message", "the enemy slips in a false message", model.Bad,
			model.Not("the enemy slips in no false message"))
	} else {
		onFailure = silent
		onCriticalFailure = t.Chance("garbled", "the message is dangerously garbled", model.Bad)
	}
	phones := a.phoneMishap(t, roll)
	writes := append(phones.writes(), delivered, silent, onFailure, onCriticalFailure)
	roll.playOnce(t, writes, fmt.Sprint("message", a.PhoneBetrays), func(o outcome, out *sim.Out) {
		phones.report(o, out)
		switch {
		case o.passed:
			out.SetIf(delivered, true)
		case roll.hopeless || o.blocked:
			out.SetIf(silent, true)
		case o.grade == criticalFailure && !a.PhoneBetrays:
			out.SetIf(onCriticalFailure, true)
		default:
			out.SetIf(onFailure, true)
		}
	})
}

// parties returns the sender and those that the message is for.
func (a *Message) parties(t *model.Table) []Member {
	sender := a.Group[model.Find(t, a.Group, "actor", a.Actor)]
	parties := []Member{sender}
	if len(a.To) > 0 {
		for _, name := range a.To {
			parties = append(parties, a.Group[model.Find(t, a.Group, "to", name)])
		}
		return parties
	}
	for _, m := range a.Group {
		t.Use(m.Path("communicator"))
		if m.Communicator != "none" {
			parties = append(parties, m)
		}
	}
	return parties
}
