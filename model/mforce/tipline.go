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

// Build implements [model.Action].
func (a *Tipline) Build(t *model.Table) {
	const minutesPerDay = 24 * 60
	number, size := a.number(t, "each day", a.Office.rating(t, reputation, false)), a.Office.size(t)
	t.Note("A day's tips are a d20 divided by Size, rounded up.")
	t.Use("action.days")
	useful := t.Chance("useful_tip", "a useful tip comes in")
	tips := t.Counter("tips", "tips to look into")
	firstDay := t.Measure("first_useful_day", "the day of the first useful tip", model.Bad)
	elapsed := carryClock(t)
	halves := max(2*size, 1)
	t.Add(sim.Block{Times: a.Days, Parts: []sim.Part{&sim.Single{
		Writes: []sim.Var{tips},
		Roll:   sim.Always(sim.Roll{Dice: d20, Who: "the office", For: "a day's tips"}),
		End:    func(_ sim.Values, roll int, out *sim.Out) { out.Add(tips, divideUp(2*roll, halves)) },
	}}})
	type state struct {
		day   int
		found bool
	}
	t.Add(&sim.Rule[state]{
		Writes: []sim.Var{useful, firstDay, elapsed},
		Roll: func(s state) sim.Roll {
			if s.found || s.day == a.Days {
				return sim.Roll{}
			}
			return sim.Roll{Dice: d20, Who: "the office", For: "a useful tip"}
		},
		Next: func(s state, roll int) state { return state{s.day + 1, under(roll, number)} },
		End: func(s state, out *sim.Out) {
			out.Add(elapsed, a.Days*minutesPerDay)
			if s.found {
				out.SetIf(useful, true)
				out.Set(firstDay, s.day)
			}
		},
	})
}
