package study

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/teamodds/teamodds/scenarios"
)

// AuditOptions says what to do with every result of some scenarios, beside checking their expectations.
type AuditOptions struct {
	// Against, if set, is the record to compare them with.
	Against *Record
	// Record asks for a new record.
	Record    bool
	Tolerance Tolerance
	// AgainstName and RecordName are what the report calls the two records.
	AgainstName, RecordName string
}

// An Audit is how some scenarios came out, all together. Its report has no results of its own.
type Audit struct {
	*Report
	Options AuditOptions
	// Scenarios is in the order of their keys.
	Scenarios []AuditedScenario
	// Changes has the moves of chances, largest first, then those of measures, and then all else.
	Changes []Change
	// Record is the new record, if one was asked for.
	Record *Record
	// Set holds the changes that were made to the scenarios first.
	Set []string
}

// An AuditedScenario is one scenario's part in an [Audit].
type AuditedScenario struct {
	Key string
	// Cells counts its cells, and NotPlayable those of them that the rules forbid.
	Cells, NotPlayable int
	// Simulated is set if it was not solved exactly.
	Simulated bool
	// InDoubt is set if the noise in some figure could hide a move past the tolerance.
	InDoubt bool
	// Skipped lists the audit's Set that do not apply to it.
	Skipped []string
	// Verification is nil if it has no expect block.
	Verification *Verification
}

// Passed reports whether nothing changed, and every expectation holds.
func (a *Audit) Passed() bool {
	missed := func(s AuditedScenario) bool { return s.Verification != nil && !s.Verification.Passed() }
	return !slices.ContainsFunc(a.Changes, Change.Fails) && !slices.ContainsFunc(a.Scenarios, missed)
}

// auditQuestion is check for every scenario, with or without expect. One that the rules
// forbid is no error here, since that may be just what a change has done.
var auditQuestion = &Question[NoOptions, *Verification]{
	About: CheckQuestion.About,
	Validate: func(s *scenarios.Scenario, _ Options) error {
		r := &runner{report: &Report{}}
		jobs, err := r.sweepWithForbidden(s)
		if err == nil {
			_, err = readExpectations(s, jobs)
		}
		return cmp.Or(err, vetAhead(jobs))
	},
}

// PrepareAudit is [Question.Prepare] for check with a record to make or to compare with.
func PrepareAudit(req Request, own AuditOptions) (Task[*Audit], error) {
	opts := req.Options
	if err := auditQuestion.read(req, &opts, &NoOptions{}); err != nil {
		return Task[*Audit]{}, err
	}
	chosen, err := auditQuestion.chooseAmong(req, opts)
	// To have lost every scenario is a change like any other, but there is then nothing to record.
	allLost := len(withoutParts(req.Files)) == 0 && own.Against != nil && !own.Record
	if err != nil && !allLost {
		return Task[*Audit]{}, err
	}
	keys := map[string]string{}
	for _, file := range req.Files {
		keys[file.Scenario.Name] = cmp.Or(file.Key, file.Scenario.Name)
	}
	var task Task[*Audit]
	byKey := map[string]overridden{}
	for _, o := range chosen {
		byKey[keys[o.scenario.Name]] = o
		task.Reads = append(task.Reads, o.scenario)
	}
	task.Answer = func(ctx context.Context, meter *Meter) (*Audit, error) {
		stop := meter.Start("Reading the scenarios")
		defer stop()
		opts.Meter = meter
		a := &Audit{Report: &Report{Method: Exact}, Options: own, Set: req.Set}
		if err := a.run(ctx, byKey, opts); err != nil {
			return nil, err
		}
		return a, nil
	}
	return task, nil
}

func (a *Audit) run(ctx context.Context, chosen map[string]overridden, opts Options) error {
	if a.Options.Record {
		a.Record = &Record{Scenarios: map[string][]RecordedCell{}}
	}
	for i, key := range slices.Sorted(maps.Keys(chosen)) {
		opts.Meter.Scenario(i+1, len(chosen))
		if err := a.add(ctx, key, chosen[key], opts); err != nil {
			return err
		}
	}
	if a.Options.Against != nil {
		for _, key := range slices.Sorted(maps.Keys(a.Options.Against.Scenarios)) {
			if _, kept := chosen[key]; !kept {
				a.Changes = append(a.Changes, Change{Kind: ScenarioLost, Scenario: key})
			}
		}
	}
	slices.SortStableFunc(a.Changes, largestFirst)
	return nil
}

func (a *Audit) add(ctx context.Context, key string, o overridden, opts Options) error {
	s := o.scenario
	found, err := answer(ctx, s, opts, func(r *runner) (*scenarioAudit, error) { return r.audit(s, key, a.Options) })
	if err != nil {
		return err
	}
	audited := found.AuditedScenario
	audited.Skipped = o.skipped()
	if s.Has("expect") {
		audited.Verification, err = answer(ctx, s, opts, func(r *runner) (*Verification, error) {
			return r.verifyWithForbidden(s)
		})
		if err != nil {
			return err
		}
		audited.Verification.Skipped = audited.Skipped
	}
	a.Scenarios = append(a.Scenarios, audited)
	a.Changes = append(a.Changes, found.changes...)
	if a.Record != nil {
		a.Record.Scenarios[key] = found.cells
	}
	if audited.Simulated {
		a.Method = Simulate
	}
	return nil
}

func largestFirst(a, b Change) int {
	order := cmp.Compare(a.rank(), b.rank())
	if order != 0 || a.Move == nil {
		return order
	}
	return cmp.Compare(b.weight(), a.weight())
}

// weight is a move's size, but that the headline comes before a result that mirrors it, as failure does success.
func (c Change) weight() float64 {
	const nudge = 1e-7
	if c.headline {
		return c.Move.size() + nudge
	}
	return c.Move.size()
}

func (c Change) rank() int {
	switch {
	case c.Kind == Moved && c.Move.IsChance():
		return 0
	case c.Kind == Moved:
		return 1
	case c.Kind == Unclear:
		return 3
	}
	return 2
}
