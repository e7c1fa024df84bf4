package mforce

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Research is work for the support staff.
type Research struct {
	Task
	Tasks int `range:"1..50" default:"1" help:"How many tasks run at once: at most Size + 1, or 2 for Size 1/2."`
}

// Build implements [model.Action].
func (a *Research) Build(t *model.Table) {
	tinyOffice := a.checkStaff(t)
	number := a.number(t, "research", a.Office.rating(t, resources))
	job := a.newJob(t)
	tasksDone := t.Counter("tasks_done", "tasks that get done")
	// setbacks gains 1 for a task that falls short of the DN. For one that fails it gains more than all the
	// tasks could by falling short, so that one total tells the worst verdict and no task need read it.
	setbacks := t.Scratch(0)
	failureWeight := a.Tasks + 1
	longest := t.Scratch(0)
	latest := t.Scratch(0)

	writes := append(job.breakVars(), tasksDone, latest, setbacks)
	reportTask := func(s taskState, out *sim.Out) {
		job.reportBreaks(s, out)
		out.Set(latest, s.minutes)
		switch s.verdict {
		case done:
			out.Add(tasksDone, 1)
		case shortOfDN:
			out.Add(setbacks, 1)
		case failed:
			out.Add(setbacks, failureWeight)
		}
	}
	keepLongest := sim.Compute{To: longest, Value: sim.Binary{X: longest, Op: sim.Max, Y: latest}}
	for task := range a.Tasks {
		if task == 1 && tinyOffice {
			number = a.number(t, "second task", a.Office.halfRating(t, resources))
		}
		// With one key, like tasks are solved once.
		rule := job.attempts(number, writes, reportTask)
		key := []any{number, job.lowest, a.Attempts, a.BaseMinutes, a.UnitMinutes, failureWeight}
		t.Add(model.KeyedBy(rule, "research task", key), keepLongest)
	}

	overall := func(in sim.Values) verdict {
		switch {
		case in.Get(setbacks) >= failureWeight:
			return failed
		case in.Get(setbacks) > 0:
			return shortOfDN
		}
		return done
	}
	// The verdict and the time are rules apart, so that asking for one does not take the other's states.
	t.Add(&sim.Single{
		Reads:  []sim.Var{setbacks},
		Writes: job.verdictVars(),
		End:    func(in sim.Values, _ int, out *sim.Out) { job.reportVerdict(overall(in), out) },
	})
	if a.BaseMinutes != nil {
		t.Add(job.timeRule(longest))
	}
	job.clock.checkMissionDeadline(t)
}

// checkStaff makes sure that the staff can take on all the tasks. It reports whether there are
// several for an office of Size ½. A single task is allowed at any Size, which then need not be given.
func (a *Research) checkStaff(t *model.Table) (tinyOffice bool) {
	t.Use("action.tasks")
	if a.Tasks == 1 {
		return false
	}
	size := a.Office.size(t)
	t.Note("The tasks run side by side: success means all of them, failure means any, and the time is the longest.")
	most := max(size, 1) + 1
	if a.Tasks > most {
		t.Forbid("action.tasks", "the staff of a Size %s office can take on at most %d tasks at once",
			a.Office.Size, most)
	}
	return size == halfSize
}

// timeRule returns the rule that reports the minutes of a job whose verdict has been reported.
func (j *job) timeRule(minutes sim.Var) sim.Part {
	// Only a deadline asks whether it was done.
	success := sim.None
	if j.DeadlineMinutes != nil {
		success = j.success
	}
	return &sim.Single{
		Reads:  []sim.Var{minutes, success},
		Writes: j.timeVars(),
		End:    func(in sim.Values, _ int, out *sim.Out) { j.reportTime(in.Get(minutes), in.Is(success), out) },
	}
}
