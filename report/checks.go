package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Verification shows how a scenario's expectations came out.
var Verification = View[study.NoOptions, *study.Verification]{
	Question: study.CheckQuestion,
	LayOut:   (*Layout).checks,
	Draw:     drawChecks,
	JSON:     checksJSON,
	CSV:      checkRows,
	Checks:   func(r *study.Verification) *study.Verification { return r },
}

func failures(r *study.Verification) int {
	n := 0
	for _, c := range r.Checks {
		if c.Verdict != study.Pass {
			n++
		}
	}
	return n
}

// tally says in a sentence how some checks came out.
func tally(failed, all int) string {
	switch {
	case failed > 0:
		return fmt.Sprintf("%s of %s expectations not met.", count(failed), count(all))
	case all == 1:
		return "The one expectation holds."
	}
	return fmt.Sprintf("All %s expectations hold.", count(all))
}

// verifications returns the checks of those documents that have any.
func verifications(docs []*Document) []*study.Verification {
	var all []*study.Verification
	for _, d := range docs {
		if d.checks != nil {
			all = append(all, d.checks)
		}
	}
	return all
}

// summary says how all the reports' checks came out, and which overrides were skipped.
func summary(reports []*study.Verification) string {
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
	text := fmt.Sprintf("In %d scenarios: %s", len(reports), strings.ToLower(tally(failed, all)))
	for _, override := range overrides {
		text += fmt.Sprintf("\nThe change --set %s did not apply to %d of them.", clean(override), skippedBy[override])
	}
	return text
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
		// Unit is one in the last place that the expectation was written to.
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

func (l *Layout) checks(r *study.Verification) {
	const mostPassesShown = 30
	l.Title = r.Name
	l.Answer = tally(failures(r), len(r.Checks))
	t := Table{Columns: []Column{text(""), text("Result"), text("Where"), number("Expected"), number("Found")}}
	for _, c := range r.Checks {
		if c.Forbidden != "" || c.Verdict == study.Pass && len(r.Checks) > mostPassesShown {
			continue
		}
		verdict := "ok"
		if c.Verdict != study.Pass {
			verdict = strings.ToUpper(string(c.Verdict))
		}
		t.Add(verdict, c.Name, r.ParamsLabel(c.Params...), c.Text, found(c))
		l.noteVerdict(c)
	}
	l.Add(t)
	l.forbiddenCells(r)
	if r.Method == study.Simulate {
		l.Footer += " Intervals here are 99.9999%."
	}
}

func (l *Layout) noteVerdict(c study.Check) {
	switch {
	case c.Solved:
		l.Note(c.Name + " never varied in the trials, so it was solved exactly.")
	case c.Verdict != study.Undecided:
	case !c.Found.Measure && c.Absolute():
		l.Note("Undecided counts as a failure: no number of trials proves " + c.Text + ", and " + c.Name +
			" is too large to solve exactly. Expect a range instead.")
	default:
		l.Note("Undecided counts as a failure: the trials cannot tell which side of the limit it is. " +
			"Widen the expectation, or add trials.")
	}
}

// forbiddenCells lists the cells that are not playable, unless the scenario counted them rightly.
func (l *Layout) forbiddenCells(r *study.Verification) {
	t := Table{Heading: "Not playable", Columns: []Column{text(""), text("Where"), text("Why")}}
	for _, c := range r.Checks {
		switch {
		case c.Forbidden != "":
			t.Add("MISS", r.ParamsLabel(c.Params...), c.Forbidden)
			l.Note("A cell that the rules forbid is a miss, unless expect counts it with not_playable.")
		case c.CountsCells && c.Verdict != study.Pass:
			for _, result := range notPlayable(r) {
				t.Add("", r.ParamsLabel(result.Params...), result.NotPlayable)
			}
		}
	}
	l.Add(t)
}

func notPlayable(r *study.Verification) []study.Result {
	playable := func(result study.Result) bool { return result.NotPlayable == "" }
	return slices.DeleteFunc(slices.Clone(r.Results), playable)
}

func drawChecks(c *chart.Chart, r *study.Verification) {
	c.Legend = []chart.Key{{Name: "holds", Color: chart.Good}, {Name: "does not", Color: chart.Bad}}
	chances := chart.Bars{Scale: wholeChance}
	var means chart.Bars
	checks := slices.Clone(r.Checks)
	// The word "miss" sorts first, so misses are the last to be left out.
	slices.SortStableFunc(checks, func(a, b study.Check) int { return cmp.Compare(a.Verdict, b.Verdict) })
	for _, check := range first(c, checks, mostRows) {
		fill := chart.Bad
		if check.Verdict == study.Pass {
			fill = chart.Good
		}
		panel := &chances
		if check.Found != nil && check.Found.Measure {
			panel = &means
		}
		name := check.Name + " " + r.ParamsLabel(check.Params...) + " (expected " + check.Text + ")"
		panel.Rows = append(panel.Rows, chart.Row{Name: clean(name), Bars: figureBar(check.Found, fill)})
	}
	addPanels(c, chances, means)
}

// addPanels adds those panels that have rows.
func addPanels(c *chart.Chart, panels ...chart.Bars) {
	for _, panel := range panels {
		if len(panel.Rows) > 0 {
			c.Panels = append(c.Panels, panel)
		}
	}
}

type jsonCheck struct {
	// Scenario is given where one document has several scenarios' checks.
	Scenario string                  `json:"scenario,omitempty"`
	Name     string                  `json:"name"`
	Params   object[json.RawMessage] `json:"params"`
	Expected string                  `json:"expected"`
	Found    *float64                `json:"found"`
	Verdict  study.Verdict           `json:"verdict"`
	Reason   string                  `json:"reason,omitempty"`
	Low      *float64                `json:"low"`
	High     *float64                `json:"high"`
	Solved   bool                    `json:"solved_exactly,omitempty"`
}

type jsonChecks struct {
	Checks     []jsonCheck `json:"checks"`
	Passed     bool        `json:"passed"`
	Confidence float64     `json:"confidence"`
}

func checksJSON(r *study.Verification) ([]byte, error) {
	findings := jsonChecks{Passed: r.Passed(), Confidence: study.CheckConfidence}
	findings.add("", r.Checks)
	return json.Marshal(findings)
}

func (j *jsonChecks) add(scenario string, checks []study.Check) {
	for _, c := range checks {
		check := jsonCheck{
			Scenario: scenario,
			Name:     c.Name,
			Params:   paramsJSON(c.Params),
			Expected: c.Text,
			Verdict:  c.Verdict,
			Reason:   c.Forbidden,
			Solved:   c.Solved,
		}
		if c.Found.Exists() {
			check.Found = &c.Found.Value
			check.Low = &c.Found.Low
			check.High = &c.Found.High
		}
		j.Checks = append(j.Checks, check)
	}
}

func checkRows(r *study.Verification, paths []string) [][]string {
	columns := []string{"result", "expected", "value", "low", "high", "verdict", "note"}
	rows := [][]string{slices.Concat([]string{"scenario"}, paths, columns)}
	for _, c := range r.Checks {
		found := make([]string, 3)
		if c.Found.Exists() {
			found = estimateCells(c.Found.Estimate)
		}
		row := append(keyCells(r.Report, c.Params, paths), c.Name, c.Text)
		row = append(row, found...)
		rows = append(rows, append(row, string(c.Verdict), checkNote(r, c)))
	}
	return rows
}

// checkNote says why the cells that a check counts are not playable, or else which inputs are unused.
func checkNote(r *study.Verification, c study.Check) string {
	switch {
	case c.Forbidden != "":
		return notPlayableNote + c.Forbidden
	case c.CountsCells && len(notPlayable(r)) > 0:
		return notPlayableNote + strings.Join(notPlayableReasons(r), "; ")
	case c.Cell >= 0:
		return unusedLine(r.Results[c.Cell].Unused)
	}
	return unusedLine(r.Unused())
}

// notPlayableReasons says of each cell that the rules forbid where it is, and why.
func notPlayableReasons(r *study.Verification) []string {
	var reasons []string
	for _, result := range notPlayable(r) {
		reason := result.NotPlayable
		if len(result.Params) > 0 {
			reason = settings(result.Params) + ": " + reason
		}
		reasons = append(reasons, reason)
	}
	return reasons
}
