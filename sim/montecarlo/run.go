// Package montecarlo finds the odds of a plan by playing trials.
//
// Each rule is cached as a lazy DFA: a table with a row for a state and a cell for
// each value of a random byte, filled as trials need it. A worker walks a batch
// of trials side by side through one part after another, with a column of values
// for each live variable. A rule whose states do not fit a table is called
// directly instead, on the same bytes, or else played die by die if it offers that.
//
// Every trial draws each of its own rolls, and what it does depends on its bytes
// alone. So no table, cache or number of workers can change a result.
package montecarlo

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/internal/machine"
	"github.com/teamodds/teamodds/sim/stats"
)

// chunk is the number of trials that share one stream of random bytes.
const chunk = 16 * batch

// MaxTrials is the most trials in one run.
const MaxTrials = 1_000_000_000_000

// ErrTrials is the error for a number of trials under 1 or over [MaxTrials].
var ErrTrials = errors.New("trials must be from 1 to 1,000,000,000,000")

// Options says how to simulate.
type Options struct {
	// Trials is how many to run, or with Enough how many to start with.
	Trials int64
	// Seed fixes the results, whatever the number of workers.
	Seed uint64
	// Workers is one per processor if 0.
	Workers int
	// Enough, if set, keeps the run going until it returns true or MaxTrials is reached.
	Enough func(*sim.Results) bool
	// Progress, if set, is told of trials as they finish, by several goroutines.
	Progress func(trials int64)
	// Cache, if set, keeps tables for other plans. It changes no result.
	Cache *Cache
	// DieByDie plays every sim.Playable that way, and not only those with many states. It is for checking players.
	DieByDie bool
}

// Run plays trials of a plan. If ctx ends first, it returns what has been
// counted together with the context's error.
func Run(ctx context.Context, plan *sim.Plan, opts Options) (*sim.Results, error) {
	r, err := newRun(plan, opts)
	if err != nil {
		return nil, err
	}
	return r.finish(ctx)
}

// A run is the workers of one call of Run. Each is made when it is first needed.
type run struct {
	layout  *layout
	opts    Options
	workers []*worker
	// room bounds the bytes of each worker's tables.
	room int
}

func newRun(plan *sim.Plan, opts Options) (*run, error) {
	program, err := plan.Analyze()
	if err != nil {
		return nil, err
	}
	if opts.Trials < 1 || opts.Trials > MaxTrials {
		return nil, fmt.Errorf("%w, not %d", ErrTrials, opts.Trials)
	}
	if opts.Workers <= 0 {
		opts.Workers = runtime.GOMAXPROCS(0)
	}
	const megabytesInAll, leastEach, mostEach = 512, 64, 256
	return &run{
		layout:  newLayout(program),
		opts:    opts,
		workers: make([]*worker, opts.Workers),
		room:    min(max(megabytesInAll/opts.Workers, leastEach), mostEach) << 20,
	}, nil
}

// finish plays the trials asked for, and then a quarter more at a time until there are enough.
func (r *run) finish(ctx context.Context) (*sim.Results, error) {
	var from int64
	to := r.opts.Trials
	for {
		if r.opts.Enough != nil {
			to = chunksFor(to) * chunk
		}
		if err := r.play(ctx, from, to); err != nil {
			return nil, err
		}
		results := r.results()
		if results.Trials < to {
			return results, ctx.Err()
		}
		if r.opts.Enough == nil || to >= MaxTrials || r.opts.Enough(results) {
			r.returnTables()
			return results, nil
		}
		from = to
		to = min(to+to/4, MaxTrials)
	}
}

func chunksFor(trials int64) int64 { return (trials + chunk - 1) / chunk }

// play plays the trials numbered from..to, where from starts a chunk.
func (r *run) play(ctx context.Context, from, to int64) error {
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	taken.Store(from)
	for i := range min(int64(len(r.workers)), chunksFor(to-from)) {
		group.Go(func() (err error) {
			defer machine.Recover(&err)
			if r.workers[i] == nil {
				r.workers[i] = newWorker(ctx, r.layout, r.room, r.opts.Cache)
				r.workers[i].choosePlayers(r.opts.DieByDie)
			}
			w := r.workers[i]
			w.ctx = ctx
			for ctx.Err() == nil && w.err == nil {
				first := taken.Add(chunk) - chunk
				if first >= to {
					break
				}
				r.playChunk(ctx, w, first, min(chunk, to-first))
			}
			return w.err
		})
	}
	return group.Wait()
}

func (r *run) playChunk(ctx context.Context, w *worker, first, trials int64) {
	w.random.Seed(sim.Reseed(r.opts.Seed, uint64(first/chunk)))
	told := w.trials
	for left := trials; left > 0 && ctx.Err() == nil && w.err == nil; left -= batch {
		w.runBatch(int(min(left, batch)))
		// The first chunk is told batch by batch, so that a slow plan soon shows its pace.
		if r.opts.Progress != nil && (first == 0 || left <= batch) {
			r.opts.Progress(w.trials - told)
			told = w.trials
		}
	}
}

// results adds up the workers' tallies.
func (r *run) results() *sim.Results {
	results := &sim.Results{Distributions: map[sim.Var]stats.Distribution{}}
	var started []*worker
	for _, w := range r.workers {
		if w != nil {
			w.tallyAllEndings()
			results.Trials += w.trials
			started = append(started, w)
		}
	}
	for _, v := range r.layout.Reported {
		weights := map[int]float64{}
		unwritten := results.Trials
		for _, w := range started {
			unwritten -= w.tallies[v].addTo(weights)
		}
		if unwritten > 0 {
			weights[r.layout.Vars[v].Start] += float64(unwritten)
		}
		results.Distributions[v] = stats.NewDistribution(weights, results.Trials)
	}
	return results
}
