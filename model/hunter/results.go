package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A rollOutcome is how the primary's roll came out.
type rollOutcome struct {
	won, exceptional, dramatic bool
	successes                  int
}

// rollResults is the four results that every roll has.
type rollResults struct{ success, exceptional, failure, dramatic sim.Var }

func declareRollResults(t *model.Table, what string) rollResults {
	return rollResults{
		success: t.Chance("success", what+" succeeds", model.Not(what+" does not succeed")),
		exceptional: t.Chance("exceptional", what+" is an exceptional success", model.PartOf("success"),
			model.Short("exceptional success"), model.Not(what+" is not an exceptional success")),
		failure: t.Chance("failure", what+" fails", model.Bad, model.Not(what+" does not fail")),
		dramatic: t.Chance("dramatic_failure", what+" fails dramatically",
			model.PartOf("failure"), model.Mishap(model.LeadersRisk), model.Not(what+" does not fail dramatically")),
	}
}

func (r rollResults) vars() []sim.Var {
	return []sim.Var{r.success, r.exceptional, r.failure, r.dramatic}
}

func (r rollResults) set(out *sim.Out, roll rollOutcome) {
	out.SetIf(r.success, roll.won)
	out.SetIf(r.exceptional, roll.exceptional)
	out.SetIf(r.failure, !roll.won)
	out.SetIf(r.dramatic, roll.dramatic)
}
