package study

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// A scenarioAudit is every result of one scenario, and how they differ from its record.
type scenarioAudit struct {
	AuditedScenario
	// cells is for a new record.
	cells   []RecordedCell
	changes []Change
}

func (r *runner) audit(s *scenarios.Scenario, key string, own AuditOptions) (*scenarioAudit, error) {
	jobs, err := r.sweepWithForbidden(s)
	if err != nil {
		return nil, err
	}
	found := &scenarioAudit{AuditedScenario: AuditedScenario{Key: key, Simulated: r.report.Method == Simulate}}
	var before []RecordedCell
	isRecorded := false
	if own.Against != nil {
		before, isRecorded = own.Against.Scenarios[key]
	}
	var results []Result
	if own.Record {
		results, err = r.run(jobs, pass{things: "cells", trials: r.trialsToRecord(own.Tolerance)})
		found.cells = sortCells(recordedCells(s, results))
	}
	// A record's trials are fixed, but a comparison takes as many as it needs.
	if err == nil && (!own.Record || found.Simulated && isRecorded) {
		results, err = r.run(jobs, r.untilSettled(s, before, own.Tolerance))
	}
	if err != nil {
		return nil, err
	}
	found.Cells = len(results)
	for _, result := range results {
		if result.NotPlayable != "" {
			found.NotPlayable++
		}
	}
	if isRecorded {
		found.changes, found.InDoubt = r.changesFrom(before, results, own.Tolerance)
	} else if own.Against != nil {
		found.changes = []Change{{Kind: ScenarioAdded}}
	}
	for i := range found.changes {
		found.changes[i].Scenario = key
	}
	return found, nil
}

func recordedCells(s *scenarios.Scenario, results []Result) []RecordedCell {
	cells := make([]RecordedCell, len(results))
	for i, result := range results {
		cells[i] = RecordedCell{
			Params:      recordedParams(s, result.Params),
			NotPlayable: result.NotPlayable,
			Trials:      result.Trials,
			Results:     recordedResults(result.Figures),
		}
	}
	return cells
}

// trialsToRecord is the trials that were asked for, or more if their noise would hide a move
// past the tolerance. Nothing can add to a record's trials later, so a wide tolerance saves none.
func (r *runner) trialsToRecord(t Tolerance) int64 {
	// These put a chance within about a third of the usual tolerance, at CheckConfidence.
	const usual = 2_000_000
	needed := min(usual*math.Pow(float64(UsualTolerance/min(t, UsualTolerance)), 2), usual*maxTrialsFactor)
	if r.Precision > 0 {
		// The 95% interval of an even chance reaches 0.98/√n each way.
		return int64(max(needed, math.Pow(0.98/float64(r.Precision), 2)))
	}
	return max(int64(math.Round(needed)), r.Trials)
}

// untilSettled is the pass that simulates each cell until it is clear what has changed.
func (r *runner) untilSettled(s *scenarios.Scenario, before []RecordedCell, t Tolerance) pass {
	// Past this many times the record's trials, nearly all the noise that is left is the record's own.
	const mostTimes = 4
	recorded := cellsByKey(before)
	enough := func(j job, _ *model.Sheet, figures []Figure, trials int64) bool {
		now := recordedCells(s, []Result{{Params: j.params, Trials: trials, Figures: figures}})[0]
		was, ok := recorded[now.key()]
		if !ok || trials >= mostTimes*cmp.Or(was.Trials, r.trialsToRecord(t)) {
			return true
		}
		_, settled := compareCells(was, now, t)
		return settled
	}
	return pass{things: "cells", trials: firstTrials, enough: enough}
}

func cellsByKey(cells []RecordedCell) map[string]RecordedCell {
	byKey := make(map[string]RecordedCell, len(cells))
	for _, cell := range cells {
		byKey[cell.key()] = cell
	}
	return byKey
}

// changesFrom compares a scenario's results with its recorded cells.
func (r *runner) changesFrom(before []RecordedCell, results []Result, t Tolerance) (all []Change, inDoubt bool) {
	add := func(result *Result, changes ...Change) {
		if len(changes) == 0 {
			return
		}
		where := r.report.ParamsLabel(result.Params...)
		for _, c := range changes {
			c.Params = result.Params
			c.Where = where
			c.Title = titleOf(result, c.Result)
			c.headline = c.Result == r.report.Goal.Name
			all = append(all, c)
		}
	}
	recorded := cellsByKey(before)
	seen := map[string]bool{}
	for i, now := range recordedCells(r.report.scenario, results) {
		key := now.key()
		was, ok := recorded[key]
		switch {
		case seen[key]: // the sweep lists a value twice
		case ok:
			changes, settled := compareCells(was, now, t)
			inDoubt = inDoubt || !settled
			add(&results[i], changes...)
		default:
			add(&results[i], Change{Kind: CellAdded, Reason: now.NotPlayable})
		}
		seen[key] = true
	}
	for _, was := range before {
		if !seen[was.key()] {
			add(&Result{Params: r.asSwept(was.params())}, Change{Kind: CellLost})
		}
	}
	return all, inDoubt
}

// asSwept gives a lost cell's params the paths and the order that the sweep has for them, if it has them still.
func (r *runner) asSwept(params []Param) []Param {
	var swept []Param
	for _, axis := range r.report.Axes {
		path := model.FoldPath(recordedPath(r.report.scenario, axis.Path))
		if i := slices.IndexFunc(params, func(p Param) bool { return model.FoldPath(p.Path) == path }); i >= 0 {
			swept = append(swept, Param{axis.Path, params[i].Value})
			params = slices.Delete(params, i, i+1)
		}
	}
	return append(swept, params...)
}

// titleOf labels one of a cell's results. One that is lost has only its name to go by.
func titleOf(result *Result, name string) string {
	lost := &Figure{Result: model.Result{Name: strings.ReplaceAll(name, ".", " ")}}
	return cmp.Or(result.Figure(name), lost).Title()
}
