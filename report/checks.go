package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/teamodds/teamodds/scenarios/study"
)

func failures(r *study.Report) (n int) {
	for _, c := range r.Checks {
		if c.Verdict != study.Pass {
			n++
		}
	}
	return n
}

func tally(failed, all int) string {
	switch {
	case failed > 0:
		return fmt.Sprintf("%s of %s expectations not met.", count(failed), count(all))
	case all == 1:
		return "The one expectation holds."
	}
	return fmt.Sprintf("All %s expectations hold.", count(all))
}

// Summary returns one line on how all the reports' checks came out.
func Summary(reports []*study.Report) string {
	failed, all := 0, 0
	for _, r := range reports {
		failed, all = failed+failures(r), all+len(r.Checks)
	}
	return fmt.Sprintf("In %d scenarios: %s", len(reports), strings.ToLower(tally(failed, all)))
}

// found writes a check's figure, if exact then to one more digit than was expected.
func found(c study.Check) string {
	f := c.Found
	switch {
	case !f.Exists():
		return "nothing"
	case f.Low < f.High:
		return value(f) + " (" + interval(f) + ")"
	}
	scale, unit := 1.0, ""
	if c.High.Percent {
		scale, unit = 100, "%"
	}
	places := 4
	if c.High.Unit > 0 {
		places = min(max(1-int(math.Round(math.Log10(c.High.Unit*scale))), 4-2*len(unit)), 12)
	}
	if text := percent(f.Estimate); !f.Measure && strings.ContainsAny(text, "<>") {
		return text
	}
	return fixed(f.Value*scale, places) + unit
}

func (v *view) checks(r *study.Report) {
	v.Title, v.Answer = r.Name, tally(failures(r), len(r.Checks))
	const mostPassesShown = 30
	t := table{Columns: []column{text(""), text("Result"), text("Where"), number("Expected"), number("Found")}}
	for _, c := range r.Checks {
		verdict := "ok"
		if c.Verdict != study.Pass {
			verdict = strings.ToUpper(string(c.Verdict))
		} else if len(r.Checks) > mostPassesShown {
			continue
		}
		if t.add(verdict, c.Name, where(&r.Results[c.Cell]), c.Text, found(c)); c.Verdict == study.Undecided {
			v.note("Undecided counts as a failure: the trials cannot tell which side of the limit it is. Widen the expectation, or add trials.")
		}
	}
	v.add(t)
	if r.Method == study.Simulate {
		v.Footer += " Intervals here are 99.9999%."
	}
}
