package hunter

import (
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// Chronicle follows everyone's Integrity through many game sessions.
type Chronicle struct {
	Cell            `scope:"scenario"`
	Sessions        int     `required:"yes" range:"1..500" help:"How many games are played."`
	Events          []Event `required:"yes" most:"30" help:"The breaking points that may come in each game, in order."`
	BuyIntegrity    bool    `default:"no" help:"After a game, a member with 10 Beats buys back a lost dot."`
	BuyUpTo         *int    `rare:"yes" range:"1..10" help:"The Integrity to buy up to. Left out, it is the member's own at the start."`
	BeatsPerSession int     `rare:"yes" range:"0..20" default:"0" help:"Beats that each game gives besides those for breaking points."`
}

// An Event is a breaking point that may come in any game.
type Event struct {
	Trauma
	Chance   *float64 `default:"1" help:"How likely it is, for each member in each game."`
	Together bool     `default:"no" help:"When it comes, it comes to everyone at once."`
}

// Five Beats make an Experience, and a dot of Integrity costs two.
const beatsPerDot = 10

// Build implements [model.Action].
func (a *Chronicle) Build(t *model.Table) {
	anyone := t.Chance("anyone_lost", "someone falls to Integrity 0", model.Bad)
	noteCode(t, a.Rules)
	if a.BuyIntegrity {
		t.Note("A dot is bought back after a game for 10 Beats (two Experiences), one a game at most. Integrity 0 is final.")
	}
	t.Use("action.buy_integrity")
	t.UseIf(a.BuyIntegrity, "nothing is bought", "action.buy_up_to")
	t.UseIf(a.BuyIntegrity || t.InMission(), "nothing is bought", "action.beats_per_session")
	t.Pass(model.Downtime)
	checkRoles(t, a.Group, nil)
	var firsts firstTimes
	causes := make([][]cause, len(a.Events))
	for i := range a.Events {
		t.Use(eventPath(i) + ".chance")
		t.UseIf(len(a.Group) > 1 && *a.Events[i].Chance < 1, "it comes to everyone anyway", eventPath(i)+".together")
		causes[i] = a.Events[i].causes(t, eventPath(i), &firsts)
	}
	game := t.Scratch(0)
	shared, opens := a.opening(t, game)
	lives := make([]life, len(a.Group))
	for i := range a.Group {
		lives[i] = a.life(t, &a.Group[i], causes, firsts, shared, game)
		t.Add(lives[i].milestones, lives[i].snapshot(t, 0))
	}
	for session := 1; session <= a.Sessions; session++ {
		parts := []sim.Part{opens}
		for _, l := range lives {
			parts = append(append(parts, l.game...), l.snapshot(t, session))
		}
		t.Add(sim.Block{Title: "game " + strconv.Itoa(session), Parts: parts})
	}
	for _, l := range lives {
		t.Add(&sim.Single{Reads: []sim.Var{l.integrity}, Writes: append(l.ends.vars(), anyone), End: func(in sim.Values, _ int, out *sim.Out) {
			l.ends.set(out, in.Get(l.integrity))
			if in.Get(l.integrity) == 0 {
				out.SetIf(anyone, true)
			}
		}})
	}
}

func eventPath(i int) string { return "action.events." + strconv.Itoa(i+1) }

// opening returns the rule that starts a game. It sets a bit in shared for each
// event that comes to everyone.
func (a *Chronicle) opening(t *model.Table, game sim.Var) (shared sim.Var, rule sim.Part) {
	var events []int
	var rolls []sim.Roll
	for i, e := range a.Events {
		if e.Together {
			events, rolls = append(events, i), append(rolls, e.comes("everyone"))
		}
	}
	if len(events) > 0 {
		shared = t.Scratch(0)
	}
	type state struct{ rolled, came int }
	rolls = append(rolls, sim.Roll{})
	return shared, &sim.Rule[state]{
		Writes: []sim.Var{shared, game},
		Roll:   func(s state) sim.Roll { return rolls[s.rolled] },
		Next:   func(s state, came int) state { return state{s.rolled + 1, s.came | came<<events[s.rolled]} },
		End: func(s state, out *sim.Out) {
			out.Set(shared, s.came)
			out.Add(game, 1)
		},
	}
}

func (e *Event) comes(to string) sim.Roll {
	return sim.Roll{Dice: dice.Event(*e.Chance), Who: to, For: "meeting" + e.caption("")}
}

// A life is one member's part in a chronicle.
type life struct {
	conscience
	name       string
	ends       standing
	game       []sim.Part
	milestones sim.Part
}

func (a *Chronicle) life(t *model.Table, m *Member, causes [][]cause, firsts firstTimes, shared, game sim.Var) life {
	ordeals := make([]ordeal, len(a.Events))
	for i := range a.Events {
		ordeals[i] = a.Events[i].ordeal(t, eventPath(i), m, a.Rules, causes[i])
	}
	l := life{name: m.Name, ends: declareStanding(t, m.Name)}
	l.conscience = carryConscience(t, m, firsts)
	l.milestones = l.firstFalls(t, game)
	if m.role(nil) == Out {
		a.declareBought(t, l)
		return l
	}
	fell := t.Scratch(0)
	l.game = []sim.Part{a.session(l, ordeals, shared, fell), sim.Block{If: fell, Is: 1, Parts: []sim.Part{l.milestones}}}
	if a.BuyIntegrity {
		l.game = append(l.game, a.purchase(t, l, m))
	}
	return l
}

func (l life) snapshot(t *model.Table, session int) sim.Part {
	n := strconv.Itoa(session)
	to := t.Counter("integrity_after_"+n, l.name+"'s Integrity after game "+n, model.Of(l.name),
		model.Over("Integrity", session), model.Counted("game", "chronicle"))
	return sim.Add{From: l.integrity, To: to, Times: 1, Strict: true}
}

// firstFalls returns the rule that notes the game in which each band is first reached.
func (l life) firstFalls(t *model.Table, game sim.Var) sim.Part {
	deepest := t.Scratch(0)
	var until []sim.Var
	for _, name := range []string{"vigilant", "merciless", "lost"} {
		until = append(until, t.Measure("games_until_"+name, "games until "+l.name+" is first "+name, model.Of(l.name)))
	}
	type fall struct{ from, to, game int }
	return &sim.Rule[fall]{
		Reads:  []sim.Var{l.integrity, deepest, game},
		Writes: append(slices.Clone(until), deepest),
		Start: func(in sim.Values) fall {
			if to := band(in.Get(l.integrity)); to > in.Get(deepest) {
				return fall{in.Get(deepest), to, in.Get(game)}
			}
			return fall{}
		},
		End: func(f fall, out *sim.Out) {
			for _, v := range until[f.from:f.to] {
				out.Set(v, f.game)
			}
			out.Add(deepest, f.to-f.from)
		},
	}
}

func (a *Chronicle) purchase(t *model.Table, l life, m *Member) sim.Part {
	most := *m.Integrity
	if a.BuyUpTo != nil {
		most = *a.BuyUpTo
	}
	bought := a.declareBought(t, l)
	return &sim.Rule[bool]{
		Reads:  []sim.Var{l.integrity, l.beats},
		Writes: []sim.Var{l.integrity, l.beats, bought},
		Start: func(in sim.Values) bool {
			return in.Get(l.integrity) > 0 && in.Get(l.integrity) < most && in.Get(l.beats) >= beatsPerDot
		},
		End: func(buys bool, out *sim.Out) {
			out.Add(l.integrity, sim.Bit(buys))
			out.Add(bought, sim.Bit(buys))
			out.Add(l.beats, -beatsPerDot*sim.Bit(buys))
		},
	}
}

func (a *Chronicle) declareBought(t *model.Table, l life) sim.Var {
	if !a.BuyIntegrity {
		return sim.None
	}
	return t.Counter("dots_bought", "dots that "+l.name+" buys back", model.Of(l.name))
}
