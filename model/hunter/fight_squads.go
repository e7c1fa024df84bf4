package hunter

import (
	"math/bits"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A rule that reads who stands has a state for each set of hunters. So a large cell is kept as several squads, and
// no rule reads more than one of them.

// squadSize is the most hunters who share one variable.
const squadSize = 6

// isLarge reports whether the cell is more than one squad.
func (f *fight) isLarge() bool { return len(f.squads) > 1 }

// formSquads makes the variables that say which of so many hunters stand.
func (f *fight) formSquads(t *model.Table, hunters int) {
	f.standing = t.Scratch(0)
	if hunters <= squadSize {
		f.squads = []sim.Var{f.standing}
		return
	}
	f.headcount = f.standing
	for first := 0; first < hunters; first += squadSize {
		f.squads = append(f.squads, t.Scratch(0))
	}
}

// everyone is the value of standing while nobody is out.
func (f *fight) everyone() int {
	if f.isLarge() {
		return len(f.hunters)
	}
	return 1<<len(f.hunters) - 1
}

// attacksOnLargeCell returns the pack's attacks as a loop. The lists have an attack on each hunter.
func (f *fight) attacksOnLargeCell(t *model.Table, byFirst, byOthers []sim.Part) []sim.Part {
	waiting := t.Scratch(0)
	another := t.Scratch(0)
	target := t.Scratch(0)
	fallen := sim.Binary{X: f.pack.harm, Op: sim.Divide, Y: sim.Const(f.pack.health())}
	pick := f.pickFromSquads(t, target)
	goOn := sim.Compute{To: another, Value: sim.Binary{X: waiting, Op: sim.And, Y: f.standing}}
	attack := func(times int, attacks []sim.Part) sim.Part {
		parts := append([]sim.Part{}, pick...)
		parts = append(parts, oneOf(target, 1, attacks)...)
		parts = append(parts, model.Increase(waiting, -1), goOn)
		return sim.Block{If: another, Is: 1, Times: times, Parts: parts}
	}
	parts := []sim.Part{
		sim.Compute{To: waiting, Value: sim.Binary{X: sim.Const(f.pack.count), Op: sim.Minus, Y: fallen}},
		goOn,
		attack(1, byFirst),
	}
	if f.pack.count > 1 {
		parts = append(parts, attack(f.pack.count-1, byOthers))
	}
	return parts
}

// pickFromSquads returns the rules that give target the number, from 1, of a hunter who stands. Someone must.
func (f *fight) pickFromSquads(t *model.Table, target sim.Var) []sim.Part {
	if f.Targets == targetWeakest {
		return []sim.Part{sim.Compute{To: target, Value: f.weakest()}}
	}
	// nth says which of those who stand is picked. Each squad takes its own off it.
	nth := t.Scratch(0)
	parts := []sim.Part{sim.Set{Var: nth, To: 1}}
	if f.Targets == targetRandom {
		pick := &sim.Single{
			Reads:  []sim.Var{f.standing},
			Writes: []sim.Var{nth},
			Roll:   func(in sim.Values) sim.Roll { return f.pickingRoll(in.Get(f.standing)) },
			End:    func(_ sim.Values, face int, out *sim.Out) { out.Set(nth, max(face, 1)) },
		}
		parts[0] = model.KeyedBy(pick, "random target")
	}
	for i, squad := range f.squads {
		rule := &sim.Single{
			Reads:  []sim.Var{squad, nth},
			Writes: []sim.Var{target, nth},
			End: func(in sim.Values, _ int, out *sim.Out) {
				open := uint(in.Get(squad))
				n := in.Get(nth)
				if n > 0 && n <= bits.OnesCount(open) {
					out.Set(target, i*squadSize+bits.Len(nthBit(open, n)))
				}
				out.Set(nth, max(n-bits.OnesCount(open), 0))
			},
		}
		parts = append(parts, model.KeyedBy(rule, "target in squad", i))
	}
	return parts
}

// weakest gives the number, from 1, of the standing hunter with the fewest boxes left. The first listed wins a tie.
func (f *fight) weakest() sim.Expr {
	// A hunter's rank is their boxes left times scale, plus their number.
	const scale, unranked = maxFighters + 1, 1 << 30
	var lowest sim.Expr = sim.Const(unranked)
	for i, h := range f.hunters {
		lost := sim.Binary{X: h.harm, Op: sim.Times, Y: sim.Const(scale)}
		rank := sim.Binary{X: sim.Const(h.health()*scale + i + 1), Op: sim.Minus, Y: lost}
		ifUp := sim.Binary{X: h.up, Op: sim.When, Y: rank}
		lowest = sim.Binary{X: lowest, Op: sim.Min, Y: sim.Binary{X: ifUp, Op: sim.Otherwise, Y: sim.Const(unranked)}}
	}
	return sim.Binary{X: lowest, Op: sim.Modulo, Y: sim.Const(scale)}
}
