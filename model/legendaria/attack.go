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
	AC     *int          `required:"yes" opposition:"3" range:"-20..20" help:"The target's Armor Class, descending."`
	Damage lang.Notation `default:"1d6" help:"The damage roll, like 1d8+1."`
}

// Build implements [model.Action].
func (a *Attack) Build(t *model.Table) {
	p := a.purse(t)
	needed := p.actor.toHit(t, *a.AC)
	t.Show(p.actor.Name, "%s or more, on a d20", needed.Plus("Teamwork Points", -p.asked))
	t.Use("action.damage")
	hit, damage := t.Chance("hit", "the attack hits"), t.Counter("damage", "damage dealt")
	s := swing{who: p.actor.Name, needed: needed.Total, damage: a.Damage.Dice(t)}
	t.Add(s.rule(p.reads(), []sim.Var{hit, damage},
		func(in sim.Values) blow { return blow{done: !up(in, p.hp), points: p.spent(in)} },
		func(b blow, out *sim.Out) {
			out.SetIf(hit, b.hit)
			out.Set(damage, b.dealt)
		}), p.payment(0))
}

// A swing is an attack roll and its damage.
type swing struct {
	who    string
	needed int
	damage *dice.Dice
}

// A blow is the state of one swing.
type blow struct {
	// points is +1 each to hit and to damage.
	points    int
	hit, done bool
	dealt     int
	// guarded is set if a teammate takes the hit.
	guarded bool
}

func (s swing) rule(reads, writes []sim.Var, start func(sim.Values) blow, end func(blow, *sim.Out)) sim.Part {
	return &sim.Rule[blow]{
		Reads: reads, Writes: writes, Start: start, End: end,
		Roll: func(b blow) sim.Roll {
			switch {
			case b.done:
				return sim.Roll{}
			case b.hit:
				return sim.Roll{Dice: s.damage, Who: s.who, For: "damage"}
			}
			return sim.Roll{Dice: d20, Who: s.who, For: "attack"}
		},
		Next: func(b blow, roll int) blow {
			if b.hit {
				b.done, b.dealt = true, max(roll+b.points, 1)
			} else if b.hit = hits(roll, s.needed-b.points); !b.hit {
				b.done = true
			}
			return b
		},
	}
}
