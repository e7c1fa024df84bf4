package sim

import (
	"context"
	"math/rand/v2"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/teamodds/teamodds/sim/stats"
)

// block is the number of trials that share one stream of random bytes.
const block = 16 * batch

// MaxTrials is the most trials in one run.
const MaxTrials = 1_000_000_000_000

// Options says how to simulate.
type Options struct {
	// Trials is how many to run, or with Enough how many to start with.
	Trials int64
	// Seed fixes the results, whatever the number of workers.
	Seed uint64
	// Workers is one per processor if 0.
	Workers int
	// Enough, if set, keeps the run going until it returns true or MaxTrials is reached.
	Enough func(*Results) bool
	// Progress, if set, is told of trials as they finish, by several goroutines.
	Progress func(trials int64)
}

// Results holds the distribution of each reported variable.
type Results struct {
	// Trials is 0 for an exact answer.
	Trials int64
	of     map[Var]stats.Distribution
}

// Of returns the distribution of a reported variable.
func (r *Results) Of(v Var) stats.Distribution { return r.of[v] }

// Simulate runs trials of a plan. If ctx ends first, it returns what has been
// counted together with the context's error.
func Simulate(ctx context.Context, plan *Plan, opts Options) (*Results, error) {
	if opts.Workers <= 0 {
		opts.Workers = runtime.GOMAXPROCS(0)
	}
	p := &pool{layout: layOut(compile(plan)), opts: opts, workers: make([]*worker, opts.Workers)}
	for from, to := int64(0), opts.Trials; ; from, to = to, min(to+to/4, MaxTrials) {
		if opts.Enough != nil {
			to = (to + block - 1) / block * block
		}
		if err := p.run(ctx, from, to); err != nil {
			return nil, err
		}
		results := p.results()
		if results.Trials < to {
			return results, ctx.Err()
		}
		if opts.Enough == nil || to >= MaxTrials || opts.Enough(results) {
			return results, nil
		}
	}
}

type pool struct {
	layout  *layout
	opts    Options
	workers []*worker
}

// run plays the trials numbered from..to, where from starts a block.
func (p *pool) run(ctx context.Context, from, to int64) error {
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	taken.Store(from)
	for i := range min(int64(len(p.workers)), (to-from+block-1)/block) {
		group.Go(func() error {
			if p.workers[i] == nil {
				p.workers[i] = newWorker(p.layout, roomFor(len(p.workers)))
			}
			w := p.workers[i]
			for ctx.Err() == nil && w.err == nil {
				first := taken.Add(block) - block
				if first >= to {
					break
				}
				p.runBlock(ctx, w, first, min(block, to-first))
			}
			return w.err
		})
	}
	return group.Wait()
}

func (p *pool) runBlock(ctx context.Context, w *worker, first, trials int64) {
	w.random.Seed(Reseed(p.opts.Seed, uint64(first/block)))
	before := w.trials
	for ; trials > 0 && ctx.Err() == nil; trials -= batch {
		w.runBatch(int(min(trials, batch)))
	}
	if p.opts.Progress != nil {
		p.opts.Progress(w.trials - before)
	}
}

// Reseed returns the nth of a family of seeds that are unrelated to each other.
func Reseed(seed, n uint64) uint64 {
	return rand.NewPCG(rand.NewPCG(seed, 0).Uint64(), n).Uint64()
}

func (p *pool) results() *Results {
	results := &Results{of: map[Var]stats.Distribution{}}
	var started []*worker
	for _, w := range p.workers {
		if w != nil {
			w.harvestAll()
			results.Trials += w.trials
			started = append(started, w)
		}
	}
	for _, v := range p.layout.reported {
		weights, untouched := map[int]float64{}, results.Trials
		for _, w := range started {
			untouched -= w.tallies[v].addTo(weights)
		}
		if untouched > 0 {
			weights[p.layout.vars[v].start] += float64(untouched)
		}
		results.of[v] = stats.NewDistribution(weights, results.Trials)
	}
	return results
}
