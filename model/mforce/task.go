package mforce

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Task holds the inputs of any job that the office is given.
type Task struct {
	Call
	DN          int  `range:"0..20" default:"0" opposition:"4" help:"The Difficulty Number, which the roll must be higher than."`
	Attempts    int  `range:"1..50" default:"1" help:"The most tries. Their times add up."`
	BaseMinutes *int `range:"1..1000000" help:"The base time. Left out, time is not counted."`
	Timing
}

// MissionSupport is a job for a backup team.
type MissionSupport struct{ Task }

// Resource is a search for an item or an expert.
type Resource struct{ Task }

// Volunteers is a job for civilians.
type Volunteers struct {
	Task
	Skilled bool `default:"no" help:"They need a particular skill, which makes it a Specialist roll on Reputation."`
}

// Build implements [model.Action].
func (a *MissionSupport) Build(t *model.Table) { a.build(t, "mission support", manpower) }

// Build implements [model.Action].
func (a *Resource) Build(t *model.Table) { a.build(t, "the search", resources) }

// Build implements [model.Action].
func (a *Volunteers) Build(t *model.Table) {
	t.Idle("the Number is the same either way", "action.skilled")
	if a.Skilled {
		t.Note("Skilled volunteers are a Specialist roll on Reputation. " +
			"The Number is the same, so set the DN by how rare the skill is.")
	}
	a.build(t, "volunteers", reputation)
}

// build adds a task that is rolled against one of the office's stats, and shown under the heading what.
func (a *Task) build(t *model.Table, what string, s stat) {
	number := a.number(t, what, a.Office.rating(t, s))
	job := a.newJob(t)
	t.Add(job.attempts(number, job.vars(), job.report))
	job.clock.checkMissionDeadline(t)
}

// A verdict is how a task came out.
type verdict int

const (
	done verdict = iota
	shortOfDN
	failed
)

// A job is a task with its results declared.
type job struct {
	*Task
	// lowest is the lowest roll that beats the DN.
	lowest int
	// clock and minutes are left at zero, and so record nothing, if time is not counted.
	clock   clock
	minutes sim.Var

	success, shortOfDN, failure         sim.Var
	badBreak, luckyBreak, quirkySuccess sim.Var
}

func (a *Task) newJob(t *model.Table) *job {
	if a.BaseMinutes == nil && a.DeadlineMinutes != nil {
		t.Invalid("action.deadline_minutes", "a deadline needs base_minutes, the time that the task usually takes")
	}
	t.Use("action.attempts")
	t.Idle("time is not counted without base_minutes", "action.unit_minutes")
	j := &job{Task: a, lowest: a.Rules.lowestToBeat(t, a.DN)}
	if a.BaseMinutes != nil {
		j.clock = a.newClock(t, "it is done")
		j.minutes = t.Measure("minutes", "minutes spent, won or lost", model.Bad)
	}
	j.success = t.Chance("success", "the office gets it done", model.Not("the office does not get it done"))
	j.shortOfDN = t.Chance("short_of_dn", "the roll succeeds but falls short of the DN", model.Bad,
		model.Short("short of the DN"), model.Not("no successful roll falls short of the DN"))
	j.failure = t.Chance("failure", "the roll fails", model.Bad, model.Not("the roll does not fail"))
	j.badBreak = t.Chance("bad_break", "the last roll is a Bad Break", model.Bad, model.Short("Bad Break"))
	j.luckyBreak = t.Chance("lucky_break", "the last roll is a Lucky Break", model.Short("Lucky Break"))
	j.quirkySuccess = t.Chance("quirky_success", "the last roll is a Quirky Success", model.Short("Quirky Success"))
	return j
}

// vars lists the variables that report sets.
func (j *job) vars() []sim.Var {
	return slices.Concat(j.verdictVars(), j.breakVars(), j.timeVars())
}

// verdictVars lists the variables that reportVerdict sets.
func (j *job) verdictVars() []sim.Var { return []sim.Var{j.success, j.shortOfDN, j.failure} }

// timeVars lists the variables that reportTime sets.
func (j *job) timeVars() []sim.Var { return []sim.Var{j.minutes, j.clock.elapsed, j.clock.inTime} }

// breakVars lists the variables that reportBreaks sets.
func (j *job) breakVars() []sim.Var {
	return []sim.Var{j.badBreak, j.luckyBreak, j.quirkySuccess}
}

// A taskState is how a task stands after some attempts.
type taskState struct {
	// attempts counts those made. It jumps to the most allowed once the task is done.
	attempts int
	minutes  int
	// The rest is about the last roll, and is left at zero until then so that earlier states are few.
	verdict                             verdict
	badBreak, luckyBreak, quirkySuccess bool
}

// attempts returns the rule that rolls against number until the task is done or the attempts
// run out. It ends with end, which may set the variables in writes.
func (j *job) attempts(number int, writes []sim.Var, end func(taskState, *sim.Out)) sim.Part {
	return &sim.Rule[taskState]{
		Writes: writes,
		Roll: func(s taskState) sim.Roll {
			if s.attempts == j.Attempts {
				return sim.Roll{}
			}
			return sim.Roll{Dice: d20, Who: "the office"}
		},
		Next: func(s taskState, roll int) taskState { return j.afterRoll(s, roll, number) },
		End:  end,
	}
}

func (j *job) afterRoll(s taskState, roll, number int) taskState {
	s.attempts++
	s.minutes += j.timeTaken(roll, number)
	verdict := j.verdictOf(roll, number)
	if verdict != done && s.attempts < j.Attempts {
		return s
	}
	s.attempts = j.Attempts
	s.verdict = verdict
	s.badBreak = roll == badBreakRoll
	s.luckyBreak = verdict != failed && roll == number
	s.quirkySuccess = verdict != failed && roll == 1
	return s
}

func (j *job) verdictOf(roll, number int) verdict {
	switch {
	case !succeeds(roll, number):
		return failed
	case roll < j.lowest:
		return shortOfDN
	}
	return done
}

// timeTaken is the minutes that one attempt costs.
func (j *job) timeTaken(roll, number int) int {
	switch {
	case j.BaseMinutes == nil:
		return 0
	case succeeds(roll, number):
		return j.clock.successTime(*j.BaseMinutes, roll)
	}
	return j.clock.failureTime(*j.BaseMinutes, roll, number)
}

// report sets all of the job's results.
func (j *job) report(s taskState, out *sim.Out) {
	j.reportVerdict(s.verdict, out)
	j.reportTime(s.minutes, s.verdict == done, out)
	j.reportBreaks(s, out)
}

func (j *job) reportVerdict(v verdict, out *sim.Out) {
	switch v {
	case done:
		out.SetIf(j.success, true)
	case shortOfDN:
		out.SetIf(j.shortOfDN, true)
	case failed:
		out.SetIf(j.failure, true)
	}
}

func (j *job) reportTime(minutes int, isDone bool, out *sim.Out) {
	out.Set(j.minutes, minutes)
	j.clock.spend(out, minutes, isDone)
}

// reportBreaks never sets a result back to no, since several research tasks share them.
func (j *job) reportBreaks(s taskState, out *sim.Out) {
	if s.badBreak {
		out.SetIf(j.badBreak, true)
	}
	if s.luckyBreak {
		out.SetIf(j.luckyBreak, true)
	}
	if s.quirkySuccess {
		out.SetIf(j.quirkySuccess, true)
	}
}
