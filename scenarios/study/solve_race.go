package study

import (
	"math"
	"slices"
)

// raceConfidence is high since a race looks at many candidates, several times each.
const raceConfidence = 0.99999

// A verdict says which of solve's jobs is nearest to the target. It holds places among the jobs.
type verdict struct {
	best int
	// contenders lists those that no race has dropped.
	contenders []int
	// seen holds what [runner.pick] found for each job, if anything.
	seen []Result
}

// choose finds the job that is nearest to the target. If it is saving trials, it begins with a race.
func (r *runner) choose(jobs []job, target float64, saving bool) (verdict, error) {
	v := verdict{seen: make([]Result, len(jobs))}
	for i := range jobs {
		v.contenders = append(v.contenders, i)
	}
	if saving {
		var err error
		if v.contenders, err = r.race(jobs, v.contenders, target); err != nil {
			return v, err
		}
		if len(v.contenders) == 1 {
			v.best = v.contenders[0]
			return v, nil
		}
	}
	nearness := func(value float64) float64 { return -math.Abs(value - target) }
	picker := *r
	if saving {
		// Many are left only where the odds are level, and then little hangs on the choice.
		picker.Trials = r.shareOfTrials(int64(min(len(v.contenders)/2, trialsPerRound)))
	}
	picked, results, err := picker.pick(chosen(jobs, v.contenders), nearness, 1)
	if err != nil {
		return v, err
	}
	v.best = v.contenders[picked[0]]
	for k, i := range v.contenders {
		v.seen[i] = results[k]
	}
	return v, nil
}

// race simulates some of the jobs with four times the trials in each round, and drops each once it is surely
// further from the target than another. It returns those that are left when a round would cost a whole run.
func (r *runner) race(jobs []job, left []int, target float64) ([]int, error) {
	goal := r.report.Goal
	seen := make([]*Figure, len(jobs))
	p := pass{only: []string{goal.Name}, trials: fewestTrials, confidence: raceConfidence}
	for round := uint64(1); ; round++ {
		p.stream = (raceStreams + round) << 32
		results, err := r.run(chosen(jobs, left), p)
		if err != nil {
			return nil, err
		}
		// reach is how far from the target the nearest can be.
		reach := math.Inf(1)
		for k, i := range left {
			seen[i] = goal.of(&results[k])
			if seen[i].Exists() {
				reach = min(reach, max(seen[i].High-target, target-seen[i].Low))
			}
		}
		if math.IsInf(reach, 1) {
			return left, nil // the goal may be too rare to show in so few trials
		}
		left = slices.DeleteFunc(left, func(i int) bool {
			return !seen[i].Exists() || max(seen[i].Low-target, target-seen[i].High) > reach
		})
		p.trials *= 4
		if len(left) == 1 || p.trials*int64(len(left)) > r.Trials {
			return left, nil
		}
	}
}

// raceStreams keeps a race's trials apart from those of [runner.pick], which may follow it.
const raceStreams = 1 << 16
