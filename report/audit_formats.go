package report

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/stats"
)

// expecting gives the key and the checks of each scenario that has an expect block.
func expecting(a *study.Audit) iter.Seq2[string, *study.Verification] {
	return func(yield func(string, *study.Verification) bool) {
		for _, s := range a.Scenarios {
			if s.Verification != nil && !yield(s.Key, s.Verification) {
				return
			}
		}
	}
}

type jsonChange struct {
	Change     study.ChangeKind        `json:"change"`
	Scenario   string                  `json:"scenario"`
	Params     object[json.RawMessage] `json:"params"`
	Result     string                  `json:"result,omitempty"`
	Figure     study.Statistic         `json:"figure,omitempty"`
	Before     *float64                `json:"before,omitempty"`
	After      *float64                `json:"after,omitempty"`
	Difference *jsonDifference         `json:"difference,omitempty"`
	Reason     string                  `json:"reason,omitempty"`
}

func auditJSON(a *study.Audit) ([]byte, error) {
	type jsonScenario struct {
		Scenario  string   `json:"scenario"`
		Cells     int      `json:"cells"`
		Simulated bool     `json:"simulated"`
		InDoubt   bool     `json:"in_doubt,omitempty"`
		Skipped   []string `json:"skipped,omitempty"`
	}
	findings := struct {
		jsonChecks
		Record    string          `json:"record,omitempty"`
		Against   string          `json:"against,omitempty"`
		Tolerance study.Tolerance `json:"tolerance"`
		Scenarios []jsonScenario  `json:"scenarios"`
		Changes   []jsonChange    `json:"changes"`
	}{
		jsonChecks: jsonChecks{Checks: []jsonCheck{}, Passed: a.Passed(), Confidence: study.CheckConfidence},
		Record:     a.Options.RecordName,
		Against:    a.Options.AgainstName,
		Tolerance:  a.Options.Tolerance,
		Scenarios:  []jsonScenario{},
		Changes:    []jsonChange{},
	}
	for key, v := range expecting(a) {
		findings.add(key, v.Checks)
	}
	for _, s := range a.Scenarios {
		entry := jsonScenario{s.Key, s.Cells, s.Simulated, s.InDoubt, s.Skipped}
		findings.Scenarios = append(findings.Scenarios, entry)
	}
	for _, c := range a.Changes {
		entry := jsonChange{
			Change:   c.Kind,
			Scenario: c.Scenario,
			Params:   paramsJSON(c.Params),
			Result:   c.Result,
			Reason:   c.Reason,
		}
		if m := c.Move; m != nil {
			entry.Figure = m.Statistic
			entry.Before = &m.Before.Value
			entry.After = &m.After.Value
			entry.Difference = differenceJSON(&m.Difference)
		}
		findings.Changes = append(findings.Changes, entry)
	}
	return json.Marshal(findings)
}

// auditRows has a row for each change, and then for each expectation that is not met.
func auditRows(a *study.Audit, _ []string) [][]string {
	paths := auditPaths(a)
	columns := []string{
		"result", "change", "figure", "before", "after", "difference", "difference_low", "difference_high", "note",
	}
	rows := [][]string{slices.Concat([]string{"scenario"}, paths, columns)}
	add := func(scenario string, params []study.Param, result, kind string, figures []string, note string) {
		key := keyCells(&study.Report{Name: scenario}, params, paths)
		rows = append(rows, slices.Concat(key, []string{result, kind}, figures, []string{note}))
	}
	for _, c := range a.Changes {
		figures := make([]string, 6)
		if m := c.Move; m != nil {
			figures = []string{string(m.Statistic), decimal(m.Before.Value), decimal(m.After.Value)}
			figures = append(figures, estimateCells(m.Difference)...)
		}
		add(c.Scenario, c.Params, c.Result, string(c.Kind), figures, c.Reason)
	}
	for key, v := range expecting(a) {
		for _, c := range v.Checks {
			if c.Verdict != study.Pass {
				add(key, c.Params, c.Name, string(c.Verdict), make([]string, 6), failure(v, c).Message)
			}
		}
	}
	return rows
}

// auditPaths lists the swept inputs of the cells that changed or have expectations.
func auditPaths(a *study.Audit) []string {
	paths := map[string]bool{}
	for _, c := range a.Changes {
		for _, p := range c.Params {
			paths[p.Path] = true
		}
	}
	for _, v := range expecting(a) {
		for _, axis := range v.Axes {
			paths[axis.Path] = true
		}
	}
	return slices.Sorted(maps.Keys(paths))
}

// auditSuites has a suite with a test for each scenario, and then one for each expect block.
func auditSuites(a *study.Audit) []junitSuite {
	changes := map[string][]study.Change{}
	for _, s := range a.Scenarios {
		changes[s.Key] = nil
	}
	for _, c := range changesWhere(a, study.Change.Fails) {
		changes[c.Scenario] = append(changes[c.Scenario], c)
	}
	suite := junitSuite{Name: clean(a.Title), Tests: len(changes), Notes: Clean(strings.Join(auditNotes(a), "\n"))}
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		test := junitCase{Name: clean(key), Class: suite.Name, File: clean(key), Line: 1}
		if len(changes[key]) > 0 {
			test.Failure = changesFailure(changes[key])
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, test)
	}
	suites := []junitSuite{suite}
	for _, v := range expecting(a) {
		suites = append(suites, checksSuite(v))
	}
	return suites
}

func changesFailure(changes []study.Change) *junitFailure {
	const mostLines = 50
	var lines []string
	for _, c := range changes[:min(len(changes), mostLines)] {
		lines = append(lines, clean(changeLine(c)))
	}
	return &junitFailure{
		Type:    "changed",
		Message: lines[0] + andMore(len(changes)-1),
		Body:    strings.Join(lines, "\n") + andMore(len(changes)-len(lines)),
	}
}

func changeLine(c study.Change) string {
	line := strings.ReplaceAll(string(c.Kind), "_", " ")
	switch {
	case c.Move != nil:
		before, after, difference := moveFigures(c.Move)
		line = movedTitle(c) + " moved from " + before + " to " + after + " (" + difference + ")"
	case c.Result != "":
		line += ": " + c.Title
	case c.Kind == study.MadeUnplayable:
		line += ": " + c.Reason
	}
	if c.Where != "" {
		line = c.Where + ": " + line
	}
	return line
}

// drawAudit draws the largest moves, before and after.
func drawAudit(c *chart.Chart, a *study.Audit) {
	moved := changesWhere(a, hasMoved)
	if len(moved) == 0 {
		drawAuditedCells(c, a)
		return
	}
	c.Legend = []chart.Key{{Name: "before", Color: chart.Neutral}, {Name: "after", Color: chart.Good}}
	chances := chart.Bars{Axis: "chance", Scale: wholeChance}
	var measures chart.Bars
	for _, move := range first(c, thinned(moved, mostAuditRows), mostAuditRows) {
		before, after, _ := moveFigures(move.Move)
		pair := []chart.Bar{estimateBar(move.Move.Before, before), estimateBar(move.Move.After, after)}
		pair[0].Color = chart.Neutral
		name := movedTitle(move) + " in " + place(a, move.Scenario, move.Where)
		panel := &measures
		if move.Move.IsChance() {
			panel = &chances
		}
		panel.Rows = append(panel.Rows, chart.Row{Name: clean(name), Split: true, Bars: pair})
	}
	addPanels(c, chances, measures)
}

func estimateBar(e stats.Estimate, text string) chart.Bar {
	return chart.Bar{Value: e.Value, Low: e.Low, High: e.High, Text: text, Color: chart.Good}
}

// drawAuditedCells shows what was covered, where there is no move to show.
func drawAuditedCells(c *chart.Chart, a *study.Audit) {
	panel := chart.Bars{Axis: "cells"}
	for _, s := range first(c, a.Scenarios, mostRows) {
		n := float64(s.Cells)
		cells := estimateBar(stats.Estimate{Value: n, Low: n, High: n}, count(s.Cells))
		panel.Rows = append(panel.Rows, chart.Row{Name: clean(s.Key), Bars: []chart.Bar{cells}})
	}
	addPanels(c, panel)
}
