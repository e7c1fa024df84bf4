package mforce

import (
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
		t.Note("Skilled volunteers are a Specialist roll on Reputation. The Number is the same, so set the DN by how rare the skill is.")
	}
	a.build(t, "volunteers", reputation)
}

func (a *Task) build(t *model.Table, what string, s stat) {
	number := a.number(t, what, a.Office.rating(t, s, false))
	j := a.job(t)
	t.Add(j.attempts(number, j.vars(), j.report))
	j.clock.close(t)
}

// A verdict is how a task came out, from the best to the worst.
type verdict int

const (
	done verdict = iota
	shortOfDN
	failed
)

// A job is a task's results.
type job struct {
	*Task
	clock    clock
	beats    func(roll int) bool
	verdicts [3]sim.Var
	// breaks holds the Bad Break, the Lucky Break and the Quirky Success.
	breaks  [3]sim.Var
	minutes sim.Var
}

func (a *Task) job(t *model.Table) *job {
	if a.BaseMinutes == nil && a.DeadlineMinutes != nil {
		t.Invalid("action.deadline_minutes", "a deadline needs base_minutes, the time that the task usually takes")
	}
	t.Use("action.attempts")
	t.Idle("time is not counted without base_minutes", "action.unit_minutes")
	j := &job{Task: a, beats: a.Rules.beats(t, a.DN)}
	if a.BaseMinutes != nil {
		j.clock = a.clock(t, "it is done")
		j.minutes = t.Measure("minutes", "minutes spent, won or lost", model.Bad)
	}
	j.verdicts = [3]sim.Var{
		t.Chance("success", "the office gets it done"),
		t.Chance("short_of_dn", "the roll succeeds but falls short of the DN", model.Bad),
		t.Chance("failure", "the roll fails", model.Bad),
	}
	j.breaks = [3]sim.Var{
		t.Chance("bad_break", "the last roll is a Bad Break", model.Bad),
		t.Chance("lucky_break", "the last roll is a Lucky Break"),
		t.Chance("quirky_success", "the last roll is a Quirky Success"),
	}
	return j
}

func (j *job) vars() []sim.Var {
	return append(append(j.verdicts[:], j.breaks[:]...), j.minutes, j.clock.elapsed, j.clock.inTime)
}

// An attempt is how a task stands after some tries.
type attempt struct {
	tries, minutes int
	verdict        verdict
	breaks         [3]bool
}

// attempts returns the rule that tries a task until it is done.
func (j *job) attempts(number int, writes []sim.Var, end func(attempt, *sim.Out)) sim.Part {
	return &sim.Rule[attempt]{
		Writes: writes,
		Roll: func(s attempt) sim.Roll {
			if s.tries == j.Attempts {
				return sim.Roll{}
			}
			return sim.Roll{Dice: d20, Who: "the office"}
		},
		Next: func(s attempt, roll int) attempt {
			succeeds := under(roll, number)
			s = attempt{tries: s.tries + 1, minutes: s.minutes + j.time(roll, number)}
			if succeeds && j.beats(roll) {
				s.tries = j.Attempts
			} else if s.tries == j.Attempts {
				s.verdict = failed - verdict(sim.Bit(succeeds))
			}
			if s.tries == j.Attempts {
				s.breaks = [3]bool{roll == 20, succeeds && roll == number, succeeds && roll == 1}
			}
			return s
		},
		End: end,
	}
}

// time is what one roll costs.
func (j *job) time(roll, number int) int {
	switch {
	case j.BaseMinutes == nil:
		return 0
	case under(roll, number):
		return j.clock.takes(*j.BaseMinutes, roll)
	}
	return *j.BaseMinutes + max(roll-number, 1)*j.UnitMinutes
}

func (j *job) report(s attempt, out *sim.Out) {
	out.SetIf(j.verdicts[s.verdict], true)
	out.Set(j.minutes, s.minutes)
	j.clock.spend(out, s.minutes, s.verdict == done)
	j.reportBreaks(s, out)
}

func (j *job) reportBreaks(s attempt, out *sim.Out) {
	for i, happened := range s.breaks {
		if happened {
			out.SetIf(j.breaks[i], true)
		}
	}
}
