package study

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/montecarlo"
	"github.com/teamodds/teamodds/sim/stats"
)

// A runner answers one question by one method.
type runner struct {
	Options
	ctx    context.Context
	report *Report
	// The caches let the question's jobs share what they have in common, such as the
	// steps that a sweep leaves alone. A runner that has none works as well.
	solutions *exact.Cache
	tables    *montecarlo.Cache
	// trialsGiven is set if the user has said how long to simulate.
	trialsGiven bool
	// stage is where its work is counted.
	stage *stage
}

// cacheBytes bounds a question's cache.
const cacheBytes = 48 << 20

// buildWork is about what it takes to build one part of a plan, in the units of [Result.work].
const buildWork = 5000

// answer asks a question by the chosen method or, with Auto, by each in turn.
func answer[A any](ctx context.Context, s *scenarios.Scenario, opts Options, ask func(*runner) (A, error)) (A, error) {
	header := s.Header()
	source, err := s.YAML()
	if err != nil {
		var none A
		return none, err
	}
	length := lengthOf(s, opts.runs)
	trialsGiven := opts.givesTrials(s)
	opts.Trials = cmp.Or(opts.Trials, int64(header.Trials))
	if !trialsGiven && length.Rolls > 0 {
		opts.Trials = min(opts.Trials, affordableTrials(mostRolls, float64(length.Rolls)))
	}
	opts.Workers = cmp.Or(opts.Workers, runtime.GOMAXPROCS(0))
	opts.Seed = cmp.Or(opts.Seed, new(uint64(*header.Seed)))
	askBy := func(method Method) (A, error) {
		report := &Report{Name: s.Name, Title: header.Title, Source: source, Terms: opts.terms, scenario: s}
		report.Method = method
		report.Seed = *opts.Seed
		report.Trials = opts.Trials
		r := &runner{
			Options:   opts,
			ctx:       ctx,
			report:    report,
			solutions: exact.NewCache(cacheBytes),
			tables:    montecarlo.NewCache(cacheBytes),

			trialsGiven: trialsGiven,
		}
		r.beginSearch()
		return ask(r)
	}
	if opts.Method != Auto {
		return askBy(opts.Method)
	}
	if length.Cases > mostCases {
		return askBy(Simulate)
	}
	if solved, err := askBy(Exact); !errors.Is(err, exact.ErrTooLarge) {
		return solved, err
	}
	return askBy(Simulate)
}

// shareOfTrials returns a share of the runner's trials, but not too few to tell anything.
func (r *runner) shareOfTrials(share int64) int64 {
	return min(max(r.Trials/share, fewestTrials), r.Trials)
}

// A pass says how to run some jobs.
type pass struct {
	// jobs is how many there are.
	jobs int
	// standsFor, if not 0, is how many jobs like these the question is yet to run.
	standsFor int
	// patient is set where simulating would take longer than solving, so that it does not pay to hurry.
	patient bool
	// things, if set, is what players call the jobs, for a long pass that is vetted and measured on its own.
	things string
	// only, if set, limits the results to these.
	only []string
	// lean runs only the parts that bear on those results. A seed then gives other trials than [Run] has.
	lean bool
	// known, if set, spares running equal plans twice.
	known *knownOdds
	// risks adds the action's mishaps to them.
	risks bool
	// trials, if not 0, overrides the runner's trials or precision.
	trials int64
	// stream is added to each job's.
	stream uint64
	// confidence is the usual if 0.
	confidence float64
	// enough, if set, says when a job has had enough trials.
	enough func(j job, sheet *model.Sheet, figures []Figure, trials int64) bool
}

// goalPass returns the pass that finds the goal alone, and does no other work.
func (r *runner) goalPass() pass { return pass{only: []string{r.report.Goal.Name}, lean: true} }

// inParallel does some work for each number under n, with all the runner's workers.
func (r *runner) inParallel(n int, work func(i int)) error {
	var group errgroup.Group
	group.SetLimit(max(r.Workers, 1))
	for i := 0; i < n && r.ctx.Err() == nil; i++ {
		group.Go(func() error {
			work(i)
			return nil
		})
	}
	return cmp.Or(group.Wait(), r.ctx.Err())
}

// run returns a result for each job. With an error, some may be missing their figures.
func (r *runner) run(jobs []job, p pass) ([]Result, error) {
	results := make([]Result, len(jobs))
	p.jobs = len(jobs)
	// Many jobs share out the workers; a few take turns with all of them.
	across, within := r.Workers, 1
	if r.report.Method == Simulate && len(jobs) < 4*r.Workers {
		across, within = within, across
	}
	if p.things != "" {
		var err error
		jobs, err = vet(r.ctx, jobs, r.Workers)
		if err != nil {
			return results, err
		}
	}
	endPass := r.beginPass(p)
	defer endPass()
	group, ctx := errgroup.WithContext(r.ctx)
	group.SetLimit(across)
	for _, i := range r.largestFirst(jobs, r.turns(p)) {
		j := jobs[i]
		results[i] = Result{Params: j.params, Label: j.label}
		if ctx.Err() == nil {
			group.Go(func() error { return r.runJob(ctx, j, p, within, &results[i]) })
		}
	}
	err := group.Wait()
	r.report.Goal.generalize(results)
	for i := range r.report.Beside {
		r.report.Beside[i].generalize(results)
	}
	return results, cmp.Or(err, r.ctx.Err())
}

func (r *runner) runJob(ctx context.Context, j job, p pass, workers int, result *Result) error {
	meter := r.meterJob(p)
	defer meter.finish(ctx)

	setup, err := j.build()
	if reason, forbidden := notPlayable(err); forbidden {
		result.NotPlayable = reason
		return nil
	}
	if err != nil {
		return err
	}
	result.Unused = setup.Unused
	sheet := p.narrowed(setup.Sheet)
	found, err := p.known.find(sheet, func(plan *sim.Plan) (*sim.Results, error) {
		if r.report.Method == Simulate {
			opts := r.simulation(j, p, sheet, meter)
			opts.Workers = workers
			opts.Progress = meter.addTrials
			return montecarlo.Run(ctx, plan, opts)
		}
		opts := exact.Options{Sooner: r.sooner(p), Cache: r.solutions, Spent: &result.work}
		solved, err := exact.Solve(ctx, plan, opts)
		result.work += buildWork * sim.Size(sheet.Plan.Parts)
		return solved, err
	})
	if found != nil && (err == nil || found.Trials > 0) {
		result.Trials = found.Trials
		result.Figures = p.figures(sheet, found)
		result.Workings = sheet.Workings
		result.Notes = sheet.Notes
	}
	if fault, ok := errors.AsType[model.PlayError](err); ok && j.mayBreak {
		result.NotPlayable = fault.Error()
		return nil
	}
	return setup.Locate(err)
}

// narrowed returns the sheet with just the results that the pass wants.
func (p pass) narrowed(sheet *model.Sheet) *model.Sheet {
	if p.only == nil {
		return sheet
	}
	names := slices.Clone(p.only)
	for _, result := range sheet.Results {
		if p.risks && result.Risk != 0 && result.Step == "" {
			names = append(names, result.Name)
		}
	}
	only := sheet.Only(names...)
	only.Plan.Lean = p.lean
	return only
}

func (p pass) figures(sheet *model.Sheet, found *sim.Results) []Figure {
	figures := make([]Figure, len(sheet.Results))
	for i, result := range sheet.Results {
		figures[i] = figure(result, found, cmp.Or(p.confidence, stats.Confidence))
	}
	return figures
}

func (r *runner) simulation(j job, p pass, sheet *model.Sheet, meter *jobMeter) montecarlo.Options {
	opts := montecarlo.Options{Trials: cmp.Or(p.trials, r.Trials), Seed: *r.Seed, Cache: r.tables}
	if stream := j.stream + p.stream; stream != 0 {
		opts.Seed = sim.Reseed(opts.Seed, ^stream)
	}
	hasChance := slices.ContainsFunc(sheet.Results, func(r model.Result) bool { return !r.Measure })
	switch {
	case p.enough != nil:
		opts.Enough = func(found *sim.Results) bool { return p.enough(j, sheet, p.figures(sheet, found), found.Trials) }
	case r.Precision > 0 && p.trials == 0 && hasChance:
		opts.Trials = 1
		opts.Enough = func(found *sim.Results) bool {
			figures := p.figures(sheet, found)
			meter.expectPrecision(figures, found.Trials, r.Precision)
			return !slices.ContainsFunc(figures, r.tooRough)
		}
	}
	return opts
}

// tooRough reports whether a chance is not yet as precise as was asked.
func (r *runner) tooRough(f Figure) bool { return f.chanceMargin() > float64(r.Precision) }

// chanceMargin is how far a chance's interval reaches from it. It is 0 for a measure.
func (f Figure) chanceMargin() float64 {
	if f.Measure {
		return 0
	}
	return max(f.High-f.Value, f.Value-f.Low)
}

// note adds notes that the report does not have yet.
func (r *runner) note(notes ...string) {
	for _, note := range notes {
		if !slices.Contains(r.report.Notes, note) {
			r.report.Notes = append(r.report.Notes, note)
		}
	}
}

// unswept returns a scenario that has no variants without its sweep or, if it cannot
// stand without, at the sweep's last playable cell.
func (r *runner) unswept(s *scenarios.Scenario) (*scenarios.Scenario, error) {
	sweep, err := s.Sweep()
	if err != nil {
		return nil, err
	}
	if len(sweep.Axes) == 0 {
		return sweep.Base(), nil
	}
	if _, err := sweep.Base().Build(); err == nil {
		r.note("The scenario's sweep is left aside.")
		return sweep.Base(), nil
	}
	for _, j := range slices.Backward(cells(sweep)) {
		if _, err := j.build(); err == nil {
			r.note("The scenario is taken at " + r.report.ParamsLabel(j.params...) + ".")
			return j.scenario()
		}
	}
	return sweep.Base(), nil
}
