package mforce

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Timing holds the inputs that calls and tasks share about time.
type Timing struct {
	UnitMinutes     int  `range:"1..10000" default:"1" help:"The minutes that each point of the roll is worth."`
	DeadlineMinutes *int `range:"0..10000000" help:"The time there is. In a mission it counts from the start, or from the latest new day or episode."`
}

// A clock keeps the time of one action and of the mission.
type clock struct {
	Timing
	elapsed, inTime sim.Var
}

func carryClock(t *model.Table) sim.Var {
	elapsed := t.Carry(model.Carried{Key: "minutes_elapsed", Label: "minutes that have passed"})
	t.Reset(elapsed, model.Day, model.Episode)
	return elapsed
}

func (tm Timing) clock(t *model.Table, what string) clock {
	t.UseUnder("action", "base_minutes", "unit_minutes", "deadline_minutes")
	c := clock{Timing: tm, elapsed: carryClock(t)}
	if tm.DeadlineMinutes != nil {
		c.inTime = t.Chance("in_time", what+" within "+model.Plural(*tm.DeadlineMinutes, "minute", "minutes"), model.Decides)
		if t.InMission() {
			t.Note("A deadline counts from the start of the mission, or from the latest new day or episode.")
		}
	}
	return c
}

// takes is the time for a successful roll.
func (c clock) takes(base, roll int) int { return max(base-roll*c.UnitMinutes, c.UnitMinutes) }

// spend records the time that an action took, and whether it met the deadline by itself.
func (c clock) spend(out *sim.Out, minutes int, done bool) {
	out.Add(c.elapsed, minutes)
	out.SetIf(c.inTime, done && c.DeadlineMinutes != nil && minutes <= *c.DeadlineMinutes)
}

// close holds the deadline against earlier steps' time too. That is a rule of
// its own, so that the clock does not multiply the action's states.
func (c clock) close(t *model.Table) {
	if c.inTime == sim.None || !t.InMission() {
		return
	}
	t.Add(&sim.Single{Reads: []sim.Var{c.elapsed}, Writes: []sim.Var{c.inTime}, End: func(in sim.Values, _ int, out *sim.Out) {
		if in.Get(c.elapsed) > *c.DeadlineMinutes {
			out.SetIf(c.inTime, false)
		}
	}})
}
