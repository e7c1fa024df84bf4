package mforce

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Tipline is an appeal to the public.
type Tipline struct {
	Call
	Days int `range:"1..365" default:"1" help:"How long the line is open."`
}

const minutesPerDay = 24 * 60

// A tiplineState is the wait for a first useful tip.
type tiplineState struct {
	day       int
	usefulTip bool
}

// Build implements [model.Action].
func (a *Tipline) Build(t *model.Table) {
	number := a.number(t, "each day", a.Office.rating(t, reputation))
	size := a.Office.size(t)
	t.Note("A day's tips are a d20 divided by Size, rounded up.")
	t.Use("action.days")
	useful := t.Chance("useful_tip", "a useful tip comes in", model.Not("no useful tip comes in"))
	tips := t.Counter("tips", "tips to look into")
	firstDay := t.Measure("first_useful_day", "the day of the first useful tip", model.Bad)
	elapsed := carryElapsed(t)

	t.Add(sim.Block{Times: a.Days, Parts: []sim.Part{dayOfTips(tips, size)}, Title: "day", From: 1})
	t.Add(sim.Block{Title: "looking into the tips"})
	t.Add(&sim.Rule[tiplineState]{
		Writes: []sim.Var{useful, firstDay, elapsed},
		Roll: func(s tiplineState) sim.Roll {
			if s.usefulTip || s.day == a.Days {
				return sim.Roll{}
			}
			return sim.Roll{Dice: d20, Who: "the office", For: "a useful tip"}
		},
		Next: func(s tiplineState, roll int) tiplineState {
			return tiplineState{day: s.day + 1, usefulTip: succeeds(roll, number)}
		},
		End: func(s tiplineState, out *sim.Out) {
			out.Add(elapsed, a.Days*minutesPerDay)
			if s.usefulTip {
				out.SetIf(useful, true)
				out.Set(firstDay, s.day)
			}
		},
	})
}

// dayOfTips returns the rule that adds a d20 divided by the office's Size to tips.
func dayOfTips(tips sim.Var, size int) sim.Part {
	return &sim.Single{
		Writes: []sim.Var{tips},
		Roll:   sim.Always(sim.Roll{Dice: d20, Who: "the office", For: "a day's tips"}),
		End: func(_ sim.Values, roll int, out *sim.Out) {
			if size == halfSize {
				out.Add(tips, 2*roll)
			} else {
				out.Add(tips, divideUp(roll, size))
			}
		},
	}
}
