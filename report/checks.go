package report

import (
	"fmt"
	"math"
	"slices"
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

// Summary says how all the reports' checks came out, and which overrides were skipped.
func Summary(reports []*study.Report) string {
	failed, all := 0, 0
	var overrides []string
	skippedBy := map[string]int{}
	for _, r := range reports {
		failed += failures(r)
		all += len(r.Checks)
		for _, override := range r.Skipped {
			if skippedBy[override] == 0 {
				overrides = append(overrides, override)
			}
			skippedBy[override]++
		}
	}
	summary := fmt.Sprintf("In %d scenarios: %s", len(reports), strings.ToLower(tally(failed, all)))
	for _, override := range overrides {
		summary += fmt.Sprintf("\nThe change --set %s did not apply to %d of them.", clean(override), skippedBy[override])
	}
	return summary
}

func skippedNotes(r *study.Report) []string {
	var notes []string
	for _, override := range r.Skipped {
		notes = append(notes, "Checked without --set "+override+", which does not apply to this scenario.")
	}
	return notes
}

// found writes a check's figure, if exact then to one more digit than was expected.
func found(c study.Check) string {
	f := c.Found
	switch {
	case !f.Exists():
		return "nothing"
	case c.CountsCells:
		return value(f)
	case f.Low < f.High:
		return value(f) + " (" + interval(f) + ")"
	}
	places := 4
	if c.High.Unit > 0 {
		places = max(places, 1-int(math.Round(math.Log10(c.High.Unit))))
	}
	if !f.Measure {
		if text := percent(f.Estimate); strings.ContainsAny(text, "<>") {
			return text
		}
		// What is nearly certain must not round to certain, nor what is rare to impossible.
		places = max(places, chancePlaces(f.Estimate)+2)
	}
	const mostPlaces = 12
	if c.High.Percent {
		return fixed(100*f.Value, min(places-2, mostPlaces)) + "%"
	}
	return fixed(f.Value, min(places, mostPlaces))
}

func (v *view) checks(r *study.Report) {
	const mostPassesShown = 30
	v.Title = r.Name
	v.Answer = tally(failures(r), len(r.Checks))
	t := table{Columns: []column{text(""), text("Result"), text("Where"), number("Expected"), number("Found")}}
	for _, c := range r.Checks {
		if c.Forbidden != "" || c.Verdict == study.Pass && len(r.Checks) > mostPassesShown {
			continue
		}
		verdict := "ok"
		if c.Verdict != study.Pass {
			verdict = strings.ToUpper(string(c.Verdict))
		}
		t.add(verdict, c.Name, settings(c.Params), c.Text, found(c))
		v.noteVerdict(c)
	}
	v.add(t)
	v.forbiddenCells(r)
	if r.Method == study.Simulate {
		v.Footer += " Intervals here are 99.9999%."
	}
}

func (v *view) noteVerdict(c study.Check) {
	switch {
	case c.Solved:
		v.note(c.Name + " never varied in the trials, so it was solved exactly.")
	case c.Verdict != study.Undecided:
	case !c.Found.Measure && c.Absolute():
		v.note("Undecided counts as a failure: no number of trials proves " + c.Text + ", and " + c.Name +
			" is too large to solve exactly. Expect a range instead.")
	default:
		v.note("Undecided counts as a failure: the trials cannot tell which side of the limit it is. " +
			"Widen the expectation, or add trials.")
	}
}

// forbiddenCells lists the cells that are not playable, unless the scenario counted them rightly.
func (v *view) forbiddenCells(r *study.Report) {
	t := table{Heading: "Not playable", Columns: []column{text(""), text("Where"), text("Why")}}
	for _, c := range r.Checks {
		switch {
		case c.Forbidden != "":
			t.add("MISS", settings(c.Params), c.Forbidden)
			v.note("A cell that the rules forbid is a miss, unless expect counts it with not_playable.")
		case c.CountsCells && c.Verdict != study.Pass:
			for _, result := range notPlayable(r) {
				t.add("", where(&result), result.NotPlayable)
			}
		}
	}
	v.add(t)
}

func notPlayable(r *study.Report) []study.Result {
	return slices.DeleteFunc(slices.Clone(r.Results), func(result study.Result) bool { return result.NotPlayable == "" })
}
