package study

import (
	"errors"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
)

// sheetSetting returns a sheet whose one result is set to a value, and comes after some unused variables.
func sheetSetting(value, unused int) *model.Sheet {
	sheet := &model.Sheet{}
	for range unused {
		sheet.Plan.Var(0)
	}
	v := sheet.Table(model.Place{}).Counter("total", "the total")
	sheet.Plan.Parts = []sim.Part{sim.Set{Var: v, To: value}}
	sheet.Close(nil)
	return sheet
}

func TestEqualPlansAreRunOnce(t *testing.T) {
	var known knownOdds
	runs := 0
	solve := func(plan *sim.Plan) (*sim.Results, error) {
		runs++
		return exact.Solve(t.Context(), plan, exact.Options{})
	}
	for _, c := range []struct{ value, unused, runs int }{
		{value: 3, runs: 1},
		{value: 3, unused: 2, runs: 1},
		{value: 4, runs: 2},
		{value: 3, unused: 1, runs: 2},
	} {
		sheet := sheetSetting(c.value, c.unused)
		found, err := known.find(sheet, solve)
		if err != nil {
			t.Fatal(err)
		}
		if mean := found.Of(sheet.Results[0].Var).Mean(0.95).Value; mean != float64(c.value) || runs != c.runs {
			t.Errorf("%+v: got %v after %d runs", c, mean, runs)
		}
	}
}

func TestEqualPlansShareAnError(t *testing.T) {
	var known knownOdds
	fail := func(*sim.Plan) (*sim.Results, error) { return nil, exact.ErrTooLarge }
	for unused := range 2 {
		if _, err := known.find(sheetSetting(3, unused), fail); !errors.Is(err, exact.ErrTooLarge) {
			t.Errorf("plan %d gave %v", unused+1, err)
		}
	}
}
