package study

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// A stage is a part of the work that is counted on its own. Its meter's lock guards it.
type stage struct {
	doing, things string
	// total is 0 if there is no telling how many things there will be.
	total int
	// countsJobs is set if its things are the jobs that are run. Otherwise [runner.step] counts them.
	countsJobs bool
	// uneven is set if some things may take far longer than others, so that the count is no share of the work.
	uneven bool

	began  time.Time
	done   int
	trials int64
	// begun adds up the shares that are done of the things under way.
	begun float64
	// The pace is taken since the older of two marks, so that a slow start is soon forgotten.
	older, newer mark
}

// A mark is the share of a stage that was done at some age.
type mark struct {
	age   time.Duration
	share float64
}

func (s *stage) status(now time.Time) Status {
	p := Status{Doing: s.doing, Done: s.done, Total: s.total, Things: s.things, Trials: s.trials}
	if s.total == 0 || s.uneven {
		return p
	}
	p.Share = min(max(float64(s.done)+s.begun, 0)/float64(s.total), 1)
	age := now.Sub(s.began)
	if p.Share > s.newer.share && age >= 2*s.newer.age {
		s.older = s.newer
		s.newer = mark{age, p.Share}
	}
	if s.older.share > 0 && p.Share > s.older.share {
		left := float64(age-s.older.age) * (1 - p.Share) / (p.Share - s.older.share)
		p.Left = time.Duration(min(left, float64(longestTime)))
	}
	return p
}

// beginStage makes a stage the runner's. It goes by the question's words, unless it has its own.
func (r *runner) beginStage(s *stage) {
	usual := "Simulating"
	if r.report.Method == Exact {
		usual = "Solving exactly"
	}
	s.doing = cmp.Or(s.doing, r.doing, usual)
	r.stage = s
	r.Meter.begin(s)
}

// beginSearch begins a stage of any number of passes, which has a count and no total.
func (r *runner) beginSearch() { r.beginStage(&stage{things: "tries", countsJobs: true}) }

// beginPass gives a pass whose jobs are named a stage of its own, unless it is part of some larger thing.
func (r *runner) beginPass(p pass) (end func()) {
	if p.things == "" || r.stage == nil || !r.stage.countsJobs {
		return func() {}
	}
	outer := r.stage
	stopsEarly := p.enough != nil && r.report.Method == Simulate
	r.beginStage(&stage{things: p.things, total: p.jobs, countsJobs: true, uneven: stopsEarly})
	return func() {
		r.stage = outer
		r.Meter.begin(outer)
	}
}

// step counts one more thing of a stage that does not count jobs.
func (r *runner) step() { r.Meter.update(func() { r.stage.done++ }) }

// turns returns the order in which to run a pass's jobs. The page gives up on work whose pace is too
// slow, so there the first few must be a fair sample.
func (r *runner) turns(p pass) []int {
	order := rand.New(rand.NewPCG(0, 0)).Perm(p.jobs)
	if !r.OnPage || p.things == "" {
		slices.Sort(order)
	}
	return order
}

// A jobMeter counts one job's work towards a stage.
type jobMeter struct {
	meter *Meter
	stage *stage
	// trials counts those that have been played, of about as many as are expected.
	trials, expected int64
	// share is its part of [stage.begun].
	share float64
}

func (r *runner) meterJob(p pass) *jobMeter {
	if r.stage == nil {
		return &jobMeter{}
	}
	return &jobMeter{meter: r.Meter, stage: r.stage, expected: cmp.Or(p.trials, r.Trials)}
}

func (j *jobMeter) addTrials(trials int64) {
	j.meter.update(func() {
		j.trials += trials
		j.stage.trials += trials
		if j.stage.countsJobs {
			j.setShare(min(float64(j.trials)/float64(j.expected), 1))
		}
	})
}

// expectPrecision works out how many trials will bring some figures within a precision.
func (j *jobMeter) expectPrecision(figures []Figure, trials int64, precision Precision) {
	widest := 0.0
	for _, f := range figures {
		widest = max(widest, f.chanceMargin())
	}
	// A margin falls with the root of the trials, and the simulator goes on by a quarter at a time.
	const growth = 1.25
	rounds := math.Ceil(2 * math.Log(max(widest/float64(precision), 1)) / math.Log(growth))
	j.meter.update(func() { j.expected = int64(float64(trials) * math.Pow(growth, rounds)) })
}

// finish counts the job as done, unless it was cut short.
func (j *jobMeter) finish(ctx context.Context) {
	if ctx.Err() != nil {
		return
	}
	j.meter.update(func() {
		if j.stage.countsJobs {
			j.setShare(0)
			j.stage.done++
		}
	})
}

func (j *jobMeter) setShare(share float64) {
	j.stage.begun += share - j.share
	j.share = share
}
