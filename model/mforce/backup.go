package mforce

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Summons holds the inputs of any call for people.
type Summons struct {
	Call
	MaxRolls    int `range:"1..500" default:"24" label:"most rolls" help:"The most rolls, an hour apart, to find a first team."`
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
	a.build(t, "cavalry", manpower, func(roll, size int) int {
		if size == halfSize {
			return divideUp(roll, 2)
		}
		return roll * size
	})
}

// Build implements [model.Action].
func (a *Posse) Build(t *model.Table) {
	t.Note("A posse needs the leave of National Headquarters, which is taken as given.")
	a.build(t, "posse", reputation, func(roll, _ int) int { return divideUp(roll, 4) })
}

// minutesPerFailure is the wait before the office may roll again for a first team.
const minutesPerFailure = 60

const rollsInADay = 24

// A teamSize gives the people who come on a successful roll, from an office of some Size.
type teamSize func(roll, size int) int

// A callRule rolls until a team is found, and then for any more teams.
type callRule struct {
	*Summons
	// kind is "backup", "cavalry" or "posse".
	kind     string
	size     int
	teamSize teamSize
	// number is rolled against until a team has been sent, and extraNumber after that.
	number, extraNumber int
	// extraAllowed is how many extra rolls the office has in an episode.
	extraAllowed int

	// The action's results.
	clock                               clock
	firstRoll, arrives, minutes, agents sim.Var
	// The state that carries over in a mission.
	onScene, sent, extraUsed sim.Var
}

// A callState is a call as far as it has been rolled.
type callState struct {
	// triesLeft is the rolls left to find this call's first team, and extraLeft those for more teams.
	triesLeft, extraLeft int
	// sentBefore is set if an earlier step had a team sent, which makes every roll an extra one.
	sentBefore bool
	// firstTeamRoll is the roll that found this call's first team, or 0. failures counts the rolls before it.
	firstTeamRoll, failures int
	extraUsed, agents       int
}

func (s callState) foundTeam() bool { return s.firstTeamRoll > 0 }

// build adds a call of some kind, which is rolled against one of the office's stats plus its Size.
func (a *Summons) build(t *model.Table, kind string, s stat, people teamSize) {
	t.UseUnder("action", "max_rolls", "extra_rolls")
	size := a.Office.size(t)
	r := &callRule{Summons: a, kind: kind, size: size, teamSize: people, extraAllowed: max(size, 1)}
	if a.ExtraRolls > r.extraAllowed {
		t.Forbid("action.extra_rolls", "an office of Size %s has at most %s for more backup",
			a.Office.Size, model.Plural(r.extraAllowed, "extra roll", "extra rolls"))
	}
	r.number = a.number(t, kind, a.Office.rating(t, s).Plus("Size", size))
	r.extraNumber = r.number
	if size == halfSize && (a.ExtraRolls > 0 || t.InMission()) {
		r.extraNumber = a.number(t, "extra roll", a.Office.halfRating(t, s))
	}
	t.Note("The first roll is at minute 0, and each failure costs an hour. People are rounded up.")
	if t.InMission() {
		t.Note("Once a team has been sent, a later call of the same kind in that episode " +
			"is one of the office's extra rolls.")
	}
	r.declare(t)
	t.Add(&sim.Rule[callState]{
		Reads: []sim.Var{r.sent, r.extraUsed},
		Writes: []sim.Var{
			r.firstRoll, r.arrives, r.minutes, r.agents,
			r.onScene, r.sent, r.extraUsed, r.clock.elapsed, r.clock.inTime,
		},
		Start: r.start,
		Roll:  r.roll,
		Next:  r.next,
		End:   r.end,
		Tell:  r.tell,
	})
	r.clock.checkMissionDeadline(t)
}

// declare declares the call's results, and the state that it carries until the next episode.
func (r *callRule) declare(t *model.Table) {
	r.clock = r.newClock(t, "the "+r.kind+" arrives")
	r.firstRoll = t.Chance("first_roll", "the first call finds a team",
		model.Short("first call"), model.Not("the first call finds no team"))
	arrives := []model.Option{model.Decides, model.Not("no team comes")}
	// With a whole day of calls a team all but surely comes, and the first call says more.
	if r.MaxRolls < rollsInADay && r.DeadlineMinutes == nil {
		arrives = append(arrives, model.Headline)
	}
	r.arrives = t.Chance("arrives", "a team comes at all", arrives...)
	r.minutes = t.Measure("minutes", "minutes until the first team arrives", model.Bad)
	r.agents = t.Counter("agents", "people who come")
	r.onScene = t.Carry(model.Carried{Key: "agents_on_scene", Label: "people who have come to help"})
	r.sent = t.Carry(model.Carried{Key: r.kind + "_sent", Flag: true})
	r.extraUsed = t.Carry(model.Carried{Key: r.kind + "_rolls_used", Label: "extra " + r.kind + " rolls used up"})
	t.Reset(r.onScene, model.Episode)
	t.Reset(r.sent, model.Episode)
	t.Reset(r.extraUsed, model.Episode)
}

func (r *callRule) start(in sim.Values) callState {
	if !in.Is(r.sent) {
		return callState{triesLeft: r.MaxRolls, extraLeft: r.ExtraRolls}
	}
	// The call itself takes one of the office's extra rolls, if any is left.
	left := r.extraAllowed - in.Get(r.extraUsed)
	if left <= 0 {
		return callState{sentBefore: true}
	}
	return callState{sentBefore: true, triesLeft: 1, extraLeft: min(r.ExtraRolls, left-1)}
}

func (r *callRule) roll(s callState) sim.Roll {
	mayAskForMore := s.extraLeft > 0 && (s.foundTeam() || s.sentBefore)
	if s.triesLeft > 0 || mayAskForMore {
		return sim.Roll{Dice: d20, Who: "the office", For: r.kind}
	}
	return sim.Roll{}
}

func (r *callRule) next(s callState, roll int) callState {
	number := r.number
	if s.sentBefore || s.triesLeft == 0 {
		number = r.extraNumber
		s.extraUsed++
	}
	if s.triesLeft > 0 {
		s.triesLeft--
	} else {
		s.extraLeft--
	}
	if !succeeds(roll, number) {
		if !s.foundTeam() {
			s.failures++
		}
		return s
	}
	s.agents += r.teamSize(roll, r.size)
	if !s.foundTeam() {
		s.firstTeamRoll = roll
		s.triesLeft = 0
	}
	return s
}

func (r *callRule) tell(s callState, roll int) string {
	found := r.next(s, roll).agents - s.agents
	if found == 0 {
		return "this call finds nobody"
	}
	return "this call finds " + model.Plural(found, "person", "people")
}

func (r *callRule) end(s callState, out *sim.Out) {
	waited := 0
	if !s.sentBefore { // extra rolls are not an hour apart
		waited = s.failures * minutesPerFailure
	}
	if s.foundTeam() {
		waited += r.clock.successTime(r.BaseMinutes, s.firstTeamRoll)
		out.Set(r.minutes, waited)
		out.SetIf(r.sent, true)
	}
	r.clock.spend(out, waited, s.foundTeam())
	out.SetIf(r.firstRoll, s.foundTeam() && s.failures == 0)
	out.SetIf(r.arrives, s.foundTeam())
	out.Add(r.agents, s.agents)
	out.Add(r.onScene, s.agents)
	out.Add(r.extraUsed, s.extraUsed)
}
