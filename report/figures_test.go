package report

import (
	"testing"

	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/stats"
)

// oneChance returns a report whose only figure is its goal.
func oneChance(e stats.Estimate) *study.Report {
	return &study.Report{Results: []study.Result{{Figures: []study.Figure{{Estimate: e}}}}}
}

func TestASmallChancesScaleHoldsItsInterval(t *testing.T) {
	scale := goalScale(oneChance(stats.Estimate{Value: 0.2, Low: 0.1, High: 0.3}))
	if scale.Min != 0 || scale.Max != 0.3 {
		t.Errorf("got %+v, want 0 to 0.3", scale)
	}
}

func TestDistanceFromATargetHasNoSign(t *testing.T) {
	want := stats.Estimate{Value: 0.25, Low: 0.125, High: 0.375}
	for _, target := range []float64{0.25, 0.75} {
		s := &study.Solution{Report: oneChance(stats.Estimate{Value: 0.5, Low: 0.375, High: 0.625}), Target: target}
		if got := distance(s, &s.Results[0]).Estimate; got != want {
			t.Errorf("from %v: got %v, want %v", target, got, want)
		}
	}
}
