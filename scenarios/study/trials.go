package study

import (
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/narrate"
)

// This file fits the trials of a question that makes many runs to the length of a trial.
// Trials that were asked for are all run.

const (
	// mostSteps is a few seconds' work for the simulator, in rolls that are made or parts of a plan that are run.
	mostSteps = 1e9
	// A trial with fewer rolls than shortTrial is so quick that it always gets the usual trials.
	shortTrial = 25
)

// A trialLength is the work in one trial. It is zero if the trials are not the question's to choose.
type trialLength struct{ rolls, parts float64 }

// affordable returns the runner's trials, or fewer if so many runs of those would take too long.
func (r *runner) affordable(length trialLength, runs int) int64 {
	if length.rolls < shortTrial {
		return r.Trials
	}
	return min(r.Trials, affordableTrials(mostSteps, length.rolls*float64(runs)))
}

// fitTrials lowers the default trials until so many runs like one job are quick enough.
func (r *runner) fitTrials(like job, runs int) trialLength {
	if r.report.Method != Simulate || r.trialsGiven {
		return trialLength{}
	}
	setup, err := like.build()
	if err != nil {
		return trialLength{} // running it reports that
	}
	plan := &setup.Sheet.Plan
	length := trialLength{rolls: rollsInATrial(plan), parts: float64(sim.Size(plan.Parts))}
	r.Trials = r.affordable(length, runs)
	r.report.Trials = r.Trials
	return length
}

// savesTrials reports whether so many runs would take long enough that a question should stop each as soon as it can.
func (r *runner) savesTrials(length trialLength, runs int) bool {
	return max(length.rolls, length.parts)*float64(runs)*float64(r.Trials) > mostSteps
}

// rollsInATrial counts the rolls in a few trials, which are the same whatever the seed, and returns their mean.
func rollsInATrial(plan *sim.Plan) float64 {
	const mostTrials, enoughRolls = 32, 10_000
	narrator, err := narrate.New(plan)
	if err != nil {
		return 0
	}
	rolls, trials := 0, 0
	for err == nil && trials < mostTrials && rolls < enoughRolls {
		var story *narrate.Story
		story, err = narrator.Tell(uint64(trials))
		trials++
		for _, line := range story.Lines {
			rolls += sim.Bit(line.Roll.Dice != nil)
		}
	}
	return float64(rolls) / float64(trials)
}
