package study

import (
	"sync"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/stats"
)

// knownOdds remembers one result of each plan that is run, for jobs that turn out to have the same plan. Those
// would have the very same figure, so it makes no difference which of them comes first. All its passes must have
// the same trials and seed. It is safe for concurrent use, and a nil one remembers nothing.
type knownOdds struct {
	// byKey holds a *knownResult for each plan's key.
	byKey sync.Map
}

type knownResult struct {
	once         sync.Once
	trials       int64
	distribution stats.Distribution
	err          error
}

// find returns the results of a sheet. It calls run unless an equal sheet has been run.
func (k *knownOdds) find(sheet *model.Sheet, run func(*sim.Plan) (*sim.Results, error)) (*sim.Results, error) {
	if k == nil || len(sheet.Results) != 1 {
		return run(&sheet.Plan)
	}
	plan := sheet.Plan.Analyzed()
	key := plan.Key()
	if key == "" {
		return run(plan)
	}
	v := sheet.Results[0].Var
	entry, _ := k.byKey.LoadOrStore(key, &knownResult{})
	known := entry.(*knownResult)
	known.once.Do(func() {
		found, err := run(plan)
		known.err = err
		if err == nil {
			known.trials = found.Trials
			known.distribution = found.Of(v)
		}
	})
	if known.err != nil {
		return nil, known.err
	}
	return &sim.Results{Trials: known.trials, Distributions: map[sim.Var]stats.Distribution{v: known.distribution}}, nil
}
