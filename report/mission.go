package report

import "github.com/teamodds/teamodds/scenarios/study"

// A step is how one step of a mission went. failed is nil if it cannot fail.
type step struct {
	name                   string
	reached, failed, times *study.Figure
}

func stepsOf(result *study.Result) []step {
	var steps []step
	for _, f := range pick(result, func(f *study.Figure) bool { return f.Role == study.Progress && f.Key == "reached" }) {
		steps = append(steps, step{f.Step, f, result.Figure(f.Step + ".failed"), result.Figure(f.Step + ".times")})
	}
	return steps
}

func (v *Layout) steps(result *study.Result) {
	t := Table{Heading: "Where it goes wrong", Columns: []Column{text("Step"), number("Reached"), number("Repeats"), number("Fails"), bars("")}}
	for _, s := range stepsOf(result) {
		times, failing := "", ""
		if values := s.times.Distribution.Values; values[len(values)-1] > 1 {
			times = brief(s.times)
		}
		if s.failed != nil {
			failing = bar(s.failed.Value)
		}
		t.Add(s.name, value(s.reached), times, value(s.failed), failing)
	}
	v.Add(t)
}
