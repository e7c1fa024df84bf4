package report

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/stats"
)

// A step is how one step of a mission went. failed is nil if it cannot fail.
type step struct {
	name                   string
	reached, failed, times *study.Figure
}

func stepsOf(result *study.Result) []step {
	isReached := func(f *study.Figure) bool { return f.Role == study.Progress && f.Key == "reached" }
	var steps []step
	for _, f := range pick(result, isReached) {
		steps = append(steps, step{
			name:    model.Spaced(f.Step),
			reached: f,
			failed:  result.Figure(f.Step + ".failed"),
			times:   result.Figure(f.Step + ".times"),
		})
	}
	return steps
}

func (l *Layout) steps(result *study.Result) {
	t := Table{
		Heading: "Where it goes wrong",
		Columns: []Column{text("Step"), number("Reached"), number("Repeats"), number("Fails"), bars("")},
	}
	for _, s := range stepsOf(result) {
		var times, failing string
		if slices.Max(s.times.Distribution.Values) > 1 {
			times = brief(onceReached(s.times))
		}
		if s.failed != nil {
			failing = bar(s.failed.Value)
		}
		t.Add(s.name, value(s.reached), times, value(s.failed), failing)
	}
	l.Add(t)
}

// onceReached returns how often a step is played, over the trials that reach it.
func onceReached(times *study.Figure) *study.Figure {
	reached := *times
	if d := &reached.Distribution; d.Values[0] == 0 {
		d.Missing += d.Weights[0]
		d.Values = d.Values[1:]
		d.Weights = d.Weights[1:]
		reached.Estimate = d.Mean(stats.Confidence)
	}
	return &reached
}
