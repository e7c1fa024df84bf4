package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// The Beats that risking Willpower earns.
const (
	beatsForWonRisk  = 1
	beatsForLostRisk = 2
)

// willpowerVars is the state that a character carries from roll to roll.
type willpowerVars struct {
	// risked is set once they have risked a point in this scene.
	points, risked, beats sim.Var
	// most is the points that they can hold.
	most int
}

func carryWillpower(t *model.Table, m *Member) willpowerVars {
	left, most := m.willpower()
	if left > most {
		t.Forbid(m.Path("willpower"), "Willpower is at most Resolve + Composure, which is %d for %s", most, m.Name)
	}
	if t.InMission() {
		m.useWillpower(t, m.Entry())
	}
	w := carryPoints(t, m.Name, "willpower", left, most, m.Risked)
	w.beats = t.Carry(model.Carried{Member: m.Name, Key: "beats", Label: "Beats earned and not spent"})
	return w
}

// carryPoints returns anyone's Willpower, which is known by key, without their Beats.
// A day's rest restores one point, and downtime all.
func carryPoints(t *model.Table, name, key string, left, most int, risked bool) willpowerVars {
	w := willpowerVars{
		points: t.Carry(model.Carried{Member: name, Key: key, Label: "Willpower left", Start: left}),
		risked: t.Carry(model.Carried{Member: name, Key: "risked", Flag: true, Start: sim.Bit(risked)}),
		most:   most,
	}
	t.Renew(model.Scene, w.risked, sim.Set{Var: w.risked, To: 0})
	rest := &sim.Single{
		Reads:  []sim.Var{w.points},
		Writes: []sim.Var{w.points},
		End:    func(in sim.Values, _ int, out *sim.Out) { out.Set(w.points, min(in.Get(w.points)+1, most)) },
	}
	t.Renew(model.Day, w.points, model.KeyedBy(rest, "rest", most))
	t.Renew(model.Downtime, w.points, sim.Set{Var: w.points, To: most})
	return w
}

// An effort is one character's use of Willpower on one roll.
type effort struct {
	willpowerVars
	kind string
	// groupChange and groupBeats are the action's totals for the whole group.
	groupChange, groupBeats sim.Var
}

// An effortState says whether an effort is made, and whether a success would regain a point.
type effortState struct{ made, canRegain bool }

func newEffort(t *model.Table, m *Member, kind string) effort {
	vars := carryWillpower(t, m)
	if kind == NoEffort {
		return effort{kind: kind}
	}
	m.useWillpower(t, m.Entry())
	if kind == Spend {
		vars.risked = sim.None
		vars.beats = sim.None
	}
	return effort{
		willpowerVars: vars,
		kind:          kind,
		groupChange: t.Counter("willpower_change", "Willpower gained or lost by the whole group",
			model.Short("change in Willpower")),
		groupBeats: t.Counter("beats", "Beats earned by the whole group", model.Short("Beats")),
	}
}

func (e effort) reads() []sim.Var { return []sim.Var{e.points, e.risked} }

func (e effort) writes() []sim.Var {
	return []sim.Var{e.points, e.risked, e.beats, e.groupChange, e.groupBeats}
}

// begin makes the effort if it can: that takes a point, and for a risk that none was made in this scene.
func (e effort) begin(in sim.Values) effortState {
	points := in.Get(e.points)
	if points <= 0 || in.Is(e.risked) {
		return effortState{}
	}
	return effortState{made: true, canRegain: e.kind == Risk && points < e.most}
}

// settle pays for the effort once the roll is known.
func (e effort) settle(s effortState, succeeded bool, out *sim.Out) {
	if !s.made {
		return
	}
	if e.kind != Risk {
		e.addPoints(-1, out)
		return
	}
	out.SetIf(e.risked, true)
	if !succeeded {
		e.addPoints(-1, out)
		e.addBeats(beatsForLostRisk, out)
		return
	}
	if s.canRegain {
		e.addPoints(1, out)
	}
	e.addBeats(beatsForWonRisk, out)
}

func (e effort) addPoints(points int, out *sim.Out) {
	out.Add(e.points, points)
	out.Add(e.groupChange, points)
}

func (e effort) addBeats(beats int, out *sim.Out) {
	out.Add(e.beats, beats)
	out.Add(e.groupBeats, beats)
}
