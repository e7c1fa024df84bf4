package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// The lowest Integrity at which a breaking point of each level applies.
const (
	high     = 7
	middling = 4
	low      = 1
)

// A band is a stretch of the Integrity scale, counted from the top.
type band int

const (
	highBand      band = iota // 7 to 10
	vigilantBand              // 4 to 6
	mercilessBand             // 1 to 3
	lostBand                  // 0
)

func bandOf(integrity int) band {
	switch {
	case integrity >= high:
		return highBand
	case integrity >= middling:
		return vigilantBand
	case integrity >= low:
		return mercilessBand
	}
	return lostBand
}

// integrityVars is the state of a member that breaking points change.
type integrityVars struct {
	willpowerVars
	integrity sim.Var
	seen      firstTimeVars
}

func carryIntegrity(t *model.Table, m *Member, firsts firstTimes) integrityVars {
	if m.role(nil) == Out {
		t.Show(m.Name, "stays out")
	}
	t.Use(m.Path("integrity"))
	integrity := model.Carried{Member: m.Name, Key: "integrity", Label: "Integrity", Start: *m.Integrity, Told: true}
	return integrityVars{
		willpowerVars: carryWillpower(t, m),
		integrity:     t.Carry(integrity),
		seen:          firsts.carry(t, m),
	}
}

// integrityResults is the results that say where a member's Integrity ends up.
type integrityResults struct{ integrity, vigilant, merciless, lost sim.Var }

func declareIntegrityResults(t *model.Table, name string) integrityResults {
	of := model.Of(name)
	return integrityResults{
		integrity: t.Measure("integrity", name+"'s Integrity afterwards", of, model.Short("Integrity")),
		vigilant: t.Chance("vigilant", name+" ends Vigilant (Integrity 4 to 6)", of, model.Bad,
			model.Short("Vigilant"), model.Not(name+" does not end Vigilant")),
		merciless: t.Chance("merciless", name+" ends Merciless (Integrity 1 to 3)", of, model.Bad,
			model.Short("Merciless"), model.Not(name+" does not end Merciless")),
		lost: t.Chance("lost", name+" is lost (Integrity 0)", of, model.Bad),
	}
}

func (r integrityResults) vars() []sim.Var {
	return []sim.Var{r.integrity, r.vigilant, r.merciless, r.lost}
}

func (r integrityResults) set(out *sim.Out, integrity int) {
	out.Set(r.integrity, integrity)
	out.SetIf(r.vigilant, bandOf(integrity) == vigilantBand)
	out.SetIf(r.merciless, bandOf(integrity) == mercilessBand)
	out.SetIf(r.lost, bandOf(integrity) == lostBand)
}
