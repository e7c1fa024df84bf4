package gurps

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Betrayal is the GM's option for a critical failure with a communicator.
type Betrayal struct {
	PhoneBetrays bool `default:"no" help:"A critical failure is a plain one, but gives away the roller's next Stealth, Camouflage or Shadowing."`
}

// A phoneMishap records a critical failure that leaves a communicator about to ring.
// The zero phoneMishap is for a GM who does not take that option, and records nothing.
type phoneMishap struct {
	happens  sim.Var
	rollers  []*Member
	willRing []sim.Var // for each of the rollers
}

// phoneMishap declares the chance "phone_betrays" for a roll, if the GM takes that option.
func (b Betrayal) phoneMishap(t *model.Table, roll *squadRoll) phoneMishap {
	t.Use("action.phone_betrays")
	var mishap phoneMishap
	if !b.PhoneBetrays {
		return mishap
	}
	mishap.happens = t.Chance("phone_betrays", "a communicator is left to ring at the worst moment", model.Bad,
		model.Short("a phone left to ring"), model.Not("no communicator is left to ring"))
	for _, r := range roll.rollers {
		mishap.rollers = append(mishap.rollers, r.Member)
		mishap.willRing = append(mishap.willRing, carryPhone(t, r.Member))
	}
	return mishap
}

// writes lists the variables that report may set.
func (p phoneMishap) writes() []sim.Var {
	if p.happens == sim.None {
		return nil
	}
	return append([]sim.Var{p.happens}, p.willRing...)
}

func (p phoneMishap) report(o outcome, out *sim.Out) {
	if p.happens == sim.None || o.grade != criticalFailure {
		return
	}
	out.SetIf(p.happens, true)
	out.SetIf(p.willRing[slices.Index(p.rollers, o.fumbler)], true)
}

// carryPhone returns whether a member's communicator is about to give them away.
func carryPhone(t *model.Table, m *Member) sim.Var {
	willRing := t.Carry(model.Carried{Member: m.Name, Key: "phone_will_ring", Flag: true})
	t.Reset(willRing, model.Episode)
	return willRing
}

// blockByPhones makes a roll to stay unnoticed fail if any of these members' communicators rings.
func (r *squadRoll) blockByPhones(t *model.Table, members []Member) {
	for i := range members {
		r.blockers = append(r.blockers, carryPhone(t, &members[i]))
	}
}

// silencePhones follows a roll to stay unnoticed, so that a communicator gives its owner away only once.
// Such a roll's only blockers are those of blockByPhones.
func (r *squadRoll) silencePhones(out *sim.Out) {
	for _, willRing := range r.blockers {
		out.SetIf(willRing, false)
	}
}
