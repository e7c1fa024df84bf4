package gurps

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Message is one message through static or jamming.
type Message struct {
	Signal
	To []string `help:"Who it is for. Left out, it is for everyone who has a communicator."`
}

// Build implements [model.Action].
func (a *Message) Build(t *model.Table) {
	c := a.link(t, byActor, a.parties(t))
	c.secret = true
	t.UseUnder("action", "actor", "to", "jamming")
	delivered := t.Chance("delivered", "the message gets through")
	var silent, missed, botched sim.Var
	if !a.Jamming || c.hopeless || len(c.spoilers) > 0 {
		silent = t.Chance("silent", "nothing gets through", model.Bad)
	}
	if a.Jamming {
		missed = t.Chance("intercepted", "the enemy learns something", model.Bad)
		botched = t.Chance("false_message", "the enemy slips in a false message", model.Bad)
	} else {
		missed, botched = silent, t.Chance("garbled", "the message is dangerously garbled", model.Bad)
	}
	phones, betrays := a.betrayal(t, c)
	c.add(t, append(phones, delivered, silent, missed, botched), func(v verdict, out *sim.Out) {
		switch {
		case v.passed:
			out.SetIf(delivered, true)
		case c.hopeless || v.spoilt:
			out.SetIf(silent, true)
		case !betrays(v, out) && v.grade == criticalFailure:
			out.SetIf(botched, true)
		default:
			out.SetIf(missed, true)
		}
	})
}

// parties returns the sender and those that the message is for.
func (a *Message) parties(t *model.Table) []Member {
	parties := []Member{a.Group[model.Find(t, a.Group, "actor", a.Actor)]}
	for _, name := range a.To {
		parties = append(parties, a.Group[model.Find(t, a.Group, "to", name)])
	}
	if len(a.To) == 0 {
		for i := range a.Group {
			t.Use(a.Group[i].Path("communicator"))
		}
		parties = append(parties, slices.DeleteFunc(slices.Clone(a.Group), func(m Member) bool { return m.Communicator == "none" })...)
	}
	return parties
}
