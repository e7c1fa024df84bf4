package legendaria

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// Attack is one melee, thrown or missile attack.
type Attack struct {
	Deed
	AC     *int          `required:"yes" opposition:"3" range:"-20..20" label:"target's AC" help:"The target's Armor Class, descending."`
	Damage lang.Notation `default:"1d6" help:"The damage roll, like 1d8+1."`
}

// Build implements [model.Action].
func (a *Attack) Build(t *model.Table) {
	p := a.purse(t)
	needed := p.actor.toHit(t, *a.AC)
	t.Show(p.actor.Name, "%s or more, on a d20", needed.Plus("Teamwork Points", -p.asked))
	t.Use("action.damage")
	hit := t.Chance("hit", "the attack hits", model.Not("the attack misses"))
	damage := t.Counter("damage", "damage dealt")
	attack := attackRoll{who: p.actor.Name, needed: needed.Total, damage: a.Damage.Dice(t)}
	t.Add(&sim.Rule[attackState]{
		Reads:  p.reads(),
		Writes: []sim.Var{hit, damage},
		Start: func(in sim.Values) attackState {
			return attackState{over: !isUp(in, p.actorHP), points: p.available(in)}
		},
		Roll: attack.roll,
		Next: attack.next,
		End: func(s attackState, out *sim.Out) {
			out.SetIf(hit, s.hit)
			out.Set(damage, s.dealt)
		},
	})
	t.Add(p.payment(0))
}

// An attackRoll is a roll to hit and then, on a hit, a roll for damage.
type attackRoll struct {
	who string
	// needed is the roll that hits, before any Teamwork Points.
	needed int
	damage *dice.Dice
}

// An attackState is an attack as far as it has been rolled.
type attackState struct {
	// points is the Teamwork Points in it, each +1 to hit and to damage.
	points int
	// guarded is set if a teammate takes any hit in the target's place.
	guarded bool
	// over is set once there is nothing more to roll. An attack that is never made starts so.
	over  bool
	hit   bool
	dealt int
}

func (a attackRoll) roll(s attackState) sim.Roll {
	switch {
	case s.over:
		return sim.Roll{}
	case s.hit:
		return sim.Roll{Dice: a.damage, Who: a.who, For: "damage"}
	}
	return sim.Roll{Dice: d20, Who: a.who, For: "attack"}
}

func (a attackRoll) next(s attackState, roll int) attackState {
	switch {
	case s.hit:
		s.dealt = max(roll+s.points, 1)
		s.over = true
	case hits(roll, a.needed-s.points):
		s.hit = true
	default:
		s.over = true
	}
	return s
}

// tell is for one of many attacks, which has no result of its own to say how it went.
func (a attackRoll) tell(s attackState, roll int) string {
	switch {
	case s.hit:
		return ""
	case a.next(s, roll).hit:
		return a.who + " hits"
	}
	return a.who + " misses"
}

// hits reports whether an attack roll hits, given the roll it needs. A 20 always does, and a 1 never.
func hits(roll, needed int) bool {
	switch roll {
	case 20:
		return true
	case 1:
		return false
	}
	return roll >= needed
}
