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
	t.Use("action.tasks")
	size := 1
	if a.Tasks > 1 {
		size = a.Office.size(t)
		t.Note("The tasks run side by side: success means all of them, failure means any, and the time is the longest.")
	}
	if most := max(size, 1) + 1; a.Tasks > most {
		t.Forbid("action.tasks", "the staff of a Size %s office can take on at most %d tasks at once", a.Office.Size, most)
	}
	number := a.number(t, "research", a.Office.rating(t, resources, false))
	j := a.job(t)
	finished := t.Counter("tasks_done", "tasks that get done")
	worst, longest, latest := t.Scratch(0), t.Scratch(0), t.Scratch(0)
	keepLongest := &sim.Single{Reads: []sim.Var{longest, latest}, Writes: []sim.Var{longest}, End: func(in sim.Values, _ int, out *sim.Out) {
		out.Set(longest, max(in.Get(longest), in.Get(latest)))
	}}
	for task := range a.Tasks {
		if task == 1 && size == 0 {
			number = a.number(t, "second task", a.Office.rating(t, resources, true))
		}
		t.Add(j.attempts(number, append(j.breaks[:], finished, latest, worst), func(s attempt, out *sim.Out) {
			j.reportBreaks(s, out)
			out.Add(finished, sim.Bit(s.verdict == done))
			out.Set(latest, s.minutes)
			// A failure outweighs any number of rolls that fall short.
			out.Add(worst, [...]int{done: 0, shortOfDN: 1, failed: a.Tasks + 1}[s.verdict])
		}), keepLongest)
	}
	t.Add(&sim.Single{Reads: []sim.Var{worst, longest}, Writes: j.vars(), End: func(in sim.Values, _ int, out *sim.Out) {
		overall := verdict(sim.Bit(in.Is(worst)) + sim.Bit(in.Get(worst) > a.Tasks))
		j.report(attempt{minutes: in.Get(longest), verdict: overall}, out)
	}})
	j.clock.close(t)
}
