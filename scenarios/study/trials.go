package study

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/narrate"
)

// This file fits the default trials to the length of a trial.
// Trials that were asked for are all run.

const (
	// mostSteps is a few seconds' work for the simulator, in rolls that are made or parts of a plan that are run.
	mostSteps = 1e9
	// A trial with fewer rolls than shortTrial is so quick that it always gets the usual trials.
	shortTrial = 25
	// choresPerRoll is how many chores take as long as one of the slower rolls.
	choresPerRoll = 8
	// A plain run of over longRun rolls and chores is cut to shortenedRun. The first is high because
	// some of that work is far quicker than the rest, and no quick run is to lose trials.
	longRun      = 7e9
	shortenedRun = 4e9
)

// A trialLength is the work in one trial. It is zero if the trials are not the question's to choose.
type trialLength struct {
	// parts is the most parts of the plan that it can run.
	rolls, parts float64
	// chores is its other work: the parts that it comes to, and the setting and tallying of each result.
	chores float64
}

// inRolls is the work in a trial, be that mostly rolls or mostly chores.
func (l trialLength) inRolls() float64 { return max(l.rolls, l.chores/choresPerRoll) }

// affordable returns the runner's trials, or fewer if so many runs of those would take too long.
func (r *runner) affordable(length trialLength, runs int) int64 {
	if length.inRolls() < shortTrial {
		return r.Trials
	}
	return min(r.Trials, affordableTrials(mostSteps, length.inRolls()*float64(runs)))
}

// fitTrials lowers the default trials until so many runs like one job are quick enough.
func (r *runner) fitTrials(like job, runs int) trialLength {
	length := r.lengthOfTrial(like)
	r.Trials = r.affordable(length, runs)
	r.report.Trials = r.Trials
	return length
}

// fitRun lowers the default trials if one run of a job would take many seconds.
func (r *runner) fitRun(j job) {
	length := r.lengthOfTrial(j)
	if work := length.rolls + length.chores; work*float64(r.Trials) > longRun {
		r.Trials = min(r.Trials, affordableTrials(shortenedRun, work))
		r.report.Trials = r.Trials
	}
}

func (r *runner) lengthOfTrial(j job) trialLength {
	if r.report.Method != Simulate || r.trialsGiven {
		return trialLength{}
	}
	return measureJob(j)
}

func measureJob(j job) trialLength {
	setup, err := j.build()
	if err != nil {
		return trialLength{} // running it reports that
	}
	length := measureTrial(setup.Sheet)
	if s, err := j.scenario(); err == nil {
		// A fight's rolls are slower than the usual, by as much as it may make fewer.
		length.rolls = max(length.rolls, float64(lengthOf(s, 1).Rolls)*mostSteps/mostRolls)
	}
	return length
}

// savesTrials reports whether so many runs would take long enough that a question should stop each as soon as it can.
func (r *runner) savesTrials(length trialLength, runs int) bool {
	return max(length.rolls, length.parts)*float64(runs)*float64(r.Trials) > mostSteps
}

// measureTrial counts the work in a few trials, which are the same whatever the seed, and returns their mean.
func measureTrial(sheet *model.Sheet) trialLength {
	const mostTrials, enoughLines = 32, 30_000
	// A plan may hold far more parts than a trial comes to. Most that it does come to leave a line in its story.
	const mostPartsPerLine = 3
	// Any other roll takes the simulator as long whatever its dice.
	const rollsPerSortedPool, rollsPerSortedDie = 10, 3
	narrator, err := narrate.New(&sheet.Plan)
	if err != nil {
		return trialLength{}
	}
	rolls, lines, trials := 0, 0, 0
	for err == nil && trials < mostTrials && lines < enoughLines {
		var story *narrate.Story
		story, err = narrator.Tell(uint64(trials))
		trials++
		lines += len(story.Lines)
		for _, line := range story.Lines {
			rolls += sim.Bit(line.Roll.Dice != nil)
			if line.Sorted {
				rolls += rollsPerSortedPool + rollsPerSortedDie*len(line.Faces)
			}
		}
	}
	parts := sim.Size(sheet.Plan.Parts)
	return trialLength{
		rolls:  float64(rolls) / float64(trials),
		parts:  float64(parts),
		chores: float64(min(parts, mostPartsPerLine*lines/trials) + 2*len(sheet.Results)),
	}
}
