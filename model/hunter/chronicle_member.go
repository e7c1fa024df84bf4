package hunter

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A chronicleMember is one member's state, results and rules in a chronicle.
type chronicleMember struct {
	integrityVars
	name  string
	final integrityResults
	// faces holds a rule for each stretch of a game, and afterGame those that follow the last.
	// A member who stays out has neither.
	faces, afterGame []sim.Part
	// recordBands is the rule that notes a fall into a new band.
	recordBands sim.Part
}

func (a *Chronicle) member(t *model.Table, m *Member, common chronicleCommon) chronicleMember {
	rolls := make([]breakingRoll, len(a.Events))
	for i := range a.Events {
		rolls[i] = a.Events[i].rollFor(t, eventPath(i), m, a.Rules, common.causes[i])
	}
	member := chronicleMember{name: m.Name, final: declareIntegrityResults(t, m.Name)}
	member.integrityVars = carryIntegrity(t, m, common.firsts)
	member.recordBands = member.firstFalls(t, common.game)
	if m.role(nil) == Out {
		a.declareBought(t, m.Name)
		return member
	}
	fell := t.Scratch(0)
	for _, s := range common.stretches {
		faces := newSession(a, s, m.Name, rolls).rule(member.integrityVars, common.together, fell)
		member.faces = append(member.faces, faces)
	}
	member.afterGame = []sim.Part{sim.Block{If: fell, Is: 1, Parts: []sim.Part{member.recordBands}}}
	if a.BuyIntegrity {
		member.afterGame = append(member.afterGame, a.purchase(t, m, member.integrityVars))
	}
	return member
}

// snapshot returns the rule that reports the member's Integrity after a game.
func (m chronicleMember) snapshot(t *model.Table, game int) sim.Part {
	n := strconv.Itoa(game)
	after := t.Counter("integrity_after_"+n, m.name+"'s Integrity after game "+n, model.Of(m.name),
		model.Over("Integrity", game), model.Counted("game", "chronicle"), model.Short("Integrity after game "+n))
	return sim.Add{From: m.integrity, To: after, Times: 1, Strict: true}
}

// firstFalls returns the rule that notes the game in which each band is first reached.
func (m chronicleMember) firstFalls(t *model.Table, game sim.Var) sim.Part {
	deepest := t.Scratch(0)
	var gamesUntil []sim.Var
	for _, name := range []string{"vigilant", "merciless", "lost"} {
		label := "games until " + m.name + " is first " + name
		short := model.Short("games until " + model.Title(name))
		gamesUntil = append(gamesUntil, t.Measure("games_until_"+name, label, model.Of(m.name), short))
	}
	type fall struct {
		from, to band
		game     int
	}
	rule := &sim.Rule[fall]{
		Reads:  []sim.Var{m.integrity, deepest, game},
		Writes: append(slices.Clone(gamesUntil), deepest),
		Start: func(in sim.Values) fall {
			f := fall{from: band(in.Get(deepest)), to: bandOf(in.Get(m.integrity)), game: in.Get(game)}
			if f.to <= f.from {
				return fall{}
			}
			return f
		},
		End: func(f fall, out *sim.Out) {
			for _, v := range gamesUntil[f.from:f.to] {
				out.Set(v, f.game)
			}
			out.Add(deepest, int(f.to-f.from))
		},
	}
	return model.KeyedBy(rule, "first falls")
}

// finish returns the rule that reports where the member ends up.
func (m chronicleMember) finish(anyoneLost sim.Var) sim.Part {
	rule := &sim.Single{
		Reads:  []sim.Var{m.integrity},
		Writes: append(m.final.vars(), anyoneLost),
		End: func(in sim.Values, _ int, out *sim.Out) {
			m.final.set(out, in.Get(m.integrity))
			if in.Get(m.integrity) == 0 {
				out.SetIf(anyoneLost, true)
			}
		},
	}
	return model.KeyedBy(rule, "final Integrity")
}

// purchase returns the rule by which a member buys back a dot after a game.
func (a *Chronicle) purchase(t *model.Table, m *Member, state integrityVars) sim.Part {
	most := *cmp.Or(a.BuyUpTo, m.Integrity)
	bought := a.declareBought(t, m.Name)
	rule := &sim.Rule[bool]{
		Reads:  []sim.Var{state.integrity, state.beats},
		Writes: []sim.Var{state.integrity, state.beats, bought},
		Start: func(in sim.Values) bool {
			integrity := in.Get(state.integrity)
			return integrity > 0 && integrity < most && in.Get(state.beats) >= beatsPerDot
		},
		End: func(buys bool, out *sim.Out) {
			if buys {
				out.Add(state.integrity, 1)
				out.Add(bought, 1)
				out.Add(state.beats, -beatsPerDot)
			}
		},
	}
	return model.KeyedBy(rule, "purchase", most)
}

func (a *Chronicle) declareBought(t *model.Table, name string) sim.Var {
	if !a.BuyIntegrity {
		return sim.None
	}
	return t.Counter("dots_bought", "dots that "+name+" buys back", model.Of(name))
}
