package study

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/montecarlo"
	"github.com/teamodds/teamodds/sim/stats"
)

// A Method is how odds are found.
type Method string

// The methods. Auto solves exactly where it can, and otherwise simulates.
const (
	Auto     Method = ""
	Simulate Method = "simulate"
	Exact    Method = "exact"
)

// Options says how to answer a question. The zero value is ready to use.
type Options struct {
	Method Method
	// Trials and Seed override the scenario's, if set.
	Trials int64
	Seed   *uint64
	// Precision, in place of Trials, is how close to its estimate every chance's interval must come.
	Precision float64
	// Workers is one per processor if 0.
	Workers int
	// Goal names the result in question. Left empty, it is the headline.
	Goal string
	// Lowest or Highest says which is better. Otherwise that is lowest only for a bad result, like a failure.
	Lowest, Highest bool
	// Hurry makes Auto give up sooner on an exact answer.
	Hurry bool
	// Meter, if set, is kept up to date.
	Meter *Meter
}

// A Meter counts work for a progress bar. Total may grow on the way.
type Meter struct{ Done, Total atomic.Int64 }

// A runner answers one question by one method.
type runner struct {
	Options
	ctx    context.Context
	report *Report
}

// answer asks a question by the chosen method or, with Auto, by each in turn.
// If ctx ends after something was counted, it returns a partial report with the error.
func answer(ctx context.Context, s *scenarios.Scenario, opts Options, ask func(*runner) error) (*Report, error) {
	header := s.Header()
	source, err := s.YAML()
	if err != nil {
		return nil, err
	}
	opts.Trials, opts.Workers = cmp.Or(opts.Trials, int64(header.Trials)), cmp.Or(opts.Workers, runtime.GOMAXPROCS(0))
	opts.Seed, opts.Meter = cmp.Or(opts.Seed, new(uint64(*header.Seed))), cmp.Or(opts.Meter, &Meter{})
	for method := cmp.Or(opts.Method, Exact); ; method = Simulate {
		r := &runner{opts, ctx, &Report{Name: s.Name, Title: header.Title, Source: source, Method: method, Seed: *opts.Seed, Trials: opts.Trials}}
		switch err := ask(r); {
		case errors.Is(err, exact.ErrTooLarge) && opts.Method == Auto:
			opts.Meter.Done.Store(opts.Meter.Total.Load())
		case err != nil && r.report.Partial:
			return r.report, err
		case err != nil:
			return nil, err
		default:
			return r.report, nil
		}
	}
}

// A job is one variant of a scenario to find the odds of.
type job struct {
	params []Param
	label  string
	// scenario is called when the job's turn comes, so that few are in memory at once.
	scenario func() (*scenarios.Scenario, error)
	// stream, if not 0, gives the job trials that are independent of any other stream's.
	stream uint64
	// cell is its place in a sweep.
	cell int
}

// variant returns the job for a scenario with some inputs set.
func variant(s *scenarios.Scenario, params ...Param) job {
	return job{params: params, scenario: func() (*scenarios.Scenario, error) {
		edits := make([]scenarios.Edit, len(params))
		for i, p := range params {
			edits[i] = scenarios.Put(p.Value, scenarios.SplitPath(p.Path)...)
		}
		return s.With(edits...)
	}}
}

func (j job) build() (*scenarios.Setup, error) {
	s, err := j.scenario()
	if err != nil {
		return nil, err
	}
	return s.Build()
}

func notPlayable(err error) (string, bool) {
	if problems, ok := errors.AsType[scenarios.Problems](err); ok {
		return problems.Forbidden()
	}
	return "", false
}

// A pass says how to run some jobs.
type pass struct {
	// jobs is how many there are. The more, the less patience a hurry has for each.
	jobs int
	// only, if set, limits the results to these.
	only []string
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

// run returns a result for each job. With an error, some may be missing their figures.
func (r *runner) run(jobs []job, p pass) ([]Result, error) {
	results := make([]Result, len(jobs))
	p.jobs = len(jobs)
	// Many jobs share out the workers; a few take turns with all of them.
	across, within := r.Workers, 1
	if r.report.Method == Simulate && len(jobs) < 4*r.Workers {
		across, within = 1, r.Workers
	}
	r.Meter.Total.Add(int64(len(jobs)) * cmp.Or(p.trials, r.Trials))
	group, ctx := errgroup.WithContext(r.ctx)
	group.SetLimit(across)
	for i, j := range jobs {
		if results[i] = (Result{Params: j.params, Label: j.label}); ctx.Err() == nil {
			group.Go(func() error { return r.runJob(ctx, j, p, within, &results[i]) })
		}
	}
	return results, cmp.Or(group.Wait(), r.ctx.Err())
}

func (r *runner) runJob(ctx context.Context, j job, p pass, workers int, result *Result) error {
	var counted atomic.Int64
	share := cmp.Or(p.trials, r.Trials)
	defer func() { r.Meter.Done.Add(max(share-counted.Load(), 0)) }()

	setup, err := j.build()
	if reason, forbidden := notPlayable(err); forbidden {
		result.NotPlayable = reason
		return nil
	} else if err != nil {
		return err
	}
	result.Unused = setup.Unused
	sheet := p.narrowed(setup.Sheet)
	var found *sim.Results
	switch {
	case r.report.Method == Simulate:
		opts := r.simulation(j, p, sheet)
		opts.Workers, opts.Progress = workers, func(trials int64) {
			if r.Meter.Done.Add(trials); counted.Add(trials) > share {
				r.Meter.Total.Add(trials)
			}
		}
		found, err = montecarlo.Run(ctx, &sheet.Plan, opts)
	case r.Hurry && r.Method == Auto:
		found, err = exact.Solve(ctx, &sheet.Plan, exact.Options{Sooner: min(20+p.jobs/2, 80)})
	default:
		found, err = exact.Solve(ctx, &sheet.Plan, exact.Options{})
	}
	if found != nil && (err == nil || found.Trials > 0) {
		result.Trials, result.Figures = found.Trials, p.figures(sheet, found)
		result.Workings, result.Notes = sheet.Workings, sheet.Notes
	}
	return err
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
	return sheet.Only(names...)
}

func (p pass) figures(sheet *model.Sheet, found *sim.Results) []Figure {
	figures := make([]Figure, len(sheet.Results))
	for i, result := range sheet.Results {
		figures[i] = figure(result, found, cmp.Or(p.confidence, stats.Confidence))
	}
	return figures
}

func (r *runner) simulation(j job, p pass, sheet *model.Sheet) montecarlo.Options {
	opts := montecarlo.Options{Trials: cmp.Or(p.trials, r.Trials), Seed: *r.Seed}
	if stream := j.stream + p.stream; stream != 0 {
		opts.Seed = sim.Reseed(opts.Seed, ^stream)
	}
	enough := p.enough
	if enough == nil && r.Precision > 0 && p.trials == 0 && slices.ContainsFunc(sheet.Results, func(r model.Result) bool { return !r.Measure }) {
		opts.Trials, enough = 1, func(_ job, _ *model.Sheet, figures []Figure, _ int64) bool {
			return !slices.ContainsFunc(figures, func(f Figure) bool { return !f.Measure && max(f.High-f.Value, f.Value-f.Low) > r.Precision })
		}
	}
	if enough != nil {
		opts.Enough = func(found *sim.Results) bool { return enough(j, sheet, p.figures(sheet, found), found.Trials) }
	}
	return opts
}

// single returns the one scenario that a question is about: without its sweep
// or, if it cannot stand without, at the sweep's last playable cell.
func (r *runner) single(s *scenarios.Scenario) (*scenarios.Scenario, error) {
	sweep, err := s.Sweep()
	if err != nil {
		return nil, err
	}
	if len(sweep.Axes) == 0 {
		return sweep.Base(), nil
	}
	if _, err := sweep.Base().Build(); err == nil {
		r.report.Notes = append(r.report.Notes, "The scenario's sweep is left aside.")
		return sweep.Base(), nil
	}
	for _, j := range slices.Backward(cells(sweep)) {
		if _, err := j.build(); err == nil {
			r.report.Notes = append(r.report.Notes, "The scenario is taken at "+strings.TrimSpace((&Result{Params: j.params}).Caption())+".")
			return j.scenario()
		}
	}
	return sweep.Base(), nil
}
