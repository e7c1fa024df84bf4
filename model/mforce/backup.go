package mforce

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Summons holds the inputs of any call for people.
type Summons struct {
	Call
	MaxRolls    int `range:"1..500" default:"24" help:"The most rolls, an hour apart, to find a first team."`
	ExtraRolls  int `range:"0..50" default:"0" help:"Rolls for more teams once the first is sent: at most the office's Size."`
	BaseMinutes int `range:"1..1000000" default:"30" help:"The base time for a team to arrive."`
	Timing
}

// Backup is a call for a team of agents.
type Backup struct{ Summons }

// Cavalry is a call for all available agents.
type Cavalry struct{ Summons }

// Posse is a call for civilians with combat training.
type Posse struct{ Summons }

// Build implements [model.Action].
func (a *Backup) Build(t *model.Table) {
	a.build(t, "backup", manpower, func(roll, _ int) int { return divideUp(roll, 2) })
}

// Build implements [model.Action].
func (a *Cavalry) Build(t *model.Table) {
	a.build(t, "cavalry", manpower, func(roll, size int) int { return max(roll*size, divideUp(roll, 2)) })
}

// Build implements [model.Action].
func (a *Posse) Build(t *model.Table) {
	t.Note("A posse needs the leave of National Headquarters, which is taken as given.")
	a.build(t, "posse", reputation, func(roll, _ int) int { return divideUp(roll, 4) })
}

const minutesPerRoll = 60

// A summons is the state of a call.
type summons struct {
	// tries is the rolls left to find this step's first team, and extra those for more.
	tries, extra int
	// sent is set if a team was sent in an earlier step: every roll is then an extra one.
	sent          bool
	failed, first int
	used, agents  int
}

func (a *Summons) build(t *model.Table, kind string, s stat, brings func(roll, size int) int) {
	size := a.Office.size(t)
	t.UseUnder("action", "max_rolls", "extra_rolls")
	allowed := max(size, 1)
	if a.ExtraRolls > allowed {
		t.Forbid("action.extra_rolls", "an office of Size %s has at most %s for more backup", a.Office.Size, model.Plural(allowed, "extra roll", "extra rolls"))
	}
	number := a.number(t, kind, a.Office.rating(t, s, false).Plus("Size", size))
	extraNumber := number
	if size == 0 && (a.ExtraRolls > 0 || t.InMission()) {
		extraNumber = a.number(t, "extra roll", a.Office.rating(t, s, true))
	}
	t.Note("The first roll is at minute 0, and each failure costs an hour. People are rounded up.")
	if t.InMission() {
		t.Note("Once a team has been sent, a later call of the same kind in that episode is one of the office's extra rolls.")
	}

	clock := a.clock(t, "the "+kind+" arrives")
	firstRoll := t.Chance("first_roll", "the first call finds a team")
	arrives := t.Chance("arrives", "a team comes at all", model.Decides)
	minutes := t.Measure("minutes", "minutes until the first team arrives", model.Bad)
	agents := t.Counter("agents", "people who come")
	onScene := t.Carry(model.Carried{Key: "agents_on_scene", Label: "people who have come to help"})
	sent := t.Carry(model.Carried{Key: kind + "_sent", Flag: true})
	used := t.Carry(model.Carried{Key: kind + "_rolls_used", Label: "extra " + kind + " rolls used up"})
	for _, v := range []sim.Var{onScene, sent, used} {
		t.Reset(v, model.Episode)
	}

	t.Add(&sim.Rule[summons]{
		Reads:  []sim.Var{sent, used},
		Writes: []sim.Var{firstRoll, arrives, minutes, agents, onScene, sent, used, clock.elapsed, clock.inTime},
		Start: func(in sim.Values) summons {
			if left := allowed - in.Get(used); in.Is(sent) {
				return summons{sent: true, tries: min(left, 1), extra: min(a.ExtraRolls, max(left-1, 0))}
			}
			return summons{tries: a.MaxRolls, extra: a.ExtraRolls}
		},
		Roll: func(s summons) sim.Roll {
			if s.tries > 0 || s.extra > 0 && (s.first > 0 || s.sent) {
				return sim.Roll{Dice: d20, Who: "the office", For: kind}
			}
			return sim.Roll{}
		},
		Next: func(s summons, roll int) summons {
			found := under(roll, number)
			if s.sent || s.tries == 0 {
				s.used, found = s.used+1, under(roll, extraNumber)
			}
			if s.tries > 0 {
				s.tries--
			} else {
				s.extra--
			}
			if found {
				s.agents += brings(roll, size)
			}
			if s.first == 0 && found {
				s.first, s.tries = roll, 0
			} else if s.first == 0 {
				s.failed++
			}
			return s
		},
		End: func(s summons, out *sim.Out) {
			came, waited := s.first > 0, s.failed*minutesPerRoll*sim.Bit(!s.sent)
			if came {
				waited += clock.takes(a.BaseMinutes, s.first)
				out.Set(minutes, waited)
				out.SetIf(sent, true)
			}
			clock.spend(out, waited, came)
			out.SetIf(firstRoll, came && s.failed == 0)
			out.SetIf(arrives, came)
			out.Add(agents, s.agents)
			out.Add(onScene, s.agents)
			out.Add(used, s.used)
		},
	})
	clock.close(t)
}
