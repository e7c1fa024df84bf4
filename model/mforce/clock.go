package mforce

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Timing holds the inputs that calls and tasks share about time.
type Timing struct {
	UnitMinutes     int  `range:"1..10000" default:"1" label:"minutes for each point" help:"The minutes that each point of the roll is worth."`
	DeadlineMinutes *int `range:"0..10000000" label:"deadline in minutes" help:"The time there is. In a mission it counts from the start, or from the latest new day or episode."`
}

// A clock keeps the time of one action and of the mission.
type clock struct {
	Timing
	// elapsed holds the minutes since the mission, the day or the episode began.
	elapsed sim.Var
	// inTime is the chance of meeting the deadline, or None if there is no deadline.
	inTime sim.Var
}

// carryElapsed returns the minutes since the mission, the day or the episode began.
func carryElapsed(t *model.Table) sim.Var {
	elapsed := t.Carry(model.Carried{Key: "minutes_elapsed", Label: "minutes that have passed"})
	t.Reset(elapsed, model.Day, model.Episode)
	return elapsed
}

// newClock returns an action's clock. With a deadline it declares the chance "in_time", whose label starts with what.
func (timing Timing) newClock(t *model.Table, what string) clock {
	t.UseUnder("action", "base_minutes", "unit_minutes", "deadline_minutes")
	c := clock{Timing: timing, elapsed: carryElapsed(t)}
	if timing.DeadlineMinutes == nil {
		return c
	}
	label := what + " within " + model.Plural(*timing.DeadlineMinutes, "minute", "minutes")
	c.inTime = t.Chance("in_time", label, model.Decides, model.Not("the deadline is missed"),
		model.Short("being in time"))
	if t.InMission() {
		t.Note("A deadline counts from the start of the mission, or from the latest new day or episode.")
	}
	return c
}

// successTime is the minutes that a successful roll takes: the base time less the roll in units, one unit at least.
func (c clock) successTime(base, roll int) int {
	return max(base-roll*c.UnitMinutes, c.UnitMinutes)
}

// failureTime is the minutes that a failed roll wastes: the base time plus its Failure Degree in units.
func (c clock) failureTime(base, roll, number int) int {
	degree := max(roll-number, 1) // a 20 fails even where it is not over the Number
	return base + degree*c.UnitMinutes
}

// spend records the time that an action took, and whether it was done within the deadline by its own time alone.
func (c clock) spend(out *sim.Out, minutes int, done bool) {
	out.Add(c.elapsed, minutes)
	if c.DeadlineMinutes != nil {
		out.SetIf(c.inTime, done && minutes <= *c.DeadlineMinutes)
	}
}

// checkMissionDeadline counts earlier steps' time against the deadline too. That is a rule
// of its own, so that the time elapsed does not multiply the action's states.
func (c clock) checkMissionDeadline(t *model.Table) {
	if c.inTime == sim.None || !t.InMission() {
		return
	}
	t.Add(&sim.Single{
		Reads:  []sim.Var{c.elapsed},
		Writes: []sim.Var{c.inTime},
		End: func(in sim.Values, _ int, out *sim.Out) {
			if in.Get(c.elapsed) > *c.DeadlineMinutes {
				out.SetIf(c.inTime, false)
			}
		},
	})
}
